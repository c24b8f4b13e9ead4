"""Warnings for buttons that can kill, and the reason why a dead character's buttons are off."""

from collections.abc import Collection
from fractions import Fraction

from wherewithal.engine.commands import character_dead
from wherewithal.games.meteor.fights.combat import body_left, critically_damaged, past_armor
from wherewithal.games.meteor.sheet import Sheet

KILLS, MAY_KILL = "Kills", "May kill"


def why_disabled(sheet: Sheet) -> str:
    return str(character_dead()) if sheet.dead else ""


def death_warning(chances: Collection[Fraction]) -> str:
    """The warning for a strike, given each target's chance of death."""
    if 1 in chances:
        return KILLS
    return MAY_KILL if any(chances) else ""


def loss_warning(sheet: Sheet, track: str, amount: int) -> str:
    is_fatal = track == "body" and amount >= sheet.body and not sheet.dead
    return KILLS if is_fatal else ""


def damage_warning(sheet: Sheet, amount: int, *, ignores_armor: bool) -> str:
    body = body_left(sheet, past_armor(sheet, amount, ignores_armor=ignores_armor))
    if sheet.dead or body == sheet.body:
        return ""
    if not body:
        return KILLS
    can_fail_save = body < 20
    return MAY_KILL if can_fail_save and critically_damaged(sheet).dead else ""
