"""Exact odds for Kodranni's pools. Importing this imports Icepool, so do it on first use."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.dice.odds import Distribution, distribution
from wherewithal.games.kodranni.rolls.pool import MARK
from wherewithal.games.kodranni.rolls.practice import awards, can_practise
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.wounds.harm import suggested_harm

if TYPE_CHECKING:
    from wherewithal.games.kodranni.myths import Myth


class Contest(NamedTuple):
    win: Fraction
    tie: Fraction
    loss: Fraction


def _notation(size: int, tier: int) -> str:
    """Dice notation that counts a pool's Marks."""
    return f"{size}d{tier}>={MARK}"


@lru_cache(maxsize=128)
def marks(size: int, tier: int) -> Distribution:
    """The chance of each number of Marks."""
    return distribution(_notation(size, tier))


@lru_cache(maxsize=32)
def _margins(size: int, tier: int, their_size: int, their_tier: int) -> Distribution:
    return distribution(f"{_notation(size, tier)} - {_notation(their_size, their_tier)}")


@lru_cache(maxsize=128)
def contest(size: int, tier: int, their_size: int, their_tier: int) -> Contest:
    """How an opposed roll may go for the first pool."""
    margins = _margins(size, tier, their_size, their_tier)
    win, not_lost = margins.at_least(1), margins.at_least(0)
    return Contest(win, not_lost - win, 1 - not_lost)


def harm(
    size: int, tier: int, their_size: int, their_tier: int, protection: int = 1
) -> dict[int, Fraction]:
    """The chance of each amount of Harm that an opposed roll suggests for the first pool."""
    chances: dict[int, Fraction] = {}
    for margin, chance in _margins(size, tier, their_size, their_tier).chances.items():
        points = suggested_harm(-margin, protection)
        chances[points] = chances.get(points, 0) + chance
    return chances


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction(0))


def expected_practice(
    sheet: Sheet,
    skill: str | None,
    size: int,
    tier: int,
    *,
    exerted: bool,
    opponent: tuple[int, int] | None = None,
    myth: "Myth | None" = None,
) -> Fraction:
    """The Practice that a roll earns on average. `opponent` is their pool's size and tier."""
    if not (skill and can_practise(sheet, skill)):
        return Fraction(0)
    exerted = exerted or bool(myth and myth.free_exertion)
    myth_bonus = myth.practice_for(skill) if myth else 0
    return _mean_award(size, tier, opponent, myth_bonus, exerted=exerted)


@lru_cache(maxsize=128)
def _mean_award(
    size: int, tier: int, opponent: tuple[int, int] | None, myth_bonus: int, *, exerted: bool
) -> Fraction:
    # In an unopposed roll there is one case, in which the opponent's Marks are None.
    their_chances = marks(*opponent).chances.items() if opponent else [(None, Fraction(1))]
    total = Fraction(0)
    for own, chance in marks(size, tier).chances.items():
        for theirs, their_chance in their_chances:
            margin = None if theirs is None else own - theirs
            earned = sum(
                points for _, points in awards(size, own, margin, exerted=exerted, myth=myth_bonus)
            )
            total += chance * their_chance * earned
    return total
