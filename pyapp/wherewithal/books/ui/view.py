"""An open book: one page of it, with its outline and the ways to the other pages."""

from collections.abc import Iterator, Sequence
from itertools import islice

import htpy as h
from htpy import Node

from wherewithal.books import PARSER
from wherewithal.books.entry import BookId, Entry
from wherewithal.books.mentions import game_of_book
from wherewithal.books.outline import Outline, Part, outline_of
from wherewithal.books.ui import view_actions as actions
from wherewithal.books.ui.completing import read_ahead
from wherewithal.books.ui.editing import edit_section
from wherewithal.books.ui.view_actions import Count, Counts, Rolled, Trail, page_at, turn_to
from wherewithal.books.ui.view_offers import Seat, is_offered
from wherewithal.books.ui.view_section import Reading, SectionView
from wherewithal.dice import RefusedError
from wherewithal.text.words import name_key
from wherewithal.ui.kit.controls import button, hint, icon_button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import Tap, dialog
from wherewithal.ui.shell.app import App

_HEADINGS = (h.h2, h.h3, h.h4, h.h5, h.h6)
# The outline beside a page lists this many headings at most, so that a tap stays quick.
_BESIDE = 60
_IN_CONTENTS = 400
_LIT_FOR_MOVES = 30


def _name(part: Part) -> str:
    title = part.title or "The beginning"
    return f"{title}, continued" if part.is_continued else title


def _edit(book: str, outline: Outline, index: int) -> Node:
    part, is_last = outline.parts[index], index + 1 == len(outline.parts)
    last_line = outline.text.count("\n") + 1 if is_last else outline.parts[index + 1].line - 1
    return icon_button("edit", f"Edit {_name(part)}", edit_section(book, part.line, last_line))


@remembered(32)
def _header(reading: Reading, index: int, part: int, depth: int, starts_part: bool) -> Node:
    title, own = SectionView(reading, index, part).title(), reading.outline.parts[part]
    heading: Node = _HEADINGS[depth - 1](dir="auto")[title] if title else None
    if starts_part and own.is_continued:
        heading = None if reading.is_for_paper else hint(_name(own))
    can_edit = starts_part and not reading.is_for_paper
    edit = _edit(reading.book, reading.outline, part) if can_edit else None
    return h.header[heading, edit]


@remembered(32)
def _blocks(reading: Reading, index: int, part: int, start: int, end: int | None) -> Node:
    return SectionView(reading, index, part).draw(start, end)


def _body(reading: Reading, index: int, part: int) -> Node:
    """A roll changes only the block with its table, so the rest is drawn from `plain`."""
    section, plain = reading.page.book.document.sections[index], reading._replace(rolled=None)
    line = reading.rolled.rolled_table[2] if reading.rolled else 0
    if not section.line <= line <= section.last_line:
        return _blocks(plain, index, part, 0, None)
    end = sum(block.line <= line for block in section.blocks)
    start = max(0, end - 1)
    return [
        _blocks(plain, index, part, 0, start),
        SectionView(reading, index, part).draw(start, end),
        _blocks(plain, index, part, end, None),
    ]


def _sections(reading: Reading) -> Iterator[Node]:
    sections = reading.page.book.document.sections
    # The levels of the headings that are still open. HTML's own must not skip any.
    levels: list[int] = []
    previous, plain = None, reading._replace(rolled=None, counts=())
    for index, (section, part) in enumerate(zip(sections, reading.page.parts, strict=True)):
        if part is None:
            continue
        levels = [*(level for level in levels if 0 < level < section.level), section.level]
        header = _header(plain, index, part, min(len(levels), len(_HEADINGS)), part != previous)
        counts = tuple(each for each in reading.counts if each.place == reading.place_of(part))
        yield h.section[header, _body(reading._replace(counts=counts), index, part)]
        previous = part


@remembered()
def _turning(book: str, outline: Outline, first: int) -> Node:
    def turn(word: str, index: int) -> Node:
        part = outline.parts[index]
        label: Node = [h.small[word], " ", h.bdi[_name(part)]]
        return button(label, turn_to(book, part.anchor), word.lower())

    end = outline.page_end(first)
    return row(
        turn("Previous", outline.page_before(first)) if first else None,
        turn("Next", end) if end < len(outline.parts) else None,
        look="page-turns",
    )


@remembered()
def _page(reading: Reading) -> Node:
    book, outline, first = reading.book, reading.outline, reading.first
    place = f"{book} {outline.parts[first].anchor}"
    sections = list(_sections(reading))
    empty = row(hint("This book is empty."), button("Write in it", edit_section(book)))
    return h.article(".book-text", data_place=place, tabindex=-1)[
        sections or empty, _turning(book, outline, first)
    ]


def _entries(book: str, outline: Outline, indices: Sequence[int], current: int) -> Node:
    def entry(index: int) -> Node:
        part, depth = outline.parts[index], min(len(outline.ancestors(index)), 3)
        here = "location" if index == current else "false"
        return h.li(data_depth=depth)[
            button(h.bdi[_name(part)], turn_to(book, part.anchor), aria_current=here)
        ]

    return h.ol(".outline")[[entry(index) for index in indices]]


