"""Between scenes, at the table: the party's rest, tending the Dying, and a time leap."""

from fractions import Fraction

import htpy as h
from htpy import Node

from wherewithal.engine.table_commands.composite import everyone
from wherewithal.games import kodranni
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.lists import Tier
from wherewithal.games.kodranni.recovery.between_scenes import (
    TENDING,
    MemberRest,
    living_characters,
    rest_party,
    tend,
)
from wherewithal.games.kodranni.recovery.rest import SUPPLIES, Length, suggested_healing, suggestion
from wherewithal.games.kodranni.recovery.ui import leap
from wherewithal.games.kodranni.recovery.ui import rest as rest_ui
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.pool import MARK, exertion_limit, pool
from wherewithal.games.kodranni.rolls.ui.at_table import optional_select
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.games.kodranni.wounds.harm import worst_healable
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.dice import percent
from wherewithal.ui.kit.fields import grid, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Chosen
from wherewithal.ui.kit.panels import RULING, Dialog, explain, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_LENGTHS: tuple[Length, ...] = ("short", "long")
_MEANS: dict[Tier, str] = {8: "d8: both at hand", 6: "d6: one is lacking", 12: "d12: Advantage"}
_NOBODY = "Choose at least one."


@dialog
def help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Between scenes",
        "Party rest suggests each member's Exertion, healing and supplies. Type over any of them.",
        RULING(
            "a rest suggests 1 point of healing for being long and 1 for being tended, less 1 "
            "with no food or water. It goes to the worst track that can heal."
        ),
        "Tend, on the card of someone Dying, has a companion roll Resolve and Healing. One Mark "
        "stabilises them.",
        RULING("it is an ordinary roll, with Exertion and Practice. With no Mark, Dying goes on."),
        "In a time leap, an Omen can wear down some of the five Skills with the least progress.",
        RULING(
            "only Skills rated 1 or 2 are at risk. Everyone rolls their own Omen, and a Skill "
            "that is drawn drops one rating and loses its Practice."
        ),
    )


def _member_rest(
    form: Form, key: str, sheet: Sheet, award: int, healing: int, days: int
) -> tuple[Node, MemberRest]:
    """One member's fields, which follow the suggestions until they are typed in."""
    label = f"Exertion (has {sheet.exertion} of {sheet.exertion_max})"
    exertion = form.number(label, f"{key}.award", award).suggested()
    own = MemberRest(award=exertion.value)
    fields = [h.div(".award")[exertion]]
    if worst := worst_healable(sheet):
        track = form.select("Harm to heal", f"{key}.track", rest_ui.healable(sheet), worst)
        points = form.number("Points healed", f"{key}.healing", healing, 0, TOP_HARM).suggested()
        own["track"], own["healing"] = track.value, points.value
        fields += [h.div(".track")[track], h.div(".healing")[points]]
    for supply in SUPPLIES:
        if (left := getattr(sheet, f"{supply}_days")) is not None:
            label = f"{supply.title()} used (has {left})"
            used = form.number(label, f"{key}.{supply}", min(days, left)).suggested()
            own[supply] = used.value
            fields.append(h.div(class_=supply)[used])
    return fields, own


@dialog
def party_rest(screen: Screen, form: Form) -> Dialog:
    party = screen.party(Party)
    length = form.choice("Length", "length", titled(_LENGTHS), _LENGTHS[0])
    meal = form.check("A plentiful meal", "meal")
    tended = form.check("Wounds are tended", "tended")
    day = form.check("A day passes", "day", length.value == "long").suggested()
    only = screen.picked(Chosen).only
    rows, members = [], {}
    for key, sheet in living_characters(party).items():
        rests = form.check(party.name(key), f"{key}.rests", on=not only or key in only)
        lacking = sheet.is_lacking
        flags = [sheet.dying and flag("Dying"), lacking and flag(rest_ui.lack(sheet), grave=False)]
        fields: Node = None
        if rests.value:
            award = sum(n for _, n in suggestion(length.value, meal=meal.value, lacking=lacking))
            healing = suggested_healing(length.value, tended=tended.value, lacking=lacking)
            fields, members[key] = _member_rest(form, key, sheet, award, healing, int(day.value))
        about = {"role": "group", "aria-label": party.name(key)}
        rows.append(h.div(".respite", about)[h.div(".who")[rests, flags], fields])
    tap = do(rest_party, length.value, meal=meal.value, tended=tended.value, rests=members or None)
    submit = form.submit("Rest", tap, off="" if members else _NOBODY)
    shared = h.div(".shared-rest")[length, meal, tended, day]
    return Dialog("Party rest", [shared, rows, h.div(".pinned")[form.actions(submit)]])


