"""Books on their way between devices: in a backup, or in a link."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from wherewithal.books.entry import MAX_BOOKS, MAX_CHARACTERS, MAX_TITLE, BookId, Entry, Title
from wherewithal.books.library import Library, normalised
from wherewithal.books.storing import checksum
from wherewithal.dice import RefusedError
from wherewithal.engine.model.ids import short_id
from wherewithal.schema import Checked, Name, as_object, at, at_most, dump, load
from wherewithal.store.long_work import Work
from wherewithal.store.transfer import links
from wherewithal.store.unknown import read_known
from wherewithal.text.json_text import MAX_VALUES, compact

# The first key of the address of a link that holds a book.
LINK_KEY = "add-book"
NOT_STORED = "This browser would not store the book. Free some space, and try again."
# The JSON reader limits these, inside strings too. A book that has more has them escaped.
_MOST_SEPARATORS = MAX_VALUES // (4 * MAX_BOOKS)
_EARLIER = " (earlier version)"

Text = Annotated[str, at_most(MAX_CHARACTERS, "characters")]


@dataclass(frozen=True)
class BackedUpBook(Checked):
    entry: Entry
    # It is empty for a starter book, which is listed only for the campaigns that it is in.
    text: Text = ""


@dataclass(frozen=True)
class SharedBook(Checked):
    """All that a link says of a book. Nothing of its campaigns is in it."""

    text: Text
    title: Title = ""
    id: BookId | None = None
    replaces: Annotated[tuple[Name, ...], at_most(20)] = ()
    # For a book that a GM sends to their players: what phones know the campaign by.
    sent_by: Annotated[str, at_most(60, "characters")] = ""

    @property
    def own_id(self) -> str | None:
        """A GM's book gets an id of its own here, so it can replace none but its older version."""
        return f"sent-{short_id(self.sent_by, self.id)}" if self.sent_by else self.id


def for_backup(library: Library, entries: Sequence[Entry]) -> Work[list[str]]:
    """Each book as JSON. It refuses if a text cannot be read, since a backup is always whole."""
    written = []
    for entry in entries:
        if entry.is_notes or entry.deleted:
            continue
        try:
            text = (yield from library.load(entry.id)) if entry.has_own_text else ""
        except RefusedError:
            why = f"“{entry.title}” cannot be read just now, so no backup was made."
            raise RefusedError(f"{why} Reload and try again, or delete that book.") from None
        quoted = compact(text)
        if sum(map(quoted.count, ",[{")) > _MOST_SEPARATORS:
            quoted = quoted.replace(",", r"\u002c").replace("[", r"\u005b").replace("{", r"\u007b")
        written.append(f'{{"entry":{compact(dump(entry, brief=True))},"text":{quoted}}}')
        yield 0
    return written


def from_backup(data: Sequence[Any]) -> list[BackedUpBook]:
    def read(each: object) -> BackedUpBook:
        return read_known(partial(load, BackedUpBook), dict(as_object(each)))[0]

    def read_all(books: Sequence[Any]) -> list[BackedUpBook]:
        return [at(index, read, each) for index, each in enumerate(books)]

    books: list[BackedUpBook] = at("books", read_all, data)
    return books


def code_of(entry: Entry, text: str, sent_by: str = "") -> str:
    book = SharedBook(text, entry.title, entry.id, entry.replaces, sent_by)
    try:
        return links.checked_code(dump(book, brief=True))
    except RefusedError:
        raise RefusedError("This book is too long for a link. Send it as a file.") from None


def read_code(code: str) -> SharedBook:
    """Raises `InvalidError`."""
    book = read_known(partial(load, SharedBook), dict(as_object(links.unpack(code)[0])))[0]
    return replace(book, text=normalised(book.text))


def is_same_text(entry: Entry, text: str) -> bool:
    return (entry.length, entry.checksum) == (len(text), checksum(text))


def earlier_id(book_id: str) -> str:
    return f"earlier-{short_id(book_id)}"


def replacing(library: Library, entry: Entry, text: str) -> Work[None]:
    """Gives a book a new text, once its old one is safely stored among the deleted books."""
    old = yield from library.load(entry.id)
    title = entry.title[: MAX_TITLE - len(_EARLIER)] + _EARLIER
    earlier = replace(entry, id=earlier_id(entry.id), title=title, deleted=True)
    library.insert(replace(earlier, for_players=False, replaces=()), old)
    if not (yield from library.stored.storing(earlier.id)):
        library.stored.erase(earlier.id)
        raise RefusedError(NOT_STORED)
    library.save(entry.id, text)
