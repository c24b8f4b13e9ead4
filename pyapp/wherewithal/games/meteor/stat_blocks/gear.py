"""Lists and tables of gear: which lines are entries, and where one entry ends."""

import re
from collections.abc import Iterator, Sequence

from wherewithal.books import document
from wherewithal.books.document import Document
from wherewithal.books.findings import Remark
from wherewithal.books.grids import Cell, Grid, joined
from wherewithal.books.layouts import layouts
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.pasted import parse_pasted
from wherewithal.books.text import open_brackets, split
from wherewithal.dice import RefusedError
from wherewithal.games.meteor.stat_blocks import names, scores
from wherewithal.games.meteor.stat_blocks.items import (
    Gear,
    amount_of,
    has_traits,
    is_money,
    is_trait,
)
from wherewithal.text.words import sentence

MAX_ITEMS = 100
_KINDS = "gear|equipment|inventory|items|loot|carries|kit|weapons|armou?r|tools"
_LABEL = re.compile(rf"(?i)(?:starting )?(?:{_KINDS})\s*(?::\s*|$)")
_ABOUT_GEAR = re.compile(rf"(?i)\b(?:{_KINDS}|prices?|market(?:place)?|shop|supplies)\b")
_PRICE_HEADING = re.compile(r"(?i)\b(?:prices?|costs?|value|credits|gp|gold|pips)\b")
_NAME_HEADING = re.compile(rf"(?i)name|item|weapon|{_KINDS}")
_TREASURES = re.compile(
    r"(?i)(?:new |magic(?:al)? )?(?:relics|art[ei]facts|items|treasures|spellbooks)"
)
_LAST_AND = re.compile(r"(?i)(?<=[)\]]) (?:and|&) ")
_NOT_AN_ITEM = "This is not read as an item."


def read_pasted(text: str) -> Gear:
    """Everything in the text is taken for gear, apart from headings and notes."""
    gear = Gear()
    for section in parse_pasted(text).sections:
        parts = list(lines_of(section.blocks))
        has_list = any(isinstance(part, Grid) or part.depth for part in parts)
        lines: list[Line] = []
        for part in parts:
            if isinstance(part, Line):
                lines.append(part)
            else:
                read_lines(gear, lines, beside_list=has_list)
                _read_grid(gear, part)
                lines = []
        read_lines(gear, lines, beside_list=has_list)
    if len(gear.lines) > MAX_ITEMS:
        limit = f"At most {MAX_ITEMS} items can be read at once."
        raise RefusedError(sentence("too_much_gear", limit, limit=MAX_ITEMS))
    if gear.is_empty and not any(remark.is_problem for remark in gear.remarks):
        raise RefusedError(sentence("no_gear", "There is no gear in that text."))
    return gear


def in_section(page: Document, index: int) -> Iterator[tuple[int, Gear]]:
    """The lists and tables in a book's section that look like gear, each with its line."""
    section = page.sections[index]
    title = section.title
    for block in section.blocks:
        gear = Gear()
        parts = list(lines_of([block]))
        lines = [part for part in parts if isinstance(part, Line)]
        is_titled = bool(_ABOUT_GEAR.search(title))
        if isinstance(block, document.Table):
            is_under_title = any(map(_ABOUT_GEAR.search, page.titles_above(index)[:2]))
            for grid in parts:
                if isinstance(grid, Grid) and _is_gear_table(grid, is_titled or is_under_title):
                    _read_grid(gear, grid)
        elif isinstance(block, document.ListBlock) and _is_gear_list(lines, is_titled):
            read_lines(gear, lines)
        elif isinstance(block, document.Paragraph) and lines:
            is_labelled = _LABEL.match(lines[0].text) or _LABEL.fullmatch(title)
            if is_labelled and _is_run_on(lines[0].text):
                read_lines(gear, _unwrapped(lines)[:1])
            title = lines[-1].text if _LABEL.fullmatch(lines[-1].text) else section.title
        if not gear.is_empty:
            yield block.line, gear


def section_as_item(page: Document, index: int) -> Gear:
    """A section that describes one item: it lies under "Relics", or opens with a trait."""
    section, gear = page.sections[index], Gear()
    parts = list(lines_of(section.blocks))
    texts = [part.text.rstrip(".") for part in parts if isinstance(part, Line)]
    if (
        not (texts and section.title)
        or len(texts) < len(parts)
        or _ABOUT_GEAR.search(section.title)
    ):
        return gear
    is_listed = any(map(_TREASURES.fullmatch, page.titles_above(index)[1:2]))
    # "d6" alone under a heading may be the die of a table.
    opens_with_trait = " " in texts[0] and is_trait(texts[0]) and not is_money(texts[0])
    is_place = names.is_general(section.title) or "trap" in section.title.casefold()
    if is_listed or (opens_with_trait and not is_place):
        name, _, traits = section.title.partition(", ")
        if traits and is_trait(traits):
            texts.insert(0, traits)
        else:
            name = section.title
        gear.add(section.line, f"{name}: {'. '.join(texts)}")
    return gear


