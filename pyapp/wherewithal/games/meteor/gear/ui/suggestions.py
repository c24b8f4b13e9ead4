"""Gear from the books, suggested while an item's name is typed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import Item, Zone, free
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.text.words import name_key
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, do

if TYPE_CHECKING:
    from wherewithal.books.reader import Book

_FEWEST_LETTERS = 2
_MOST = 3


def _gear(book: "Book") -> Iterator[Item]:
    for gear_list in book.gear:
        yield from (item for _, item in gear_list.items if isinstance(item, Item))


def matching(screen: Screen, typed: str) -> list[Item]:
    """Items with a word that starts with what is typed. The books load only once typing starts."""
    wanted = name_key(typed)
    if len(wanted) < _FEWEST_LETTERS or not (sources := screen.books("meteor")):
        return []
    found: dict[str, Item] = {}
    # An adventure's loot does not replace the starter book's price list, so both are searched.
    for book in (*sources.own, *sources.starter):
        for item in _gear(book):
            if f" {wanted}" in f" {name_key(item.name)}":
                found.setdefault(name_key(item.name), item)
    return list(found.values())[:_MOST]


def add(sheet: Sheet, item: Item, zone: Zone | None, *, hide_notes: bool) -> Tap:
    if not zone and item.damage and 0 < item.size <= free(sheet.items, "hands"):
        zone = "hands"
    return do(
        meteor.add_item,
        item.name,
        bulky=item.bulky,
        zone=zone,
        damage=item.damage,
        uses=item.uses,
        notes=item.notes,
        armor=item.armor,
        petty=item.petty,
        blast=item.blast,
        ignores_armor=item.ignores_armor,
        paired=item.paired,
        hide_notes=hide_notes,
    )
