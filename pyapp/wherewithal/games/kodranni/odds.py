"""Exact odds for Kodranni's pools. Importing this imports Icepool, so do it on first use."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from wherewithal.dice.odds import Distribution, distribution
from wherewithal.games.kodranni.pool import MARK
from wherewithal.games.kodranni.practice import awards, can_practise
from wherewithal.games.kodranni.sheet import Sheet


class Contest(NamedTuple):
    win: Fraction
    tie: Fraction
    loss: Fraction


def _counted(size: int, tier: int) -> str:
    return f"{size}d{tier}>={MARK}"


@lru_cache(maxsize=128)
def marks(size: int, tier: int) -> Distribution:
    """The chance of each number of Marks."""
    return distribution(_counted(size, tier))


def _margins(size: int, tier: int, their_size: int, their_tier: int) -> Distribution:
    return distribution(f"{_counted(size, tier)} - {_counted(their_size, their_tier)}")


@lru_cache(maxsize=128)
def contest(size: int, tier: int, their_size: int, their_tier: int) -> Contest:
    """How an opposed roll may go for the first pool."""
    margins = _margins(size, tier, their_size, their_tier)
    win, not_lost = margins.at_least(1), margins.at_least(0)
    return Contest(win, not_lost - win, 1 - not_lost)


def expected_practice(
    sheet: Sheet,
    skill: str | None,
    size: int,
    tier: int,
    *,
    exerted: bool,
    opponent: tuple[int, int] | None = None,
) -> Fraction:
    """The Practice that a roll earns on average. `opponent` is their pool's size and tier."""
    if not can_practise(sheet, skill):
        return Fraction(0)
    return _mean_award(size, tier, opponent, exerted=exerted)


@lru_cache(maxsize=128)
def _mean_award(
    size: int, tier: int, opponent: tuple[int, int] | None, *, exerted: bool
) -> Fraction:
    their_chances = marks(*opponent).chances.items() if opponent else [(None, Fraction(1))]
    mean = Fraction(0)
    for own, chance in marks(size, tier).chances.items():
        for theirs, their_chance in their_chances:
            margin = None if theirs is None else own - theirs
            earned = sum(points for _, points in awards(size, own, margin, exerted=exerted))
            mean += chance * their_chance * earned
    return mean
