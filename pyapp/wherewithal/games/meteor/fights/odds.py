"""The exact chances of a strike, before it is rolled."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple

from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.fights.combat import body_left, critically_damaged, past_armor
from wherewithal.games.meteor.fights.strikes import Attacker, Blow, blows
from wherewithal.games.meteor.saves.rolls import passes
from wherewithal.games.meteor.sheet import Sheet


class Chances(NamedTuple):
    """For one target. An opponent's Critical Damage is death, and so counts in both."""

    critical: Fraction
    death: Fraction


def _damage(target: Sheet, against: Sequence[Blow]) -> dict[int, int]:
    """For each amount of damage past Armor, how many falls of the dice give it."""
    dice = [
        [past_armor(target, n + 1, ignores_armor=blow.attack.ignores_armor) for n in range(sides)]
        for blow in against
        for sides in blow.attack.dice
    ]
    # Count the falls in which no die gives more, and take off those that give less.
    below, found = 0, {}
    for amount in sorted({each for die in dice for each in die}):
        up_to = prod(sum(each <= amount for each in die) for die in dice)
        found[amount], below = up_to - below, up_to
    return found


@cache
def _failing_faces(body: int) -> int:
    return sum(not passes(n + 1, body) for n in range(20))


def _chances(target: Sheet, against: Sequence[Blow]) -> Chances:
    # Fractions are slow and every card needs this at each tap, so it counts in whole numbers.
    damage, critical, death = _damage(target, against), 0, 0
    for taken, ways in damage.items():
        if not (body := body_left(target, taken)):
            death += 20 * ways
        elif body < target.body:
            critical += ways * _failing_faces(body)
    if critical and critically_damaged(target).dead:
        death += critical
    total = 20 * sum(damage.values())
    return Chances(Fraction(critical, total), Fraction(death, total))


def strike_chances(
    party: Party, attackers: Sequence[Attacker], targets: Sequence[str]
) -> dict[str, Chances]:
    """By each target's key. It refuses what `strike` would."""
    planned = blows(party, attackers, targets)
    return {key: _chances(party.members[key], against) for key, against in planned.items()}
