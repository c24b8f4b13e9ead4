"""Records and their histories, on their way in and out of storage.

Every read looks at storage again, so a tab always builds on what another tab wrote.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from time import time
from typing import Any, NamedTuple, TypeVar, cast

from wherewithal.engine import log
from wherewithal.engine.history import History
from wherewithal.schema import InvalidError
from wherewithal.store import histories, room
from wherewithal.store.formats import FIRST_CAMPAIGN, FORMAT, NewerFormatError, is_campaign
from wherewithal.store.record import Record, Summary, read_record, read_summary
from wherewithal.store.settings import Settings
from wherewithal.store.storage import (
    DAMAGED,
    HISTORY,
    LOG,
    RECORD,
    SPARE,
    Storage,
    StorageError,
    offer,
    write_all,
)

T = TypeVar("T")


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
        self.settings = Settings(storage)
        self.clock = clock
        self.unsaved: dict[str, Record] = {}
        self.found_damage = False
        self.has_saved = False
        # Lines of log that gave way for room, by record, kept until the tab closes.
        self.cut: dict[str, list[str]] = {}
        self._order = 0
        self._open: dict[str, Record] = {}
        # Each with the text that storage held when it was last read or written.
        self._histories: dict[str, tuple[str | None, History]] = {}
        self._summaries: dict[str, tuple[str, Summary]] = {}
        self._unreadable: dict[str, Trouble] = {}
        # While `steady`, the keys that have been looked at.
        self._looked_at: set[str] | None = None
        self._worked_out: dict[object, Any] = {}
        self._may_find_room = True
        # Whether a block of log has been added since storage was last measured.
        self._has_grown = False

    def next_order(self, now: int) -> int:
        """A place after every move that this device has seen, even if its clock was put back."""
        self._order = min(max(now, self._order + 1, self.settings["order"] + 1), 2 * log.LAST_TIME)
        return self._order

    @contextmanager
    def steady(self) -> Iterator[None]:
        """For one drawing: look at each record and history once, however often it is asked for."""
        outer, self._looked_at, self._worked_out = self._looked_at, set(), {}
        try:
            yield
        finally:
            self._looked_at, self._worked_out = outer, {}

    def once(self, work: Callable[[], T]) -> T:
        """While `steady`, what a method reads from the shelf is worked out only once."""
        if self._looked_at is None:
            return work()
        if work not in self._worked_out:
            self._worked_out[work] = work()
        return cast(T, self._worked_out[work])

    def _is_looked_at(self, key: str) -> bool:
        if self._looked_at is None:
            return False
        if key in self._looked_at:
            return True
        self._looked_at.add(key)
        return False

    def get(self, record_id: str) -> Record | None:
        if self._is_looked_at(RECORD + record_id) and record_id in self._open:
            return self._open[record_id]
        text = self.storage.get(RECORD + record_id)
        if (known := self._open.get(record_id)) and known.stored == text:
            return known
        self._drop(record_id)
        if record := None if text is None else self._read(record_id, text):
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
        if self._is_looked_at(HISTORY + record_id) and record_id in self._histories:
            return self._histories[record_id][1]
        text, known = self.storage.get(HISTORY + record_id), self._histories.get(record_id)
        if known and known[0] == text:
            return known[1]
        stored = self.storage.get(RECORD + record_id) or ""
        history = histories.read_history(record_id, text, stored) if text else History()
        if known:
            own = {step.move.id for step in (*known[1].undo, *known[1].redo)} - known[1].foreign
            history.foreign = {step.move.id for step in history.undo} - own
        self._histories[record_id] = text, history
        self._order = max(self._order, history.order)
        return history

    def entries(self, record_id: str, words: Sequence[str] = ()) -> Iterator[log.Entry]:
        """A record's log, newest first, and only entries with all of `words`."""
        lines = histories.lines_of(self.storage, record_id, self.history(record_id))
        return log.search(lines, words) if words else log.entries(lines)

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
        if not self.write({self._damaged_key(record_id): text, **restored}, vital=True):
            self._unreadable[key] = Trouble(key, restored=record.value.title if record else "")
            if record:
                record.stored = text
        elif not record:
            self.storage.remove(key)
        return record

    def _damaged_key(self, record_id: str) -> str:
        return f"{DAMAGED}{record_id}:{self.next_order(self.clock())}"

    def is_blocked(self, record_id: str) -> bool:
        """Whether the key holds a text that we cannot read, and so must not write over."""
        return RECORD + record_id in self._unreadable

    @property
    def is_outdated(self) -> bool:
        """Whether changes wait because a newer version's record is in their place."""
        found = (self._unreadable.get(RECORD + record_id) for record_id in self.unsaved)
        return any(trouble and trouble.newer for trouble in found)

    def troubles(self) -> list[Trouble]:
        unreadable = list(self._unreadable.items())
        found = [each for key, each in unreadable if self.storage.get(key) is not None]
        for key in sorted(self.storage.keys(DAMAGED)):
            record = self.get(key.removeprefix(DAMAGED).partition(":")[0])
            found.append(Trouble(key, restored=record.value.title if record else ""))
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
        # What waits may share a move with these, so it is all one write, if that can be made.
        return self.retry() or (len(self.unsaved) > len(records) and self._store(records))

    def retry(self) -> bool:
        waiting = [each for each in list(self.unsaved.values()) if self.get(each.id) is each]
        return not waiting or self._store(waiting)

    def _store(self, records: Sequence[Record]) -> bool:
        kept, texts = {record.id: self.history(record.id) for record in records}, {}
        for record in records:
            if trouble := self._unreadable.get(RECORD + record.id):
                if trouble.newer:
                    return False
                texts[self._damaged_key(record.id)] = record.stored or ""
            if record.format < FORMAT:
                # An old history can be read only beside its old record. It also shrinks.
                histories.pack(kept[record.id])
                texts[HISTORY + record.id] = histories.history_text(kept[record.id])
            if (text := record.text) != record.stored:
                texts[RECORD + record.id] = text
        if not self.write(texts, vital=True):
            return False
        self.has_saved = True
        for record in records:
            record.stored, record.format = texts.get(RECORD + record.id, record.stored), FORMAT
            self.unsaved.pop(record.id, None)
            self._unreadable.pop(RECORD + record.id, None)
        for record in records:
            self._store_history(record.id, kept[record.id])
        for record in (each for each in records if RECORD + each.id in texts):
            offer(self.storage, SPARE + record.id, record.stored or "")
        self.settings["order"] = max(self._order, self.settings["order"])
        return True

    def _store_history(self, record_id: str, history: History) -> None:
        key = HISTORY + record_id
        if histories.shelve_blocks(self.storage, record_id, history):
            self._has_grown = True
        text = histories.history_text(history)
        # A search for room that failed is not made again on every tap.
        self._may_find_room = offer(self.storage, key, text) or (
            self._may_find_room and self.write({key: text}, vital=False)
        )
        if not self._may_find_room:
            self.settings["logs_cut"] = True
            any(
                offer(self.storage, key, histories.history_text(history, lines=lines))
                for lines in (histories.OPEN_LINES, 1)
            )
        self._histories[record_id] = self.storage.get(key), history

    def check_room(self) -> None:
        """For a quiet moment: warn before any log has to give way."""
        if self._has_grown and room.is_crowded(self.storage):
            self.settings["crowded"] = True
        self._has_grown = False

    def write(self, texts: Mapping[str, str], *, vital: bool) -> bool:
        """All or none, making room if need be. Only what is `vital` is worth a whole log."""
        try:
            lost = write_all(self.storage, texts, room.cuts(self.storage, vital=vital))
        except StorageError:
            return False
        for key, old in lost.items():
            record_id, lines = room.lines_lost(self.storage, key, old)
            if lines and key not in texts:
                self.cut.setdefault(record_id, []).extend(lines)
                self.settings["logs_cut"] = True
        return True

    def _drop(self, record_id: str) -> None:
        for held in (self._open, self.unsaved, self._summaries):
            held.pop(record_id, None)
        self._unreadable.pop(RECORD + record_id, None)

    def forget(self, record_ids: Iterable[str]) -> None:
        """Drop what memory holds of these records, so that the next read is from storage."""
        for record_id in record_ids:
            self._drop(record_id)
            self._histories.pop(record_id, None)

    def erase(self, record_id: str) -> dict[str, str]:
        """Gives the keys that went, with their texts."""
        self.forget([record_id])
        keys = [prefix + record_id for prefix in (RECORD, SPARE, HISTORY)]
        texts = {
            key: self.storage.get(key) for key in keys + self.storage.keys(f"{LOG}{record_id}:")
        }
        for key in texts:
            self.storage.remove(key)
        return {key: text for key, text in texts.items() if text is not None}
