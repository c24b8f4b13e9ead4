"""This device's preferences. Each has its own key, so two tabs never overwrite each other's."""

from contextlib import suppress
from typing import Annotated, Any, Generic, TypeVar

from wherewithal.engine.log import Order, Time
from wherewithal.schema import InvalidError, Line, at_most, checker
from wherewithal.store.formats import FIRST_CAMPAIGN, RecordId
from wherewithal.store.storage import SETTING, Storage, write_all
from wherewithal.text.json_text import compact, read_json

T = TypeVar("T")


class Setting(Generic[T]):
    """An attribute of `Settings`, stored under its own name. Every read looks at storage again."""

    def __init__(self, annotation: Any, default: T) -> None:
        self._check = checker(annotation)
        self._default = default

    def __set_name__(self, _owner: type, name: str) -> None:
        self._key = SETTING + name

    def __get__(self, settings: "Settings", _owner: type) -> T:
        text = settings.storage.get(self._key)
        if self._key not in settings.known or settings.known[self._key][0] != text:
            settings.known[self._key] = text, self._read(text)
        value: T = settings.known[self._key][1]
        return value

    def __set__(self, settings: "Settings", value: T) -> None:
        value = self._check(value)
        write_all(settings.storage, {self._key: compact(value)})
        settings.known[self._key] = settings.storage.get(self._key), value

    def _read(self, text: str | None) -> T:
        if text:
            with suppress(InvalidError):
                value: T = self._check(read_json(text))
                return value
        return self._default


class Settings:
    physical_dice = Setting(bool, False)
    odds = Setting(bool, True)
    sound = Setting(bool, False)
    vibration = Setting(bool, False)
    awake = Setting(bool, False)
    told_to_install = Setting(bool, False)
    # Whether the player has copied everything from Safari to the Home Screen app.
    uses_home_screen = Setting(bool, False)
    last_backup = Setting(Time, 0)
    recent_rolls = Setting[tuple[str, ...]](Annotated[tuple[Line, ...], at_most(20)], ())
    # The record that each game's sample became when it was played.
    samples = Setting[dict[str, str]](dict[str, RecordId], {})
    # The campaign that `#table` opens.
    campaign = Setting(RecordId, FIRST_CAMPAIGN)
    # By book: the anchor and the index of the section where it was left.
    book_places = Setting[dict[str, tuple[str, int]]](dict[Line, tuple[Line, Order]], {})
    # By campaign: the book that is open at its table.
    open_books = Setting[dict[str, str]](dict[RecordId, Line], {})
    # The id by which other devices know this one.
    device = Setting(RecordId, "")
    # The latest move's place in this device's order.
    order = Setting(Order, 0)
    # Whether to warn that storage is nearly full, and how full it was at the last warning.
    crowded = Setting(bool, False)
    warned_at_size = Setting(Order, 0)

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        # Each value, with the text that storage held for it. This keeps a value that storage
        # refused until the page closes.
        self.known: dict[str, tuple[str | None, Any]] = {}
