"""The exact chance of each total of a roll."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate


class Distribution:
    """The exact chance of every total, made from the number of ways to roll each."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self._ways = {total: ways[total] for total in sorted(ways) if ways[total]}
        self._totals = list(self._ways)
        self._ways_below = [0, *accumulate(self._ways.values())]
        self._all = self._ways_below[-1]

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """By total, ascending. Distributions are cached and shared, so do not change this."""
        return {total: Fraction(ways, self._all) for total, ways in self._ways.items()}

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self._ways.items()), self._all)

    def at_least(self, total: int) -> Fraction:
        return Fraction(self._all - self._ways_below[bisect_left(self._totals, total)], self._all)

    def chance_of(self, is_wanted: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(ways for n, ways in self._ways.items() if is_wanted(n)), self._all)

    def __repr__(self) -> str:
        return f"<Distribution {self._totals[0]} to {self._totals[-1]}, mean {self.mean}>"
