"""Random tables: which dice they take, what is wrong with them, and rolling on them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, product
from typing import NamedTuple

from wherewithal.books.grids import Grid
from wherewithal.books.inline_dice import find_dice
from wherewithal.books.layouts import Entry, Layout, is_only_dice, layouts
from wherewithal.books.ranges import OPEN, Range
from wherewithal.books.text import clipped
from wherewithal.dice import Dice, tree
from wherewithal.dice.notation import Expression, NotationError, Roll, parse
from wherewithal.dice.offers import one_die_per_digit
from wherewithal.text.words import listed, phrase

MAX_ROWS = 1_000
# Gaps are looked for only where the dice have at most this many totals.
_MOST_TOTALS = 10_000
_MOST_LISTED = 8
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_DIGIT_DICE = ("d44", "d66", "d88", "d666")
# Dice before such a word measure something, as in "roll every 1d4 days".
_MEASURE = re.compile(
    r"(?i)\s*(?:days?|hours?|minutes?|rounds?|turns?|weeks?|watch(?:es)?|times|damage|dmg)\b"
)


def _some(texts: Sequence[str]) -> str:
    if len(texts) <= _MOST_LISTED:
        return listed(texts)
    return listed([*texts[:_MOST_LISTED], f"{len(texts) - _MOST_LISTED} more"])


def _written(ranges: Iterable[tuple[int, int]]) -> str:
    texts = []
    for low, high in ranges:
        if high == OPEN or low == -OPEN:
            texts.append(f"{low} or more" if high == OPEN else f"{high} or less")
        else:
            texts.append(str(low) if low == high else f"{low}–{high}")
    return _some(texts)


@phrase
def gaps(runs: Sequence[tuple[int, int]]) -> str:
    return f"No row covers {_written(runs)}."


@phrase
def overlaps(runs: Sequence[tuple[int, int]]) -> str:
    return f"More than one row covers {_written(runs)}."


@phrase
def out_of_reach(dice: str, runs: Sequence[tuple[int, int]]) -> str:
    return f"A roll of {dice} cannot reach {_written(runs)}."


@phrase
def unread(labels: Sequence[str]) -> str:
    return f"Not a number or a range: {_some([f'“{clipped(label, 30)}”' for label in labels])}."


@phrase
def no_numbers() -> str:
    return "This table has no numbers or ranges in its first column."


@phrase
def which_dice() -> str:
    return "This table does not say which dice it takes. Head its first column with them: 2d6."


@phrase
def one_total() -> str:
    return "A table takes dice that give one total."


@phrase
def too_many_rows(limit: int) -> str:
    return f"A table can have at most {limit:,} rows."


@phrase
def no_row(total: int) -> str:
    return f"There is no row for {total}."


class RollTable(NamedTuple):
    # What its button calls the dice, such as d66.
    name: str
    expression: Expression
    entries: tuple[Entry, ...]
    # Every total that the dice can give, in order. It is empty if there are too many to list.
    totals: Sequence[int]
    # These are for the author, and are not shown to readers.
    problems: tuple[str, ...] = ()
    # Whether the page names no dice, so that they were worked out from the numbers.
    is_implied: bool = False

    def totals_of(self, entry: Entry) -> list[int]:
        return [total for each in entry.ranges for total in self.totals[_span(self.totals, each)]]


class TableRoll(NamedTuple):
    roll: Roll
    entries: tuple[Entry, ...]
    # The text of each entry, with the total after any dice in it: "2d6 (7) drones".
    texts: tuple[str, ...]


def roll_on(table: RollTable, dice: Dice) -> TableRoll:
    roll = table.expression.roll(dice)
    entries = tuple(
        entry
        for entry in table.entries
        if any(low <= roll.total <= high for low, high in entry.ranges)
    )
    texts = tuple(_with_dice_rolled(entry.text, dice) for entry in entries)
    return TableRoll(roll, entries, texts or (no_row(roll.total),))


def _with_dice_rolled(text: str, dice: Dice) -> str:
    pieces, start = [], 0
    for found in find_dice(text):
        # In "axe (d8, bulky)" the die describes a weapon, and nobody wants it rolled now.
        opens_brackets = text[: found.start].endswith("(")
        if opens_brackets and re.match(r"\s*(?:[,)]|damage|dmg)", text[found.end :]):
            continue
        pieces += [text[start : found.end], f" ({found.expression.roll(dice).headline})"]
        start = found.end
    return "".join([*pieces, text[start:]])


def read_tables(grid: Grid, dice: str = "", titles: Sequence[str] = ()) -> list[RollTable]:
    """The tables in a grid that is known to be for rolling, or `NotationError` if it has none."""
    found = layouts(grid)
    if not found:
        raise NotationError(no_numbers())
    return [read_table(layout, dice=dice, titles=titles) for layout in found]


def read_table(
    layout: Layout, *, dice: str = "", titles: Sequence[str] = (), nearby: Sequence[str] = ()
) -> RollTable:
    """`dice` overrides the page. `titles` are about this table alone, and `nearby` may be."""
    if len(layout.entries) > MAX_ROWS:
        raise NotationError(too_many_rows(MAX_ROWS))
    if not layout.entries:
        raise NotationError(no_numbers())
    if layout.dice:
        table = _table(layout, parse(layout.dice))
        digits = re.fullmatch(r"d(\d)\*10\+d(\d)", layout.dice)
        return table._replace(name=f"d{digits[1]}{digits[2]}") if digits else table
    if dice.strip():
        return _table(layout, parse(dice))
    for heading in layout.own_headings:
        if is_only_dice(heading):
            return _table(layout, next(_dice_in([heading]))[0])
    lowest = min(each.low for entry in layout.entries for each in entry.ranges)
    titles = [*layout.own_headings, *layout.other_headings, *titles]
    for expression, _ in _dice_in([*titles, *nearby]):
        table = _table(layout, expression)
        if not _coverage_problems(table) and _reaches_the_top(table):
            return table
    for expression, is_measure in _dice_in(titles):
        table = _table(layout, expression)
        if not is_measure and table.totals and lowest in (table.totals[0], -OPEN):
            return table
    return _table(layout, parse(_implied(layout)))._replace(is_implied=True)


def _dice_in(texts: Sequence[str]) -> Iterator[tuple[Expression, bool]]:
    """Each roll that these texts name, as typed, and whether it measures something else."""
    seen = set()
    for text in texts:
        for start, end, _ in find_dice(text[:500]):
            if (notation := text[start:end]) not in seen:
                seen.add(notation)
                yield parse(" ".join(notation.split())), bool(_MEASURE.match(text, end))


def _reaches_the_top(table: RollTable) -> bool:
    highest = max(each.high for entry in table.entries for each in entry.ranges)
    return bool(table.totals) and highest in (table.totals[-1], OPEN)


def _table(layout: Layout, expression: Expression) -> RollTable:
    if expression.formula.repeats > 1:
        raise NotationError(one_total())
    name = expression.text
    ranges = [each for entry in layout.entries for each in entry.ranges]
    edges = [edge for each in ranges for edge in each if abs(edge) != OPEN]
    root = expression.formula.root
    digits = one_die_per_digit(root) if isinstance(root, tree.Pool) else None
    if digits and min(edges) > 10:
        expression = Expression(tree.Formula(digits))
    elif name in ("d10", "d100") and (min(edges), max(edges)) == (0, int(name[1:]) - 1):
        expression = parse(f"{name}-1")
    table = RollTable(name, expression, layout.entries, _totals(expression.formula.root))
    problems = _coverage_problems(table)
    if layout.unread:
        problems.append(unread([cell.text for cell in layout.unread]))
    return table._replace(problems=tuple(problems))


def _totals(node: tree.Node) -> Sequence[int]:
    match node:
        case tree.Sum(terms):
            totals: Sequence[int] = [0]
            for sign, value in terms:
                totals = sorted({a + sign * b for a, b in _pairs(totals, _totals(value))})
            return totals
        case tree.Product(left, operation, right):
            pairs = _pairs(_totals(left), _totals(right))
            return sorted({tree.OPERATIONS[operation](a, b) for a, b in pairs})
        case tree.Tagged(value):
            return _totals(value)
        case tree.Pool(groups) if any(group.explodes or group.reroll for group in groups):
            return ()
    low, high = tree.bounds(node)
    return range(low, high + 1) if high - low < _MOST_TOTALS else ()


def _pairs(lefts: Sequence[int], rights: Sequence[int]) -> Iterable[tuple[int, int]]:
    return product(lefts, rights) if len(lefts) * len(rights) <= _MOST_TOTALS else ()


def _implied(layout: Layout) -> str:
    """The dice that a table's numbers call for."""
    ranges = [each for entry in layout.entries for each in entry.ranges]
    edges = sorted(edge for each in ranges for edge in each if abs(edge) != OPEN)
    low, high = edges[0], edges[-1]
    for name in _DIGIT_DICE:
        faces = set("123456789"[: int(name[1])])
        has_the_ends = str(low) == "1" * len(name[1:]) and str(high) == name[1:]
        if has_the_ends and all(set(str(edge)) <= faces for edge in edges):
            return name
    if any(each.low == -OPEN for each in ranges):
        raise NotationError(which_dice())
    if low == 1 and any(each.high == OPEN for each in ranges):
        high = next((sides for sides in _USUAL_SIDES if sides >= high), high)
    if (low, high) == (-4, 4):
        return "4dF"
    if low in (0, 1) and high > low:
        return f"d{high}" if low else f"d{high + 1}-1"
    if 1 < low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    raise NotationError(which_dice())


