"""What a game gives the engine. `games/__init__.py` lists them. Each loads on first use."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from wherewithal.engine import wording as say
from wherewithal.engine.changes import Change
from wherewithal.engine.commands import Commands
from wherewithal.engine.outcome import NoResult, Outcome
from wherewithal.schema import Checked, InvalidError, Json

if TYPE_CHECKING:
    from wherewithal.engine.model.party import PartyRules

TITLES: dict[str, str] = {}
_PACKAGES: dict[str, str] = {}


class Game(NamedTuple):
    """`GAME`, in a game's `__init__.py`."""

    sheet: type[Checked]
    commands: Commands
    sample_name: str
    sample: Json
    # Whether its folder has a `making.py`.
    has_making: bool = False
    # A result's chips and turning points, given a sheet before and after.
    changes: Callable[[Any, Any], Iterable[Change]] = lambda _was, _now: ()
    # An opponent's sheet without what a fight did to it, for the roster.
    unharmed: Callable[[Any], Any] = lambda sheet: sheet


class Making(NamedTuple):
    """`MAKING`, in the `making.py` of a game whose characters are made step by step."""

    draft: type[Checked]
    commands: Commands
    # Turns a draft into a sheet, or refuses.
    finish: Callable[[Any], Outcome[Any, NoResult]]
    # What is left of a draft after Start again.
    restart: Callable[[Any], Any] = lambda draft: type(draft)()
    # What a draft holds that no sheet has a field for. It is added to the character's notes.
    notes: Callable[[Any], str] = lambda _draft: ""
    # What finishing changes for the party that they are seated in, given their key and draft.
    join: Callable[[Any, str, Any], Outcome[Any, NoResult] | None] = lambda *_: None


def register(package: str, titles: Mapping[str, str]) -> None:
    TITLES.update(titles)
    _PACKAGES.update({key: f"{package}.{key.replace('-', '_')}" for key in titles})


def known_game(key: str) -> str:
    if key not in TITLES:
        raise InvalidError(say.unknown_game(key, TITLES))
    return key


GameKey = Annotated[str, known_game]


def package_of(game: str) -> str:
    return _PACKAGES[known_game(game)]


@cache
def game_of(module: str) -> str | None:
    """The game whose folder holds this module."""
    return next((key for key, at in _PACKAGES.items() if f"{module}.".startswith(f"{at}.")), None)


@cache
def rules(game: str) -> Game:
    found: Game = import_module(package_of(game)).GAME
    return found


@cache
def party_rules(game: str) -> "PartyRules":
    found: PartyRules = import_module(f"{package_of(game)}.party").PARTY
    return found


@cache
def making_rules(game: str) -> Making:
    if not rules(game).has_making:
        raise InvalidError(say.no_draft())
    found: Making = import_module(f"{package_of(game)}.making").MAKING
    return found
