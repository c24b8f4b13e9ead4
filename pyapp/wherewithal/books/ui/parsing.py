"""A book's parsed form, worked out on first use and kept until its text changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from wherewithal.books import PARSER
from wherewithal.books.entry import Entry
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES

if TYPE_CHECKING:
    from wherewithal.books.reader import Book
    from wherewithal.ui.shell.session import Session


@dataclass
class _Parse:
    text: str
    book: "Book | None" = None
    error: Exception | None = None


# No book has this id.
_PREVIEW = ""
# The latest parse of each book, for each library.
_parses: WeakKeyDictionary[object, dict[str, _Parse]] = WeakKeyDictionary()


def parsed(session: "Session", book_id: str) -> "Book | None":
    """None while the text, the parser or the parse is awaited. The page is then drawn again.

    It is the same object until a changed text has been parsed, so an edit never blanks the page.
    Raises `RefusedError` if the book cannot be read.
    """
    has_parser, text = session.has(PARSER), session.repo.library.text(book_id)
    if text is None or not has_parser:
        return None
    return _parsed(session, book_id, text)


def parsed_text(session: "Session", text: str) -> "Book | None":
    """The same, for a text that is not in the library yet."""
    return _parsed(session, _PREVIEW, text) if session.has(PARSER) else None


def _parsed(session: "Session", book_id: str, text: str) -> "Book | None":
    known = _parses.setdefault(session.repo.library, {})
    if book_id not in known or known[book_id].text != text:
        is_edited = book_id in known and book_id != _PREVIEW
        known[book_id] = _Parse(text, known[book_id].book if is_edited else None)
        session.host.in_slices(_steps(known, book_id, known[book_id]))
    if error := known[book_id].error:
        raise error
    return known[book_id].book


def all_parsed(session: "Session", entries: Sequence[Entry]) -> "list[tuple[Entry, Book]] | None":
    """None until all are ready. A book that cannot be read is left out."""
    found, is_ready = [], True
    for entry in entries:
        try:
            book = parsed(session, entry.id)
        except RefusedError:
            continue
        if book:
            found.append((entry, book))
        else:
            is_ready = False
    return found if is_ready else None


def _steps(known: dict[str, _Parse], book_id: str, parse: _Parse) -> Iterator[float]:
    from wherewithal.books.reader import read_in_steps  # It needs the parser's pack.

    try:
        steps = read_in_steps(parse.text, TITLES)
        # It stops early if the text has changed again.
        while known[book_id] is parse:
            yield next(steps)
    except StopIteration as stop:
        parse.book = stop.value
    except Exception as error:
        parse.error = error
