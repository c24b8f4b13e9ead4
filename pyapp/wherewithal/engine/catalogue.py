"""The registry of games, and the types of what each game provides.

`games/__init__.py` lists the games. A game's modules are imported on first use.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NamedTuple

from wherewithal.engine.changes import Change
from wherewithal.engine.commands import Commands
from wherewithal.engine.outcome import NoResult, Outcome
from wherewithal.schema import Checked, InvalidError, Json
from wherewithal.text.problems import shown
from wherewithal.text.words import phrase, predicate

TITLES: dict[str, str] = {}
_PACKAGES: dict[str, str] = {}


@predicate
def unknown_game(key: str, known: Iterable[str]) -> str:
    return f"must be one of {', '.join(known)}, not {shown(key)}"


@phrase
def no_draft() -> str:
    return "This character is not being made."


class Game(NamedTuple):
    """The type of `GAME`, in a game's `__init__.py`."""

    sheet: type[Checked]
    commands: Commands
    sample_name: str
    sample: Json
    # Whether characters are made step by step, by the game's `making.py`.
    has_making: bool = False
    # Given a sheet before and after a move, lists the changes that its result should show.
    changes: Callable[[Any, Any], Iterable[Change]] = lambda _was, _now: ()
    # Returns an opponent's sheet without its damage, for storing in the roster.
    unharmed: Callable[[Any], Any] = lambda sheet: sheet


class Making(NamedTuple):
    """The type of `MAKING`, in the `making.py` of a game that makes characters step by step."""

    draft: type[Checked]
    commands: Commands
    # Turns a draft into a sheet, or refuses.
    finish: Callable[[Any], Outcome[Any, NoResult]]
    # Returns what is kept of a draft when the player taps Start again.
    restart: Callable[[Any], Any] = lambda draft: type(draft)()
    # Returns, as text for the character's notes, whatever a sheet has no field for.
    notes: Callable[[Any], str] = lambda _draft: ""
    # Updates the party when one of its members is finished. It is given the party, their key and
    # their draft.
    join: Callable[[Any, str, Any], Outcome[Any, NoResult] | None] = lambda *_: None


class PartyRules(NamedTuple):
    """The type of `PARTY`, in a game's `party.py`."""

    # The game's `Party` class, which takes members, shared state and names.
    party: Callable[[Any, Any, Mapping[str, str]], Any]
    # The class of the state that the party shares.
    campaign: type[Checked]
    # In a party, these replace the sheet's commands of the same name.
    commands: Commands
    # Like `Game.changes`, for the shared state.
    changes: Callable[[Any, Any], Iterable[Change]] = lambda _was, _now: ()
    # Commands that replace the sheet's only for an opponent. A character's tap then stays cheap.
    opponents_only: tuple[str, ...] = ()
    # Returns a party command to play in the same move after someone has left, or None. It is given
    # the shared state from before they left, and the party as it now is.
    after_leaving: Callable[[Any, Any], Json | None] = lambda _was, _party: None
    # Given the party from before the GM edited an opponent, and the edit's outcome: adds whatever
    # the rules make of that change.
    after_edit: Callable[[Any, Outcome[Any, Any]], Outcome[Any, Any]] = lambda _was, edit: edit

    def handles(self, name: object, sheet: object) -> bool:
        """Whether the party's command of this name is the one to run for this sheet."""
        if name in self.opponents_only:
            return bool(getattr(sheet, "opponent", False))
        return name in self.commands


def register(package: str, titles: Mapping[str, str]) -> None:
    TITLES.update(titles)
    _PACKAGES.update({key: f"{package}.{key.replace('-', '_')}" for key in titles})


def known_game(key: str) -> str:
    if key not in TITLES:
        raise InvalidError(unknown_game(key, TITLES))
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
def party_rules(game: str) -> PartyRules:
    found: PartyRules = import_module(f"{package_of(game)}.party").PARTY
    return found


@cache
def making_rules(game: str) -> Making:
    if not rules(game).has_making:
        raise InvalidError(no_draft())
    found: Making = import_module(f"{package_of(game)}.making").MAKING
    return found
