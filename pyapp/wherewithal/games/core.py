"""The names that every game's rules import, gathered in one place."""

from typing import Annotated

from wherewithal.engine.catalogue import Game, Making
from wherewithal.engine.commands import Commands, bookkeeping, command, public
from wherewithal.engine.model.ids import Identified
from wherewithal.engine.outcome import (
    Event,
    NeedsChoiceError,
    NoResult,
    NothingToDoError,
    Outcome,
    S,
)
from wherewithal.schema import AUTO, Checked, InvalidError, between
from wherewithal.text.problems import above_maximum
from wherewithal.text.words import name_key, phrase, sentence

__all__ = [
    "Amount", "Commands", "Event", "Game", "Identified", "Making", "NeedsChoiceError", "NoResult",
    "NothingToDoError", "Outcome", "S", "SignedAmount", "bookkeeping", "command", "name_key",
    "phrase", "public", "sentence", "settle_track",
]  # fmt: skip

Amount = Annotated[int, between(0, 9_999)]
SignedAmount = Annotated[int, between(-9_999, 9_999)]


def settle_track(sheet: Checked, name: str, default: int | None) -> None:
    """Fills in a value and its maximum, such as `name` and `name_max`.

    If only one is given, the other is the same. If neither is, both are `default`.
    """
    current, maximum = getattr(sheet, name), getattr(sheet, f"{name}_max")
    if _is_blank(current) and _is_blank(maximum):
        current = maximum = default
    elif _is_blank(current):
        current = maximum
    elif _is_blank(maximum):
        maximum = current
    elif current > maximum:
        raise InvalidError(above_maximum(current, maximum), name)
    sheet.fill(**{name: current, f"{name}_max": maximum})


def _is_blank(value: object) -> bool:
    return value is AUTO or value is None