@remembered()
def _outline_beside(book: str, outline: Outline, current: int) -> Node:
    """In a long book, only the chapter that is being read is unfolded."""
    listed = list(range(len(outline.parts)))
    if len(listed) > _BESIDE:
        unfolded = {None, current, *outline.ancestors(current)}
        listed = [index for index in listed if outline.parts[index].parent in unfolded]
        start = max(0, min(listed.index(current) - _BESIDE // 2, len(listed) - _BESIDE))
        listed = listed[start : start + _BESIDE]
    return h.nav(".book-outline", aria_label="Outline")[_entries(book, outline, listed, current)]


@dialog
def contents(app: App, form: Form, book: BookId) -> Dialog:
    outline = actions.open_outline(app, book)
    search = form.search("Find a heading")
    wanted = name_key(search.value)
    found = [n for n, part in enumerate(outline.parts) if wanted in name_key(_name(part))]
    more = len(found) - _IN_CONTENTS
    body = [
        search,
        _entries(book, outline, found[:_IN_CONTENTS], actions.place_in(app, book, outline)),
        hint(f"And {more:,} more. Type a word of the heading.") if more > 0 else None,
        None if found else hint("No heading has those words."),
        row(button("Print the whole book", actions.print_book(book))),
    ]
    return Dialog("Contents", body)


@remembered()
def _bar(
    book: str, outline: Outline, first: int, back: str, choose: tuple[str, Tap] | None
) -> Node:
    def step(symbol: str, name: str, index: int, off: str) -> Node:
        part = outline.parts[min(index, len(outline.parts) - 1)]
        return button(
            icon(symbol), turn_to(book, part.anchor).repeating(), "round step", name=name, off=off
        )

    end = outline.page_end(first)
    middle: Node = h.span(".where")[
        h.bdi[" › ".join(outline.parts[each].title for each in outline.ancestors(first))]
    ]
    if back in outline.by_anchor:
        label = f"Back to {_name(outline.parts[outline.by_anchor[back]])}"
        middle = button(h.bdi[label], actions.go_back(book), "where")
    elif choose:
        title, tap = choose
        middle = button(h.bdi[title], tap, "where quiet", name=f"{title}: open another book")
    return h.div(".book-bar")[
        icon_button("list", "Contents", contents(book)),
        middle,
        step(
            "back", "Previous page", outline.page_before(first), "" if first else "It starts here."
        ),
        step("next", "Next page", end, "" if end < len(outline.parts) else "It ends here."),
    ]


def _is_standing(app: App, move: str) -> bool:
    """Whether a move is recent, and not undone."""
    entries = (line.entry for line in islice(app.page.log(), _LIT_FOR_MOVES))
    entry = next((each for each in entries if each.id == move), None)
    return entry is not None and not entry.undone


def last_roll(app: App, book: str) -> Rolled | None:
    """A row stays lit through later moves, so that all that is in it can be handed out."""
    rolled = app.picked(Rolled)
    if rolled.rolled_table[0] != book:
        return None
    return rolled if not app.is_seated or _is_standing(app, rolled.rolled_move) else None


def _counts(app: App, book: str, outline: Outline, seat: Seat) -> tuple[Count, ...]:
    counts = []
    for count in app.picked(Counts).rolled_counts:
        rolled_in, _, anchor = count.place.partition(" ")
        part = outline.by_anchor.get(anchor)
        if rolled_in == book and part is not None and is_offered(count, outline, part, seat.games):
            counts.append(count)
    return tuple(each for each in counts if _is_standing(app, each.move))


def loaded_outline(app: App, book: str) -> Outline | None:
    """None while the parser or the text is fetched. The page is then drawn again."""
    has_parser, text = app.has(PARSER), app.repo.library.text(book)
    return outline_of(text) if has_parser and text is not None else None


def _waiting(message: Node) -> Node:
    return h.div(".book", data_key="book")[h.div(".book-text")[message]]


def draw(app: App, entry: Entry, seat: Seat | None = None, choose: Tap | None = None) -> Node:
    """At a table it has a `seat`, and `choose` is the tap that opens another book."""
    try:
        if not (outline := loaded_outline(app, entry.id)):
            return _waiting(h.p(role="status")["Opening…"])
    except RefusedError as error:
        return _waiting(h.p(".problem")[str(error)])
    # The cached view is drawn from the same address, after the reader may have turned the page.
    if not app.is_drawing_for_cache:
        actions.turn_to_address(app, entry.id, outline)
    if seat and (game := game_of_book(outline)):
        read_ahead(app, game)
    first = actions.place_in(app, entry.id, outline)
    try:
        page, rolled = page_at(outline, first), last_roll(app, entry.id)
        counts = _counts(app, entry.id, outline, seat) if seat else ()
        reading = Reading(entry.id, outline, first, page, entry.is_secret, seat, rolled, counts)
        text: Node = _page(reading)
    except RefusedError as error:
        text = h.div(".book-text")[h.p(".problem")[str(error)], _edit(entry.id, outline, first)]
    trail = app.picked(Trail)
    back = "".join(trail.came_from[-1:])
    return h.div(".book", data_key="book", data_turn=trail.turn)[
        None if seat else _outline_beside(entry.id, outline, first),
        _bar(entry.id, outline, first, back, (entry.title, choose) if choose else None),
        text,
    ]


@remembered(1)
def whole(book: str, outline: Outline) -> Node:
    """The whole book with no controls, for printing."""
    reading = Reading(book, outline, 0, outline.read_plain(), is_for_paper=True)
    return h.article(".book-text.whole-book")[list(_sections(reading))]
