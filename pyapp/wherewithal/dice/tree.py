"""Dice notation as a tree, and its limits. Other modules read, spell, word and roll it."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

MAX_LENGTH = 200
MAX_TERMS = 20
MAX_BRACKETS = 20
MAX_REPEATS = 20
MAX_DICE = 100
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000_000
MAX_EXPLOSIONS = 10
MAX_REROLLS = 10

OPERATIONS: dict[str, Callable[[int, int], int]] = {"*": operator.mul, "/": operator.floordiv}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


class Target(NamedTuple):
    """What a face or a total is compared with."""

    comparison: str
    number: int

    def is_met_by(self, value: int) -> bool:
        return _COMPARISONS[self.comparison](value, self.number)

    def faces(self, sides: int) -> range:
        """The faces of a die that meet it."""
        low, high = {
            ">=": (self.number, sides),
            ">": (self.number + 1, sides),
            "<=": (1, self.number),
            "<": (1, self.number - 1),
            "=": (self.number, self.number),
        }[self.comparison]
        return range(max(low, 1), min(high, sides) + 1)


class Reroll(NamedTuple):
    target: Target
    once: bool


class Group(NamedTuple):
    """Dice of one kind, such as 3d6."""

    number: int
    sides: int
    explodes: bool = False
    reroll: Reroll | None = None
    fate: bool = False

    @property
    def lowest(self) -> int:
        """What a face of 1 is worth."""
        return -1 if self.fate else 1

    @property
    def highest(self) -> int:
        if self.fate:
            return 1
        return self.sides * (1 + self.most_explosions)

    @property
    def most_explosions(self) -> int:
        return MAX_EXPLOSIONS if self.explodes else 0


class Selection(NamedTuple):
    """Keep or drop the highest or lowest dice. `code` is kh, kl, dh or dl."""

    code: str
    number: int

    @property
    def keeps_highest(self) -> bool:
        return self.code in ("kh", "dl")

    def kept(self, size: int) -> int:
        return self.number if self.code[0] == "k" else size - self.number


class Pool(NamedTuple):
    """Dice that give one number: their sum, or how many of them meet `target`."""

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
    def sides(self) -> int:
        """The number of sides of its largest die."""
        return max(group.sides for group in self.groups)


class Term(NamedTuple):
    """One part of a sum. `sign` is 1 or -1."""

    sign: int
    value: "Node"


class Sum(NamedTuple):
    terms: tuple[Term, ...]


class Product(NamedTuple):
    """`operation` is a key of `OPERATIONS`."""

    left: "Node"
    operation: str
    right: "Node"


class Tagged(NamedTuple):
    """A part with a label of its own, such as 2d6[fire]."""

    value: "Node"
    tag: str


Node: TypeAlias = int | Pool | Sum | Product | Tagged


class Formula(NamedTuple):
    """A whole roll: `root` is rolled `repeats` times, and each total is put to `test`."""

    root: Node
    repeats: int = 1
    test: Target | None = None


def walk(node: Node) -> Iterator[Node]:
    """A node and all that is in it, from left to right."""
    yield node
    match node:
        case Sum(terms):
            for term in terms:
                yield from walk(term.value)
        case Product(left, _, right):
            yield from walk(left)
            yield from walk(right)
        case Tagged(value):
            yield from walk(value)


def pools(node: Node) -> list[Pool]:
    return [part for part in walk(node) if isinstance(part, Pool)]


def replaced(node: Node, old: Pool, new: Node) -> Node:
    match node:
        case Sum(terms):
            return Sum(tuple(Term(sign, replaced(value, old, new)) for sign, value in terms))
        case Product(left, operation, right):
            return Product(replaced(left, old, new), operation, replaced(right, old, new))
        case Tagged(value, tag):
            return Tagged(replaced(value, old, new), tag)
    return new if node == old else node


def last_pool(node: Node) -> Pool | None:
    """The dice that a comparison would touch if it were written straight after `node`."""
    if isinstance(node, Sum):
        node = node.terms[-1].value
    if isinstance(node, Product):
        node = node.right
    return node if isinstance(node, Pool) else None


def as_test(formula: Formula) -> Formula | None:
    """Rereads a final comparison as a test of the total. None if the roll counts other dice too."""
    last = last_pool(formula.root)
    counts = [pool for pool in pools(formula.root) if pool.target]
    if formula.test or not last or counts != [last]:
        return None
    root = replaced(formula.root, last, last._replace(target=None))
    return Formula(root, formula.repeats, last.target)


def bounds(node: Node) -> tuple[int, int]:
    """No value of `node` lies outside these. The bounds of its divisors must exclude 0."""
    match node:
        case int():
            return node, node
        case Pool(groups, _, target):
            if target:
                return 0, node.kept
            return node.kept * groups[0].lowest, node.kept * max(group.highest for group in groups)
        case Sum(terms):
            ends = [sorted(sign * end for end in bounds(value)) for sign, value in terms]
            return sum(low for low, _ in ends), sum(high for _, high in ends)
        case Product(left, operation, right):
            lefts, rights = bounds(left), bounds(right)
            corners = [OPERATIONS[operation](one, other) for one in lefts for other in rights]
            return min(corners), max(corners)
        case Tagged(value):
            return bounds(value)
