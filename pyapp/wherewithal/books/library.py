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

A book's parsed form comes from `books.ui.parsing.parsed`, and its page is `#book=ID`.
`books.ui.editing.edit_section` is the tap that edits it.

A text is kept in the database, under a key that is never written twice. The entry in localStorage
names that key, and holds what has been typed since as one `Edit`. So a keystroke is stored at once,
every tab sees the same text, and an entry never names a text that the database has not confirmed.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pkgutil import get_data
from typing import NamedTuple
from zlib import crc32

from wherewithal.books.entry import (
    MAX_BOOKS,
    MAX_CHARACTERS,
    MAX_TITLE,
    NOTES,
    STARTER,
    UNTITLED,
    Entry,
)
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, package_of
from wherewithal.schema import InvalidError, as_object, checker, dump, load
from wherewithal.store.database import Database, Request
from wherewithal.store.formats import FIRST_CAMPAIGN, new_id
from wherewithal.store.long_work import Work
from wherewithal.store.record import Record
from wherewithal.store.storage import BOOK, Storage, write_all
from wherewithal.store.unknown import read_known
from wherewithal.text.edits import Edit, edit_between
from wherewithal.text.json_text import compact, read_json

# Once an edit is longer than this, the whole text is written to the database.
_SHORT_EDIT = 1_000
# A longer edit would crowd localStorage, so it waits for the database in memory.
_LONGEST_STORED_EDIT = 20_000
_RETRY_MS = 10_000
_NO_EDIT = Edit(0, 0, "")

GONE = "That book is not on this device."
UNREADABLE = "This browser would not give up the book's text. Reload the page to try again."


class _Stored(NamedTuple):
    entry: Entry
    # The version in the database that `edit` applies to. A blank one is an empty text.
    version: str = ""
    edit: Edit = _NO_EDIT

    @property
    def json(self) -> str:
        entry = dump(self.entry, brief=True)
        return compact({"entry": entry, "version": self.version, "edit": list(self.edit)})


def _read_stored(text: str) -> _Stored:
    data = as_object(read_json(text))
    edit = data.get("edit")
    if not (isinstance(edit, list) and list(map(type, edit)) == [int, int, str]):
        raise InvalidError("expected an edit", "edit")
    # A field that a later version has added must not hide the book.
    entry, _ = read_known(partial(load, Entry), dict(as_object(data.get("entry"))))
    return _Stored(entry, checker(str)(data.get("version")), Edit(*edit))


def starter_id(game: str) -> str:
    return STARTER + game


def notes_id(campaign_id: str) -> str:
    return NOTES + campaign_id.removeprefix(f"{FIRST_CAMPAIGN}.")


def checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))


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
        self._storage = storage
        self._database = database
        self._clock = clock
        self._record = record
        # Each entry that has been read, with the JSON that it was read from.
        self._read: dict[str, tuple[str, _Stored]] = {}
        # Changes that localStorage does not hold, each with the JSON that it held at the time.
        self._waiting: dict[str, tuple[str | None, _Stored]] = {}
        self._fetches: dict[str, tuple[str, Request[dict[str, str]]]] = {}
        # For each book, the last version that was fetched or written, and its text.
        self._versions: dict[str, tuple[str, str]] = {}
        self._texts: dict[str, tuple[tuple[str, Edit], str]] = {}
        self._writing: set[str] = set()
        # The books whose last write the database refused.
        self._refused: set[str] = set()
        self._retried_at = 0

    def _stored(self, book_id: str) -> _Stored | None:
        text = self._storage.get(BOOK + book_id)
        if book_id in self._waiting:
            if self._waiting[book_id][0] != text:
                self._keep_as_copy(book_id)
            else:
                return self._waiting[book_id][1]
        if text is None:
            return None
        if book_id not in self._read or self._read[book_id][0] != text:
            try:
                self._read[book_id] = text, _read_stored(text)
            except InvalidError:
                return None
        return self._read[book_id][1]

    def _keep_as_copy(self, book_id: str) -> None:
        """Another tab has changed a book that this tab could not store. Both versions are kept."""
        _, stored = self._waiting.pop(book_id)
        if (text := self._text_of(stored, fetch=False)) and stored.entry.has_own_text:
            title = f"{stored.entry.title[: MAX_TITLE - 20]} (from another tab)"
            entry = replace(stored.entry, id=new_id(), title=title)
            self._put(_Stored(entry, "", Edit(0, 0, text)))

    def get(self, book_id: str) -> Entry | None:
        """A deleted book is given too, until it is erased."""
        if book_id.startswith(NOTES):
            return self._notes(book_id)
        stored = self._stored(book_id)
        if not book_id.startswith(STARTER):
            return stored.entry if stored else None
        game = book_id.removeprefix(STARTER)
        if game not in TITLES or not _starter_text(game):
            return None
        entry = stored.entry if stored else Entry(book_id)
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
        for book_id in list(self._waiting):
            self._stored(book_id)  # This may add a copy, which must be listed too.
        ids = {key.removeprefix(BOOK) for key in self._storage.keys(BOOK)} | self._waiting.keys()
        return sorted(filter(None, map(self.get, ids)), key=lambda each: (each.added, each.id))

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
        if not (stored := self._stored(book_id)):
            raise RefusedError(GONE)
        return self._text_of(stored, fetch=True)

    def load(self, book_id: str) -> Work[str]:
        """The text, for a job that can wait for it."""
        while (text := self.text(book_id)) is None:
            yield 0
        return text

    def _text_of(self, stored: _Stored, *, fetch: bool) -> str | None:
        book_id, state = stored.entry.id, (stored.version, stored.edit)
        if book_id in self._texts and self._texts[book_id][0] == state:
            return self._texts[book_id][1]
        base = self._base(stored)
        if base is None and fetch:
            base = self._fetch(book_id, stored.version)
        if base is None:
            return None
        self._texts[book_id] = state, stored.edit.applied_to(base)
        return self._texts[book_id][1]

    def _base(self, stored: _Stored) -> str | None:
        if not stored.version:
            return ""
        version, text = self._versions.get(stored.entry.id, ("", ""))
        return text if version == stored.version else None

    def _fetch(self, book_id: str, version: str) -> str | None:
        key = f"{BOOK}{book_id}:{version}"
        if book_id not in self._fetches or self._fetches[book_id][0] != key:
            self._fetches[book_id] = key, self._database.read(key)
        request = self._fetches[book_id][1]
        if not request.is_done:
            return None
        if not request.answer:
            raise RefusedError(UNREADABLE)
        self._versions[book_id] = version, request.answer[key]
        return request.answer[key]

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
        known = self._stored(entry.id)
        if not entry.deleted and (not known or known.entry.deleted):
            self.check_room()
        now = self._clock()
        entry = replace(entry, added=entry.added or now, changed=entry.changed or now)
        entry = replace(entry, length=len(text), checksum=checksum(text))
        self._put(_Stored(entry, "", Edit(0, 0, text)))
        return entry

    def save(self, book_id: str, text: str) -> None:
        check_length(text)
        stored = self._stored(book_id)
        if not stored or not stored.entry.has_own_text:
            raise RefusedError(GONE)
        now = self._clock()
        entry = replace(stored.entry, changed=now, length=len(text), checksum=checksum(text))
        if (base := self._base(stored)) is None:
            self._put(_Stored(entry, "", Edit(0, 0, text)))
        else:
            self._put(_Stored(entry, stored.version, edit_between(base, text)))

    def change(self, entry: Entry) -> None:
        stored = self._stored(entry.id) or _Stored(entry)
        if stored.entry.deleted and not entry.deleted:
            self.check_room()
        self._put(stored._replace(entry=entry))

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

    def erase(self, book_id: str) -> None:
        """Removes a book for good."""
        self._storage.remove(BOOK + book_id)
        for held in (self._waiting, self._read, self._versions, self._texts):
            held.pop(book_id, None)
        self._database.keys(f"{BOOK}{book_id}:").then(self._remove)

    def _remove(self, keys: list[str] | None) -> None:
        if keys:
            self._database.remove(keys)

    @property
    def unsaved(self) -> list[str]:
        """The ids of the books whose changes storage has refused. They are only in memory."""
        return [key for key in self._waiting if key in self._refused or key not in self._writing]

    def storing(self, book_id: str) -> Work[bool]:
        """Waits for the database, and gives whether the book is stored."""
        while book_id in self._writing:
            yield 0
        return book_id not in self._waiting

    def retry(self) -> bool:
        """Tries to store what was refused. Gives whether all of it is stored now."""
        is_due = self._clock() - self._retried_at > _RETRY_MS
        for book_id in self.unsaved if is_due else ():
            self._retried_at = self._clock()
            if stored := self._stored(book_id):
                self._put(stored)
        return not self._waiting

    def _put(self, stored: _Stored) -> None:
        book_id = stored.entry.id
        self._store_entry(stored)
        needs_room = book_id in self._waiting and stored.edit.inserted
        is_long = len(stored.edit.inserted) > _SHORT_EDIT
        if (is_long or needs_room) and book_id not in self._writing:
            self._write_text(stored)

    def _store_entry(self, stored: _Stored) -> None:
        book_id, key = stored.entry.id, BOOK + stored.entry.id
        before = self._storage.get(key)
        fits = len(stored.edit.inserted) <= _LONGEST_STORED_EDIT
        if fits and write_all(self._storage, {key: stored.json}):
            self._waiting.pop(book_id, None)
            self._remove_version(book_id, before, unless=stored.version)
        else:
            self._waiting[book_id] = before, stored

    def _remove_version(self, book_id: str, former_entry: str | None, unless: str) -> None:
        with suppress(InvalidError):
            if former_entry and (version := _read_stored(former_entry).version) not in ("", unless):
                self._database.remove([f"{BOOK}{book_id}:{version}"])

    def _write_text(self, stored: _Stored) -> None:
        book_id, version = stored.entry.id, new_id()
        key = f"{BOOK}{book_id}:{version}"
        if (text := self._text_of(stored, fetch=False)) is None:
            return

        def finish(is_written: bool | None) -> None:
            self._writing.discard(book_id)
            if not is_written:
                self._refused.add(book_id)
                return
            self._refused.discard(book_id)
            # Typing may have gone on meanwhile, in this tab or in another.
            now = self._stored(book_id)
            latest = self._text_of(now, fetch=False) if now else None
            if not now or latest is None:
                self._database.remove([key])
                return
            self._versions[book_id] = version, text
            rebased = _Stored(now.entry, version, edit_between(text, latest))
            if len(rebased.edit.inserted) > _LONGEST_STORED_EDIT:
                # What was typed must wait in memory, so the entry names this text until then.
                written = replace(now.entry, length=len(text), checksum=checksum(text))
                self._store_entry(_Stored(written, version))
            if len(rebased.edit.inserted) > _SHORT_EDIT:
                self._put(rebased)
            else:
                self._store_entry(rebased)

        self._writing.add(book_id)
        self._database.write({key: text}).then(finish)
