"""Reads and stores log blocks, wherever they are: in localStorage, or in the database.

A block has the same key in both places, so moving it never changes the history that names it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wherewithal.engine.history import History
from wherewithal.store import blocks
from wherewithal.store.database import Database, Request
from wherewithal.store.long_work import Work
from wherewithal.store.storage import Storage, try_write


class WholeLog(NamedTuple):
    """A log as it was at one moment. Both lists are oldest first."""

    blocks: list[str]
    lines: list[str]
    # This is False if older blocks are in the database and it could not be read.
    is_complete: bool

    def newest_first(self) -> Iterator[str]:
        yield from reversed(self.lines)
        for block in reversed(self.blocks):
            yield from reversed(blocks.unpacked(block))


class Logs:
    def __init__(self, storage: Storage, database: Database) -> None:
        self._storage = storage
        self._database = database
        # These are the blocks that have been fetched, by key. An empty text is a lost block.
        self._fetched: dict[str, str] = {}
        # This is the latest fetch for each record.
        self._fetches: dict[str, Request[dict[str, str]]] = {}

    def _block(self, record_id: str, name: str) -> str | None:
        """Returns None if the block would have to be fetched."""
        if blocks.is_inline(name):
            return name.removeprefix(blocks.INLINE)
        key = blocks.key_of(record_id, name)
        return self._storage.get(key) or self._fetched.get(key)

    def pop_blocks(self, record_id: str, names: list[str]) -> Iterator[str]:
        """Yields blocks newest first, and takes their names off the end of the list.

        It stops at a block that would have to be fetched, so names may be left over.
        """
        while names and (block := self._block(record_id, names[-1])) is not None:
            if blocks.is_index(names.pop()):
                names += blocks.unpacked(block)
            elif block:
                yield block

    def lines(self, record_id: str, history: History) -> Iterator[str]:
        """Yields the lines that can be read without waiting, newest first.

        If the reader wants more, the rest is fetched and the page is drawn again. Anything that
        must have the whole log the first time, such as a file, uses `load`.
        """
        yield from reversed(history.lines)
        names = list(history.blocks)
        for block in self.pop_blocks(record_id, names):
            yield from reversed(blocks.unpacked(block))
        if names and not self.has_failed(record_id):
            self._fetch(record_id, names)
            for block in self.pop_blocks(record_id, names):
                yield from reversed(blocks.unpacked(block))

    def load(self, record_id: str, history: History) -> Work[WholeLog]:
        """Waits for the database, if any of the log is there."""
        names, lines = list(history.blocks), list(history.lines)
        found = list(self.pop_blocks(record_id, names))
        while names:
            if (yield from self._fetch(record_id, names).wait()) is None:
                break
            found += self.pop_blocks(record_id, names)
        return WholeLog(found[::-1], lines, is_complete=not names)

    def is_fetching(self, record_id: str) -> bool:
        return record_id in self._fetches and not self._fetches[record_id].is_done

    def has_failed(self, record_id: str) -> bool:
        """Whether the last attempt to fetch this record's old blocks failed."""
        request = self._fetches.get(record_id)
        return request is not None and request.is_done and request.answer is None

    def _fetch(self, record_id: str, names: Sequence[str]) -> Request[dict[str, str]]:
        if self.is_fetching(record_id):
            return self._fetches[record_id]
        prefix, wanted = blocks.key_of(record_id), list(names)
        # Another tab may move these after the database has answered, so they are copied first.
        local = {key: self._storage.get(key) or "" for key in self._storage.keys(prefix)}

        def keep(found: dict[str, str] | None) -> None:
            if found is not None:
                self._fetched |= local | found
                # An earlier release deleted blocks when storage was full, but kept their names.
                for key in self._keys(record_id, wanted):
                    self._fetched.setdefault(key, "")

        self._fetches[record_id] = self._database.read(prefix).then(keep)
        return self._fetches[record_id]

    def _keys(self, record_id: str, names: Iterable[str]) -> set[str]:
        """The keys of these blocks, and of those listed in any index that is at hand."""
        keys, waiting = set(), [name for name in names if not blocks.is_inline(name)]
        while waiting:
            name = waiting.pop()
            keys.add(blocks.key_of(record_id, name))
            if blocks.is_index(name):
                waiting += blocks.unpacked(self._block(record_id, name) or "")
        return keys

    def store_locally(self, record_id: str, history: History) -> bool:
        """Packs old lines and gives the new blocks keys. Returns whether there were any."""
        blocks.pack(history)
        if not any(map(blocks.is_inline, history.blocks)):
            return False

        def store(name: str, block: str) -> bool:
            key = blocks.key_of(record_id, name)
            return self._storage.get(key) == block or try_write(self._storage, key, block)

        history.blocks = blocks.assign_keys(history.blocks, store)
        return True

    def store_in_database(self, record_id: str, history: History) -> Work[None]:
        """The same for an imported log, which may be larger than all of localStorage."""
        texts = {}

        def collect(name: str, block: str) -> bool:
            texts[blocks.key_of(record_id, name)] = block
            return True

        names = blocks.assign_keys(history.blocks, collect)
        if texts and (yield from self._database.write(texts).wait()):
            self._fetched |= texts
            history.blocks = names

    def remove_unused(self, record_id: str, before: Sequence[str], now: Sequence[str]) -> None:
        """Removes the blocks that a log had before it was packed anew, and no longer has."""
        unused = sorted(self._keys(record_id, before) - self._keys(record_id, now))
        for key in unused:
            self._storage.remove(key)
        if unused:
            self._database.remove(unused)

    def erase(self, record_id: str) -> dict[str, str]:
        """Removes a record's blocks from the database. Returns those that had been fetched."""
        prefix = blocks.key_of(record_id)
        keys = [key for key in self._fetched if key.startswith(prefix)]
        erased = {key: block for key in keys if (block := self._fetched.pop(key))}
        if erased:
            self._database.remove(list(erased))
        return erased

    def restore(self, erased: Mapping[str, str]) -> Request[bool]:
        return self._database.write(erased)
