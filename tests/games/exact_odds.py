"""Exact odds the slow way: run the real thing once for every way that the dice can fall."""

from collections import defaultdict
from fractions import Fraction

from wherewithal.dice import Die, Faces, NeedsDiceError


class _Branch:
    def __init__(self, faces, fixed):
        self._faces, self._fixed = Faces(*faces), fixed

    def roll(self, sides, purpose):
        return Die(sides, 1) if purpose in self._fixed else self._faces.roll(sides, purpose)


def chances(play, fixed=()):
    """The chance of each value of `play(dice)`. Dice for the purposes in `fixed` show a 1."""
    found = defaultdict(Fraction)
    branches = [((), Fraction(1))]
    while branches:
        faces, chance = branches.pop()
        try:
            value = play(_Branch(faces, fixed))
        except NeedsDiceError as wanted:
            share = chance / wanted.sides
            branches += [((*faces, face), share) for face in range(1, wanted.sides + 1)]
        else:
            found[value] += chance
    return dict(found)


def mean(play, fixed=()):
    return sum(value * chance for value, chance in chances(play, fixed).items())
