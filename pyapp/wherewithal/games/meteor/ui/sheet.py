"""Meteor's panels, put together."""

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor import Sheet
from wherewithal.games.meteor.advancement.ui import skills_panel
from wherewithal.games.meteor.fights.ui import attacks as attacks_ui
from wherewithal.games.meteor.gear.ui.slots import slots
from wherewithal.games.meteor.recovery.ui import rest_panel
from wherewithal.games.meteor.saves.ui import abilities as abilities_ui
from wherewithal.games.meteor.saves.ui.abilities import abilities, stress
from wherewithal.games.meteor.ui import editing
from wherewithal.games.meteor.ui.dangers import why_disabled
from wherewithal.games.meteor.ui.status import status
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.game import SheetUI
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import do

_ATTACK = button("Attack", attacks_ui.attack())


def _is_in_fight(screen: Screen) -> bool:
    if not (screen.is_seated or screen.has_remote_party(Sheet)):
        return False
    from wherewithal.games.meteor.campaign import Party  # A lone sheet never needs the party.

    return screen.party(Party).campaign.round > 0


def _stress_and_rest(sheet: Sheet, screen: Screen) -> Node:
    if sheet.dead or sheet.opponent:
        return None
    rest = None if _is_in_fight(screen) else rest_panel(deprived=sheet.deprived)
    return [stress(sheet, odds=screen.odds), rest]


def _saves(sheet: Sheet, screen: Screen) -> Node:
    return [abilities(sheet, odds=screen.odds), _stress_and_rest(sheet, screen)]


def _attacks(sheet: Sheet) -> Node:
    from wherewithal.games.meteor.stat_blocks.ui.creatures import replace_block  # For opponents.

    off = why_disabled(sheet)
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
        return [_saves(sheet, screen), _attacks(sheet), slots(sheet, screen, first_tool=None)]
    skills = skills_panel(
        sheet.skills, sheet.undefined_skills, sheet.background, sheet.trait, why_disabled(sheet)
    )
    # In order of use, so that a phone's first screen holds a whole fight.
    return [
        abilities(sheet, odds=screen.odds),
        slots(sheet, screen, first_tool=_ATTACK),
        _stress_and_rest(sheet, screen),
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
