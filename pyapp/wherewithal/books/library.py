"""The books on a device: `repo.library`.

    library.get(id)                     An `Entry` (id, title, for_players...), or None
    library.all()                       The books that were added to this device
    library.of_campaign(campaign)       A campaign's notes, if it has any, and then its books
    library.for_sheet(game, campaign)   What a player may use. None of the GM's books is in it
    library.for_table(game, campaign)   The same, with the GM's books
    library.text(id)                    None while it is fetched. The page is then drawn again
    library.add(title, text, campaign)  Gives the new `Entry`
    library.save(id, text)
    library.change(entry)               Stores a new title, `for_players`, `deleted` and so on
    library.attach(id, campaign)        A starter book can be attached too: `starter_id(game)`
    library.stored                      Erasing a book, and what storage has refused

A book's parsed form comes from `books.ui.parsing.parsed`, and its page is `#book=ID`.
`books.ui.editing.edit_section` is the tap that edits it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pkgutil import get_data

from wherewithal.books.entry import (
    MAX_BOOKS,
    MAX_CHARACTERS,
    MAX_TITLE,
    NOTES,
    STARTER,
    UNTITLED,
    Entry,
)
from wherewithal.books.storing import GONE, StoredBooks
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, package_of
from wherewithal.store.database import Database
from wherewithal.store.formats import FIRST_CAMPAIGN, new_id
from wherewithal.store.long_work import Work
from wherewithal.store.record import Record
from wherewithal.store.storage import Storage


def starter_id(game: str) -> str:
    return STARTER + game


def notes_id(campaign_id: str) -> str:
    return NOTES + campaign_id.removeprefix(f"{FIRST_CAMPAIGN}.")


def normalised(text: str) -> str:
    """With the line breaks that a text box gives back."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        limit = f"A book can have at most {MAX_CHARACTERS:,} characters"
        raise RefusedError(f"{limit}, and this would have {len(text):,}. Split it into parts.")


@cache
def _starter_text(game: str) -> str:
    try:
        return (get_data(package_of(game), "starter.md") or b"").decode()
    except OSError:
        return ""


class Library:
    def __init__(
        self,
        storage: Storage,
        database: Database,
        clock: Callable[[], int],
        record: Callable[[str], Record | None],
    ) -> None:
        self.stored = StoredBooks(storage, database, clock)
        self._clock = clock
        self._record = record

    def get(self, book_id: str) -> Entry | None:
        """A deleted book is given too, until it is erased."""
        if book_id.startswith(NOTES):
            return self._notes(book_id)
        stored = self.stored.entry(book_id)
        if not book_id.startswith(STARTER):
            return stored
        game = book_id.removeprefix(STARTER)
        if game not in TITLES or not _starter_text(game):
            return None
        entry = stored or Entry(book_id)
        title = f"Starter book for {TITLES[game]}"
        return replace(entry, title=title, length=len(_starter_text(game)))

    def _campaign_of(self, notes: str) -> Record | None:
        name = notes.removeprefix(NOTES)
        return self._record(name if name == FIRST_CAMPAIGN else f"{FIRST_CAMPAIGN}.{name}")

    def _notes(self, book_id: str) -> Entry | None:
        if not (record := self._campaign_of(book_id)):
            return None
        return Entry(book_id, "The GM's notes", (record.id,), length=len(record.value.notes))

    def entries(self) -> list[Entry]:
        """All that is stored, oldest first, with deleted books and attached starter books."""
        found = filter(None, map(self.get, self.stored.ids()))
        return sorted(found, key=lambda each: (each.added, each.id))

    def all(self) -> list[Entry]:
        return [each for each in self.entries() if each.has_own_text and not each.deleted]

    def of_campaign(self, campaign_id: str) -> list[Entry]:
        notes = self._notes(notes_id(campaign_id))
        books = [e for e in self.entries() if campaign_id in e.campaigns and not e.deleted]
        return [notes, *books] if notes and notes.length else books

    def for_players(self, campaign_id: str) -> list[Entry]:
        """The only books that may be sent to a campaign's phones."""
        return [each for each in self.all() if each.for_players and campaign_id in each.campaigns]

    def for_table(self, game: str, campaign_id: str = "") -> list[Entry]:
        """The campaign's books, then those of no campaign, then the starter book."""
        own = self.of_campaign(campaign_id) if campaign_id else []
        return self._with_loose_and_starter(game, own)

    def for_sheet(self, game: str, campaign_id: str = "") -> list[Entry]:
        return self._with_loose_and_starter(game, self.for_players(campaign_id))

    def _with_loose_and_starter(self, game: str, own: list[Entry]) -> list[Entry]:
        books = [*own, *(each for each in self.all() if not each.campaigns)]
        starter = self.get(starter_id(game))
        if starter and starter not in books and not any(game in each.replaces for each in books):
            books.append(starter)
        return books

    def text(self, book_id: str) -> str | None:
        """Raises `RefusedError` if the book is gone, or the database would not answer."""
        if book_id.startswith(STARTER) and (entry := self.get(book_id)):
            return _starter_text(entry.starter_of)
        if book_id.startswith(NOTES) and (record := self._campaign_of(book_id)):
            notes: str = record.value.notes
            return notes
        return self.stored.text(book_id)

    def load(self, book_id: str) -> Work[str]:
        """The text, for a job that can wait for it."""
        while (text := self.text(book_id)) is None:
            yield 0
        return text

    def check_room(self, more: int = 1) -> None:
        if more and len(self.all()) + more > MAX_BOOKS:
            raise RefusedError(f"A device holds at most {MAX_BOOKS} books. Delete one first.")

    def add(self, title: str, text: str, campaign_id: str = "") -> Entry:
        title = " ".join(title.split())[:MAX_TITLE] or UNTITLED
        return self.insert(Entry(new_id(), title, (campaign_id,) if campaign_id else ()), text)

    def insert(self, entry: Entry, text: str) -> Entry:
        """Stores a book under its own id. One that has this id already is replaced."""
        text = normalised(text)
        check_length(text)
        known = self.stored.entry(entry.id)
        if not entry.deleted and (not known or known.deleted):
            self.check_room()
        now = self._clock()
        entry = replace(entry, added=entry.added or now, changed=entry.changed or now)
        return self.stored.put_text(entry, text)

    def save(self, book_id: str, text: str) -> None:
        check_length(text)
        entry = self.stored.entry(book_id)
        if not entry or not entry.has_own_text:
            raise RefusedError(GONE)
        self.stored.put_text(replace(entry, changed=self._clock()), text, is_edit=True)

    def change(self, entry: Entry) -> None:
        known = self.stored.entry(entry.id)
        if known and known.deleted and not entry.deleted:
            self.check_room()
        self.stored.put_entry(entry)

    def attach(self, book_id: str, campaign_id: str) -> None:
        if not (entry := self.get(book_id)):
            raise RefusedError(GONE)
        if campaign_id not in entry.campaigns:
            campaigns = (*entry.campaigns, campaign_id)
            self.change(replace(entry, campaigns=campaigns, added=entry.added or self._clock()))

    def detach(self, book_id: str, campaign_id: str) -> None:
        if (entry := self.get(book_id)) and campaign_id in entry.campaigns:
            others = tuple(each for each in entry.campaigns if each != campaign_id)
            self.change(replace(entry, campaigns=others))