def _span(totals: Sequence[int], wanted: Range) -> slice:
    return slice(bisect_left(totals, wanted.low), bisect_right(totals, wanted.high))


def _coverage_problems(table: RollTable) -> list[str]:
    totals = table.totals
    if not totals:
        return []
    # Each range adds one to the count where it starts, and takes it away again after its end.
    changes = [0] * (len(totals) + 1)
    unreached: list[Range] = []
    for entry in table.entries:
        spans = [_span(totals, each) for each in entry.ranges]
        for span in spans:
            changes[span.start] += 1
            changes[span.stop] -= 1
        if all(span.start == span.stop for span in spans):
            unreached += entry.ranges
    counts = dict(zip(totals, accumulate(changes), strict=False))
    problems: list[str] = []
    if missed := _runs(totals, {total for total in totals if counts[total] == 0}):
        problems.append(gaps(missed))
    if doubled := _runs(totals, {total for total in totals if counts[total] > 1}):
        problems.append(overlaps(doubled))
    if unreached:
        problems.append(out_of_reach(table.name, unreached))
    return problems


def _runs(totals: Sequence[int], chosen: set[int]) -> list[tuple[int, int]]:
    """The first and last of each run of chosen totals."""
    runs = (list(run) for is_chosen, run in groupby(totals, chosen.__contains__) if is_chosen)
    return [(run[0], run[-1]) for run in runs]
