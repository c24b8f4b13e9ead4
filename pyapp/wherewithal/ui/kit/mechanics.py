"""A game's single mechanics, which a wiki shows as widgets."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from htpy import Node

from wherewithal.engine.catalogue import package_of
from wherewithal.engine.model.character import Character
from wherewithal.schema import Json
from wherewithal.ui.kit.game import sheet_ui
from wherewithal.ui.kit.screen import Screen

# A view is given the sheet or, if its mechanic has a `party`, the party.
View = Callable[[Any, Screen], Node]


class Reader(NamedTuple):
    """For a mechanic that shows an opponent, who is given as a line of text."""

    label: str
    example: str
    read: Callable[[str], Character]


class Mechanic(NamedTuple):
    """A value of `MECHANICS`, in a game's `ui/widgets.py`. Its key names the widget."""

    title: str
    draw: View
    # The view for `size="compact"`, which has at most three rows of controls.
    compact: View
    # The `members` and `campaign` to start with, as a script has them.
    party: Json | None = None
    reader: Reader | None = None
    # Whether the full form has the members' cards below it.
    has_cards: bool = False


@cache
def mechanics_of(game: str) -> Mapping[str, Mechanic]:
    """A sheet's `parts` are mechanics too, so a game needs no `widgets.py`."""
    parts = {
        name: Mechanic(name.title(), view, view) for name, view in sheet_ui(game).parts.items()
    }
    module = f"{package_of(game)}.ui.widgets"
    return parts | (import_module(module).MECHANICS if find_spec(module) else {})
