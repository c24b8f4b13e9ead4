"""Estimates the cost of exact odds from an expression's shape, before any work is done.

The unit is roughly a microsecond of CPython, and the sums follow the steps that `odds` takes.
docs/reference/dice-notation.md has the measurements.
"""

from collections import Counter
from math import comb, prod, sqrt
from typing import NamedTuple

from wherewithal.dice.tree import (
    Group,
    Node,
    Pool,
    Product,
    Sum,
    Tagged,
    Term,
    bounds,
)

# This keeps the slowest odds under about 150 ms in Pyodide.
MAX_COST = 50_000
# Icepool recurses once per outcome when it keeps dice, and a browser's stack is small.
_MAX_KEPT_OUTCOMES = 120

_PER_PAIR = 0.35
_PER_OUTCOME = 3
_PER_DIE = 40
_PER_TOTAL = 8
_PER_LEVEL = 250
_PER_BRANCH = 12
_PER_STATE = 0.6


class _Estimate(NamedTuple):
    """`width` is the most values that a part can have, and `bits` the size of its denominator."""

    work: float
    width: int
    bits: int


def cost(root: Node) -> float:
    work, width, bits = _estimate(Sum((Term(1, root),)) if isinstance(root, Pool) else root)
    return work + width * _PER_TOTAL * _big_integer_factor(bits)


def _estimate(node: Node) -> _Estimate:
    match node:
        case int():
            return _Estimate(0, 1, 0)
        case Pool():
            return _Estimate(_pool_cost(node), _span(node), _bits(node))
        case Sum(terms):
            total, span = _Estimate(0, 1, 0), 1
            for _, value in terms:
                if not isinstance(value, int):
                    span += _span(value) - 1
                    total = _combined(total, _estimate(value), span)
            return total
        case Product(left, _, right):
            return _combined(_estimate(left), _estimate(right), _span(node))
        case Tagged(value):
            return _estimate(value)


def _span(node: Node) -> int:
    low, high = bounds(node)
    return high - low + 1


def _combined(left: _Estimate, right: _Estimate, span: int) -> _Estimate:
    bits = left.bits + right.bits
    work = left.work + right.work + _addition(left.width, right.width, bits)
    return _Estimate(work, min(left.width * right.width, span), bits)


def _outcomes(group: Group) -> int:
    return group.highest - group.lowest + 1


def _die_width(pool: Pool) -> int:
    """How many values one kept die can add."""
    return 2 if pool.target else max(map(_outcomes, pool.groups))


def _bits(pool: Pool) -> int:
    return sum(group.number * group.sides.bit_length() * _throws(group) for group in pool.groups)


def _throws(group: Group) -> int:
    if group.reroll and group.reroll.once:
        return 2
    return 1 + group.most_explosions


def _big_integer_factor(bits: int) -> float:
    return 1 + bits / 400


def _addition(left: int, right: int, bits: int) -> float:
    return (
        left * right * _PER_PAIR * _big_integer_factor(bits)
        + (left + right) * _PER_OUTCOME
        + _PER_DIE
    )


def _pool_cost(pool: Pool) -> float:
    work = 2 * _PER_OUTCOME * sum(map(_outcomes, pool.groups))
    width, bits = _die_width(pool), _bits(pool)
    if pool.kept == pool.size:
        return work + sum(_addition(n * (width - 1) + 1, width, bits) for n in range(pool.size))
    outcomes = max(map(_outcomes, pool.groups))
    if pool.kept == 1:
        return work + pool.size * (2 * outcomes * _PER_OUTCOME + _PER_DIE) * _big_integer_factor(
            bits
        )
    if outcomes > _MAX_KEPT_OUTCOMES:
        return float("inf")
    return work + outcomes * _keeping_cost(pool)


def _keeping_cost(pool: Pool) -> float:
    """For each outcome, Icepool tries how many dice show it, from each set of dice still open."""
    kinds: Counter[Group | None] = Counter()
    for group in pool.groups:
        # Plain dice become one kind as their highest faces are used up.
        kinds[group._replace(number=1) if group.explodes or group.reroll else None] += group.number
    splits = prod(number + 1 for number in kinds.values())
    sets = splits
    # It stops early once enough dice are kept, but mixed dice are always taken from the top.
    from_the_top = pool.selection and pool.selection.keeps_highest
    if len(pool.groups) == 1 or (len(kinds) == 1 and from_the_top):
        sets = min(splits, pool.kept)
    branches = min(sets * splits, prod(comb(number + 2, 2) for number in kinds.values()))
    states = min(branches, sets * sets) * pool.kept * _die_width(pool) / 4
    per_state = _PER_STATE * _big_integer_factor(_bits(pool))
    return (branches * _PER_BRANCH + _PER_LEVEL) * sqrt(len(pool.groups)) + states * per_state
