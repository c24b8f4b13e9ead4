"""What the players' screen asks of a game, in its `ui/players.py`. A game may leave that out."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from wherewithal.engine.catalogue import package_of

S = TypeVar("S")
P = TypeVar("P")


class Gauge(NamedTuple):
    name: str
    now: int
    top: int


class Turn(NamedTuple):
    # Such as "Round 2: the party's turn".
    words: str
    # The keys of those who may act now.
    acting: Sequence[str] = ()


class PlayersUI(NamedTuple, Generic[S, P]):
    # These two are given the public copy of a character's sheet.
    gauges: Callable[[S], Sequence[Gauge]] = lambda _sheet: ()
    states: Callable[[S], Sequence[str]] = lambda _sheet: ()
    # How hurt an opponent looks, in a word or two. It must hold none of their numbers.
    looks: Callable[[S], str] = lambda _sheet: ""
    turn: Callable[[P], Turn | None] = lambda _party: None


@cache
def players_ui(game: str) -> PlayersUI[Any, Any]:
    name = f"{package_of(game)}.ui.players"
    try:
        found: PlayersUI[Any, Any] = import_module(name).UI
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return PlayersUI()
    return found
