"""Parses typed notation into a tree. docs/reference/dice-notation.md describes what is read.

roll    = [count "x"] sum [comparison number] [label]
sum     = product {("+" | "-") product}
product = part {("*" | "/") part}
part    = (dice endings | number | "(" sum ")") ["[" tag "]"]
"""

from wherewithal.dice import refusals, tree
from wherewithal.dice.endings import (
    take_advantage,
    with_advantage,
    with_endings,
    with_endings_in_braces,
)
from wherewithal.dice.labels import take_label
from wherewithal.dice.refusals import NotationError
from wherewithal.dice.scanner import (
    COMPARISON,
    COUNT,
    NO_LETTER,
    VALUE_NEXT,
    Scanner,
    comparison,
    number,
)
from wherewithal.dice.spelling import spelled
from wherewithal.dice.tree import Formula, Group, Node, Pool, Product, Sum, Tagged, Target, Term

_COMMAND = (
    r"\s*(?:[/!.]?(?:roll|r)|[/!](?:gm|blind|self|public|private|[gbsp])r(?:oll)?)"
    r"(?:\s+|(?=[\d{(\[]|[dwk][\d%]))|\s*dice:"
)
_WRAPPED = r"\s*(?:`+([^`]*)`+|\[\[((?:(?!\[\[).)*)\]\])\s*$"
_DICE = (
    rf"\s*(?:(\d+)(\s*))?(?:([dwk])\s*(\d+|%)|(t)(\d+)|d(?:f|\s*fate)(?:{NO_LETTER}|(?=[kd][hl])))"
)
_NUMBER = r"\s*([1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)"
# Macros write a negative modifier as "+ -1".
_SIGN = rf"\s*(?:(?:\+\s*)?(-)|\+|(?:plus|(minus)){VALUE_NEXT})"
_OPERATION = rf"\s*(?:\*|(/)|(?:x|times|multiplied\s+by|(divided\s+by)){VALUE_NEXT})"
_TAG = r"\s*\[([^\[\]]*)\]"
_MORE_NEXT = rf"\s*(?:(?:[-+*/x]|{COMPARISON}){VALUE_NEXT}|\))"


def read(text: str) -> tuple[Formula, str]:
    """A roll that is within the limits, and its label."""
    if len(text) > tree.MAX_LENGTH:
        raise NotationError(refusals.too_long(tree.MAX_LENGTH))
    formula, label = _Reader(text).roll()
    _check_size(formula)
    _check_values(formula.root)
    return formula, label


