"""Exact chances for Meteor's rolls, found by asking the rules about each face."""

from collections.abc import Callable
from fractions import Fraction

from wherewithal.games.meteor.advancement.growth import rises
from wherewithal.games.meteor.saves.rolls import StressDie, passes
from wherewithal.games.meteor.sheet import Ability, Sheet


def _chance(sides: int, counts: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(map(counts, range(1, sides + 1))), sides)


def save_chance(sheet: Sheet, ability: Ability) -> Fraction:
    """The chance of passing a Save."""
    return _chance(20, lambda face: passes(face, sheet.score(ability)))


def panic_chance(sheet: Sheet, die: StressDie) -> Fraction:
    """The chance of a Panic from a Stress Save. It is 0 for opponents and at 0 Resolve."""
    if sheet.opponent:
        return Fraction(0)
    emptied = _chance(die, lambda loss: 0 < sheet.resolve <= loss)
    return (1 - save_chance(sheet, "resolve")) * emptied


def rise_chance(sheet: Sheet, ability: Ability) -> Fraction:
    """The chance that Advancement raises an Ability."""
    return _chance(20, lambda face: rises(face, sheet.maximum(ability)))
