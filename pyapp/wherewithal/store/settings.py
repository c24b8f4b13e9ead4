"""This device's preferences. Each has a key of its own, so two tabs never undo each other's."""

from contextlib import suppress
from typing import Annotated, Any

from wherewithal.engine.log import Order, Time
from wherewithal.schema import InvalidError, Line, at_most, checker
from wherewithal.store.formats import FIRST_CAMPAIGN, RecordId
from wherewithal.store.storage import SETTING, Storage, write_all
from wherewithal.text.json_text import compact, read_json

_KNOWN: dict[str, tuple[Any, object]] = {
    "physical_dice": (bool, False),
    "odds": (bool, True),
    "sound": (bool, False),
    "vibration": (bool, False),
    "awake": (bool, False),
    "told_to_install": (bool, False),
    # Whether the player has copied everything from Safari to the Home Screen app.
    "uses_home_screen": (bool, False),
    "last_backup": (Time, 0),
    "recent_rolls": (Annotated[tuple[Line, ...], at_most(20)], ()),
    # The record that each game's sample became when it was played.
    "samples": (dict[str, RecordId], {}),
    # The campaign that `#table` opens.
    "campaign": (RecordId, FIRST_CAMPAIGN),
    # The id by which other devices know this one.
    "device": (RecordId, ""),
    # The latest move's place in this device's order.
    "order": (Order, 0),
    # Whether to warn that storage is nearly full, and how full it was at the last warning.
    "crowded": (bool, False),
    "warned_at_size": (Order, 0),
}
_CHECKS = {name: checker(kind) for name, (kind, _) in _KNOWN.items()}


class Settings:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._seen: dict[str, tuple[str | None, Any]] = {}

    def __getitem__(self, name: str) -> Any:
        text = self._storage.get(SETTING + name)
        if name not in self._seen or self._seen[name][0] != text:
            value = _KNOWN[name][1]
            with suppress(InvalidError):
                value = _CHECKS[name](read_json(text)) if text else value
            self._seen[name] = text, value
        return self._seen[name][1]

    def __setitem__(self, name: str, value: object) -> None:
        value = _CHECKS[name](value)
        write_all(self._storage, {SETTING + name: compact(value)})
        self._seen[name] = self._storage.get(SETTING + name), value
