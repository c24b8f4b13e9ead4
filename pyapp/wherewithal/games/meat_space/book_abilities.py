"""Abilities in a book, each with its cost and its text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wherewithal.books.document import Document, Section
from wherewithal.books.grids import Grid
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.people import plain_title
from wherewithal.books.text import clipped
from wherewithal.games.core import name_key
from wherewithal.games.meat_space.sheet import Ability

if TYPE_CHECKING:
    from wherewithal.books.reader import Book

ABOUT_ABILITIES = re.compile(r"(?i)\babilit(?:y|ies)\b")
ACTION = r"AP|action(?: points?)?"
QUICK = r"QAP|QP|quick(?: AP| actions?(?: points?)?)?"
_PRICE = rf"(?:(\d{{1,2}}) ?(?:({QUICK})|{ACTION})|free)\b"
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


def priced(entry: str) -> Ability | None:
    """An Ability that is written with its cost, as in "Jab (1 AP): text"."""
    found = _ENTRY.match(entry)
    if not found or len(found["name"].split()) > 5 or found["name"].casefold() == "cost":
        return None
    return _ability(found["name"], found["cost"], found["text"])


def _from_table(grid: Grid) -> Iterator[Ability]:
    headings = [cell.text for cell in grid.rows[0]] if grid.rows else []
    named = next((n for n, each in enumerate(headings) if _NAME_COLUMN.fullmatch(each)), None)
    for row in grid.rows[1:] if named is not None else ():
        costs, texts = [], []
        for column, (heading, cell) in enumerate(zip(headings, row, strict=True)):
            if re.fullmatch(f"(?i){ACTION}|{QUICK}", heading) and cell.text.isdecimal():
                costs.append(f"{cell.text} {heading}")
            elif heading.casefold() == "cost":
                costs.append(f"{cell.text} AP" if cell.text.isdecimal() else cell.text)
            elif column != named and any(map(str.isalpha, cell.text)):
                texts.append(cell.text)
        if costs and named is not None and row[named].text:
            yield _ability(row[named].text, ", ".join(costs), " ".join(texts))


def _from_heading(section: Section, lines: list[Line]) -> Ability | None:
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
    return filter(None, map(priced, entries))


def abilities(book: "Book") -> Iterator[Ability]:
    return _in_document(book.document)


def by_name(documents: Sequence[Document]) -> dict[str, Ability]:
    """The first Ability of each name, by its `name_key`."""
    found: dict[str, Ability] = {}
    for document in documents:
        for ability in _in_document(document):
            found.setdefault(name_key(ability.name), ability)
    return found


def filled_in(ability: Ability, known: Mapping[str, Ability]) -> Ability:
    """With the book's text and, unless it has its own, the book's cost. One with text is whole."""
    listed = known.get(name_key(ability.name))
    if not listed or ability.text:
        return ability
    if ability.action_points or ability.quick_points:
        return replace(ability, name=listed.name, text=listed.text)
    return replace(listed, uid=ability.uid)


def _in_document(page: Document) -> Iterator[Ability]:
    for index, section in enumerate(page.sections):
        if not any(map(ABOUT_ABILITIES.search, page.titles_above(index))):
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
