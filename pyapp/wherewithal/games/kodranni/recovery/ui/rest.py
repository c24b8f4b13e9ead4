"""The dialogs for one character's rest."""

from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.lists import Track
from wherewithal.games.kodranni.recovery.rest import SUPPLIES, Length, suggested_healing, suggestion
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.games.kodranni.wounds.harm import can_heal
from wherewithal.text.words import terms
from wherewithal.ui.kit.controls import at_hand, button, hint
from wherewithal.ui.kit.fields import grid, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import one_after_another
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do

_LENGTHS: tuple[Length, ...] = ("short", "long")


def lack(sheet: Sheet) -> str:
    """What they have run out of, if anything."""
    gone = [name for name in SUPPLIES if getattr(sheet, f"{name}_days") == 0]
    return f"No {' or '.join(gone)}" if gone else ""


def healable(sheet: Sheet) -> dict[Track, str]:
    return {each: f"{each.title()} {n}" for each, n in sheet.harm.items() if can_heal(sheet, each)}


def _healing(sheet: Sheet, form: Form, length: Length, *, lacking: bool) -> tuple[Node, list[Tap]]:
    """Fields for healing, and the tap that heals. No track is picked, as healing is optional."""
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
    # An award that was typed but never submitted must not show up in the next rest.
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
    tap = one_after_another(screen.who, *taps) if len(taps) > 1 else taps[0]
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