def _is_gear_list(lines: Sequence[Line], is_titled: bool) -> bool:
    """Rules are written in lists too, so most entries must be short and some must have traits."""
    texts = [line.text for line in lines if line.starts_item and line.depth == 1]
    if any(map(scores.is_any_in, texts)):
        return False
    # Without a title, "Spiked pit: d6 damage" is as likely to be a trap.
    described = [text for text in texts if is_titled or "damage" not in text.partition("(")[0]]
    marked = sum(has_traits(text) or is_money(text) or _has_price(text) for text in described)
    short = sum(len(re.split(r"[(:]", text)[0].split()) <= 5 for text in texts)
    if is_titled:
        is_prose = all(text.endswith(".") for text in texts) and not marked
        return short >= 0.6 * len(texts) and not is_prose
    return marked >= max(2, 0.4 * len(texts)) and short >= 0.8 * len(texts)


def _has_price(text: str) -> bool:
    return (
        len(text) < 80
        and amount_of(re.split(r"[:–—\t]| - | (?=[$€£])", text)[-1].strip()) is not None
    )


def _is_run_on(text: str) -> bool:
    return any(has_traits(entry) or is_money(entry) for entry in _run_on_entries(text))


def read_lines(gear: Gear, lines: Sequence[Line], *, beside_list: bool = False) -> None:
    """`beside_list` says that the gear is in a list, so that other lines are probably notes."""
    lines = _unwrapped(lines)
    for index, line in enumerate(lines):
        has_children = index + 1 < len(lines) and lines[index + 1].depth > line.depth
        is_heading = line.text.endswith(":") or (line.is_bold and has_children and not line.depth)
        if is_heading or _LABEL.fullmatch(line.text):
            continue
        if line.starts_item and not _describes_parent(lines, index):
            entries = _bullet_entries(line.text)
        elif (beside_list or line.depth) and not _is_short_run_on(line.text):
            gear.remarks.append(Remark(line.number, line.text, _NOT_AN_ITEM))
            continue
        else:
            entries = _line_entries(line.text)
        for entry in entries:
            gear.add(line.number, entry)


def _describes_parent(lines: Sequence[Line], index: int) -> bool:
    """A sentence in a nested list is about the item above it."""
    return lines[index].depth > lines[0].depth > 0 and lines[index].text.endswith(".")


def _is_short_run_on(text: str) -> bool:
    starts = [entry.partition("(")[0] for entry in _run_on_entries(text)]
    return bool(_LABEL.match(text)) or (
        _is_run_on(text) and all(len(name.split()) <= 4 for name in starts)
    )


def _unwrapped(lines: Sequence[Line]) -> list[Line]:
    """Joins the lines that a narrow column has broken."""
    whole: list[Line] = []
    last = ""
    for line in lines:
        is_in_a_name = last[-1:].isalpha() and ("," in last or line.depth > 0)
        goes_on = whole and (
            open_brackets(whole[-1].text) > 0
            or line.text.startswith("(")
            or (is_in_a_name and line.text[0].islower())
        )
        if goes_on and not line.starts_item and len(whole[-1].text) < 2_000:
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
        last = line.text
    return whole


def _run_on_entries(text: str) -> list[str]:
    if label := _LABEL.match(text):
        text = text[label.end() :]
    parts = split(_LAST_AND.sub(", ", text), ",;|\t•·")
    entries = (re.sub(r"(?i)^(?:and|&) ", "", part).rstrip(". ") for part in parts)
    return [entry for entry in entries if any(map(str.isalnum, entry))]


def _line_entries(text: str) -> list[str]:
    """Commas part the items of a line, unless it is one name with its description."""
    entries = _run_on_entries(text)
    is_described = entries and ": " in entries[0].partition("(")[0] and not is_money(entries[0])
    if is_described and not _LABEL.match(text) and not any(map(has_traits, entries[1:])):
        return [text]
    if any(re.match(r"etc\b", entry) for entry in entries[-1:]):
        return [text]
    return entries


def _bullet_entries(text: str) -> list[str]:
    """A bullet is one item, unless it has a label or several names with brackets of their own."""
    entries = _run_on_entries(text)
    is_run_on = _LABEL.match(text) or sum("(" in each and has_traits(each) for each in entries) > 1
    return entries if is_run_on or not entries else [text]


