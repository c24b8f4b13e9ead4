"""Finds the tables and lists in a section that can be rolled on."""

from collections.abc import Iterator, Sequence

from wherewithal.books import document, tables
from wherewithal.books.document import Block, Document, text_of, walk
from wherewithal.books.findings import FoundTable, Remark
from wherewithal.books.grids import Cell, grid_of, joined
from wherewithal.books.layouts import Entry, Layout, layouts, numbered_texts
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.ranges import Range
from wherewithal.books.tables import RollTable, read_table
from wherewithal.books.text import clean
from wherewithal.dice.notation import NotationError

# A line above a table is its title only if it is this short. A longer one is prose.
_LONGEST_TITLE = 80


def find_tables(page: Document, index: int) -> Iterator[FoundTable | Remark]:
    section = page.sections[index]
    candidates = []
    above = ""
    for block in walk(section.blocks):
        if found := _layouts_of(block):
            candidates.append((block, found, above))
            above = ""
        elif isinstance(block, document.Paragraph) and clean(text_of(block.spans)):
            above = clean(text_of(block.spans).strip().rpartition("\n")[2])
    headings = page.titles_above(index)
    for block, found, above in candidates:
        titles = [above] if len(above) <= _LONGEST_TITLE else []
        is_grid = isinstance(block, document.Table)
        # After a paragraph of prose, a list may be about something else than its heading.
        if len(candidates) == 1 and (is_grid or len(above) <= _LONGEST_TITLE):
            titles.append(section.title)
        # A list of steps may happen to be as long as a die named further up the page.
        nearby = [above[-500:], *headings] if is_grid else [above[-500:], section.title]
        for layout in found:
            try:
                table = read_table(layout, titles=titles, nearby=nearby)
            except NotationError as error:
                if is_grid and _was_meant_for_rolling(layout, error):
                    yield Remark(block.line, "", str(error), is_problem=True)
                continue
            if table.is_implied and not (is_grid and _covers_most_totals(table)):
                continue
            yield FoundTable(index, block.line, table)
            for problem in table.problems:
                yield Remark(block.line, "", problem, is_problem=True)


def _layouts_of(block: Block) -> list[Layout]:
    """In a list or a paragraph, an entry's place is the index of its item or line, and 0."""
    if isinstance(block, document.Table):
        return [layout for layout in layouts(grid_of(block)) if _has_results(layout)]
    if isinstance(block, document.Paragraph):
        texts = [clean(line) for line in text_of(block.spans).split("\n")]
    elif isinstance(block, document.ListBlock):
        texts = [_item_text(item.blocks) for item in block.items]
        entries = [
            Entry((Range(item.number, item.number),), text, ((n, 0),))
            for n, (item, text) in enumerate(zip(block.items, texts, strict=True))
            if item.number is not None
        ]
        if len(entries) > 1:
            return [Layout(tuple(entries))]
    else:
        return []
    layout = numbered_texts([Cell(text, (n, 0)) for n, text in enumerate(texts)])
    return [layout] if layout else []


def _has_results(layout: Layout) -> bool:
    return any(entry.text for entry in layout.entries)


def _item_text(blocks: Sequence[Block]) -> str:
    texts = []
    for line in lines_of(blocks):
        if isinstance(line, Line):
            texts.append(line.text)
        else:
            texts += [joined(row) for row in line.rows]
    return "\n".join(texts)


def _was_meant_for_rolling(layout: Layout, error: NotationError) -> bool:
    """A column of single numbers that fit no dice may be prices or years, which is no fault."""
    has_ranges = any(low != high for entry in layout.entries for low, high in entry.ranges)
    return has_ranges or error.kind != tables.which_dice.__name__


def _covers_most_totals(table: RollTable) -> bool:
    covered = sum(len(table.totals_of(entry)) for entry in table.entries)
    return 2 * covered >= len(table.totals) > 0
