"""Kodranni's dialogs for play: rests, Harm and opponents."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.core import Amount
from wherewithal.games.kodranni.exertion import SUPPLIES, Length, suggestion
from wherewithal.games.kodranni.lists import GROUPS, TRACK_OF, Track
from wherewithal.games.kodranni.pool import TIERS
from wherewithal.games.kodranni.rolls import Marks
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.games.kodranni.ui.plan import Chosen, pick_opponent
from wherewithal.games.kodranni.wording import after_dying
from wherewithal.games.kodranni.wounds import (
    armour_protection,
    can_heal,
    reputation_protection,
    suggested_harm,
    suggested_healing,
    would_start_dying,
)
from wherewithal.text.words import terms
from wherewithal.ui.kit.controls import at_hand, button, hint, number_pad, pips, row, stepper
from wherewithal.ui.kit.fields import grid, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import one_after_another
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, action, dialog, do

_LENGTHS: tuple[Length, ...] = ("short", "long")


def lack(sheet: Sheet) -> str:
    """What they have run out of, if anything."""
    gone = [name for name in SUPPLIES if getattr(sheet, f"{name}_days") == 0]
    return f"No {' or '.join(gone)}" if gone else ""


def healable(sheet: Sheet) -> dict[Track, str]:
    return {each: f"{each.title()} {n}" for each, n in sheet.harm.items() if can_heal(sheet, each)}


def _healing(sheet: Sheet, form: Form, length: Length, *, lacking: bool) -> tuple[Node, list[Tap]]:
    """On offer to the hurt, since it is the Storyteller's to grant."""
    if not (tracks := healable(sheet)):
        return None, []
    options: dict[Track | None, str] = {None: "None"}
    options.update(tracks.items())
    track = form.select("Harm to heal", "track", options, None)
    if not track.value:
        return track, []
    tended = form.check("Wounds are tended", "tended")
    usual = suggested_healing(length, tended=tended.value, lacking=lacking)
    points = form.number("Points healed", "healing", usual, 0, TOP_HARM).suggested()
    taps = [do(kodranni.heal, track.value, points.value)] if points.value else []
    return [track, grid(tended, points)], taps


def _resting(sheet: Sheet, form: Form, usual: Length) -> tuple[Node, list[Tap]]:
    # An award that was given up belongs to that rest, not to the next.
    form.is_transient = True
    length = form.choice("Length", "length", titled(_LENGTHS), usual)
    meal = form.check("A plentiful meal", "meal")
    lacking = form.check("No food or water", "lacking", sheet.is_lacking).suggested()
    parts = suggestion(length.value, meal=meal.value, lacking=lacking.value)
    about = hint(f"Suggested: {terms(parts)}. The Storyteller has the last word.")
    award = form.number("Exertion awarded", "award", sum(points for _, points in parts)).suggested()
    tap = do(kodranni.rest, length.value, meal=meal.value, lacking=lacking.value, award=award.value)
    healing, heals = _healing(sheet, form, length.value, lacking=lacking.value)
    return at_hand(length, meal, lacking, about, award, healing), [tap, *heals]


@dialog
def rest(screen: Screen, form: Form) -> Dialog:
    fields, taps = _resting(screen.sheet(Sheet), form, "short")
    tap = one_after_another(screen.who, *taps) if taps[1:] else taps[0]
    return Dialog("Rest", [fields, form.actions(form.submit("Rest", tap))])


@dialog
def day(screen: Screen, form: Form) -> Dialog:
    """The night's rest comes first, so that it is judged on the supplies that the day had."""
    fields, taps = _resting(screen.sheet(Sheet), form, "long")
    both = one_after_another(screen.who, *taps, do(kodranni.pass_day))
    buttons = form.actions(
        form.submit("Rest, then pass the day", both),
        button("Pass the day with no rest", do(kodranni.pass_day)),
    )
    return Dialog("The day ends", [fields, buttons])


def _track(sheet: Sheet, track: Track, suggested: int) -> Node:
    name, now = track.title(), sheet.harm[track]
    down, up = (do(command, track, 1).staying() for command in (kodranni.heal, kodranni.harm))
    shown = pips(now, TOP_HARM, name, "harm")
    one, whole = ("Dying" * would_start_dying(sheet, track, points) for points in (1, suggested))
    control = stepper(name, shown, down, up, now=now, top=None, adds="points", warnings=("", one))
    take = button(
        f"{name} +{suggested}", do(kodranni.harm, track, suggested), "primary", warning=whole
    )
    return h.li[take if suggested else h.span[name], control]


def dying_banner(sheet: Sheet, stabilise: Tap) -> Node:
    return banner("Dying.", after_dying(sheet.exertion), button("Stabilise", stabilise))


@dialog
def harm(screen: Screen, form: Form, points: Amount | None = None, lead: Amount = 0) -> Dialog:
    """`lead` is how many tiers of Reputation they have over whoever beat them."""
    sheet = screen.sheet(Sheet)
    if sheet.dead:
        return Dialog("Harm and healing", h.p["The dead take no Harm, and do not heal."])
    lost = form.optional_number("Lost by (for a suggestion)", "points", points)
    tiers = form.select("Reputation lead", "lead", {0: "None", 1: "1 tier", 2: "2 or more"}, lead)

    def column(title: str, *, physical: bool) -> Node:
        protection = armour_protection(sheet) if physical else reputation_protection(tiers.value)
        suggested = suggested_harm(lost.value or 0, protection)
        why = f": {lost.value} ÷ protection {protection} suggests {suggested}" * bool(lost.value)
        rows = [_track(sheet, TRACK_OF[name], suggested) for name in GROUPS[title]]
        return [h.h3[title, why], h.ul(".list")[rows]]

    columns = [column(title, physical="strength" in GROUPS[title]) for title in GROUPS]
    dying = (
        sheet.dying
        and h.div(".pinned", role="status")[dying_banner(sheet, do(kodranni.stabilise).staying())]
    )
    return Dialog("Harm and healing", [grid(lost, lead), columns, dying])


@action
def add_marks(screen: Screen, marks: Marks | None) -> None:
    screen.amend({"against": marks})


@dialog
def against(_screen: Screen, _form: Form) -> Dialog:
    pad = number_pad(range(15), add_marks, "{} Marks")
    return Dialog("The opponent's Marks", [pad, row(button("Unopposed", add_marks(None)))])


@dialog
def opponent(screen: Screen, _form: Form) -> Dialog:
    chosen = screen.picked(Chosen)
    dice, theirs = chosen.their_dice, chosen.their_tier
    tiers = [
        button(f"d{tier} {name}", pick_opponent(dice, tier).staying(), pressed=tier == theirs)
        for tier, name in TIERS.items()
    ]
    body: Node = [
        hint("How many dice will they roll? This is for the odds; add their Marks afterwards."),
        row(tiers, look="even"),
        number_pad(range(1, 13), lambda number: pick_opponent(number, theirs), "{} dice"),
        row(button("Unopposed", pick_opponent(None, theirs))),
    ]
    return Dialog("The opponent's pool", body)
