"""The repository: loads and saves records and their histories.

Every read looks at storage again, so a tab always builds on what another tab wrote.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from time import time
from typing import TYPE_CHECKING

from wherewithal.engine import log
from wherewithal.engine.history import History
from wherewithal.schema import InvalidError
from wherewithal.store import blocks, histories
from wherewithal.store.database import Database, MemoryDatabase
from wherewithal.store.formats import FIRST_CAMPAIGN, FORMAT, is_campaign
from wherewithal.store.logs import Logs
from wherewithal.store.record import Record, Summary, read_summary
from wherewithal.store.recovery import CorruptRecord, Recovery
from wherewithal.store.settings import Settings
from wherewithal.store.storage import (
    DAMAGED,
    FALLBACK,
    HISTORY,
    RECORD,
    Storage,
    try_write,
    write_all,
)

if TYPE_CHECKING:
    from wherewithal.books.library import Library


def _wall_clock() -> int:
    return int(time() * 1000)


class Repository:
    def __init__(
        self,
        storage: Storage,
        clock: Callable[[], int] = _wall_clock,
        database: Database | None = None,
    ) -> None:
        self.storage = storage
        self.database = database or MemoryDatabase(is_available=False)
        self.clock = clock
        self.settings = Settings(storage)
        self.logs = Logs(storage, self.database)
        self.recovery = Recovery(storage, lambda: self.next_order(self.clock()))
        # Storage refused these records. They stay in play, and are tried again with each save.
        self.unsaved: dict[str, Record] = {}
        self.has_saved = False
        # This is set when there may be log blocks to move to the database. See `quota.py`.
        self.needs_tidying = True
        self._order = 0
        self._open: dict[str, Record] = {}
        # Each of these is kept with the text that storage held when it was last read or written.
        self._histories: dict[str, tuple[str | None, History]] = {}
        self._summaries: dict[str, tuple[str, Summary]] = {}

    @cached_property
    def library(self) -> "Library":
        from wherewithal.books.library import Library  # A sheet starts without any book.

        return Library(self.storage, self.database, self.clock, self.get)

    @property
    def unsaved_books(self) -> list[str]:
        """Asking does not load the library."""
        return self.library.stored.unsaved if "library" in vars(self) else []

    def next_order(self, now: int) -> int:
        """A number above that of every move seen here, even if the clock was put back."""
        self._order = min(max(now, self._order + 1, self.settings.order + 1), 2 * log.LAST_TIME)
        return self._order

    def get(self, record_id: str) -> Record | None:
        text = self.storage.get(RECORD + record_id)
        if (known := self._open.get(record_id)) and known.stored == text:
            return known
        self._drop(record_id)
        if record := None if text is None else self.recovery.read(record_id, text):
            self._open[record_id] = record
        return record

    def hold(self, record: Record, history: History | None = None) -> Record:
        """Keep a record in memory. It reaches storage with its first move."""
        self._open[record.id] = record
        if self.is_blocked(record.id):
            # Play goes on in memory, on top of the text that cannot be read.
            record.stored = self.storage.get(RECORD + record.id)
        if history:
            self._histories[record.id] = self.storage.get(HISTORY + record.id), history
            self._order = max(self._order, history.order)
        return record

    def history(self, record_id: str) -> History:
        text, known = self.storage.get(HISTORY + record_id), self._histories.get(record_id)
        if known and known[0] == text:
            return known[1]
        stored = self.storage.get(RECORD + record_id) or ""
        history = histories.read_history(record_id, text, stored) if text else History()
        if known:
            own = {step.move.id for step in (*known[1].undo, *known[1].redo)} - known[
                1
            ].from_other_tabs
            history.from_other_tabs = {step.move.id for step in history.undo} - own
        self._histories[record_id] = text, history
        self._order = max(self._order, history.order)
        return history

    def entries(
        self, record_id: str, words: Sequence[str] = (), reach: int | None = None
    ) -> Iterator[log.Entry]:
        """A record's log, newest first, and only entries with all of `words`.

        With a `reach`, only that many of its newest lines are read.
        Old entries may be missing until they have been fetched: see `Logs.lines`.
        """
        lines = islice(self.logs.lines(record_id, self.history(record_id)), reach)
        return log.search(lines, words) if words else log.entries(lines)

    def is_blocked(self, record_id: str) -> bool:
        """Whether the key holds a text that we cannot read, and so must not write over."""
        return record_id in self.recovery.blocked

    @property
    def is_outdated(self) -> bool:
        """Whether changes are unsaved because a newer version's record is in their place."""
        return any(map(self.recovery.is_newer, self.unsaved))

    def corrupt_records(self) -> list[CorruptRecord]:
        return self.recovery.find_all(self.get)

    def discard(self, key: str) -> None:
        """Throws a corrupt text away. If it stood in the way of a good copy, that is stored."""
        record_id = key.split(":")[2]
        record = self.get(record_id)
        if key.startswith(DAMAGED):
            self.storage.remove(key)
        elif self.recovery.blocked.pop(record_id, None):
            self.storage.remove(key)
            if record:
                record.stored = None
                self.save([record])
        if not record and self.storage.get(RECORD + record_id) is None:
            self.erase(record_id)
        self.retry()

    def ids(self, prefix: str = "") -> list[str]:
        stored = [key.removeprefix(RECORD) for key in self.storage.keys(RECORD + prefix)]
        return list(dict.fromkeys([*stored, *(i for i in self.unsaved if i.startswith(prefix))]))

    def campaigns(self) -> list[Record]:
        found = (self.get(each) for each in self.ids(FIRST_CAMPAIGN) if is_campaign(each))
        return [each for each in found if each and not each.deleted]

    def summaries(self, *, campaigns: bool = False) -> list[Summary]:
        """Every character, or else every campaign, the last changed first."""
        found = [self.summary(each) for each in self.ids() if is_campaign(each) == campaigns]
        return sorted(filter(None, found), key=lambda summary: -summary.changed)

    def summary(self, record_id: str) -> Summary | None:
        if record_id not in self.unsaved:
            text = self.storage.get(RECORD + record_id) or ""
            with suppress(InvalidError):
                if record_id not in self._summaries or self._summaries[record_id][0] != text:
                    self._summaries[record_id] = text, read_summary(record_id, text)
                return self._summaries[record_id][1]
        record = self.get(record_id)
        return record.summary if record else None

    def save(self, records: Sequence[Record]) -> bool:
        """Store all of the records or none. Those not stored stay in play, and are tried again."""
        for record in records:
            self._open[record.id] = self.unsaved[record.id] = record
        # An unsaved record may share a move with these, so all are first tried as one write.
        return self.retry() or (len(self.unsaved) > len(records) and self._store(records))

    def retry(self) -> bool:
        """Tries to store every unsaved record. Returns whether none is left."""
        waiting = [each for each in list(self.unsaved.values()) if self.get(each.id) is each]
        return not waiting or self._store(waiting)

    def _store(self, records: Sequence[Record]) -> bool:
        if any(self.recovery.is_newer(record.id) for record in records):
            return False
        kept = {record.id: self.history(record.id) for record in records}
        texts = self._texts_to_store(records, kept)
        if not write_all(self.storage, texts):
            self.needs_tidying = True
            return False
        self.has_saved = True
        for record in records:
            record.stored, record.format = texts.get(RECORD + record.id, record.stored), FORMAT
            self._histories[record.id] = texts[HISTORY + record.id], kept[record.id]
            self.unsaved.pop(record.id, None)
            self.recovery.blocked.pop(record.id, None)
            if RECORD + record.id in texts:
                try_write(self.storage, FALLBACK + record.id, texts[RECORD + record.id])
        self.settings.order = max(self._order, self.settings.order)
        return True

    def _texts_to_store(
        self, records: Sequence[Record], kept: Mapping[str, History]
    ) -> dict[str, str]:
        """The texts by key, in the order that the journal needs to finish an interrupted save."""
        texts, last = {}, {}
        for record in records:
            if self.is_blocked(record.id):
                texts[self.recovery.new_key(record.id)] = record.stored or ""
            if self.logs.store_locally(record.id, kept[record.id]):
                self.needs_tidying = True
            history_text = histories.history_text(kept[record.id])
            if record.format < FORMAT:
                # An old history can be read only beside its old record, so it is replaced first.
                texts[HISTORY + record.id] = history_text
            else:
                last[HISTORY + record.id] = history_text
            if (text := record.text) != record.stored:
                texts[RECORD + record.id] = text
        return texts | last

    def save_history(self, record_id: str) -> None:
        """Stores a history that says the same as before, but is packed differently."""
        history = self.history(record_id)
        if try_write(self.storage, HISTORY + record_id, text := histories.history_text(history)):
            self._histories[record_id] = text, history

    def _drop(self, record_id: str) -> None:
        for held in (self._open, self.unsaved, self._summaries, self.recovery.blocked):
            held.pop(record_id, None)

    def forget(self, record_ids: Iterable[str]) -> None:
        """Drop what memory holds of these records, so that the next read is from storage."""
        for record_id in record_ids:
            self._drop(record_id)
            self._histories.pop(record_id, None)

    def stored_texts(self, record_id: str) -> dict[str, str]:
        """All that localStorage holds of a record, by key."""
        keys = [prefix + record_id for prefix in (RECORD, FALLBACK, HISTORY)]
        keys += self.storage.keys(blocks.key_of(record_id))
        return {key: text for key in keys if (text := self.storage.get(key)) is not None}

    def erase(self, record_id: str) -> dict[str, str]:
        """Removes a record for good. Returns the removed texts by key, for an undo."""
        self.forget([record_id])
        texts = self.stored_texts(record_id)
        for key in texts:
            self.storage.remove(key)
        return self.logs.erase(record_id) | texts
