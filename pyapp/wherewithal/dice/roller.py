"""Rolling a tree, keeping every die and the arithmetic behind the total."""

from typing import NamedTuple

from wherewithal.dice import wording
from wherewithal.dice.sources import Dice, Die, NeedsDiceError
from wherewithal.dice.spelling import spelled_pool
from wherewithal.dice.tree import (
    MAX_EXPLOSIONS,
    MAX_REROLLS,
    OPERATIONS,
    Formula,
    Group,
    Node,
    Pool,
    Product,
    Reroll,
    Sum,
    Tagged,
)

_LONGEST_SUM = 12


class Roll(NamedTuple):
    """`totals` are the separate results, and `total` their sum. `passes` has each one's test."""

    total: int
    dice: tuple[Die, ...]
    working: str
    totals: tuple[int, ...]
    passes: tuple[bool, ...]

    @property
    def headline(self) -> str:
        """The outcome as short text."""
        if self.passes:
            return ", ".join(map(wording.tested, self.totals, self.passes))
        return ", ".join(map(wording.numeral, self.totals))


class _Value(NamedTuple):
    """A number, and the signed pieces of text that add up to it."""

    number: int
    pieces: list[tuple[int, str]]

    @property
    def line(self) -> str:
        line = " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in self.pieces)
        return line[2:] if line[0] == "+" else f"−{line[2:]}"

    @property
    def as_one(self) -> str:
        """The line, in brackets if it would otherwise not read as a single value."""
        return f"({self.line})" if len(self.pieces) > 1 or self.pieces[0][0] < 0 else self.line


def roll(formula: Formula, dice: Dice) -> Roll:
    roller = _Roller(dice)
    values = [roller.value(formula.root) for _ in range(formula.repeats)]
    totals = tuple(value.number for value in values)
    passes = tuple(map(formula.test.is_met_by, totals)) if formula.test else ()
    working = "; ".join(value.line for value in values)
    if roller.has_rounded:
        working = wording.rounded_down(working)
    return Roll(sum(totals), tuple(roller.rolled), working, totals, passes)


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[Die] = []
        self.has_rounded = False

    def value(self, node: Node) -> _Value:
        match node:
            case int():
                return _Value(node, [(1, str(node))])
            case Pool():
                return self._pool(node)
            case Sum():
                return self._sum(node)
            case Product():
                return self._product(node)
            case Tagged(part, tag):
                value = self.value(part)
                return _Value(value.number, [(1, f"{value.as_one} [{tag}]")])

    def _sum(self, node: Sum) -> _Value:
        total, pieces = 0, []
        for sign, part in node.terms:
            value = self.value(part)
            total += sign * value.number
            if isinstance(part, Sum):
                pieces.append((sign, value.as_one))
            else:
                pieces += [(sign * inner, text) for inner, text in value.pieces]
        return _Value(total, pieces)

    def _product(self, node: Product) -> _Value:
        left, right = self.value(node.left), self.value(node.right)
        divides = node.operation == "/"
        if divides and left.number % right.number:
            self.has_rounded = True
        second = f"({right.line})" if isinstance(node.right, Product) else right.as_one
        text = f"{left.as_one} {'÷' if divides else '×'} {second}"
        return _Value(OPERATIONS[node.operation](left.number, right.number), [(1, text)])

    def _pool(self, pool: Pool) -> _Value:
        each_die = [group for group in pool.groups for _ in range(group.number)]
        text, size = spelled_pool(pool), len(each_die)
        throws = [
            self._throw(group, wording.one_of(text, place, size) if size > 1 else text)
            for place, group in enumerate(each_die, 1)
        ]
        # A Fate die is rolled as a d3, whose faces are worth −1, 0 and 1.
        shift = each_die[0].lowest - 1
        values = [sum(die.face + shift for die in chain) for _, chain in throws]
        highest = bool(pool.selection and pool.selection.keeps_highest)
        ranked = sorted(range(size), key=values.__getitem__, reverse=highest)
        kept = sorted(ranked[: pool.kept])
        hits = [index for index in kept if pool.target and pool.target.is_met_by(values[index])]
        roles = dict.fromkeys(ranked[pool.kept :], "dropped") | dict.fromkeys(hits, "mark")
        kind = "fate " if each_die[0].fate else ""
        for index, (lost, chain) in enumerate(throws):
            self.rolled += [die._replace(role="dropped") for die in lost]
            self.rolled += [
                die._replace(role=(kind + roles.get(index, "")).strip()) for die in chain
            ]
        if pool.target:
            return _Value(len(hits), [(1, wording.counted(len(hits), pool.kept))])
        numbers = [die.face + shift for index in kept for die in throws[index][1]]
        total = sum(numbers)
        if len(numbers) > _LONGEST_SUM:
            return _Value(total, [(_sign(total), wording.summed(abs(total), len(numbers)))])
        return _Value(total, [(_sign(number), str(abs(number))) for number in numbers])

    def _throw(self, group: Group, purpose: str) -> tuple[list[Die], list[Die]]:
        """One die: the throws that were rerolled, then the one that stands and its explosions."""
        try:
            thrown = [self._dice.roll(group.sides, purpose)]
        except NeedsDiceError as need:
            need.is_fate = group.fate
            raise
        if group.reroll:
            self._reroll(thrown, group.reroll)
            return thrown[:-1], thrown[-1:]
        while group.explodes and thrown[-1].face == group.sides and len(thrown) <= MAX_EXPLOSIONS:
            thrown.append(self._dice.roll(group.sides, wording.an_explosion()))
        return [], thrown

    def _reroll(self, thrown: list[Die], reroll: Reroll) -> None:
        sides = thrown[0].sides
        lost = reroll.target.faces(sides)
        while thrown[-1].face in lost and len(thrown) <= (1 if reroll.once else MAX_REROLLS):
            thrown.append(self._dice.roll(sides, wording.a_reroll()))
        if thrown[-1].face in lost and not reroll.once:
            # Picking one of the allowed faces has the same odds as rerolling on, and always ends.
            face = self._dice.roll(sides - len(lost), wording.a_standing_face()).face
            thrown.append(Die(sides, face if face < lost.start else face + len(lost)))


def _sign(number: int) -> int:
    return -1 if number < 0 else 1
