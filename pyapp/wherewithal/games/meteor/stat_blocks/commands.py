"""Commands that take pasted text. The recognisers load on first use, as few sheets need them."""

from dataclasses import replace
from typing import Annotated, TypedDict

from wherewithal.books import MAX_PASTED
from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.highlights import loot_taken
from wherewithal.games.core import Event, Outcome, bookkeeping, command, sentence
from wherewithal.games.meteor.gear.inventory import stow_items, with_items
from wherewithal.games.meteor.gear.money import balance, money_moved, roll_money
from wherewithal.games.meteor.gear.slots import Items, weapons_to_hands, with_hidden_notes
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.writing import stat_line
from wherewithal.schema import at_most
from wherewithal.text.words import count, listed

Pasted = Annotated[str, at_most(MAX_PASTED, "characters")]


class BlockRead(TypedDict):
    name: str | None
    unread: str


class GearRead(TypedDict):
    added: list[str]
    money: int


@bookkeeping
def read_stat_block(_sheet: Sheet, text: Pasted) -> Outcome[Sheet, BlockRead]:
    """Become the opponent that a stat block describes."""
    from wherewithal.books.text import clipped
    from wherewithal.games.meteor.stat_blocks.creatures import read_one

    block, unread = read_one(text)
    assert block.sheet
    line = stat_line(block.sheet)
    events = [Event(sentence("block_read", f"{line}.", line=line))]
    events += [Event(remark.text) for remark in block.remarks]
    if unread:
        told = f"Not understood: “{clipped(unread, 200)}”."
        events.append(Event(sentence("not_read", told, text=unread)))
    headline = sentence("became", f"Read {block.name or 'a stat block'}", name=block.name)
    return Outcome(block.sheet, headline, events, {"name": block.name, "unread": unread})


def things_found(items: Items, money: int) -> list[str]:
    names = [item.name for item in items]
    return [*names, f"{money:,} in money"] if money else names


def take_list(
    text: str, dice: Dice, events: list[Event], *, skip_unreadable: bool
) -> tuple[Items, int]:
    """The items and the money on a list of gear. Money that is given as dice is rolled."""
    from wherewithal.games.meteor.stat_blocks.gear import read_pasted

    found = read_pasted(text)
    problems = [remark.text for remark in found.remarks if remark.is_problem]
    if problems and (found.is_empty or not skip_unreadable):
        raise RefusedError(problems[0])
    return found.items, found.money + roll_money(found.money_dice, dice, events)


@command
def add_gear(
    sheet: Sheet,
    text: Pasted,
    *,
    hide_notes: bool = False,
    skip_unreadable: bool = False,
    wield: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Sheet, GearRead]:
    """Pick up everything on a list, or nothing if any of it does not fit."""
    events: list[Event] = []
    new, money = take_list(text, dice, events, skip_unreadable=skip_unreadable)
    if wield:
        new = weapons_to_hands(sheet.items, new)
    items = stow_items(sheet.items, with_hidden_notes(new) if hide_notes else new, events)
    after = replace(with_items(sheet, items, events), money=balance(sheet.money, money))
    gained = [count(len(new), "item")] if new else []
    if money:
        gained.append(f"{money:,} in money")
        events.append(Event(money_moved(sheet.money, after.money)))
    headline = sentence("gear_added", f"Picked up {listed(gained)}", items=len(new), money=money)
    result: GearRead = {"added": [item.name for item in new], "money": money}
    return Outcome(after, headline, events, result, highlights=loot_taken(things_found(new, money)))
