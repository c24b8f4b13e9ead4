"""A pinned clock as its book now has it: its name, and the tables that its section calls for."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice

import htpy as h
from htpy import Node

from wherewithal.books.clock_keys import SectionClocks, part_of, written_clocks
from wherewithal.books.entry import NOTES
from wherewithal.books.outline import Outline
from wherewithal.books.sections import fold
from wherewithal.books.ui.clocks import Pin
from wherewithal.books.ui.view import last_roll, loaded_outline
from wherewithal.books.ui.view_actions import page_at, roll_table
from wherewithal.books.ui.view_offers import Seat, offers_of_row
from wherewithal.books.ui.view_table import seat_of
from wherewithal.dice import RefusedError
from wherewithal.engine.model.clock import Clock
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html
from wherewithal.ui.shell.app import App

_MOST_TABLES = 3
# At most this many headings are parsed to see whether they have a table.
_MOST_LOOKED_UP = 6
_ABOUT_ROLLING = re.compile(r"\b(?:roll|table)")
# What a heading has besides the table's name: "Trouble table (d6)".
_AROUND_A_NAME = re.compile(r"\([^()]*\)|\b\d*d\d+\b|\btable\b|^the\b")


def _named_parts(outline: Outline, part: int) -> Iterator[int]:
    """The headings that a part names or links to, in the sentences that speak of rolling."""
    start = outline.parts[part].start
    text = fold(outline.text[start : start + outline.size(part, part + 1)])
    said = "\n".join(filter(_ABOUT_ROLLING.search, re.split(r"[.!?]\s|\n\n", text)))
    for index, each in enumerate(outline.parts if said else ()):
        name = _AROUND_A_NAME.sub("", fold(each.title)).strip(" :")
        is_named = len(name) > 2 and name in said and re.search(rf"\b{re.escape(name)}\b", said)
        if index != part and (is_named or f"(#{each.anchor})" in said):
            yield index


@lru_cache(maxsize=16)
def _tables(outline: Outline, part: int) -> tuple[tuple[str, str, int], ...]:
    """The name, the anchor and the line of each table in the part, or that it names."""
    found = {}
    for index in (part, *islice(_named_parts(outline, part), _MOST_LOOKED_UP)):
        page, heading = page_at(outline, index), outline.parts[index]
        for each in page.book.tables:
            if page.parts[each.section] == index:
                name = each.table.name if index == part else heading.title
                found[heading.anchor, each.line] = name
    return tuple((name, *place) for place, name in found.items())[:_MOST_TABLES]


@lru_cache(maxsize=16)
def _as_written(book: str, outline: Outline, part: int, key: str, clock: Clock) -> Clock:
    page = page_at(outline, part)
    for section, index in zip(page.book.document.sections, page.parts, strict=True):
        if index != part:
            continue
        written = written_clocks(section.title, section.blocks, keeps_breaks=book.startswith(NOTES))
        clocks = SectionClocks(book, outline, part, [each.label for each in written], {key: clock})
        if current := dict(map(clocks.next, written)).get(key):
            return current
    return clock


def _pin(app: App, seat: Seat, key: str, clock: Clock) -> Pin:
    book = key.partition(":")[0]
    entry = app.repo.library.get(book)
    outline = loaded_outline(app, book) if entry and not entry.deleted else None
    if not entry or not outline or (part := part_of(outline, clock)) is None:
        return Pin(key, clock)
    rolled = last_roll(app, book)
    controls: list[Node] = []
    for name, anchor, line in _tables(outline, part):
        label: Node = [icon("dice"), h.bdi[name]]
        controls.append(button(label, roll_table(book, anchor, line), name=f"Roll {name}"))
    for _, anchor, line in _tables(outline, part):
        if rolled and rolled.rolled_table == (book, anchor, line):
            index = outline.by_anchor[anchor]
            controls.append(offers_of_row(outline, index, rolled, seat, is_secret=entry.is_secret))
    tables = html(row(controls, look="tables")) if controls else ""
    return Pin(key, _as_written(book, outline, part, key, clock), tables)


def pins(app: App, clocks: Mapping[str, Clock]) -> list[Pin]:
    """Until its book can be read, a clock is drawn as it was last ticked."""
    seat, found = seat_of(app), []
    for key, clock in clocks.items():
        try:
            found.append(_pin(app, seat, key, clock))
        except RefusedError:
            found.append(Pin(key, clock))
    return found
