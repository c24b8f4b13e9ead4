"""What an open book asks of a game's folder, to draw the creatures and gear that it recognised."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from htpy import Node

from wherewithal.books.findings import GearList
from wherewithal.engine.catalogue import package_of


class BookUI(NamedTuple):
    """`UI`, in `ui/books.py`. A game needs one if it has a `books.py`."""

    # A creature's numbers, given its sheet and a function that makes the dice in a text roll.
    stats: Callable[[Any, Callable[[str], Node]], Node]
    # The button that hands out one item, given whether its notes are the GM's secret. The last
    # argument says that the button must name its item, because others stand beside it.
    item_button: Callable[[Any, bool, bool], Node] = lambda *_: None
    # The buttons under a list of gear, given whether its notes are the GM's secret.
    list_buttons: Callable[[GearList, bool], Node] = lambda *_: None
    # The buttons for the loot that some prose speaks of, given whether its notes are the GM's
    # secret. For a rolled row, the last argument holds its table's headings.
    loot_buttons: Callable[[str, bool, Sequence[str]], list[Node]] = lambda *_: []
    # The button that puts a `Setup`'s value into play.
    setup_button: Callable[[Any], Node] = lambda _value: None


@cache
def book_ui(game: str) -> BookUI:
    found: BookUI = import_module(f"{package_of(game)}.ui.books").UI
    return found