def _price(cell: Cell) -> int | None:
    money = amount_of(cell.text)
    return amount_of(f"{cell.text} gp") if money is None else money


def _with_price_last(grid: Grid) -> Grid:
    """A first column of prices would look like the numbers of a random table."""
    if grid.rows and _PRICE_HEADING.fullmatch(grid.rows[0][0].text):
        return grid._replace(rows=tuple((*row[1:], row[0]) for row in grid.rows))
    return grid


def _is_gear_table(grid: Grid, is_titled: bool) -> bool:
    grid = _with_price_last(grid)
    if not grid.rows or layouts(grid):
        return False
    heading = joined(grid.rows[0])
    if sum(bool(scores.WORD.fullmatch(cell.text)) for row in grid.rows[:3] for cell in row) > 1:
        return False
    cells = [cell for row in grid.rows for cell in row]
    if sum(has_traits(cell.text) or is_money(cell.text) for cell in cells) >= len(grid.rows) / 4:
        return True
    is_about_gear = is_titled or _ABOUT_GEAR.search(heading) or _PRICE_HEADING.search(heading)
    return bool(is_about_gear) and sum(_price(cell) is not None for cell in cells) >= 2


def _read_grid(gear: Gear, grid: Grid) -> None:
    grid = _with_price_last(grid)
    if not grid.rows:
        return
    if rolled := layouts(grid):
        # In a random table the numbers are totals of the dice, and no prices.
        for entry in (entry for layout in rolled for entry in layout.entries if entry.text):
            gear.add(grid.lines[entry.places[0][0]], entry.text.replace(" · ", ": ", 1))
        return
    rows = list(grid.rows)
    headings = [""] * len(rows[0])
    while len(rows) > 1 and _is_heading_row(rows[0], is_first=len(rows) == len(grid.rows)):
        headings = [cell.text for cell in rows.pop(0)]
    columns = range(len(headings))
    prices = [n for n in columns if _PRICE_HEADING.search(headings[n]) and n > 0]
    if not prices:
        prices = [n for n in columns[1:] if _holds_prices(rows, n, headings[n])]
    # A price list may be folded, with several pairs of a name and a price in each row.
    ends = [*(n + 1 for n in prices[:-1]), len(headings)]
    for start, end in zip([0, *ends], ends, strict=False):
        price = next((n - start for n in prices if start <= n < end), None)
        for row in rows:
            _read_row(gear, grid.line_of(row[start]), row[start:end], headings[start:end], price)


def _is_heading_row(row: Sequence[Cell], *, is_first: bool) -> bool:
    if any(_price(cell) is not None or has_traits(cell.text) for cell in row):
        return False
    return is_first or any(_PRICE_HEADING.fullmatch(cell.text) for cell in row)


def _holds_prices(rows: Sequence[Sequence[Cell]], column: int, heading: str) -> bool:
    cells = [row[column] for row in rows if row[column].text]
    if any(amount_of(cell.text) is not None for cell in cells):
        return True
    return not heading and 2 * sum(_price(cell) is not None for cell in cells) > len(cells)


def _read_row(
    gear: Gear, line: int, row: Sequence[Cell], headings: Sequence[str], price_column: int | None
) -> None:
    price = None if price_column is None else _price(row[price_column])
    columns = [n for n, cell in enumerate(row) if cell.text.strip("-–—")]
    if price is not None:
        columns.remove(price_column or 0)
    if not columns:
        return
    first = next((n for n in columns if _NAME_HEADING.fullmatch(headings[n])), columns[0])
    name = " ".join(row[first].text.split())
    if re.fullmatch(r"(?i)(?:sub|grand )?totals?:?|sum", name):
        return
    is_subheading = price_column is not None and price is None and len(columns) == 1
    if (is_subheading and not has_traits(name)) or scores.is_any_in(name):
        gear.remarks.append(Remark(line, name, _NOT_AN_ITEM))
        return
    if price_column is None and not any(headings):
        for n in columns:
            gear.add(line, " ".join(row[n].text.split()))
        return
    details = [_detail(headings[n], row[n].text) for n in columns if n != first]
    gear.add(line, f"{name} ({', '.join(details)})" if details else name, price)


def _detail(heading: str, text: str) -> str:
    """A bare number or a tick means something only with its column's heading."""
    if text.casefold() in ("yes", "x", "true", "✓"):
        return heading
    text = " ".join(text.split())
    return f"{heading} {text}".strip() if text.lstrip("+").isdecimal() else text
