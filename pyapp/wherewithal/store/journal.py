"""The latest moves, each under a key of its own, written before the records that they change.

localStorage has no lock, so two tabs can write one record at once and one write is lost. Nobody
else writes a move's key, so the move is not: it is played again on top of the write that won. The
same finishes a move whose tab closed between two writes.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from wherewithal.engine.history import Receipt
from wherewithal.engine.log import Time
from wherewithal.schema import checker
from wherewithal.store import migrations
from wherewithal.store.formats import FORMAT, read_format
from wherewithal.store.storage import MOVE, Storage, offer
from wherewithal.text.json_text import compact, read_json

# Far longer than a write takes to reach another tab.
KEPT_MS = 30_000
# Memory holds more than storage, for a tab that was too busy to hear of another's writes.
STORED_MOVES = 32
# As many as the quickest finger makes in that time. WebAssembly never gives memory back.
KEPT_MOVES = 300


class _Note(NamedTuple):
    format: int
    at: Time
    receipt: Receipt


@lru_cache(maxsize=4 * STORED_MOVES)
def _read(text: str) -> _Note | None:
    """Cached, since each quiet moment looks at them all, and the next tap waits for that."""
    try:
        data: Any = read_json(text)
        for migration in migrations.since(read_format(data[0])):
            data = migration.journal(data)
        note: _Note = checker(_Note)(data)
    except (LookupError, TypeError, ValueError, AttributeError):
        # It is damaged, or a later version's.
        return None
    return note if note.format == FORMAT else None


class Journal:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._own: dict[str, _Note] = {}
        self._stored: dict[str, None] = {}
        # By record, this tab's last move that changed it, and its last of any kind.
        self.latest: dict[str, tuple[str, str]] = {}

    def add(self, receipt: Receipt, now: int) -> None:
        note = _Note(FORMAT, now, receipt)
        if (move_id := receipt.move.id) not in self._own:
            for key, share in receipt.shares.items():
                changed = move_id if share.patch else self.latest.get(key, ("", ""))[0]
                self.latest[key] = changed, move_id
        self._own[receipt.move.id], self._stored[receipt.move.id] = note, None
        offer(self._storage, MOVE + receipt.move.id, compact(note))

    def withdraw(self, move_id: str) -> None:
        """Keep a move in memory only. One that storage refused must not be stored in part."""
        self._stored.pop(move_id, None)
        self._storage.remove(MOVE + move_id)

    def own(self) -> list[Receipt]:
        return [note.receipt for note in self._own.values()]

    def others(self) -> list[Receipt]:
        """Other tabs' moves, whether those tabs are open or not, in their order."""
        return sorted((note.receipt for note in self._others()), key=lambda each: each.order)

    def _others(self) -> Iterator[_Note]:
        for key in self._storage.keys(MOVE):
            is_own = key.removeprefix(MOVE) in self._own
            if not is_own and (note := _read(self._storage.get(key) or "")):
                yield note

    def drop(self, move_id: str) -> None:
        self._own.pop(move_id, None)
        self.withdraw(move_id)

    def trim(self) -> None:
        for move_id in list(self._stored)[:-STORED_MOVES]:
            self.withdraw(move_id)
        for move_id in list(self._own)[:-KEPT_MOVES]:
            self.drop(move_id)

    def expire(self, now: int) -> None:
        for note in (*self._own.values(), *self._others()):
            if abs(now - note.at) > KEPT_MS:
                self.drop(note.receipt.move.id)
        self.latest = {key: ids for key, ids in self.latest.items() if ids[1] in self._own}

    def forget(self, record_id: str) -> None:
        for receipt in (*self.own(), *self.others()):
            if record_id in receipt.shares:
                self.drop(receipt.move.id)
