"""Stored records that cannot be opened. Their text is never thrown away unless the player asks."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from wherewithal.schema import InvalidError
from wherewithal.store.formats import NewerFormatError
from wherewithal.store.record import Record, read_record
from wherewithal.store.storage import DAMAGED, FALLBACK, RECORD, Storage, write_all


class CorruptRecord(NamedTuple):
    key: str
    # This is True if the text is sound, but a later version wrote it.
    newer: bool = False
    # This is the name of the character or campaign, if a good copy was found.
    restored: str = ""


class Recovery:
    def __init__(self, storage: Storage, unique_number: Callable[[], int]) -> None:
        self._storage = storage
        self._unique_number = unique_number
        # Searching storage is slow, so pages do it only once a corrupt record has been met.
        self.has_found_any = False
        # These texts are still under their record's key, which must not be written over.
        self.blocked: dict[str, CorruptRecord] = {}

    def read(self, record_id: str, text: str) -> Record | None:
        """Opens a record's text or, if that is corrupt, its fallback copy."""
        try:
            return read_record(record_id, text)
        except NewerFormatError:
            self.has_found_any = True
            self.blocked[record_id] = CorruptRecord(RECORD + record_id, newer=True)
            return None
        except InvalidError:
            self.has_found_any = True
            return self._restore_fallback(record_id, text)

    def _restore_fallback(self, record_id: str, text: str) -> Record | None:
        """Sets the corrupt text aside and puts the fallback copy in its place, or does neither."""
        key, record = RECORD + record_id, None
        with suppress(InvalidError):
            record = read_record(record_id, self._storage.get(FALLBACK + record_id) or "")
        texts = {self.new_key(record_id): text}
        if record:
            texts[key] = record.stored or ""
        if not write_all(self._storage, texts):
            self.blocked[record_id] = CorruptRecord(
                key, restored=record.value.title if record else ""
            )
            if record:
                record.stored = text
        elif not record:
            self._storage.remove(key)
        return record

    def new_key(self, record_id: str) -> str:
        """A key under which to set a corrupt text aside."""
        return f"{DAMAGED}{record_id}:{self._unique_number()}"

    def is_newer(self, record_id: str) -> bool:
        return record_id in self.blocked and self.blocked[record_id].newer

    def find_all(self, get: Callable[[str], Record | None]) -> list[CorruptRecord]:
        found = [each for each in self.blocked.values() if self._storage.get(each.key) is not None]
        for key in sorted(self._storage.keys(DAMAGED)):
            record = get(key.removeprefix(DAMAGED).partition(":")[0])
            found.append(CorruptRecord(key, restored=record.value.title if record else ""))
        self.has_found_any = bool(found)
        return found
