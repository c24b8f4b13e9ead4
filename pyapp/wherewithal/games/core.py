"""What every game's rules are written with."""

from typing import Annotated

from wherewithal.engine.catalogue import Game, Making
from wherewithal.engine.commands import Commands, bookkeeping, command, public
from wherewithal.engine.ids import Identified
from wherewithal.engine.outcome import (
    Event,
    NeedsChoiceError,
    NoResult,
    NothingToDoError,
    Outcome,
    S,
)
from wherewithal.problems import above_maximum
from wherewithal.schema import AUTO, Checked, InvalidError, between
from wherewithal.words import name_key, phrase, sentence

__all__ = [
    "Amount", "Commands", "Event", "Game", "Identified", "Making", "NeedsChoiceError", "NoResult",
    "NothingToDoError", "Outcome", "S", "SignedAmount", "bookkeeping", "command", "name_key",
    "phrase", "public", "sentence", "settle_track",
]  # fmt: skip

Amount = Annotated[int, between(0, 9_999)]
SignedAmount = Annotated[int, between(-9_999, 9_999)]


def settle_track(sheet: Checked, name: str, default: int | None) -> None:
    """Let `x` and `x_max` default to each other."""
    given = [getattr(sheet, name), getattr(sheet, f"{name}_max")]
    known = [value for value in given if value is not AUTO and value is not None]
    if known and known[0] > known[-1]:
        raise InvalidError(above_maximum(known[0], known[-1]), name)
    now, top = (known[0], known[-1]) if known else (default, default)
    sheet.fill(**{name: now, f"{name}_max": top})
