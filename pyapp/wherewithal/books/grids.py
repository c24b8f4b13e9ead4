"""A table's cells as a rectangle of plain text, whether from Markdown, a spreadsheet or HTML."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wherewithal.books.document import Table, text_of
from wherewithal.books.text import clean_lines

MAX_COLUMNS = 100
# A spreadsheet may write the number 5 as 5.0, or as 5,00 in some countries.
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]00?")

# The index of a row in the source table, and of a cell in that row.
Place = tuple[int, int]


class SourceCell(NamedTuple):
    text: str
    row_span: int = 1
    column_span: int = 1


class Cell(NamedTuple):
    """A cell that spans rows or columns appears in each of them, with the same `place`."""

    text: str
    place: Place


class Grid(NamedTuple):
    """All rows have the same length. Rows and columns with no text at all are left out."""

    rows: tuple[tuple[Cell, ...], ...]
    # The line of each row of the source table.
    lines: tuple[int, ...]

    def line_of(self, cell: Cell) -> int:
        return self.lines[cell.place[0]]


def grid_of(table: Table) -> Grid:
    rows = [[SourceCell(text_of(cell)) for cell in row.cells] for row in table.rows]
    return make_grid(rows)._replace(lines=tuple(row.line for row in table.rows))


def make_grid(source: Sequence[Sequence[SourceCell]]) -> Grid:
    filled: list[dict[int, Cell]] = [{} for _ in source]
    for row, cells in enumerate(source):
        column = 0
        for index, given in enumerate(cells[:MAX_COLUMNS]):
            while column in filled[row]:
                column += 1
            cell = Cell(_cell_text(given.text), (row, index))
            columns = range(column, min(column + given.column_span, MAX_COLUMNS))
            for covered in filled[row : row + given.row_span]:
                covered.update(dict.fromkeys(columns, cell))
    used = sorted({column for cells in filled for column, cell in cells.items() if cell.text})
    rows = tuple(
        tuple(cells.get(column, Cell("", (row, column))) for column in used)
        for row, cells in enumerate(filled)
        if any(cell.text for cell in cells.values())
    )
    return Grid(rows, tuple(range(1, len(source) + 1)))


def _cell_text(text: str) -> str:
    text = clean_lines(text).replace("\t", " ")
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def joined(cells: Sequence[Cell], separator: str = " · ") -> str:
    """The text of some cells, with a cell that spans several columns given once."""
    return separator.join(cell.text for cell in dict.fromkeys(cells) if cell.text)
