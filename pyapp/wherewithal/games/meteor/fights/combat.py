"""Attacks and damage. These rules are Cairn's, standing in for Meteor's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, TypedDict

from wherewithal.dice import SECURE, Dice, Die, RefusedError
from wherewithal.games.core import Amount, Event, Outcome, command
from wherewithal.games.meteor.changes import after_critical, after_leaving
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.inventory import use_item, uses_left
from wherewithal.games.meteor.gear.slots import DamageDie, Item, ItemId
from wherewithal.games.meteor.labels import dice_text
from wherewithal.games.meteor.saves.rolls import roll_save
from wherewithal.games.meteor.saves.tracks import change_track
from wherewithal.games.meteor.sheet import Attack, Sheet
from wherewithal.schema import Name, at_most
from wherewithal.text.words import count, phrase, sentence

Edge = Literal["impaired", "enhanced"]
UNARMED = 4
EDGE_DIE: dict[Edge, int] = {"impaired": 4, "enhanced": 12}


class Attacked(TypedDict):
    damage: int


class Damaged(TypedDict):
    critical: bool


def own_dice(weapon: Item | None, edge: Edge | None) -> tuple[int, ...]:
    """The sides of the dice that an attack with this weapon rolls."""
    if edge:
        return (EDGE_DIE[edge],)
    return weapon.dice if weapon and weapon.dice else (UNARMED,)


def as_damage(die: Die, *, counts: bool) -> Die:
    return die._replace(role="damage" if counts else "damage dropped")


class Throw(NamedTuple):
    """One die of an attack, or all its dice if they are added up, and the damage that it does."""

    dice: tuple[Die, ...]
    total: int


def throw_all(attack: Attack, purpose: str, dice: Dice) -> list[Throw]:
    thrown = [tuple(dice.roll(sides, purpose) for sides in group) for group in attack.throws]
    return [Throw(group, attack.total(sum(die.face for die in group))) for group in thrown]


def shown_dice(throws: list[Throw], counted: int) -> tuple[Die, ...]:
    """All the dice, with those of the throw at the index `counted` marked as the damage."""
    return tuple(
        as_damage(die, counts=index == counted)
        for index, throw in enumerate(throws)
        for die in throw.dice
    )


def _highest(sides: tuple[int, ...], dice: Dice) -> tuple[int, tuple[Die, ...]]:
    rolled = [dice.roll(each, sentence("for_attack", "the attack")) for each in sides]
    best = max(rolled, key=lambda die: die.face)
    return best.face, tuple(as_damage(die, counts=die is best) for die in rolled)


def _highest_of(dice: int) -> str:
    return f" The highest of {dice} dice counts." if dice > 1 else ""


@phrase
def weapon_rolled(weapon: str | None, edge: str | None, sides: int, dice: int, own: int = 1) -> str:
    name = weapon or "Unarmed"
    if edge:
        name += f", {edge}"
    return f"{name}: {dice_text([sides] * own)}.{_highest_of(dice)}"


@phrase
def attacked(damage: int) -> str:
    return f"Attack for {damage}"


@phrase
def weapon_spent(weapon: str, uses: int) -> str:
    return f"{weapon} has {count(uses, 'use')} left."


@command
def attack(
    sheet: Sheet,
    item: ItemId | None = None,
    *,
    edge: Edge | None = None,
    joined_by: Annotated[tuple[DamageDie, ...], at_most(20)] = (),
    spend_use: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Sheet, Attacked]:
    """Roll a weapon's die. With other dice against the same target, the highest counts."""
    weapon = None if item is None else slots.find(sheet.items, item)
    spent = []
    if spend_use and weapon and weapon.uses is not None:
        sheet = use_item(sheet, weapon.key).sheet
        spent.append(Event(uses_left(weapon.uses - 1)))
    own = own_dice(weapon, edge)
    highest, rolled = _highest((*own, *joined_by), dice)
    text = weapon_rolled(weapon.name if weapon else None, edge, own[0], len(rolled), len(own))
    return Outcome(sheet, attacked(highest), [Event(text, rolled), *spent], {"damage": highest})


