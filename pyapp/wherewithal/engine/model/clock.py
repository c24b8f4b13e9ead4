"""A clock: boxes that fill as something draws near. A task is a clock of one box."""

from dataclasses import dataclass
from typing import Annotated

from wherewithal.schema import Checked, Line, Name, between

MAX_BOXES = 24
MAX_CLOCKS = 500


@dataclass(frozen=True)
class Clock(Checked):
    label: Name
    size: Annotated[int, between(1, MAX_BOXES)] = 1
    filled: Annotated[int, between(0, MAX_BOXES)] = 0
    # Whether it stands beside the GM's cards.
    pinned: bool = False
    # Whether the players see it.
    shown: bool = False
    # Where it stands in its book, in a form that `books.clock_keys` can follow through edits.
    place: Line = ""

    public = ("label", "size", "filled")
    omitted_by_default = ("place",)

    def validate(self) -> None:
        self.fill(filled=min(self.filled, self.size))

    @property
    def is_full(self) -> bool:
        return self.filled == self.size
