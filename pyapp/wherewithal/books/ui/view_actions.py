"""What the taps in an open book do: turning its pages, rolling, and bringing creatures in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from wherewithal.books.document import Section, Table, text_of, walk
from wherewithal.books.outline import Excerpt, Outline, outline_of
from wherewithal.books.tables import RollTable, roll_on
from wherewithal.books.text import clipped
from wherewithal.books.ui.completing import completed
from wherewithal.dice import RefusedError
from wherewithal.dice.notation import parse
from wherewithal.engine.model.character import Character
from wherewithal.engine.outcome import Event
from wherewithal.engine.table_commands import book_play
from wherewithal.schema import Line, Name
from wherewithal.store.formats import new_move_id
from wherewithal.ui.kit.controls import hint, number_pad
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Picks
from wherewithal.ui.kit.taps import action, dialog, do, harmless_action
from wherewithal.ui.shell.app import App

_PLACES_KEPT = 60
# These keep one roll within what a log entry holds.
_LONGEST_ROW = 1_000
_MOST_ROWS = 8
_COUNTS_KEPT = 12


@dataclass(frozen=True)
class Rolled(Picks):
    """The last roll from a book. On a page that has no log, this is its only record."""

    rolled_title: str = ""
    rolled_events: tuple[Event, ...] = ()
    # The move that logged it or, with no campaign, an id that differs from roll to roll.
    rolled_move: str = ""
    # For a table: its book, the anchor of its page, its line on that page, and the cells to light.
    rolled_table: tuple[str, str, int] = ("", "", 0)
    rolled_cells: tuple[tuple[int, int], ...] = ()
    # The table's title and the headings of its columns.
    rolled_headings: tuple[str, ...] = ()


class Count(NamedTuple):
    """Dice that were rolled in a sentence, and may say how many of something there are."""

    # The book and the anchor of the section, with a space between them.
    place: str
    # The dice as they are written, and the words after them: "1d4 pruners are at work".
    words: str
    notation: str
    total: int
    move: str


@dataclass(frozen=True)
class Counts(Picks):
    """The latest is last."""

    rolled_counts: tuple[Count, ...] = ()


@dataclass(frozen=True)
class Trail(Picks):
    """The anchors of the pages that links were followed from, the latest last."""

    came_from: tuple[str, ...] = ()
    # It is new whenever a page should start at its top. See static/js/dom/book-scroll.js.
    turn: str = ""


@lru_cache(maxsize=8)
def page_at(outline: Outline, first: int) -> Excerpt:
    return outline.read(first, outline.page_end(first))


def open_outline(app: App, book: str) -> Outline:
    if (text := app.repo.library.text(book)) is None:
        raise RefusedError("The book is still opening. Try again in a moment.")
    return outline_of(text)


def place_in(app: App, book: str, outline: Outline) -> int:
    """The part where the book was left. If its heading was renamed, the one now in its place."""
    anchor, index = app.settings.book_places.get(book, ("", 0))
    return outline.by_anchor.get(anchor, min(index, len(outline.parts) - 1))


def keep_place(app: App, book: str, outline: Outline, index: int) -> None:
    others = [each for each in app.settings.book_places.items() if each[0] != book]
    place = book, (outline.parts[index].anchor, index)
    app.settings.book_places = dict([*others[-_PLACES_KEPT:], place])


def turn_to_address(app: App, book: str, outline: Outline) -> None:
    """Follows `&at=ANCHOR` or `&line=N` once, as soon as the text has arrived."""
    anchor, line = unquote(app.route.pop("at", "")).lower(), app.route.pop("line", "")
    if anchor in outline.by_anchor:
        keep_place(app, book, outline, outline.by_anchor[anchor])
    elif line.isdecimal():
        keep_place(app, book, outline, outline.part_at_line(int(line[:9])))
    else:
        return
    app.pick(Trail(turn=new_move_id()))


def _turn(app: App, book: str, anchor: str, trail: Trail) -> None:
    outline = open_outline(app, book)
    if anchor not in outline.by_anchor:
        raise RefusedError("The book no longer has that section.")
    keep_place(app, book, outline, outline.by_anchor[anchor])
    app.pick(trail)


@harmless_action
def turn_to(app: App, book: Name, anchor: Line) -> None:
    _turn(app, book, anchor, Trail(turn=new_move_id()))


@harmless_action
def follow_link(app: App, book: Name, anchor: Line) -> None:
    outline = open_outline(app, book)
    here = outline.parts[place_in(app, book, outline)].anchor
    _turn(app, book, anchor, Trail((*app.picked(Trail).came_from[-20:], here), new_move_id()))


@harmless_action
def go_back(app: App, book: Name) -> None:
    if came_from := app.picked(Trail).came_from:
        _turn(app, book, came_from[-1], Trail(came_from[:-1]))


@harmless_action
def print_book(app: App, book: Name) -> None:
    app.go(f"book={book}&page=whole")
    app.host.print()


def _log(app: App, title: str, events: Sequence[Event]) -> str:
    """Gives an id for the roll."""
    if not app.is_seated:
        return new_move_id()
    app.run(do(book_play.log_roll, title, tuple(events)).holding())
    result = app.page.last_result()
    return result.entry.id if result else ""


@action
def roll_dice(
    app: App, notation: Line, written: Line, context: Line = "", place: str = "", words: Line = ""
) -> None:
    """`place` and `words` are those of a `Count`."""
    roll = parse(notation).roll(app.dice)
    working = f"{roll.working}." if roll.working not in (str(roll.total), roll.headline) else ""
    title = clipped(f"{written}: {roll.headline}", 200)
    events = (Event(f"{working} {context}".strip(), roll.dice),)
    move = _log(app, title, events)
    app.pick(Rolled(title, events, move))
    if place and words:
        count = Count(place, words, notation, max(0, roll.total), move)
        app.pick(Counts((*app.picked(Counts).rolled_counts[-_COUNTS_KEPT:], count)))


def _column_headings(section: Section, line: int, tables: Sequence[RollTable]) -> list[str]:
    if any(row == 0 for each in tables for entry in each.entries for row, _ in entry.places):
        return []
    grids = (each for each in walk(section.blocks) if isinstance(each, Table) and each.line == line)
    return [text_of(cell).strip() for grid in grids for cell in grid.rows[0].cells]


@action
def roll_table(app: App, book: Name, anchor: Line, line: int) -> None:
    """Tables that share one grid are each rolled."""
    outline = open_outline(app, book)
    first = outline.by_anchor.get(anchor)
    page = page_at(outline, first).book if first is not None else None
    found = [each for each in page.tables if each.line == line] if page else []
    if not page or not found:
        raise RefusedError("The book has changed, and no longer has that table.")
    tables: list[RollTable] = [each.table for each in found]
    results = [roll_on(table, app.dice) for table in tables]
    events = tuple(
        Event(clipped(" ".join(each.texts), _LONGEST_ROW), each.roll.dice)
        for each in results[:_MOST_ROWS]
    )
    section = page.document.sections[found[0].section]
    heading = section.title.rstrip(": ")
    name = clipped(heading, 100) or tables[0].name
    title = f"{name}: {', '.join(each.roll.headline for each in results[:_MOST_ROWS])}"
    cells = tuple(place for each in results for entry in each.entries for place in entry.places)
    headings = (section.title, *_column_headings(section, line, tables))
    app.pick(Rolled(title, events, _log(app, title, events), (book, anchor, line), cells, headings))


@action
def bring_in(app: App, creature: Character, count: Line) -> None:
    if not (whole := completed(app, creature)):
        raise RefusedError("The books are still being read. Try again in a moment.")
    app.run(do(book_play.bring_in_creature, whole, count))


@dialog
def how_many(_app: App, form: Form, creature: Character, count: Line) -> Dialog:
    form.is_transient = True
    typed = form.text("Another number, or dice", "count", count, limit=40, placeholder="2d4")
    pad = number_pad(range(1, 13), lambda n: bring_in(creature, str(n)), "Bring in {}")
    submit = form.submit("Bring in", lambda: bring_in(creature, typed.value))
    body = [hint("How many?"), pad, typed, form.actions(submit)]
    return Dialog(f"Bring in {creature.title}", body)
