"""A dice expression: what it says in words and in notation, and how it is rolled."""

import operator
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from wherewithal.dice.sources import Dice, Die
from wherewithal.words import count, listed

MAX_EXPLOSIONS = 10
_LONGEST_SUM = 12

_COMPARISONS = {
    ">=": (operator.ge, "{0} or more"),
    ">": (operator.gt, "more than {0} ({0} itself does not count; >={0} would include it)"),
    "<=": (operator.le, "{0} or less"),
    "<": (operator.lt, "less than {0} ({0} itself does not count; <={0} would include it)"),
    "=": (operator.eq, "exactly {0}"),
}


class Roll(NamedTuple):
    total: int
    dice: tuple[Die, ...]
    working: str


class Group(NamedTuple):
    """Dice of one kind, such as 3d6."""

    number: int
    sides: int
    explodes: bool = False

    @property
    def text(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}{'!' * self.explodes}"

    @property
    def words(self) -> str:
        kind = "exploding " * self.explodes
        if self.number == 1:
            return f"{'an' if kind else 'a'} {kind}d{self.sides}"
        return f"{kind}{self.number}d{self.sides}"

    def roll_one(self, dice: Dice, purpose: str) -> list[Die]:
        """One die, followed by those that it explodes into."""
        chain = [dice.roll(self.sides, purpose)]
        while self.explodes and chain[-1].face == self.sides and len(chain) <= MAX_EXPLOSIONS:
            chain.append(dice.roll(self.sides, "an explosion"))
        return chain


class Selection(NamedTuple):
    """Keep or drop the highest or lowest dice. `code` is kh, kl, dh or dl."""

    code: str
    number: int

    @property
    def keeps_highest(self) -> bool:
        return self.code in ("kh", "dl")

    def kept(self, size: int) -> int:
        return self.number if self.code[0] == "k" else size - self.number

    @property
    def words(self) -> str:
        verb = "keeping" if self.code[0] == "k" else "dropping"
        end = "highest" if self.code[1] == "h" else "lowest"
        return f"{verb} the {end} {'die' if self.number == 1 else f'{self.number} dice'}"


class Target(NamedTuple):
    """Dice are counted when they meet this, instead of being added up."""

    comparison: str
    number: int

    def is_met_by(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison][0](face, self.number))

    @property
    def words(self) -> str:
        return _COMPARISONS[self.comparison][1].format(self.number)


class Pool(NamedTuple):
    """Dice that are rolled together and give one number."""

    groups: tuple[Group, ...]
    selection: Selection | None = None
    target: Target | None = None

    @property
    def size(self) -> int:
        return sum(group.number for group in self.groups)

    @property
    def kept(self) -> int:
        return self.selection.kept(self.size) if self.selection else self.size

    @property
    def text(self) -> str:
        dice = ",".join(group.text for group in self.groups)
        endings = "".join(f"{end[0]}{end[1]}" for end in (self.selection, self.target) if end)
        return (f"{{{dice}}}" if self.groups[1:] else dice) + endings

    @property
    def words(self) -> str:
        clauses = [listed(group.words for group in self.groups)]
        if self.selection:
            clauses.append(self.selection.words)
        if self.target:
            clauses.append(f"counting each die that shows {self.target.words}")
        return ", ".join(clauses)

    def roll(self, dice: Dice) -> tuple[list[int], list[Die]]:
        """The numbers that the pool adds to the total, and every die behind them."""
        each_die = [group for group in self.groups for _ in range(group.number)]
        chains = []
        for place, group in enumerate(each_die, 1):
            which = f", die {place} of {len(each_die)}" if each_die[1:] else ""
            chains.append(group.roll_one(dice, self.text + which))
        values = [sum(die.face for die in chain) for chain in chains]
        highest = bool(self.selection and self.selection.keeps_highest)
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=highest)
        roles = dict.fromkeys(ranked[self.kept :], "dropped")
        kept = sorted(ranked[: self.kept])
        if self.target:
            marks = [index for index in kept if self.target.is_met_by(values[index])]
            roles |= dict.fromkeys(marks, "mark")
            numbers = [len(marks)]
        else:
            numbers = [die.face for index in kept for die in chains[index]]
        shown = [
            die._replace(role=roles.get(index, ""))
            for index, chain in enumerate(chains)
            for die in chain
        ]
        return numbers, shown


class Term(NamedTuple):
    """One part of a sum. `sign` is 1 or -1."""

    sign: int
    value: Pool | int


class Expression(NamedTuple):
    """What `notation.parse` gives."""

    terms: tuple[Term, ...]
    label: str = ""

    @property
    def pools(self) -> list[Pool]:
        return [value for _, value in self.terms if isinstance(value, Pool)]

    @property
    def text(self) -> str:
        """Canonical notation, without the label."""
        parts = (
            f"{'+' if sign > 0 else '-'}{value.text if isinstance(value, Pool) else value}"
            for sign, value in self.terms
        )
        return "".join(parts).removeprefix("+")

    @property
    def reading(self) -> str:
        """How the notation was understood, in plain words."""
        parts = [
            f"{'plus' if sign > 0 else 'minus'} {value.words if isinstance(value, Pool) else value}"
            for sign, value in self.terms
        ]
        joint = "; " if any("," in part for part in parts) else " "
        sentence = joint.join(parts).removeprefix("plus ")
        first = self.terms[0]
        text = (
            f"{'Roll' if first.sign > 0 and isinstance(first.value, Pool) else 'Take'} {sentence}."
        )
        if any(group.explodes for pool in self.pools for group in pool.groups):
            text += (
                " A die on its highest face is rolled again and added,"
                f" at most {count(MAX_EXPLOSIONS, 'time')}."
            )
        return text

    @property
    def alternative(self) -> str | None:
        """What a Cairn player means by `d8+d8`: the higher die."""
        singles = [
            pool.groups[0]
            for sign, pool in self.terms
            if sign > 0
            and isinstance(pool, Pool)
            and pool == Pool((Group(1, pool.groups[0].sides),))
        ]
        if len(singles) < 2 or len(singles) < len(self.terms):
            return None
        kinds = Counter(group.sides for group in singles)
        return Pool(tuple(Group(n, sides) for sides, n in kinds.items()), Selection("kh", 1)).text

    def roll(self, dice: Dice) -> Roll:
        total = 0
        rolled: list[Die] = []
        parts: list[tuple[int, str]] = []
        for sign, value in self.terms:
            numbers, shown = value.roll(dice) if isinstance(value, Pool) else ([value], [])
            total += sign * sum(numbers)
            rolled += shown
            if isinstance(value, Pool) and value.target:
                parts.append((sign, f"{sum(numbers)} of {count(value.kept, 'die', 'dice')}"))
            elif len(numbers) > _LONGEST_SUM:
                parts.append((sign, f"{sum(numbers)} on {len(numbers)} dice"))
            else:
                parts += [(sign, str(number)) for number in numbers]
        return Roll(total, tuple(rolled), _sum_line(parts))


def _sum_line(parts: Iterable[tuple[int, str]]) -> str:
    line = " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in parts)
    return line[2:] if line[0] == "+" else f"−{line[2:]}"
