"""Attacks and damage. These rules are Cairn's, standing in for Meteor's own."""

from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Amount, Event, Outcome, command
from wherewithal.games.meteor import slots
from wherewithal.games.meteor.saves import roll_save
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.slots import DamageDie, ItemId
from wherewithal.games.meteor.tracks import shifted
from wherewithal.schema import at_most

Edge = Literal["impaired", "enhanced"]
UNARMED = 4
_EDGE_DIE = {"impaired": 4, "enhanced": 12}


class Attacked(TypedDict):
    damage: int


class Damaged(TypedDict):
    critical: bool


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
    sides = _EDGE_DIE[edge] if edge else (weapon and weapon.damage) or UNARMED
    rolled = [dice.roll(each, "the attack") for each in (sides, *joined_by)]
    best = max(rolled, key=lambda die: die.face)
    shown = tuple(die if die is best else die._replace(role="dropped") for die in rolled)
    text = f"{weapon.name if weapon else 'Unarmed'}{f', {edge}' if edge else ''}: d{sides}."
    if joined_by:
        text += f" The highest of {len(rolled)} dice counts."
    return Outcome(sheet, f"Attack for {best.face}", [Event(text, shown)], {"damage": best.face})


@command
def damage(sheet: Sheet, amount: Amount, *, dice: Dice = SECURE) -> Outcome[Sheet, Damaged]:
    """Take damage: Armor comes off, then HP, then Body."""
    taken = max(0, amount - sheet.armor)
    to_hp = min(taken, sheet.hp_effective)
    events = [Event(f"{amount} − Armor {sheet.armor} leaves {taken}.")] if sheet.armor else []
    critical = False
    if to_hp:
        sheet = shifted(sheet, "hp", -to_hp, dice, events)
    if taken > to_hp:
        if sheet.is_full:
            events.append(Event("With all ten slots full, HP takes none of it."))
        sheet = shifted(sheet, "body", to_hp - taken, dice, events)
        if sheet.body:
            critical = not roll_save(sheet, "body", dice, events)
            verdict = "Critical Damage: crawling, and dead in an hour unless treated."
            events.append(Event(verdict if critical else "No Critical Damage."))
            sheet = replace(sheet, critical=sheet.critical or critical)
    tone: Literal["", "bad"] = "bad" if taken else ""
    return Outcome(sheet, f"Took {taken} damage", events, {"critical": critical}, tone)
