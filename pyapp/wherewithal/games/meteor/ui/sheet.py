"""Meteor's panels, put together."""

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor import Sheet
from wherewithal.games.meteor.advancement import ui as advancement_ui
from wherewithal.games.meteor.advancement.ui import skills_panel
from wherewithal.games.meteor.fights.ui import attacks as attacks_ui
from wherewithal.games.meteor.gear.ui.slots import slots
from wherewithal.games.meteor.recovery.ui import rest_panel
from wherewithal.games.meteor.saves.ui import abilities as abilities_ui
from wherewithal.games.meteor.saves.ui import panic as panic_ui
from wherewithal.games.meteor.saves.ui.abilities import abilities, stress
from wherewithal.games.meteor.ui import editing
from wherewithal.games.meteor.ui.controls import CAIRN
from wherewithal.games.meteor.ui.dangers import unable
from wherewithal.games.meteor.ui.status import status
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import SheetUI
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@dialog
def deeds_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Actions and Advancement",
        CAIRN(
            "an attack rolls the weapon's die, a d4 if unarmed or impaired and a d12 if enhanced."
            " Of several dice on one target, the highest counts."
        ),
        "After a dangerous mission, Advancement gives 1 maximum HP (up to 12) or an Undefined "
        "Skill.",
        "Then each Ability rises by 1, up to 18, if a d20 beats it.",
        RULING("the d20 must beat the maximum, and a rise lifts the current value too."),
    )


@remembered()
def _deeds() -> Node:
    buttons = row(
        button("Attack", attacks_ui.attack()),
        button("Act in Panic", panic_ui.act()),
        button("Ability damage", abilities_ui.lose()),
        button("Panic", panic_ui.panic()),
        button("Advance", advancement_ui.advance()),
    )
    return panel("deeds", "Actions", buttons, help=deeds_help())


def _saves(sheet: Sheet, screen: Screen, before_rest: Node = None) -> Node:
    scores = abilities(sheet, odds=screen.odds)
    if sheet.dead or sheet.opponent:
        return [scores, before_rest]
    return [
        scores,
        stress(sheet, odds=screen.odds),
        before_rest,
        rest_panel(deprived=sheet.deprived),
    ]


def _attacks(sheet: Sheet) -> Node:
    from wherewithal.games.meteor.stat_blocks.ui.creatures import replace_block  # For opponents.

    off = unable(sheet)
    rolls = [
        button(attack.written, do(meteor.roll_attack, key), off=off)
        for key, attack in sheet.attacks_by_key.items()
    ]
    tools = row(
        button("Ability damage", abilities_ui.lose(), off=off),
        button("New stat block", replace_block()),
    )
    traits = {"Detachment": sheet.detachment, "Mindless": sheet.is_mindless}
    kinds = [name for name, applies in traits.items() if applies]
    body: Node = [row(rolls) if rolls else hint("None: it strikes unarmed."), tools]
    return panel("attacks", "Attacks", body, aside=", ".join(kinds), help=attacks_ui.fights_help())


def _draw(sheet: Sheet, screen: Screen) -> Node:
    if sheet.opponent:
        return [_saves(sheet, screen), _attacks(sheet), slots(sheet, screen)]
    skills = skills_panel(sheet.skills, sheet.undefined_skills, sheet.background, unable(sheet))
    # In order of use, so that a phone's first screen holds a whole fight.
    return [
        _saves(sheet, screen, [_deeds() if not sheet.dead else None, slots(sheet, screen)]),
        skills,
    ]


def _blank() -> Node:
    from wherewithal.games.meteor.ui.paper import blank  # Not needed to play.

    return blank()


UI = SheetUI(
    draw=_draw,
    new=editing.new,
    edit=editing.edit(),
    status=status,
    blank=_blank,
    parts={"saves": _saves, "slots": slots},
)
