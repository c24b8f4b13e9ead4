"""What a game lets pass between players' devices and the table. What it does not list stays put."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any, NamedTuple

from wherewithal.engine.catalogue import package_of
from wherewithal.engine.changes import Change
from wherewithal.engine.commands import Step
from wherewithal.schema import Json, Name, at_most, between

_Level = Annotated[int, between(0, 10**9)]


class Seen(NamedTuple):
    """The table as one player's device knows it."""

    who: str
    sheet: Any
    # The game's shared state, with every field that is not `public` at its default.
    shared: Any
    # The names of the characters who play this game, by id. Never an opponent's.
    names: Mapping[str, str]


class Offer(NamedTuple):
    """Something that a player may ask the table to do."""

    # The button that leads to it. Blank for one that only follows a roll.
    group: str
    label: str
    step: Step
    # The arguments that the step lacks. In a group, the player is asked for the first.
    numbers: tuple[str, ...] = ()
    # For one that follows a roll: it goes to the table with no tap, in place of the last such one.
    is_automatic: bool = False

    def allows(self, step: Json) -> bool:
        return {key: value for key, value in step.items() if key not in self.numbers} == self.step


class Glance(NamedTuple):
    """A character as the other players see them: the track that matters most, and their states."""

    track: Name
    now: _Level
    top: _Level
    states: Annotated[tuple[Name, ...], at_most(40)] = ()


class Status(NamedTuple):
    """A few words that stand above a linked player's sheet, such as who is to act."""

    words: str
    waits_for_them: bool = False


class Contest(NamedTuple):
    """One bar between two sides, each with its name and a few words."""

    left: tuple[str, str]
    right: tuple[str, str]
    now: int
    top: int


# One thing that all may see: a few words, a list of them, or a bar. What is empty is not shown.
Fact = str | list[str] | Contest


class PlayerView(NamedTuple):
    """`PLAYER_VIEW`, in a game's `player_view.py`."""

    # The shared state without what is no use to these characters, who are given as names by id.
    trimmed: Callable[[Any, Mapping[str, str]], Any] = lambda shared, _names: shared
    # The public fields, by heading.
    describe: Callable[[Seen], Mapping[str, Fact]] = lambda _seen: {}
    status: Callable[[Seen], Status | None] = lambda _seen: None
    # The turning points that a player is told of, from the table as it was and as it now is.
    turning_points: Callable[[Seen, Seen], Iterable[Change]] = lambda _was, _now: ()
    glance: Callable[[Any], Glance | None] = lambda _sheet: None
    # The table plays a player's request only if it is among these, as the table then stands.
    offers: Callable[[Seen], Iterable[Offer]] = lambda _seen: ()
    # What a player may ask for once after a roll, given its step and its result.
    after_roll: Callable[[Seen, Json, Json], Offer | None] = lambda _seen, _step, _result: None
    # Sheet commands that the GM may ask everyone to roll for themselves, by title.
    calls: Mapping[str, Json] = {}


@cache
def player_view(game: str) -> PlayerView:
    name = f"{package_of(game)}.player_view"
    found: PlayerView = import_module(name).PLAYER_VIEW if find_spec(name) else PlayerView()
    return found
