"""Exact odds of dice notation. Icepool is slow to import, so import this on first use."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import add, sub
from typing import Any

import icepool  # type: ignore[import-untyped,unused-ignore]

from wherewithal.dice import refusals
from wherewithal.dice.cost import MAX_COST, cost
from wherewithal.dice.distribution import Distribution as Distribution
from wherewithal.dice.notation import Expression, parse
from wherewithal.dice.tree import (
    OPERATIONS,
    Group,
    Node,
    Pool,
    Product,
    Sum,
    Tagged,
    Target,
)
from wherewithal.schema import InvalidError


class TooCostlyError(InvalidError):
    """The exact odds would take too long to work out. The dice can still be rolled."""


def distribution(expression: Expression | str) -> Distribution:
    """The odds of one result's total, or `TooCostlyError` before any work is done."""
    parsed = parse(expression) if isinstance(expression, str) else expression
    if cost(parsed.formula.root) > MAX_COST:
        raise TooCostlyError(refusals.too_costly(parsed.text))
    return _worked_out(parsed.formula.root)


@lru_cache(maxsize=64)
def _worked_out(root: Node) -> Distribution:
    return Distribution(_ways(root))


def _ways(node: Node) -> Mapping[int, int]:
    match node:
        case int():
            return {node: 1}
        case Pool():
            return dict(_pool(node).items())
        case Sum(terms):
            constant = sum(sign * value for sign, value in terms if isinstance(value, int))
            total: Mapping[int, int] = {constant: 1}
            for sign, value in terms:
                if not isinstance(value, int):
                    total = _combined(total, add if sign > 0 else sub, _ways(value))
            return total
        case Product(left, operation, right):
            return _combined(_ways(left), OPERATIONS[operation], _ways(right))
        case Tagged(value):
            return _ways(value)


def _combined(
    left: Mapping[int, int], operation: Callable[[int, int], int], right: Mapping[int, int]
) -> Mapping[int, int]:
    ways: defaultdict[int, int] = defaultdict(int)
    for one, one_ways in left.items():
        for other, other_ways in right.items():
            ways[operation(one, other)] += one_ways * other_ways
    return ways


def _die(group: Group) -> Any:
    # The outcomes are listed here because `icepool.d` caches every die and sum for ever,
    # and `Die.explode` takes ten times as long.
    if group.fate:
        return icepool.Die([-1, 0, 1])
    if group.reroll:
        faces, lost = range(1, group.sides + 1), group.reroll.target.faces(group.sides)
        if group.reroll.once:
            # Any face can come up on the reroll. One that is not rerolled can also come up first.
            ways = {n: len(lost) if n in lost else len(lost) + group.sides for n in faces}
            return icepool.Die(ways)
        return icepool.Die({face: 1 for face in faces if face not in lost})
    limit = group.most_explosions
    ways = {}
    for explosions in range(limit + 1):
        # The highest face explodes again, except on the last throw that is allowed.
        last_face = group.sides if explosions == limit else group.sides - 1
        for face in range(1, last_face + 1):
            ways[explosions * group.sides + face] = group.sides ** (limit - explosions)
    return icepool.Die(ways)


def _counted(die: Any, target: Target | None) -> Any:
    if not target:
        return die
    hits = sum(ways for face, ways in die.items() if target.is_met_by(face))
    return icepool.Die({0: die.denominator() - hits, 1: hits})


def _pool(pool: Pool) -> Any:
    if pool.selection is None or pool.kept == pool.size:
        first, *others = (
            group.number @ _counted(_die(group), pool.target) for group in pool.groups
        )
        return sum(others, first)
    dice = [die for group in pool.groups for die in [_die(group)] * group.number]
    highest = pool.selection.keeps_highest
    if pool.kept == 1:
        return _counted((icepool.highest if highest else icepool.lowest)(dice), pool.target)
    rolled = icepool.Pool(dice)
    kept = rolled.highest(pool.kept) if highest else rolled.lowest(pool.kept)
    target = pool.target
    # Icepool's shared evaluator and cache grow without bound, so neither is kept.
    value = (lambda face: int(target.is_met_by(face))) if target else None
    result = icepool.evaluator.SumEvaluator(value).evaluate(kept)
    icepool.Pool.clear_cache()
    return result
