"""What a game shows on players' devices, and what they may ask the GM's device to do.

Anything that a game does not list here stays on the GM's device.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
    """The campaign as one player's device knows it."""

    who: str
    sheet: Any
    # The game's shared state, with every field that is not `public` at its default.
    shared: Any
    # The names of the characters who play this game, by id. Never an opponent's.
    names: Mapping[str, str]


class Offer(NamedTuple):
    """Something that a player may ask the table to do."""

    # The label of the button that lists it. It is blank for an offer with a button of its own.
    group: str
    label: str
    step: Step
    # The arguments that the step leaves out. In a group, the player is asked for the first.
    numbers: tuple[str, ...] = ()
    # Whether it is for the steps of `after_roll`. The GM's Undo passes those by, and they are
    # logged only if they have events, since the roll has an entry of its own.
    reports_a_roll: bool = False

    def allows(self, step: Json) -> bool:
        return {key: value for key, value in step.items() if key not in self.numbers} == self.step


class Glance(NamedTuple):
    """A character as the other players see them: the track that matters most, and their states."""

    track: Name
    now: _Level
    top: _Level
    states: Annotated[tuple[Name, ...], at_most(40)] = ()


class Status(NamedTuple):
    """A short line above a player's sheet, such as whose turn it is."""

    words: str
    waits_for_them: bool = False


class Contest(NamedTuple):
    """One bar between two sides, each with its name and a few words."""

    left: tuple[str, str]
    right: tuple[str, str]
    now: int
    top: int


# One public fact: a text, a list of texts, or a bar. An empty one is not shown.
Fact = str | list[str] | Contest


class PlayerView(NamedTuple):
    """The type of `PLAYER_VIEW`, in a game's `player_view.py`."""

    # Trims the shared state to what these characters need, to keep links short. They are given as
    # names by id.
    trimmed: Callable[[Any, Mapping[str, str]], Any] = lambda shared, _names: shared
    # The public fields, by heading.
    describe: Callable[[Seen], Mapping[str, Fact]] = lambda _seen: {}
    # By heading, what an update says of a fact that is gone, where "None" would not do.
    when_gone: Mapping[str, str] = {}
    status: Callable[[Seen], Status | None] = lambda _seen: None
    # The turning points that a player is told of, from the table as it was and as it now is.
    turning_points: Callable[[Seen, Seen], Iterable[Change]] = lambda _was, _now: ()
    glance: Callable[[Any], Glance | None] = lambda _sheet: None
    # For the end of a recap: what a sheet carries into the next evening, beyond its glance, and
    # what the shared state does, by heading. Both are given only what everyone may see.
    lasting: Callable[[Any], Iterable[str]] = lambda _sheet: ()
    lasting_shared: Callable[[Any], Mapping[str, Sequence[str]]] = lambda _shared: {}
    # The GM's device plays a request only if it is among these offers when it arrives.
    offers: Callable[[Seen], Iterable[Offer]] = lambda _seen: ()
    # What goes to the table with a roll, given its step and its result.
    # The step also gets an id in `roll`, and is sent again with `undone` at each undo and redo.
    after_roll: Callable[[Seen, Json, Json], Offer | None] = lambda _seen, _step, _result: None
    # The party's commands that the table plays once it has taken a player's update in. It is given
    # the party as it now is, their key, and their sheet as it was.
    after_update: Callable[[Any, str, Any], Iterable[Step]] = lambda _party, _who, _was: ()
    # Sheet commands that the GM may ask everyone to roll for themselves, by title.
    calls: Mapping[str, Json] = {}


@cache
def player_view(game: str) -> PlayerView:
    name = f"{package_of(game)}.player_view"
    found: PlayerView = import_module(name).PLAYER_VIEW if find_spec(name) else PlayerView()
    return found
