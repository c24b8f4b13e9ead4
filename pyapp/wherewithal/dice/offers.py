"""Other readings of a roll, for notation that means different things in different games."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from wherewithal.dice import wording
from wherewithal.dice.reader import read
from wherewithal.dice.refusals import NotationError
from wherewithal.dice.spelling import spelled
from wherewithal.dice.tree import (
    Formula,
    Group,
    Node,
    Pool,
    Product,
    Selection,
    Sum,
    Term,
    as_test,
    last_pool,
    pools,
    replaced,
)

_DIGIT_DICE = (44, 66, 88, 666)
_CRITICALS = range(17, 21)


def offers(formula: Formula) -> Iterator[tuple[str, str]]:
    """Each other reading as notation, with the reason why it might be wanted."""
    for other, why in _readings(formula):
        # One that would pass a limit, or be read in yet another way, is left out.
        with suppress(NotationError):
            text = spelled(other)
            if read(text) == (other, ""):
                yield text, why


def higher_die(formula: Formula) -> Formula | None:
    """What a Cairn player means by `d8+d8`."""
    dice = pools(formula.root)
    singles = tuple(Term(1, _die(pool.sides)) for pool in dice)
    if len(dice) < 2 or formula.test or formula.root != Sum(singles):
        return None
    kinds = Counter(pool.sides for pool in dice)
    groups = tuple(Group(number, sides) for sides, number in kinds.items())
    return formula._replace(root=Pool(groups, Selection("kh", 1)))


def one_die_per_digit(pool: Pool) -> Sum | None:
    """What a rules page means by `d66`: one d6 for the tens, and one for the units."""
    if pool.sides not in _DIGIT_DICE or pool != _die(pool.sides):
        return None
    digits, die = len(str(pool.sides)), _die(pool.sides % 10)
    places = [Term(1, Product(die, "*", 10**power)) for power in range(digits - 1, 0, -1)]
    return Sum((*places, Term(1, die)))


def _readings(formula: Formula) -> Iterator[tuple[Formula, str]]:
    root = formula.root
    if higher := higher_die(formula):
        yield higher, wording.for_the_higher_die()
    last = last_pool(root)
    # 5d8>=5 is surely a count, but 2d6>=7 and 5+d20>=15 are not.
    is_doubtful = last and last.target and (last != root or last.target.number > last.sides)
    if is_doubtful and (test := as_test(formula)):
        yield test, wording.for_a_test()
    for pool in dict.fromkeys(pools(root)):
        for other, why in _pool_readings(pool):
            yield formula._replace(root=replaced(root, pool, other)), why
    match formula:
        case Formula(repeats=repeats, test=None) if repeats > 1:
            yield Formula(Product(repeats, "*", root)), wording.for_a_product()
        case Formula(Product(int(times), "*", Pool() as dice), 1, None) if times > 1:
            yield Formula(dice, times), wording.for_separate_results(times)
        case Formula(Product(Pool((group,), None, None), "*", int(face)), 1, None):
            if face == group.sides and not group.explodes:
                exploding = Pool((group._replace(explodes=True),))
                yield Formula(exploding), wording.for_an_explosion()


def _pool_readings(pool: Pool) -> Iterator[tuple[Node, str]]:
    if digits := one_die_per_digit(pool):
        yield digits, wording.for_digits(len(digits.terms))
    target = pool.target
    is_critical = target and "<" not in target.comparison and target.number in _CRITICALS
    if is_critical and pool.kept == 1 and pool.sides == 20:
        yield pool._replace(target=None), wording.for_a_critical_range()
    once = tuple(
        group._replace(reroll=group.reroll and group.reroll._replace(once=True))
        for group in pool.groups
    )
    if once != pool.groups:
        yield pool._replace(groups=once), wording.for_one_reroll()


def _die(sides: int) -> Pool:
    return Pool((Group(1, sides),))
