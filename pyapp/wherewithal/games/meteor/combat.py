"""Attacks and damage. These rules are Cairn's, standing in for Meteor's own."""

from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, Die, RefusedError
from wherewithal.games.core import Amount, Event, Outcome, command
from wherewithal.games.meteor import slots
from wherewithal.games.meteor import wording as say
from wherewithal.games.meteor.saves import roll_save
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.slots import DamageDie, ItemId
from wherewithal.games.meteor.tracks import shifted
from wherewithal.schema import Name, at_most

Edge = Literal["impaired", "enhanced"]
UNARMED = 4
EDGE_DIE: dict[Edge, int] = {"impaired": 4, "enhanced": 12}


class Attacked(TypedDict):
    damage: int


class Damaged(TypedDict):
    critical: bool


def as_damage(die: Die, *, counts: bool) -> Die:
    return die._replace(role="damage" if counts else "damage dropped")


def _highest(sides: tuple[int, ...], dice: Dice) -> tuple[int, tuple[Die, ...]]:
    rolled = [dice.roll(each, say.for_attack()) for each in sides]
    best = max(rolled, key=lambda die: die.face)
    return best.face, tuple(as_damage(die, counts=die is best) for die in rolled)


@command
def attack(
    sheet: Sheet,
    item: ItemId | None = None,
    *,
    edge: Edge | None = None,
    joined_by: Annotated[tuple[DamageDie, ...], at_most(20)] = (),
    dice: Dice = SECURE,
) -> Outcome[Sheet, Attacked]:
    """Roll a weapon's die. With other dice against the same target, the highest counts."""
    weapon = None if item is None else slots.find(sheet.items, item)
    own = (EDGE_DIE[edge],) if edge else (weapon and weapon.dice) or (UNARMED,)
    highest, rolled = _highest((*own, *joined_by), dice)
    text = say.weapon_rolled(weapon.name if weapon else None, edge, own[0], len(rolled), len(own))
    return Outcome(sheet, say.attacked(highest), [Event(text, rolled)], {"damage": highest})


@command
def roll_attack(sheet: Sheet, attack: Name, *, dice: Dice = SECURE) -> Outcome[Sheet, Attacked]:
    """Roll one of the sheet's named attacks. The highest of its dice counts."""
    used = sheet.find_attack(attack)
    if not used:
        raise RefusedError(say.no_such_attack(attack))
    highest, rolled = _highest(used.dice, dice)
    text = say.attack_rolled(used.name, used.dice, used.blast, used.ignores_armor)
    return Outcome(sheet, say.attacked(highest), [Event(text, rolled)], {"damage": highest})


def past_armor(sheet: Sheet, amount: int, *, ignores_armor: bool = False) -> int:
    return amount if ignores_armor else max(0, amount - sheet.armor_effective)


def body_left(sheet: Sheet, taken: int) -> int:
    """Body after this much has got past Armor."""
    return max(0, sheet.body - max(0, taken - sheet.hp_effective))


def critically_damaged(sheet: Sheet) -> Sheet:
    return replace(sheet, critical=True, dead=sheet.opponent and not sheet.detachment)


def _fate(sheet: Sheet) -> str:
    if sheet.detachment:
        return say.routed()
    return say.opponent_slain() if sheet.opponent else say.critical_damage()


@command
def damage(
    sheet: Sheet, amount: Amount, *, ignores_armor: bool = False, dice: Dice = SECURE
) -> Outcome[Sheet, Damaged]:
    """Take damage: Armor comes off, then HP, then Body."""
    armor, taken = sheet.armor_effective, past_armor(sheet, amount, ignores_armor=ignores_armor)
    to_hp = min(taken, sheet.hp_effective)
    told = say.armor_ignored(armor) if ignores_armor else say.armor_absorbs(amount, armor, taken)
    events = [Event(told)] if armor else []
    critical = False
    if to_hp:
        sheet = shifted(sheet, "hp", -to_hp, dice, events)
    if taken > to_hp:
        if sheet.is_full:
            events.append(Event(say.hp_bypassed()))
        sheet = shifted(sheet, "body", to_hp - taken, dice, events)
        if sheet.body:
            critical = not roll_save(sheet, "body", dice, events, reduced=True)
            events.append(Event(_fate(sheet) if critical else say.no_critical_damage()))
            sheet = critically_damaged(sheet) if critical else sheet
    tone: Literal["", "bad"] = "bad" if taken else ""
    return Outcome(sheet, say.damaged(taken), events, {"critical": critical}, tone)
