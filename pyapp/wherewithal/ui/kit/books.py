"""What an open book asks of a game's folder, to draw the creatures and gear that it recognised."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from htpy import Node

from wherewithal.books.findings import GearList
from wherewithal.engine.catalogue import package_of
from wherewithal.ui.kit.taps import Tap


class Hoard(NamedTuple):
    """What a game needs to offer the loot of one list, paragraph or rolled row."""

    # No other hoard of the campaign has the same one. The marks of its things are made from it.
    name: str = ""
    # Whether the notes on its gear are for the GM alone.
    is_secret: bool = True
    # The marks of all the loot that has been handed out.
    given: frozenset[str] = frozenset()
    # The notation and the total of the dice that were rolled in its text, the latest last.
    totals: tuple[tuple[str, int], ...] = ()


class BookUI(NamedTuple):
    """`UI`, in `ui/books.py`. A game needs one if it has a `books.py`."""

    # A creature's numbers, given its sheet and a function that makes the dice in a text roll.
    stats: Callable[[Any, Callable[[str], Node]], Node]
    # The button that hands out the item at an index of a list. The last argument says that the
    # button must name its item, because others stand beside it.
    item_button: Callable[[GearList, int, Hoard, bool], Node] = lambda *_: None
    # The buttons under a list of gear.
    list_buttons: Callable[[GearList, Hoard], Node] = lambda *_: None
    # The buttons for the loot that some prose speaks of. For a rolled row, the last argument holds
    # its table's headings.
    loot_buttons: Callable[[str, Hoard, Sequence[str]], list[Node]] = lambda *_: []
    # The marks of the loot that has been handed out, given the party's shared state.
    given: Callable[[Any], Iterable[str]] = lambda _shared: ()
    # The game's own rolls that a text calls for: the start, the end and the tap of each.
    rules_in: Callable[[str], Iterable[tuple[int, int, Tap]]] = lambda _text: ()
    # The button that puts a `Setup`'s value into play.
    setup_button: Callable[[Any], Node] = lambda _value: None


@cache
def book_ui(game: str) -> BookUI:
    found: BookUI = import_module(f"{package_of(game)}.ui.books").UI
    return found
