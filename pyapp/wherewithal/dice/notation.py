"""Dice notation as people type it. See docs/reference/dice-notation.md."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.dice import refusals, roller, tree, wording
from wherewithal.dice.offers import offers
from wherewithal.dice.reader import read
from wherewithal.dice.refusals import NotationError
from wherewithal.dice.roller import Roll
from wherewithal.dice.sources import Dice
from wherewithal.dice.spelling import spelled
from wherewithal.dice.tree import (
    MAX_BRACKETS,
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_LENGTH,
    MAX_NUMBER,
    MAX_REPEATS,
    MAX_REROLLS,
    MAX_SIDES,
    MAX_TERMS,
    MAX_TOTAL,
)

if TYPE_CHECKING:
    from fractions import Fraction

    from wherewithal.dice.distribution import Distribution

__all__ = [
    "MAX_BRACKETS", "MAX_DICE", "MAX_EXPLOSIONS", "MAX_LENGTH", "MAX_NUMBER", "MAX_REPEATS",
    "MAX_REROLLS", "MAX_SIDES", "MAX_TERMS", "MAX_TOTAL",
    "Expression", "NotationError", "Roll", "parse",
]  # fmt: skip


class Expression(NamedTuple):
    """What `parse` gives. Two spellings of one roll, with the same label, are equal."""

    formula: tree.Formula
    label: str = ""

    @property
    def pools(self) -> list[tree.Pool]:
        return tree.pools(self.formula.root)

    @property
    def text(self) -> str:
        """Canonical notation, without the label."""
        return spelled(self.formula)

    @property
    def typed(self) -> str:
        """Canonical notation with the label, which parses back to this expression."""
        if not self.label:
            return self.text
        for joint in (" ", " # "):
            with suppress(NotationError):
                typed = self.text + joint + self.label
                if read(typed) == self:
                    return typed
        return f"{self.text}#{self.label}"

    @property
    def reading(self) -> str:
        """How the notation was understood, in plain words."""
        return wording.reading(self.formula)

    @property
    def offers(self) -> tuple[tuple[str, str], ...]:
        """Other readings, as pairs that complete "Roll {notation} instead, {why}"."""
        return tuple(offers(self.formula))

    def roll(self, dice: Dice) -> Roll:
        return roller.roll(self.formula, dice)

    def chance_in(self, distribution: "Distribution") -> "Fraction | None":
        """The chance that one result passes the test of the total, if there is such a test."""
        test = self.formula.test
        return distribution.chance_of(test.is_met_by) if test else None


def parse(text: str) -> Expression:
    """Read notation such as `3d6+2`, `d20+5 adv` or `/roll 5d8>=5 Archery`."""
    expression = Expression(*read(text))
    # The canonical text can be longer than what was typed, and it must still parse.
    if expression.label and len(f"{expression.text}#{expression.label}") > MAX_LENGTH:
        raise NotationError(refusals.too_long(MAX_LENGTH))
    return expression
