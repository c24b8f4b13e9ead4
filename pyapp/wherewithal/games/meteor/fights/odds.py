"""The exact chances of a strike, before it is rolled."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from wherewithal.games.meteor.campaign import CountedDie, Party
from wherewithal.games.meteor.fights.combat import body_left, critically_damaged, past_armor
from wherewithal.games.meteor.fights.counting import counted_before
from wherewithal.games.meteor.fights.strikes import Attacker, Blow, blows
from wherewithal.games.meteor.saves.rolls import passes
from wherewithal.games.meteor.sheet import Sheet


class Chances(NamedTuple):
    """For one target. An opponent's Critical Damage is death, and so counts in both."""

    critical: Fraction
    death: Fraction


@lru_cache(maxsize=256)
def _ways_to_roll(dice: tuple[int, ...]) -> Counter[int]:
    """The number of ways to roll each sum of these dice."""
    ways = Counter({0: 1})
    for sides in dice:
        before, ways = ways, Counter[int]()
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return ways


def _damage(target: Sheet, against: Sequence[Blow]) -> dict[int, int]:
    """For each amount of damage past Armor, how many falls of the dice give it."""
    throws = []
    for blow in against:
        attack = blow.attack
        if blow.rolled is not None:
            taken = past_armor(target, blow.rolled, ignores_armor=attack.ignores_armor)
            throws.append(Counter({taken: 1}))
            continue
        for dice in attack.throws:
            ways = Counter[int]()
            for faces, number in _ways_to_roll(dice).items():
                total = attack.total(faces)
                ways[past_armor(target, total, ignores_armor=attack.ignores_armor)] += number
            throws.append(ways)
    below, found = 0, {}
    at_most = [0 for _ in throws]
    for amount in sorted({each for ways in throws for each in ways}):
        at_most = [so_far + ways[amount] for so_far, ways in zip(at_most, throws, strict=True)]
        # Count the falls in which no throw gives more, and take off those that give less.
        found[amount] = prod(at_most) - below
        below += found[amount]
    return found


@cache
def _failing_faces(body: int, fallen: int) -> int:
    """`fallen` is the face of a Save that has been rolled already, or 0."""
    return sum(not passes(fallen or n + 1, body) for n in range(20))


def chances_of(target: Sheet, against: Sequence[Blow], earlier: CountedDie | None) -> Chances:
    before, save = (earlier.taken, earlier.save) if earlier else (0, 0)
    # Fractions are slow and every card needs this at each tap, so it counts in whole numbers.
    damage, critical, death = _damage(target, against), 0, 0
    for taken, ways in damage.items():
        if not (body := body_left(target, taken - before)):
            death += 20 * ways
        elif body < target.body:
            critical += ways * _failing_faces(body, save)
    if critical and critically_damaged(target).dead:
        death += critical
    total = 20 * sum(damage.values())
    return Chances(Fraction(critical, total), Fraction(death, total))


def strike_chances(
    party: Party, attackers: Sequence[Attacker], targets: Sequence[str]
) -> dict[str, Chances]:
    """By each target's key. It joins earlier strikes, and refuses what `strike` would."""
    planned = blows(party, attackers, targets)
    counted = counted_before(party, [party.find(each.who) for each in attackers], planned)
    return {
        key: chances_of(party.members[key], against, counted.get(key))
        for key, against in planned.items()
    }
