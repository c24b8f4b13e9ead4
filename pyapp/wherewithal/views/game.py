"""What the page asks of each game's views."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from htpy import Node

from wherewithal.games import folder
from wherewithal.schema import Json
from wherewithal.views.panels import Dialog


class About(NamedTuple):
    """A game on the front page, known without loading its rules."""

    tagline: str
    credit: str
    die: int


class Scene(NamedTuple):
    """What a sheet's drawing depends on besides the sheet."""

    picks: Mapping[str, Any]
    odds: bool = False
    # Odds over several dice wait for Icepool, which loads after the page is ready.
    has_icepool: bool = False
    # False where the page draws `GameView.status` itself, so that no banner moves the sheet.
    with_status: bool = True


Part = Callable[[Any, Scene], Node]


class GameView(NamedTuple):
    sheet: Part
    # Banners for the states that must not be missed.
    status: Callable[[Any], Node]
    # Single mechanics, for widgets.
    parts: Mapping[str, Part]
    # The few tracks that a GM watches.
    card: Callable[[Any], Node]
    # Fields named `values.…`, and the buttons that finish them, for a new sheet.
    start: Callable[[Json], Node]
    dialogs: Mapping[str, Callable[[Any, Json, Scene], Dialog]]
    help: Mapping[str, tuple[str, Sequence[str]]]
    # Steps by title. The same title in two games is one button for a mixed party.
    group_steps: Mapping[str, Json]
    # Buttons for what may be learnt after a roll, given the step and its result.
    follow_up: Callable[[Json, Json], Node] = lambda _step, _result: None
    uses_icepool: bool = False


@cache
def about(game: str) -> About:
    found: About = import_module(f"{__package__}.{folder(game)}").ABOUT
    return found


@cache
def view_of(game: str) -> GameView:
    found: GameView = import_module(f"{__package__}.{folder(game)}.view").VIEW
    return found
