"""The games. Each is imported only when it is first used."""

from functools import cache
from importlib import import_module
from typing import Annotated

from wherewithal.games.core import Game, NeedsChoiceError, Outcome
from wherewithal.schema import InvalidError, shown

__all__ = ["NeedsChoiceError", "Outcome"]

TITLES = {
    "meteor": "Meteor",
    "kodranni": "Kodranni",
    "meat-space": "Meat Space",
}


def known_game(key: str) -> str:
    if key not in TITLES:
        raise InvalidError(f"must be one of {', '.join(TITLES)}, not {shown(key)}")
    return key


GameKey = Annotated[str, known_game]


def folder(key: str) -> str:
    return known_game(key).replace("-", "_")


@cache
def rules(key: str) -> Game:
    game: Game = import_module(f"{__name__}.{folder(key)}").GAME
    return game
