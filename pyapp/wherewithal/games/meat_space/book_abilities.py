"""Abilities in a book, each with its cost and its text."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wherewithal.books.grids import Grid
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.people import plain_title
from wherewithal.books.text import clipped
from wherewithal.games.meat_space.sheet import Ability

if TYPE_CHECKING:
    from wherewithal.books.document import Section
    from wherewithal.books.reader import Book

_ABOUT_ABILITIES = re.compile(r"(?i)\babilit(?:y|ies)\b")
_ACTION = r"AP|action(?: points?)?"
_QUICK = r"QAP|QP|quick(?: AP| actions?(?: points?)?)?"
_PRICE = rf"(?:(\d{{1,2}}) ?(?:({_QUICK})|{_ACTION})|free)\b"
_COST = rf"(?:costs?:? )?{_PRICE}(?: ?(?:[,+]|and) ?{_PRICE})?"
# "Jab (1 AP): text" or "Jab: 1 AP. Text".
_ENTRY = re.compile(rf"(?i)(?P<name>[^():]{{1,60}}?) ?[(:–—,-] ?(?P<cost>{_COST})\)?(?P<text>.*)")
_NAME_COLUMN = re.compile(r"(?i)name|abilit(?:y|ies)")
_LONGEST_TEXT = 1_000


def _ability(name: str, cost: str, text: str) -> Ability:
    full = quick = 0
    for points, is_quick in re.findall(_PRICE, cost, re.IGNORECASE):
        if is_quick:
            quick += int(points)
        elif points:
            full += int(points)
    return Ability(clipped(name, 120), full, quick, clipped(text.lstrip(" .:–—-"), _LONGEST_TEXT))


def _from_table(grid: Grid) -> Iterator[Ability]:
    headings = [cell.text for cell in grid.rows[0]] if grid.rows else []
    named = next((n for n, each in enumerate(headings) if _NAME_COLUMN.fullmatch(each)), None)
    for row in grid.rows[1:] if named is not None else ():
        costs, texts = [], []
        for column, (heading, cell) in enumerate(zip(headings, row, strict=True)):
            if re.fullmatch(f"(?i){_ACTION}|{_QUICK}", heading) and cell.text.isdecimal():
                costs.append(f"{cell.text} {heading}")
            elif heading.casefold() == "cost":
                costs.append(f"{cell.text} AP" if cell.text.isdecimal() else cell.text)
            elif column != named and any(map(str.isalpha, cell.text)):
                texts.append(cell.text)
        if costs and named is not None and row[named].text:
            yield _ability(row[named].text, ", ".join(costs), " ".join(texts))


def _from_heading(section: "Section", lines: list[Line]) -> Ability | None:
    """An Ability with a section of its own has its cost in the heading or on the first line."""
    text = " ".join(line.text for line in lines)
    if found := _ENTRY.match(section.title):
        return _ability(found["name"], found["cost"], text)
    cost, name = re.match(f"(?i){_COST}", text), plain_title(section.title)
    return _ability(name, cost[0], text[cost.end() :]) if cost and name else None


def _from_lines(lines: list[Line]) -> Iterator[Ability]:
    entries: list[str] = []
    for line in lines:
        goes_on = not (line.starts_item or line.starts_paragraph or _ENTRY.match(line.text))
        if entries and goes_on:
            entries[-1] += f" {line.text}"
        else:
            entries.append(line.text)
    for found in filter(None, map(_ENTRY.match, entries)):
        if len(found["name"].split()) <= 5 and found["name"].casefold() != "cost":
            yield _ability(found["name"], found["cost"], found["text"])


def abilities(book: "Book") -> Iterator[Ability]:
    page = book.document
    for index, section in enumerate(page.sections):
        if not any(map(_ABOUT_ABILITIES.search, page.titles_above(index))):
            continue
        parts = list(lines_of(section.blocks))
        lines = [part for part in parts if isinstance(part, Line)]
        if own := _from_heading(section, lines):
            yield own
            continue
        yield from _from_lines(lines)
        for part in parts:
            if isinstance(part, Grid):
                yield from _from_table(part)
