"""Kodranni's single mechanics, for wikis."""

from dataclasses import replace

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.lists import FOUNDATIONS, GROUPS, TRACK_OF, Foundation, Track
from wherewithal.games.kodranni.recovery.ui import rest as rest_ui
from wherewithal.games.kodranni.recovery.ui.panels import exertion_stepper
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, read_plan
from wherewithal.games.kodranni.rolls.ui.pool import builder
from wherewithal.games.kodranni.scenes.opposed import Contender, oppose
from wherewithal.games.kodranni.scenes.ui import opposed, scene
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.games.kodranni.ui.sheet import UI
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.schema import Name
from wherewithal.ui.kit.controls import button, hint, pips, row, stepper
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.mechanics import Mechanic
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action, dialog, do

_PAIR = {
    "Sunniva": kodranni.GAME.sample,
    "Reaver": {"opponent": {"dice": 3, "tier": 8}},
}
_TIDE = {"weight_a": 5, "weight_b": 5, "name_a": "The ford", "name_b": "The reavers"}


@action
def pick_pool(screen: Screen, foundation: Foundation, skill: Name | None) -> None:
    screen.pick(replace(screen.picked(Chosen), foundation=foundation, skill=skill))


@dialog
def choose_pool(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    plan = read_plan(sheet, screen.picked(Chosen))
    skills: dict[str | None, str] = {None: "Primitive"}
    skills |= {name: f"{name} {each.rating}" for name, each in sheet.skills.items()}
    skill = form.select("Skill", "skill", skills, plan.skill)
    usual = read_plan(sheet, Chosen(skill=skill.value)) if skill.is_changed else plan
    rated = {name: f"{name.title()} {sheet.foundations[name]}" for name in FOUNDATIONS}
    foundation = form.select("Foundation", "foundation", rated, usual.foundation)
    use = form.submit("Use these", pick_pool(foundation.value, skill.value))
    return Dialog("The roll", [skill, foundation, form.actions(use)])


def _exertion(sheet: Sheet, screen: Screen) -> Node:
    plan = read_plan(sheet, screen.picked(Chosen))
    choice = button(f"{plan.foundation.title()} + {plan.skill or 'Primitive'}…", choose_pool())
    kills = is_fatal(sheet, 1)
    return [
        row(choice, button("Rest", rest_ui.rest()), look="even"),
        h.div(".purse")[
            h.small["Exertion"], exertion_stepper(sheet.exertion, sheet.exertion_max, kills=kills)
        ],
        builder(sheet, plan, screen),
    ]


def _harm(sheet: Sheet, _screen: Screen) -> Node:
    def line(foundation: Foundation) -> Node:
        track = TRACK_OF[foundation]
        name, now = track.title(), sheet.harm[track]
        down, up = (do(command, track, 1) for command in (kodranni.heal, kodranni.harm))
        shown, warnings = (
            pips(now, TOP_HARM, name, "harm"),
            ("", wounds_ui.dying_warning(sheet, track, 1)),
        )
        return h.li[
            h.span[name, " ", h.small[f"{foundation.title()} {sheet.foundations[foundation]}"]],
            stepper(name, shown, down, up, now=now, top=None, adds="points", warnings=warnings),
        ]

    groups = [h.div[h.h3[title], h.ul(".list")[map(line, GROUPS[title])]] for title in GROUPS]
    lost = row(button("Harm from a lost roll…", wounds_ui.harm()), look="even")
    return panel("wounds", "Harm", h.div(".groups")[groups], lost)


def _harm_in_brief(sheet: Sheet, _screen: Screen) -> Node:
    def one(track: Track) -> Node:
        name, now = track.title(), sheet.harm[track]
        label: Node = [name, pips(now, TOP_HARM, name, "harm")]
        spoken = f"Raise {name}, now {now} of {TOP_HARM}"
        return button(
            label,
            do(kodranni.harm, track, 1),
            name=spoken,
            warning=wounds_ui.dying_warning(sheet, track, 1),
        )

    return h.div(".wound-grid")[
        [one(TRACK_OF[each]) for names in GROUPS.values() for each in names]
    ]


def _contender(who: str, sheet: Sheet) -> tuple[Contender, str]:
    """How they roll, with a label for it: their usual pool, or else their best Skill."""
    if pool := sheet.opponent:
        return Contender(who=who, pool="usual"), f"{pool.dice}d{pool.tier}"
    best = max(sheet.skills, key=lambda name: sheet.skills[name].rating, default=None)
    plan = read_plan(sheet, Chosen(skill=best))
    dice = f"{plan.pool(sheet, 0).size}d{plan.tier}, {best or plan.foundation.title()}"
    return Contender(who=who, foundation=plan.foundation, skill=best), dice


def _opposed(party: Party, _screen: Screen) -> Node:
    living = [who for who, sheet in party.members.items() if not sheet.dead]
    if len(living) < 2:
        return hint("An opposed roll takes two who are alive. Undo, or reset.")
    pair = {who: _contender(who, party.members[who]) for who in (living[0], living[-1])}
    names = [
        h.p[h.b[h.bdi[party.name(who)]], " ", h.small[dice]] for who, (_, dice) in pair.items()
    ]
    first, second = (contender for contender, _ in pair.values())
    buttons = [
        button("Roll both", do(oppose, first, second), "primary"),
        button("Choose the dice…", opposed.set_up()),
    ]
    return [h.div(".versus")[names[0], h.small["against"], names[1]], row(buttons, look="even")]


def _tide_alone(party: Party, _screen: Screen) -> Node:
    return scene.running(party) or row(button("Start a Tide", scene.edit_tide()), look="even")


def _tide(party: Party, screen: Screen) -> Node:
    roll = button("Opposed roll", opposed.set_up(), "primary")
    return [_tide_alone(party, screen), row(roll, look="even")]


MECHANICS = {
    "exertion": Mechanic("Exertion", UI.parts["exertion"], _exertion),
    "harm": Mechanic("Harm", _harm, _harm_in_brief),
    "opposed": Mechanic("An opposed roll", _opposed, _opposed, {"members": _PAIR}, has_cards=True),
    "tide": Mechanic(
        "The Tide",
        _tide,
        _tide_alone,
        {"members": _PAIR, "campaign": {"tide": _TIDE}},
        has_cards=True,
    ),
}
