"""The journal: each recent move under its own key, written before the records that it changes.

localStorage has no lock, so two tabs can write one record at once, and one write is lost. The move
survives, because no other tab writes its key. `replay.py` plays it again on top of the write that
won. That also finishes a move whose tab closed between two writes.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from wherewithal.engine.history import Receipt
from wherewithal.engine.log import Time
from wherewithal.schema import checker
from wherewithal.store import migrations
from wherewithal.store.formats import FORMAT, read_format
from wherewithal.store.storage import MOVE, Storage, try_write
from wherewithal.text.json_text import compact, read_json

# How long a move is kept. This is far longer than a write takes to reach another tab.
KEPT_MS = 30_000
# Storage keeps this many moves. Memory keeps more, for a tab that was too busy to notice another's
# writes.
STORED_MOVES = 32
# This covers the fastest tapping for `KEPT_MS`. The limit exists because WebAssembly never gives
# memory back.
KEPT_MOVES = 300


class _JournalEntry(NamedTuple):
    format: int
    at: Time
    receipt: Receipt


@lru_cache(maxsize=4 * STORED_MOVES)
def _read(text: str) -> _JournalEntry | None:
    """This is cached because every idle check reads the whole journal, and would delay a tap."""
    try:
        data: Any = read_json(text)
        for migration in migrations.since(read_format(data[0])):
            data = migration.journal(data)
        entry: _JournalEntry = checker(_JournalEntry)(data)
    except (LookupError, TypeError, ValueError, AttributeError):
        # The entry is corrupt, or a later version wrote it.
        return None
    return entry if entry.format == FORMAT else None


class Journal:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._own: dict[str, _JournalEntry] = {}
        self._stored: dict[str, None] = {}
        # For each record, the ids of this tab's last move that changed it and its last that was
        # logged.
        self.latest: dict[str, tuple[str, str]] = {}

    def add(self, receipt: Receipt, now: int) -> None:
        entry = _JournalEntry(FORMAT, now, receipt)
        if (move_id := receipt.move.id) not in self._own:
            for key, delta in receipt.deltas.items():
                changed = move_id if delta.patch else self.latest.get(key, ("", ""))[0]
                self.latest[key] = changed, move_id
        self._own[receipt.move.id], self._stored[receipt.move.id] = entry, None
        try_write(self._storage, MOVE + receipt.move.id, compact(entry))

    def withdraw(self, move_id: str) -> None:
        """Keeps a move in memory only, so that no tab replays one that storage refused."""
        self._stored.pop(move_id, None)
        self._storage.remove(MOVE + move_id)

    def own(self) -> list[Receipt]:
        return [entry.receipt for entry in self._own.values()]

    def others(self) -> list[Receipt]:
        """Other tabs' moves, whether those tabs are open or not, in their order."""
        return sorted((entry.receipt for entry in self._others()), key=lambda each: each.order)

    def _others(self) -> Iterator[_JournalEntry]:
        for key in self._storage.keys(MOVE):
            is_own = key.removeprefix(MOVE) in self._own
            if not is_own and (entry := _read(self._storage.get(key) or "")):
                yield entry

    def drop(self, move_id: str) -> None:
        self._own.pop(move_id, None)
        self.withdraw(move_id)

    def trim(self) -> None:
        for move_id in list(self._stored)[:-STORED_MOVES]:
            self.withdraw(move_id)
        for move_id in list(self._own)[:-KEPT_MOVES]:
            self.drop(move_id)

    def expire(self, now: int) -> None:
        for entry in (*self._own.values(), *self._others()):
            if abs(now - entry.at) > KEPT_MS:
                self.drop(entry.receipt.move.id)
        self.latest = {key: ids for key, ids in self.latest.items() if ids[1] in self._own}

    def forget(self, record_id: str) -> None:
        for receipt in (*self.own(), *self.others()):
            if record_id in receipt.deltas:
                self.drop(receipt.move.id)
