"""Exact odds for the next Exhaustion."""

from fractions import Fraction
from typing import NamedTuple

from wherewithal.games.meat_space.sheet import Sheet


class ExhaustionOdds(NamedTuple):
    die: int
    expected_loss: Fraction
    downed: Fraction


def exhaustion_odds(sheet: Sheet) -> ExhaustionOdds:
    """What repeating an Ability would risk now. The loss counts only Strain that is there."""
    die = sheet.next_exhaustion_die
    losses = [min(face, sheet.strain) for face in range(1, die + 1)]
    return ExhaustionOdds(
        die, Fraction(sum(losses), die), Fraction(losses.count(sheet.strain), die)
    )
