"""Records on their way in and out of storage.

Every read looks at storage again, so a tab always builds on what another tab wrote.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import time
from typing import NamedTuple

from wherewithal.schema import InvalidError
from wherewithal.table.formats import NewerFormatError, kind_of, new_id
from wherewithal.table.history import History, shortened
from wherewithal.table.record import Record, Summary, read_record, read_summary
from wherewithal.table.storage import (
    DAMAGED,
    HISTORY,
    RECORD,
    SPARE,
    Storage,
    StorageError,
    write,
    write_all,
)


class Trouble(NamedTuple):
    """A stored text that cannot be opened. It is never thrown away unasked."""

    key: str
    newer: bool = False
    restored: str = ""


def _wall_clock() -> int:
    return int(time() * 1000)


class Shelf:
    def __init__(self, storage: Storage, clock: Callable[[], int] = _wall_clock) -> None:
        self.storage = storage
        self.unsaved: dict[str, Record] = {}
        self.found_damage = False
        self.has_saved = False
        self._clock = clock
        self._latest = 0
        self._open: dict[str, Record] = {}
        self._summaries: dict[str, tuple[str, Summary]] = {}
        self._unreadable: dict[str, Trouble] = {}

    def now(self) -> int:
        """A time after every one seen so far, even if the device's clock was put back."""
        self._latest = max(self._clock(), self._latest + 1)
        return self._latest

    def get(self, record_id: str) -> Record | None:
        text = self.storage.get(RECORD + record_id)
        known = self._open.get(record_id)
        if known and known.stored == text:
            return known
        if self.unsaved.pop(record_id, None) and known and kind_of(record_id) == "character":
            # Both tabs have changes, and neither may overwrite the other.
            self.save([Record(new_id(), known.value.copy(), known.changed)])
        self._open.pop(record_id, None)
        record = None if text is None else self._read(record_id, text)
        if record:
            self._open[record_id] = record
            self._latest = max(self._latest, record.stamp)
            stored = self.storage.get(HISTORY + record_id) or ""
            record.history = History.from_text(stored, record.stamp)
            if known:
                ours = {step.at for step in known.history.undo + known.history.redo} - known.foreign
                record.foreign = {step.at for step in record.history.undo} - ours
        return record

    def hold(self, record: Record) -> Record:
        """Keep a record in memory. It reaches storage with its first change."""
        self._open[record.id] = record
        return record

    def _read(self, record_id: str, text: str) -> Record | None:
        key = RECORD + record_id
        self._unreadable.pop(key, None)
        try:
            return read_record(record_id, text)
        except NewerFormatError:
            self._unreadable[key] = Trouble(key, newer=True)
            return None
        except InvalidError:
            return self._recover(record_id, text)

    def _recover(self, record_id: str, text: str) -> Record | None:
        """Set the damaged text aside, and only then put the spare copy in its place."""
        key, record = RECORD + record_id, None
        self.found_damage = True
        with suppress(InvalidError):
            record = read_record(record_id, self.storage.get(SPARE + record_id) or "")
        try:
            write(self.storage, f"{DAMAGED}{record_id}:{self.now()}", text, vital=True)
            if record:
                write(self.storage, key, record.stored or "", vital=True)
            else:
                self.storage.remove(key)
        except StorageError:
            self._unreadable[key] = Trouble(key)
            if record:
                record.stored = text
        return record

    def is_blocked(self, record_id: str) -> bool:
        """Whether the key holds a text that we cannot read, and so must not write over."""
        return RECORD + record_id in self._unreadable

    def troubles(self) -> list[Trouble]:
        found = list(self._unreadable.values())
        for key in sorted(self.storage.keys(DAMAGED)):
            record_id = key.removeprefix(DAMAGED).partition(":")[0]
            record = self.get(record_id)
            name = getattr(record.value, "name", f"The {record_id}") if record else ""
            found.append(Trouble(key, restored=name))
        return found

    def discard(self, key: str) -> None:
        self._unreadable.pop(key, None)
        self.storage.remove(key)

    def ids(self) -> list[str]:
        stored = [key.removeprefix(RECORD) for key in self.storage.keys(RECORD)]
        return list(dict.fromkeys([*stored, *self.unsaved]))

    def summaries(self) -> list[Summary]:
        """Every character, the last played first."""
        found = [self._summary(each) for each in self.ids() if kind_of(each) == "character"]
        return sorted(filter(None, found), key=lambda summary: -summary.changed)

    def _summary(self, record_id: str) -> Summary | None:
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
        stamp = self.now()
        for record in records:
            record.stamp = stamp
            self._open[record.id] = self.unsaved[record.id] = record
        if not self._store(records):
            return False
        self.retry()
        return True

    def retry(self) -> None:
        waiting = [
            record for record in list(self.unsaved.values()) if self.get(record.id) is record
        ]
        if waiting:
            self._store(waiting)

    def _store(self, records: Sequence[Record]) -> bool:
        if any(self.is_blocked(record.id) for record in records):
            return False
        try:
            write_all(self.storage, {RECORD + record.id: record.text for record in records})
        except StorageError:
            return False
        self.has_saved = True
        for record in records:
            record.stored = record.text
            self.unsaved.pop(record.id, None)
            with suppress(StorageError):
                write(self.storage, SPARE + record.id, record.stored)
            history = record.history.text(record.stamp)
            try:
                write(self.storage, HISTORY + record.id, history)
            except StorageError:
                with suppress(StorageError):
                    self.storage.set(HISTORY + record.id, shortened(history, 5))
        return True

    def forget(self, record_id: str) -> None:
        """Drop what memory holds of a record, so that the next read is from storage."""
        self._open.pop(record_id, None)
        self.unsaved.pop(record_id, None)
        self._summaries.pop(record_id, None)

    def erase(self, record_id: str) -> None:
        self.forget(record_id)
        for prefix in (RECORD, SPARE, HISTORY):
            self.storage.remove(prefix + record_id)
