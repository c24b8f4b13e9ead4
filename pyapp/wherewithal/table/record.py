"""One stored thing (a character, the party or a draft) and its text in storage."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from wherewithal.games import TITLES
from wherewithal.reading import read_json
from wherewithal.schema import Checked, Json, Name, as_object, at, checker, dump, load
from wherewithal.table.formats import FORMAT, LAST_TIME, Time, check_format, compact, read_value
from wherewithal.table.history import History


@dataclass(frozen=True)
class Envelope(Checked):
    format: int
    # When it was written, and when its value last changed. An import keeps the second.
    stamp: Time
    changed: Time
    value: Json
    deleted: bool = False


class Summary(NamedTuple):
    """What a list needs to know of a character, read without loading any game."""

    id: str
    name: str
    games: tuple[str, ...]
    changed: int
    deleted: bool


class Record:
    def __init__(self, record_id: str, value: Any, changed: int = 0) -> None:
        self.id = record_id
        self.changed = changed
        self.stamp = 0
        self.deleted = False
        self.history = History()
        # The text that storage held when this was last read or written.
        self.stored: str | None = None
        # Undo steps that another tab made, which this one must not take back unannounced.
        self.foreign: set[int] = set()
        self.set(value)

    def set(self, value: Any) -> None:
        self.value = value
        self.value_text = compact(dump(value, brief=True))

    def change(self, value: Any, at: int) -> None:
        """A change counts as newer than what it built on, even if that came from a fast clock."""
        self.set(value)
        self.changed = min(max(at, self.changed + 1), LAST_TIME)

    @property
    def text(self) -> str:
        head = f'"format":{FORMAT},"stamp":{self.stamp},"changed":{self.changed}'
        return f'{{{head},"deleted":{compact(self.deleted)},"value":{self.value_text}}}'

    @property
    def summary(self) -> Summary:
        games = tuple(self.value.sheets)
        return Summary(self.id, self.value.name, games, self.changed, self.deleted)


def _envelope(text: str) -> Envelope:
    data = as_object(read_json(text))
    check_format(data.get("format"))
    return load(Envelope, data)


def read_record(record_id: str, text: str) -> Record:
    envelope = _envelope(text)
    value = at("value", lambda data: read_value(record_id, data), envelope.value)
    record = Record(record_id, value, envelope.changed)
    record.stamp, record.deleted, record.stored = envelope.stamp, envelope.deleted, text
    return record


_name = checker(Name)


def read_summary(record_id: str, text: str) -> Summary:
    envelope = _envelope(text)
    sheets: Mapping[str, object] = as_object(envelope.value.get("sheets"))
    games = tuple(game for game in sheets if game in TITLES)
    name = _name(envelope.value.get("name"))
    return Summary(record_id, name, games, envelope.changed, envelope.deleted)