@dialog
def party_leap(screen: Screen, form: Form) -> Dialog:
    party = screen.party(Party)
    length, costs = leap.span(form)
    # Time passes for the absent too.
    sheets = {
        **living_characters(party),
        **{key: s for key, s in party.absent.items() if not s.dead},
    }
    only = screen.picked(Chosen).only
    rows, chosen = [], list[str]()
    for key, sheet in sheets.items():
        name = party.name(key)
        label = f"{name} (absent)" if key in party.absent else name
        leaps = form.check(label, key, on=not only or key in only)
        if leaps.value:
            chosen.append(key)
        rows.append(h.div(".at-risk", role="group", aria_label=name)[leaps, leap.risks(sheet)])
    step, title = do(kodranni.time_leap, length.value).step, f"A {length.value} time leap"
    tap = do(everyone, (step,), title=title, only=tuple(chosen))
    submit = form.submit("Roll the leap", tap, off="" if chosen else _NOBODY)
    return Dialog("Time leap", [length, costs, rows, h.div(".pinned")[form.actions(submit)]])


def _healers(party: Party, patient: str) -> dict[str, str]:
    """Those who can roll, the best first."""
    sizes = {
        key: pool(sheet, *TENDING).size
        for key, sheet in living_characters(party).items()
        if key != patient and (sheet.exertion or not sheet.dying)
    }
    return {key: party.name(key) for key in sorted(sizes, key=lambda key: -sizes[key])}


@dialog
def tending(screen: Screen, form: Form) -> Dialog:
    party, patient = screen.party(Party), screen.who
    title, healers = f"Tend {party.name(patient)}", _healers(party, patient)
    if not healers:
        return Dialog(title, h.p["It takes a companion who can roll, and none is at the table."])
    who = form.select("Healer", "healer", healers, next(iter(healers)))
    tier = form.choice("The right knowledge and material", "tier", _MEANS, next(iter(_MEANS)))
    sheet, active = party.members[who.value], party.campaign.active_myths
    with form.scope(who.value):
        echo_field, echo = optional_select(form, "Echo", [each.title for each in sheet.echoes])
        least = 1 if sheet.dying else 0
        spends = titled(range(least, exertion_limit(sheet, echo) + 1))
        spend = form.choice("Exertion", "exertion", spends, least)
    myth_field, tag = optional_select(form, "Myth", [each.title for each in active])
    trait = form.text("The Trait that it leaves, if they live", "trait", required=False)
    myth = party.campaign.tagged(tag)
    built = pool(sheet, *TENDING, spend.value, echo, myth)
    sides = myth.stepped(tier.value) if myth else tier.value
    no_mark = Fraction(MARK - 1, sides) ** built.size
    chance = percent(1 - no_mark)
    working = hint(
        f"{built.explained(sides)}. One Mark is enough", f": {chance}." if screen.odds else "."
    )
    tap = do(
        tend, who.value, patient, tier=tier.value, exertion=spend.value,
        echo=echo, myth=tag, trait=trait.value.strip() or None,
    )  # fmt: skip
    drained = 1 if myth and myth.forced_exertion else 0
    kills = is_fatal(sheet, spend.value + drained)
    submit = form.submit("Roll to stabilise", tap, warning="Kills the healer" if kills else "")
    body: Node = [
        who,
        tier,
        grid(echo_field, myth_field),
        spend,
        trait,
        working,
        form.actions(submit),
    ]
    return Dialog(title, body)


MENU: Node = [button("Party rest", party_rest()), button("Time leap", party_leap())]
TEND: Node = button("Tend", tending(), "primary")
