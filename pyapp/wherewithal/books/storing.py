"""How a book is stored: its entry in localStorage, and its text in the database.

A text is kept in the database, under a key that is never written twice. The entry in localStorage
names that key, and holds what has been typed since as one `Edit`. So a keystroke is stored at once,
every tab sees the same text, and an entry never names a text that the database has not confirmed.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from zlib import crc32

from wherewithal.books.entry import MAX_TITLE, Entry
from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError, as_object, checker, dump, load
from wherewithal.store.database import Database, Request
from wherewithal.store.formats import new_id
from wherewithal.store.long_work import Work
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


def checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))


class StoredBooks:
    """Entries and their texts, by id. It knows nothing of campaigns, starter books or limits."""

    def __init__(self, storage: Storage, database: Database, clock: Callable[[], int]) -> None:
        self._storage = storage
        self._database = database
        self._clock = clock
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

    def ids(self) -> set[str]:
        for book_id in list(self._waiting):
            self._stored(book_id)  # This may add a copy, which must be listed too.
        return {key.removeprefix(BOOK) for key in self._storage.keys(BOOK)} | self._waiting.keys()

    def entry(self, book_id: str) -> Entry | None:
        stored = self._stored(book_id)
        return stored.entry if stored else None

    def text(self, book_id: str) -> str | None:
        """None while it is fetched."""
        if not (stored := self._stored(book_id)):
            raise RefusedError(GONE)
        return self._text_of(stored, fetch=True)

    def put_entry(self, entry: Entry) -> None:
        stored = self._stored(entry.id) or _Stored(entry)
        self._put(stored._replace(entry=entry))

    def put_text(self, entry: Entry, text: str, *, is_edit: bool = False) -> Entry:
        """An edit is stored as its difference from the text in the database, if that is at hand."""
        entry = replace(entry, length=len(text), checksum=checksum(text))
        stored = self._stored(entry.id) if is_edit else None
        if stored and (base := self._base(stored)) is not None:
            self._put(_Stored(entry, stored.version, edit_between(base, text)))
        else:
            self._put(_Stored(entry, "", Edit(0, 0, text)))
        return entry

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
