"""How a random table is laid out in a grid: which cells are numbers, and which are results.

This finds the entries. `tables.py` then decides which dice they take.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wherewithal.books.grids import Cell, Grid, Place, joined
from wherewithal.books.inline_dice import find_dice
from wherewithal.books.ranges import Range, Ranges, read_label, starts_at_zero

Rows = Sequence[Sequence[Cell]]
# The step from 16 to 21 in a d66 table is 5, and from 14 to 21 in a d44 table it is 7.
_LARGEST_DIGIT_STEP = 7
_NUMBERED_TEXT = re.compile(r"(?s)(\d{1,3}(?: ?[-–] ?\d{1,3}|\+)?)(?:[.):]| [-–—])?\s+(\S.*)")


class Entry(NamedTuple):
    """One result of a table."""

    ranges: Ranges
    text: str
    # The cells to light when it is rolled.
    places: tuple[Place, ...]


class Layout(NamedTuple):
    entries: tuple[Entry, ...]
    # The headings of the column of numbers, the nearest first, and the table's other headings.
    own_headings: tuple[str, ...] = ()
    other_headings: tuple[str, ...] = ()
    # Cells that stand where a number should be, and are none.
    unread: tuple[Cell, ...] = ()
    # Set if the layout itself says which dice to roll, as a grid of two dice does.
    dice: str = ""


def layouts(grid: Grid) -> list[Layout]:
    """Usually one. A grid may also hold several tables, side by side or one under another."""
    rows = grid.rows
    if not rows:
        return []
    if found := _across(rows) or _matrix(rows):
        return [found]
    column = _number_column(rows)
    if column is None:
        found = numbered_texts([cell for row in rows for cell in row if cell.text])
        return [found] if found else []
    return [layout for part in _stacked(rows, column) for layout in _down(part, column)]


def is_only_dice(text: str) -> bool:
    """Whether a heading says nothing but which dice to roll."""
    found = next(find_dice(text), None)
    if not found:
        return False
    rest = text[: found.start] + text[found.end :]
    return bool(re.fullmatch(r"(?i)\W*(?:(?:roll|result|die|dice|an?)\b\W*){0,3}", rest))


def _is_label(cell: Cell) -> bool:
    return bool(read_label(cell.text, zero_is_top=True) or read_label(cell.text))


def _read(labels: Sequence[Cell]) -> list[Ranges]:
    first = next((cell.text for cell in labels if _is_label(cell)), "")
    zero_is_top = not starts_at_zero(first)
    return [read_label(cell.text, zero_is_top=zero_is_top) for cell in labels]


def _texts(cells: Sequence[Cell]) -> tuple[str, ...]:
    return tuple(cell.text for cell in dict.fromkeys(cells) if cell.text)


def _entry(ranges: Ranges, labels: Sequence[Cell], results: Sequence[Cell]) -> Entry:
    places = dict.fromkeys(cell.place for cell in [*labels, *results])
    return Entry(ranges, joined(results), tuple(places))


def _follows(before: Ranges, after: Ranges) -> bool:
    """Whether `after` starts with the next total, allowing for the jumps of a d66."""
    step = after[0].low - before[-1].high
    return step == 1 or (0 < step <= _LARGEST_DIGIT_STEP and after[0].low % 10 == 1)


def _counts_up(labels: Sequence[Ranges]) -> bool:
    """Whether labels follow one another. A few may not, since tables have misprints."""
    steps = [_follows(before, after) for before, after in pairwise(labels)]
    return sum(steps) >= 0.6 * len(steps)


def _number_columns_of(row: Sequence[Cell]) -> list[int]:
    """The columns of a row that counts up from left to right, after at most one other cell."""
    columns = [n for n, cell in enumerate(row) if cell.text and (n or _is_label(cell))]
    labels = _read([row[n] for n in columns])
    return columns if len(columns) > 1 and all(labels) and _counts_up(labels) else []


def _across(rows: Rows) -> Layout | None:
    """Numbers along a row, with the results under them. It may go on in further pairs of rows."""
    starts = [n for n, row in enumerate(rows) if _number_columns_of(row)]
    if not starts or any(_is_label(row[0]) for n, row in enumerate(rows) if n not in starts):
        return None
    labels: list[Cell] = []
    results: list[list[Cell]] = []
    for start, end in pairwise([*starts, len(rows)]):
        if end == start + 1:
            return None
        for column in _number_columns_of(rows[start]):
            labels.append(rows[start][column])
            results.append([row[column] for row in rows[start + 1 : end]])
    entries = [
        _entry(ranges, [label], cells)
        for ranges, label, cells in zip(_read(labels), labels, results, strict=True)
    ]
    corner = rows[starts[0]][0]
    above = [cell for row in rows[: starts[0]] for cell in row]
    return Layout(tuple(entries), () if _is_label(corner) else _texts([corner]), _texts(above))


def _matrix(rows: Rows) -> Layout | None:
    """One die picks the row and another the column."""
    top = next((n for n, row in enumerate(rows[:4]) if _number_columns_of(row)), None)
    if top is None or _is_label(rows[top][0]):
        return None
    body = [row for row in rows[top + 1 :] if _is_label(row[0])]
    columns = _number_columns_of(rows[top])
    firsts, seconds = _read([row[0] for row in body]), _read([rows[top][n] for n in columns])
    if len(body) < 2 or not all(firsts):
        return None
    if [label[0].low for label in firsts] == list(range(10, 10 * len(firsts) + 1, 10)):
        firsts = [(Range(n, n),) for n in range(1, len(firsts) + 1)]
    pairs = [
        (first, second, _entry((), [], [row[column]]))
        for first, row in zip(firsts, body, strict=True)
        for second, column in zip(seconds, columns, strict=True)
    ]
    return _two_dice(pairs)


def _two_dice(
    pairs: Sequence[tuple[Ranges, Ranges, Entry]], headings: Sequence[str] = ()
) -> Layout | None:
    """Entries that each need two faces. The first counts as tens, or hundreds for a large die."""
    sides = []
    for die in (0, 1):
        labels = [each for first, second, _ in pairs for each in (first, second)[die]]
        if min(each.low for each in labels) != 1 or max(each.high for each in labels) > 100:
            return None
        sides.append(max(each.high for each in labels))
    for die, heading in enumerate(headings):
        sides[die] = next(find_dice(heading)).expression.pools[0].sides
    scale = 10 ** len(str(sides[1]))
    entries = []
    for firsts, seconds, entry in pairs:
        faces = [face for first in firsts for face in range(first.low, first.high + 1)]
        ranges = [
            Range(face * scale + second.low, face * scale + second.high)
            for face in faces
            for second in seconds
        ]
        entries.append(entry._replace(ranges=tuple(ranges)))
    return Layout(tuple(entries), dice=f"d{sides[0]}*{scale}+d{sides[1]}")


def _number_column(rows: Rows) -> int | None:
    """The first column, or else one that is headed by dice."""
    for column in range(len(rows[0])):
        cells = [row[column] for row in rows]
        labels = sum(map(_is_label, cells))
        is_headed = any(is_only_dice(cell.text) for cell in cells[:3])
        is_mostly_numbers = labels >= 0.3 * sum(bool(cell.text) for cell in cells)
        if labels and (is_headed or (column == 0 and is_mostly_numbers)):
            return column
    return None


def _stacked(rows: Rows, column: int) -> Iterator[Rows]:
    """Cuts where a heading row is followed by numbers that start again."""
    start, first, last_numbered = 0, None, 0
    for index, ranges in enumerate(_read([row[column] for row in rows])):
        if not ranges:
            continue
        between = rows[last_numbered + 1 : index]
        if first is None:
            first = ranges[0].low
        elif ranges[0].low <= first and any(row[column].text for row in between):
            yield rows[start : last_numbered + 1]
            start, first = last_numbered + 1, ranges[0].low
        last_numbered = index
    yield rows[start:]


def _down(rows: Rows, column: int) -> list[Layout]:
    """Numbers down a column, with more such columns beside it if the table is folded."""
    top = next((n for n, row in enumerate(rows) if _is_label(row[column])), len(rows))
    head, body = rows[:top], rows[top:]
    if not body:
        return []
    if pair := _two_columns(head, body, column):
        return [pair]
    tables = _folds(head, body, column)
    starts = [start for table in tables for start in table]
    ends = dict(zip(starts, [*starts[1:], len(rows[0])], strict=True))
    found = []
    for table in tables:
        lines: list[tuple[Cell, list[Cell]]] = []
        for start in table:
            first = 0 if start == column else start
            others = [n for n in range(first, ends[start]) if n != start]
            lines += [(row[start], [row[n] for n in others]) for row in body]
        entries, unread = _entries(lines)
        if len(table) > 1:
            entries.sort(key=lambda entry: entry.ranges)
        own = _texts([row[table[0]] for row in reversed(head)])
        beside = [cell for row in head for cell in row[table[0] : ends[table[-1]]]]
        found.append(Layout(tuple(entries), own, _texts(beside), tuple(unread)))
    return found


def _entries(lines: Sequence[tuple[Cell, list[Cell]]]) -> tuple[list[Entry], list[Cell]]:
    """`lines` pairs each label with the cells beside it. Also gives the labels that are unread."""
    groups: list[tuple[Ranges, Cell, list[Cell]]] = []
    unread = []
    for ranges, (label, cells) in zip(_read([label for label, _ in lines]), lines, strict=True):
        results = [cell for cell in cells if cell.place != label.place]
        if groups and (label == groups[-1][1] or not label.text):
            # The label spans this row too, or is left blank to mean the same.
            groups[-1][2].extend(cell for cell in results if cell.text)
        elif ranges:
            groups.append((ranges, label, results))
        elif joined(results) and not is_only_dice(label.text):
            unread.append(label)
    return [_entry(ranges, [label], results) for ranges, label, results in groups], unread


def _folds(head: Rows, body: Rows, column: int) -> list[list[int]]:
    """The columns of numbers, grouped by the table that they belong to."""
    tables = [[column]]
    previous = [ranges for ranges in _read([row[column] for row in body]) if ranges]
    for other in range(column + 2, len(body[0]) - 1):
        cells = [row[other] for row in body if row[other].text]
        labels = [ranges for ranges in _read(cells) if ranges]
        if other < tables[-1][-1] + 2 or not labels or len(labels) < 0.7 * len(cells):
            continue
        heading = joined([row[other] for row in head])
        has_same_heading = heading in ("", joined([row[column] for row in head]))
        is_headed = has_same_heading or any(is_only_dice(row[other].text) for row in head)
        is_beyond = labels[0][0].low > previous[-1][-1].high
        goes_on = _follows(previous[-1], labels[0]) or (is_beyond and is_headed)
        # Some tables count across each row before they go down.
        alternates = not _counts_up(previous) and all(map(_follows, previous, labels))
        if alternates or (goes_on and _counts_up(labels)):
            tables[-1].append(other)
        elif is_headed and labels[0][0].low <= 3 and len(labels) > 1 and _counts_up(labels):
            tables.append([other])
        elif is_headed and not is_beyond and _is_misprinted_fold(previous, labels):
            tables[-1].append(other)
        else:
            continue
        previous = labels
    return tables


def _is_misprinted_fold(previous: Sequence[Ranges], labels: Sequence[Ranges]) -> bool:
    """Whether a column counts on from the one before, though it repeats a number of that one."""
    return len(labels) > 2 and _counts_up(labels) and labels[-1] > previous[-1]


def _two_columns(head: Rows, body: Rows, column: int) -> Layout | None:
    """Two columns of numbers, one for each die. The first may be blank where it repeats."""
    if column + 2 >= len(body[0]):
        return None
    rows = [row for row in body if _is_label(row[column + 1])]
    seconds = _read([row[column + 1] for row in rows])
    headings = [cell.text for row in head[-1:] for cell in row[column : column + 2]]
    is_headed = len(headings) == 2 and all(any(find_dice(text)) for text in headings)
    if len(set(seconds)) == len(seconds) or not all(seconds):
        return None
    pairs = []
    first: Ranges = ()
    for row, second in zip(rows, seconds, strict=True):
        first = read_label(row[column].text) or first
        pairs.append((first, second, _entry((), row[column : column + 2], row[column + 2 :])))
    firsts = {first for first, _, _ in pairs}
    # With no dice above them, the columns must list every pair of faces exactly once.
    has_every_pair = (
        len({pair[:2] for pair in pairs}) == len(pairs) == len(firsts) * len(set(seconds))
    )
    if not pairs[0][0] or not (
        is_headed or (has_every_pair and min(len(firsts), len(set(seconds))) > 1)
    ):
        return None
    has_two_headings = is_headed and head[-1][column] != head[-1][column + 1]
    return _two_dice(pairs, headings if has_two_headings else ())


def numbered_texts(cells: Sequence[Cell]) -> Layout | None:
    """Cells or lines that each start with their own number: "1–2: Rain"."""
    labels, texts, others = [], [], []
    for cell in cells:
        if found := _NUMBERED_TEXT.fullmatch(cell.text):
            labels.append(cell._replace(text=found[1]))
            texts.append(cell._replace(text=found[2]))
        else:
            others.append(cell)
    entries = [
        _entry(ranges, [], [text])
        for ranges, text in zip(_read(labels), texts, strict=True)
        if ranges
    ]
    entries.sort(key=lambda entry: entry.ranges)
    if len(entries) < max(2, 2 * len(others)) or not _counts_up([e.ranges for e in entries]):
        return None
    return Layout(tuple(entries), other_headings=_texts(others))
