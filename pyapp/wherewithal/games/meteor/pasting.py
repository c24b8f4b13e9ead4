"""Commands that take pasted text. Their readers load on first use, as few sheets need them."""

from dataclasses import replace
from typing import Annotated, TypedDict

from wherewithal.games.core import Event, Outcome, bookkeeping, command
from wherewithal.games.meteor.gear.inventory import all_stowed, carrying
from wherewithal.games.meteor.gear.money import balance, money_moved
from wherewithal.games.meteor.gear.slots import with_hidden_notes
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.schema import at_most

MAX_PASTED = 20_000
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
    from wherewithal.games.meteor.readers import stat_blocks
    from wherewithal.games.meteor.readers import wording as say

    name, sheet, unread = stat_blocks.read_one(text)
    events = [Event(say.block_read(stat_blocks.written(sheet)))]
    events += [Event(say.not_read(unread))] if unread else []
    return Outcome(sheet, say.became(name), events, {"name": name, "unread": unread})


@command
def add_gear(sheet: Sheet, text: Pasted, *, hide_notes: bool = False) -> Outcome[Sheet, GearRead]:
    """Pick up everything on a list, or nothing if any of it does not fit."""
    from wherewithal.games.meteor.readers import gear
    from wherewithal.games.meteor.readers import wording as say

    found = gear.read(text)
    events: list[Event] = []
    new = with_hidden_notes(found.items) if hide_notes else found.items
    items = all_stowed(sheet.items, new, events)
    after = replace(carrying(sheet, items, events), money=balance(sheet.money, found.money))
    if found.money:
        events.append(Event(money_moved(sheet.money, after.money)))
    names = [item.name for item in found.items]
    headline = say.gear_added(len(names), found.money)
    return Outcome(after, headline, events, {"added": names, "money": found.money})
