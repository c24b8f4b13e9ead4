"""This device's preferences. Each has a key of its own, so two tabs never undo each other's."""

from contextlib import suppress
from typing import Annotated, Any

from wherewithal.reading import read_json
from wherewithal.schema import InvalidError, Line, at_most, checker
from wherewithal.table.formats import RecordId, Time, compact
from wherewithal.table.storage import SETTING, Storage, StorageError, write

_KNOWN: dict[str, tuple[Any, object]] = {
    "physical_dice": (bool, False),
    "odds": (bool, True),
    "awake": (bool, False),
    "told_to_install": (bool, False),
    "last_backup": (Time, 0),
    "recent_rolls": (Annotated[tuple[Line, ...], at_most(20)], ()),
    # The record that each game's sample became when it was played.
    "samples": (dict[str, RecordId], {}),
}


class Settings:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._seen: dict[str, tuple[str | None, Any]] = {}

    def __getitem__(self, name: str) -> Any:
        text = self._storage.get(SETTING + name)
        if name not in self._seen or self._seen[name][0] != text:
            kind, value = _KNOWN[name]
            with suppress(InvalidError):
                value = checker(kind)(read_json(text)) if text else value
            self._seen[name] = text, value
        return self._seen[name][1]

    def __setitem__(self, name: str, value: object) -> None:
        value = checker(_KNOWN[name][0])(value)
        with suppress(StorageError):
            write(self._storage, SETTING + name, compact(value))
        self._seen[name] = self._storage.get(SETTING + name), value