@phrase
def no_such_attack(name: str) -> str:
    return f"No attack on the sheet is called “{name}”."


@phrase
def attack_rolled(name: str, sides: Sequence[int], blast: bool, ignores_armor: bool) -> str:
    if blast:
        name += ", blast"
    if ignores_armor:
        name += ", ignores Armor"
    return f"{name}: {dice_text(sides)}.{_highest_of(len(sides))}"


@command
def roll_attack(sheet: Sheet, attack: Name, *, dice: Dice = SECURE) -> Outcome[Sheet, Attacked]:
    """Roll one of the sheet's named attacks. Its highest die counts, or their sum."""
    used = sheet.find_attack(attack)
    if not used:
        raise RefusedError(no_such_attack(attack))
    throws = throw_all(used, sentence("for_attack", "the attack"), dice)
    best = max(throws, key=lambda throw: throw.total)
    if used.summed or used.bonus:
        text = sentence("attack_summed", f"{used.written}.", name=used.name, dice=used.notation)
    else:
        text = attack_rolled(used.name, used.dice, used.blast, used.ignores_armor)
    events = [Event(text, shown_dice(throws, throws.index(best)))]
    return Outcome(sheet, attacked(best.total), events, {"damage": best.total})


def past_armor(sheet: Sheet, amount: int, *, ignores_armor: bool = False) -> int:
    return amount if ignores_armor else max(0, amount - sheet.armor_effective)


def body_left(sheet: Sheet, taken: int) -> int:
    """Body after this much has got past Armor."""
    return max(0, sheet.body - max(0, taken - sheet.hp_effective))


def critically_damaged(sheet: Sheet) -> Sheet:
    return replace(sheet, critical=True, dead=sheet.opponent and not sheet.detachment)


@phrase
def routed() -> str:
    return f"That is Critical Damage. Routed. {after_leaving()}"


@phrase
def critical_damage() -> str:
    return f"Critical Damage. {after_critical()}"


def _fate(sheet: Sheet) -> str:
    if sheet.detachment:
        return routed()
    if sheet.opponent:
        return sentence("opponent_slain", "That is Critical Damage. Dead.")
    return critical_damage()


@phrase
def armor_absorbs(amount: int, armor: int, taken: int) -> str:
    return f"{amount} − Armor {armor} leaves {taken}."


@command
def damage(
    sheet: Sheet, amount: Amount, *, ignores_armor: bool = False, dice: Dice = SECURE
) -> Outcome[Sheet, Damaged]:
    """Take damage: Armor comes off, then HP, then Body."""
    armor, taken = sheet.armor_effective, past_armor(sheet, amount, ignores_armor=ignores_armor)
    events = []
    if armor and ignores_armor:
        events.append(Event(sentence("armor_ignored", f"Armor {armor} is ignored.", armor=armor)))
    elif armor:
        events.append(Event(armor_absorbs(amount, armor, taken)))
    to_hp = min(taken, sheet.hp_effective)
    if to_hp:
        sheet = change_track(sheet, "hp", -to_hp, dice, events)
    critical = False
    if taken > to_hp:
        if sheet.is_full:
            text = sentence("hp_bypassed", "With all ten slots full, HP takes none of it.")
            events.append(Event(text))
        sheet = change_track(sheet, "body", to_hp - taken, dice, events)
        if sheet.body:
            critical = not roll_save(sheet, "body", dice, events, reduced=True)
            if critical:
                events.append(Event(_fate(sheet)))
                sheet = critically_damaged(sheet)
            else:
                events.append(Event(sentence("no_critical_damage", "No Critical Damage.")))
    headline = sentence("damaged", f"Took {taken} damage", taken=taken)
    return Outcome(sheet, headline, events, {"critical": critical}, "bad" if taken else "")
