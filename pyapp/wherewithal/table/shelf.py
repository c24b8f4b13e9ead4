"""Records on their way in and out of storage.

Every read looks at storage again, so a tab always builds on what another tab wrote.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import time
from typing import NamedTuple

from wherewithal.schema import InvalidError
from wherewithal.table.formats import LAST_TIME, NewerFormatError, kind_of, new_id
from wherewithal.table.history import Entry, History, goes_with, shortened
from wherewithal.table.record import Record, Summary, read_record, read_summary
from wherewithal.table.storage import (
    DAMAGED,
    HISTORY,
    RECORD,
    SHORT_LOG,
    SPARE,
    Storage,
    StorageError,
    write,
    write_all,
)

# A stamp later than this leaves no room to count on from.
_LAST_STAMP = LAST_TIME - 10**9
_KEPT_APART = "Kept as a copy: another tab changed this character while this one could not save"


class Trouble(NamedTuple):
    """A stored text that cannot be opened. It is never thrown away unasked."""

    key: str
    newer: bool = False
    restored: str = ""


class _Lag(NamedTuple):
    """A history that did not go with its record: the other tab may not have written it yet."""

    text: str
    own_steps: set[tuple[int, int]] | None


def _own_steps(record: Record) -> set[tuple[int, int]]:
    steps = record.history.undo + record.history.redo
    return {(step.at, step.moved) for step in steps if step.at not in record.foreign}


def _name(record: Record | None) -> str:
    return getattr(record.value, "name", f"The {record.id}") if record else ""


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
        self._lags: dict[str, _Lag] = {}
        self._may_find_room = True

    def now(self) -> int:
        """A time after every one seen so far, even if the device's clock was put back."""
        self._latest = max(self._clock(), self._latest + 1)
        return self._latest

    def get(self, record_id: str) -> Record | None:
        text = self.storage.get(RECORD + record_id)
        known, lag = self._open.get(record_id), self._lags.get(record_id)
        if known and known.stored == text:
            if lag and lag.text != (self.storage.get(HISTORY + record_id) or ""):
                self._read_history(known, lag.own_steps)
            return known
        was_unsaved = record_id in self.unsaved
        self.forget(record_id)
        if known and was_unsaved and kind_of(record_id) == "character":
            self._keep_apart(known)
        record = None if text is None else self._read(record_id, text)
        if record:
            self._open[record_id] = record
            if record.stamp < _LAST_STAMP:
                self._latest = max(self._latest, record.stamp)
            own_steps = _own_steps(known) if known else None
            self._read_history(record, lag.own_steps if lag else own_steps)
        return record

    def _read_history(self, record: Record, own_steps: set[tuple[int, int]] | None) -> None:
        text = self.storage.get(HISTORY + record.id) or ""
        record.history = History.from_text(text, record.stamp)
        self._lags.pop(record.id, None)
        if not goes_with(text, record.stamp):
            self._lags[record.id] = _Lag(text, own_steps)
        if own_steps is not None:
            steps = record.history.undo
            record.foreign = {step.at for step in steps if (step.at, step.moved) not in own_steps}

    def _keep_apart(self, ours: Record) -> None:
        """Both tabs have changes, and neither may overwrite the other."""
        copy = Record(new_id(), ours.value.copy(), ours.changed)
        copy.history = History(ours.history.log)
        copy.history.add(Entry(self.now(), _KEPT_APART), None)
        self.save([copy])

    def hold(self, record: Record) -> Record:
        """Keep a record in memory. It reaches storage with its first change."""
        self._open[record.id] = record
        return record

    def _read(self, record_id: str, text: str) -> Record | None:
        try:
            return read_record(record_id, text)
        except NewerFormatError:
            self.found_damage = True
            self._unreadable[RECORD + record_id] = Trouble(RECORD + record_id, newer=True)
            return None
        except InvalidError:
            self.found_damage = True
            return self._recover(record_id, text)

    def _recover(self, record_id: str, text: str) -> Record | None:
        """Set the damaged text aside and put the spare copy in its place, or do neither."""
        key, record = RECORD + record_id, None
        with suppress(InvalidError):
            record = read_record(record_id, self.storage.get(SPARE + record_id) or "")
        restored = {key: record.stored or ""} if record else {}
        try:
            write_all(self.storage, {self._damaged_key(record_id): text, **restored})
        except StorageError:
            self._unreadable[key] = Trouble(key, restored=_name(record))
            if record:
                record.stored = text
        else:
            if not record:
                self.storage.remove(key)
        return record

    def _damaged_key(self, record_id: str) -> str:
        return f"{DAMAGED}{record_id}:{self.now()}"

    def is_blocked(self, record_id: str) -> bool:
        """Whether the key holds a text that we cannot read, and so must not write over."""
        return RECORD + record_id in self._unreadable

    @property
    def is_outdated(self) -> bool:
        """Whether changes wait because a newer version's record is in their place."""
        found = (self._unreadable.get(RECORD + record_id) for record_id in self.unsaved)
        return any(trouble and trouble.newer for trouble in found)

    def troubles(self) -> list[Trouble]:
        found = [
            each for key, each in self._unreadable.items() if self.storage.get(key) is not None
        ]
        for key in sorted(self.storage.keys(DAMAGED)):
            record_id = key.removeprefix(DAMAGED).partition(":")[0]
            found.append(Trouble(key, restored=_name(self.get(record_id))))
        self.found_damage = bool(found)
        return found

    def discard(self, key: str) -> None:
        """Throw a damaged text away. If it stood in the way of a good copy, that is stored."""
        record_id = key.split(":")[2]
        record = self.get(record_id)
        if key.startswith(DAMAGED):
            self.storage.remove(key)
        elif self._unreadable.pop(key, None):
            self.storage.remove(key)
            if record:
                record.stored = None
                self.save([record])
        if not record and self.storage.get(RECORD + record_id) is None:
            self.storage.remove(HISTORY + record_id)
        self.retry()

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
            self._lags.pop(record.id, None)
            if self.is_blocked(record.id):
                # Play goes on in memory, on top of the text that cannot be read.
                record.stored = self.storage.get(RECORD + record.id)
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
        texts = {}
        for record in records:
            if trouble := self._unreadable.get(RECORD + record.id):
                if trouble.newer:
                    return False
                texts[self._damaged_key(record.id)] = record.stored or ""
            texts[RECORD + record.id] = record.text
        try:
            write_all(self.storage, texts)
        except StorageError:
            return False
        self.has_saved = True
        for record in records:
            record.stored = texts[RECORD + record.id]
            self.unsaved.pop(record.id, None)
            self._unreadable.pop(RECORD + record.id, None)
            self._offer(SPARE + record.id, record.stored)
        for record in records:
            key, history = HISTORY + record.id, record.history.text(record.stamp)
            if self._offer(key, history):
                self._may_find_room = True
            elif not self._offer(key, shortened(history, SHORT_LOG)):
                self._offer(key, shortened(history, 1))
        return True

    def _offer(self, key: str, text: str) -> bool:
        """Write what we can do without. A search for room that failed is not made on every tap."""
        try:
            if self._may_find_room:
                write(self.storage, key, text)
            else:
                self.storage.set(key, text)
        except StorageError:
            self._may_find_room = False
            return False
        return True

    def forget(self, record_id: str) -> None:
        """Drop what memory holds of a record, so that the next read is from storage."""
        for held in (self._open, self.unsaved, self._summaries, self._lags):
            held.pop(record_id, None)
        self._unreadable.pop(RECORD + record_id, None)

    def erase(self, record_id: str) -> None:
        self.forget(record_id)
        for prefix in (RECORD, SPARE, HISTORY):
            self.storage.remove(prefix + record_id)
