"""A markdown-it rule for rows from a spreadsheet, and for wiki tables that lack a `---` row.

It emits the same tokens as the rule for Markdown's own tables.
"""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock

# This stops a quotation mark that is never closed from swallowing the rest of the page.
_MOST_LINES_IN_A_ROW = 30
_NUMBER = re.compile(r"[-+$€£]?\d[\d.,]*(?: ?[-–/] ?\d+)?\+?(?: ?(?:credits?|cr|gp))?")
_LIST_OR_HEADING = re.compile(r"(?:[-*+>]|#{1,6}|\d{1,9}[.)])[ \t]")
# Short, and not a number with its word, such as "5 feet".
_HEADING_CELL = re.compile(r"(?!.*\b\d+ \w|.*\w \d+$).{0,30}")
_DASHES = re.compile(r":?-+:?")


class _Record(NamedTuple):
    start: int
    end: int
    cells: list[str]

    @property
    def has_number(self) -> bool:
        return any(_NUMBER.fullmatch(cell) for cell in self.cells)


def _source(state: "StateBlock", line: int) -> str:
    # A leading tab is kept, because it marks an empty first cell.
    return state.src[state.bMarks[line] : state.eMarks[line]].strip(" ")


def _records(state: "StateBlock", start: int, end: int, delimiter: str) -> Iterator[_Record]:
    while start < end:
        last = min(end, start + _MOST_LINES_IN_A_ROW)
        lines = (f"{_source(state, line)}\n" for line in range(start, last))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            cells = [cell.strip() for cell in next(reader)]
        except csv.Error:
            return
        if any(cells):
            yield _Record(start, start + reader.line_num, cells)
        elif reader.line_num == 1 and state.isEmpty(start - 1) and state.isEmpty(start):
            return
        start += reader.line_num


def _starts_table(first: _Record, below: list[_Record], delimiter: str, source: str) -> bool:
    """Prose has commas too, so a table must have cells that hold only a number."""
    if len(first.cells) < 2:
        return False
    if delimiter == "\t" and first.has_number:
        return True
    is_heading = not first.has_number and all(map(_HEADING_CELL.fullmatch, first.cells))
    # A row of units may stand between the headings and the first numbers.
    has_units = (
        is_heading and all(first.cells) and all(len(r.cells) == len(first.cells) for r in below)
    )
    numbered = next((row for row in below[: 2 if has_units else 1] if row.has_number), None)
    if not numbered or len(numbered.cells) < 2:
        return False
    if delimiter == "\t":
        return True
    if is_heading and len(first.cells) > 3:
        return len(numbered.cells) > 3
    reads_as_prose = f"{delimiter} " in source and not is_heading
    return len(first.cells) == len(numbered.cells) and not reads_as_prose


def _delimited(state: "StateBlock", start: int, end: int) -> Iterator[_Record]:
    source = _source(state, start)
    for delimiter in "\t;,":
        if delimiter not in source or _LIST_OR_HEADING.match(source):
            continue
        records = _records(state, start, end, delimiter)
        first, below = next(records, None), list(islice(records, 2))
        if not first or not _starts_table(first, below, delimiter, source):
            continue
        yield first
        previous = first
        for record in chain(below, records):
            follows_gap = state.isEmpty(record.start - 1) and record.start > previous.end
            is_row = len(record.cells) > 1 and (record.has_number or not follows_gap)
            if not is_row:
                return
            yield record
            previous = record
        return


def _piped(state: "StateBlock", start: int, end: int) -> Iterator[_Record]:
    for line in range(start, end):
        source = _source(state, line).strip()
        if not source.startswith("|") or source.count("|") < 2:
            return
        cells = re.split(r"(?<!\\)\|", source[1:].removesuffix("|"))
        yield _Record(line, line + 1, [cell.strip() for cell in cells])


def _rows(state: "StateBlock", start: int, end: int) -> Iterator[_Record]:
    if _source(state, start).lstrip().startswith("|"):
        return _piped(state, start, end)
    return _delimited(state, start, end)


def spreadsheet_rule(state: "StateBlock", start: int, end: int, only_checking: bool) -> bool:
    if state.blkIndent and not _source(state, start).lstrip().startswith("|"):
        return False
    if only_checking:
        return bool(list(islice(_rows(state, start, end), 1)))
    records = list(_rows(state, start, end))
    if not records:
        return False
    state.push("table_open", "table", 1).map = [start, records[-1].end]
    for record in records:
        if all(_DASHES.fullmatch(cell) for cell in record.cells):
            continue
        row = state.push("tr_open", "tr", 1)
        row.map = [record.start, record.end]
        row.meta["is_row"] = True
        for cell in record.cells:
            state.push("inline", "", 0).content = cell
        state.push("tr_close", "tr", -1)
    state.push("table_close", "table", -1)
    state.line = records[-1].end
    return True