class _Reader:
    def __init__(self, text: str) -> None:
        self._scanner = Scanner(text)
        self._take = self._scanner.take
        self._brackets = 0
        self._has_tags = False
        self._letters: set[str] = set()

    def roll(self) -> tuple[Formula, str]:
        self._unwrap()
        if not self._scanner.rest.strip():
            raise NotationError(refusals.nothing_typed())
        repeats = self._take(rf"\s*(\d+)\s*[x#](?:{VALUE_NEXT}|(?=-))")
        advantage = take_advantage(self._scanner)
        root = self._sum()
        advantage = advantage or take_advantage(self._scanner, root)
        test = self._test()
        advantage = advantage or take_advantage(self._scanner, root)
        if advantage:
            root = with_advantage(root, advantage)
        repeats = repeats or self._take(rf"(?:\s*,\s*|\s+)({COUNT})\s*times\b")
        formula = Formula(root, number(repeats[1]) if repeats else 1, test)
        if _means_a_test(root):
            formula = tree.as_test(formula) or formula
        # Dice copied from a sentence bring its punctuation.
        self._take(r"[.,;]\s*$")
        return formula, take_label(self._scanner, root)

    def _unwrap(self) -> None:
        self._take(_COMMAND)
        while wrapped := self._scanner.peek(_WRAPPED):
            self._scanner.at, end = wrapped.span(wrapped.lastindex or 0)
            self._scanner.stop_at(end)
            self._take(_COMMAND)

    def _test(self) -> Target | None:
        match = self._take(rf"\s*({COMPARISON})\s*(-?)(\d*)")
        if not match:
            return None
        if not match[3]:
            raise NotationError(refusals.target_missing())
        if self._scanner.peek(r"\s*[-+*/]"):
            raise NotationError(refusals.stray_comparison(self._scanner.quote))
        return Target(comparison(match[1]), number(match[3]) * (-1 if match[2] else 1))

    def _sum(self) -> Node:
        terms = [Term(self._sign() or 1, self._product())]
        while sign := self._sign():
            terms.append(Term(sign, self._product()))
        if len(terms) == 1 and terms[0].sign > 0:
            return terms[0].value
        return Sum(tuple(terms))

    def _sign(self) -> int:
        """Gives 1 for a plus, -1 for a minus, and 0 if neither comes next."""
        match = self._take(_SIGN)
        if not match:
            return 0
        return -1 if match[1] or match[2] else 1

    def _product(self) -> Node:
        node = last = self._part()
        while operation := self._operation(after=last):
            last = self._part()
            node = Product(node, operation, last)
        return node

    def _operation(self, after: Node) -> str:
        if match := self._take(_OPERATION):
            return "/" if match[1] or match[2] else "*"
        # "4(d4+1)" multiplies. With a space, as in "7 (2d6)", it is an average and its dice.
        return "*" if isinstance(after, int) and self._scanner.peek(rf"\({VALUE_NEXT}") else ""

    def _part(self) -> Node:
        value = self._value()
        match = self._scanner.peek(_TAG)
        # In "d6 [fire]" the brackets are the whole roll's label.
        is_label = match and match[0][0] != "[" and not self._has_tags
        if not match or (is_label and not self._scanner.peek(_TAG + _MORE_NEXT)):
            return value
        start = self._scanner.at
        if take_advantage(self._scanner, value):
            self._scanner.at = start
            return value
        tag = self._scanner.as_typed(*match.span(1))
        if not tag or self._scanner.peek(r"\s*\[(?:[-+*/x<>=!\s\d]|[dwk][\d%])*\]"):
            raise NotationError(refusals.bad_tag(self._scanner.quote))
        self._scanner.at, self._has_tags = match.end(), True
        return Tagged(value, tag)

    def _value(self) -> Node:
        if group := self._group():
            return with_endings(self._scanner, Pool((group,)))
        if self._take(rf"\s*\d*[dwk]{NO_LETTER}"):
            raise NotationError(refusals.sides_missing())
        if digits := self._take(_NUMBER):
            return number(digits[1].replace(",", ""))
        if self._take(r"\s*\{"):
            return with_endings(self._scanner, Pool(self._braced()))
        if opening := self._take(r"\s*(?:(\()|\[\[)"):
            return self._bracketed(closing=r"\s*\)" if opening[1] else r"\s*\]\]")
        raise NotationError(refusals.value_wanted(self._scanner.quote))

    def _bracketed(self, closing: str) -> Node:
        self._brackets += 1
        if self._brackets > tree.MAX_BRACKETS:
            raise NotationError(refusals.too_many_brackets(tree.MAX_BRACKETS))
        self._take(_COMMAND)
        node = self._sum()
        if advantage := take_advantage(self._scanner, node):
            node = with_advantage(node, advantage)
        if not self._take(closing):
            raise NotationError(refusals.bad_brackets(self._scanner.quote))
        return node

    def _braced(self) -> tuple[Group, ...]:
        groups = []
        while group := self._group():
            groups.append(with_endings_in_braces(self._scanner, group))
            if self._take(r"\s*\}"):
                return tuple(groups)
            if not self._take(r"\s*[,、]"):
                break
        raise NotationError(refusals.bad_braces(self._scanner.quote))

    def _group(self) -> Group | None:
        match = self._scanner.peek(_DICE)
        if not match:
            return None
        count, space, letter = match[1], match[2], (match[3] or match[5] or "d").lower()
        # After dice spelled with d, the t of "6d10+2t7" and the k of "4d6+2 k3" are endings.
        if self._letters - {letter} and (letter == "t" or (letter == "k" and space)):
            return None
        self._scanner.at = match.end()
        self._letters.add(letter)
        sides = match[4] or match[6]
        group = Group(int(count or 1), int((sides or "3").replace("%", "100")), fate=not sides)
        if not group.number:
            raise NotationError(refusals.zero_dice())
        if not group.sides:
            raise NotationError(refusals.zero_sides())
        if group.sides > tree.MAX_SIDES:
            raise NotationError(refusals.too_many_sides(tree.MAX_SIDES))
        return group


def _means_a_test(root: Node) -> bool:
    """Whether a comparison straight after the last dice is meant for the total."""
    last = tree.last_pool(root)
    if not (last and last.target):
        return False
    if last == root:
        # A lone d20 or d100 passes or fails. A lone smaller die may be a pool of one.
        return last.size == 1 and last.sides >= 20
    # In d20+d4>=15 the comparison cannot be meant for the d4.
    return last.target.number > last.sides and _parts(root) > 1


def _parts(root: Node) -> int:
    return sum(isinstance(node, int | Pool) for node in tree.walk(root))


def _check_size(formula: Formula) -> None:
    size = sum(pool.size for pool in tree.pools(formula.root))
    if not size:
        raise NotationError(refusals.no_dice())
    if not formula.repeats:
        raise NotationError(refusals.zero_repeats())
    if formula.repeats > tree.MAX_REPEATS:
        raise NotationError(refusals.too_many_repeats(tree.MAX_REPEATS))
    if size * formula.repeats > tree.MAX_DICE:
        raise NotationError(refusals.too_many_dice(tree.MAX_DICE))
    # The canonical text can be longer than what was typed, and it must still parse.
    text = spelled(formula)
    if _parts(formula.root) > tree.MAX_TERMS or len(text) > tree.MAX_LENGTH:
        raise NotationError(refusals.too_many_parts(tree.MAX_TERMS))
    if text.count("(") > tree.MAX_BRACKETS:
        raise NotationError(refusals.too_many_brackets(tree.MAX_BRACKETS))


def _check_values(root: Node) -> None:
    # Inner parts are checked first, because `bounds` fails on a divisor that can be zero.
    for node in reversed(list(tree.walk(root))):
        if isinstance(node, Product) and node.operation == "/":
            low, high = tree.bounds(node.right)
            if low <= 0 <= high:
                raise NotationError(refusals.divides_by_zero())
        if max(map(abs, tree.bounds(node))) > tree.MAX_TOTAL:
            raise NotationError(refusals.total_too_large(tree.MAX_TOTAL))
