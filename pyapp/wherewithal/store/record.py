"""A record: one stored character or campaign, with its revision data and its text in storage."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.lineage import Lineage, extended, origin
from wherewithal.engine.log import Time
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import with_derived_ids
from wherewithal.engine.model.names import the_table
from wherewithal.engine.watermarks import with_move
from wherewithal.schema import Checked, InvalidError, Json, Line, as_object, at, checker, dump, load
from wherewithal.store import migrations
from wherewithal.store.formats import FORMAT, is_campaign, read_format, read_value
from wherewithal.store.unknown import Unknown, located, read_known, with_unknown
from wherewithal.text.json_text import compact, read_json

if TYPE_CHECKING:
    from wherewithal.engine.model.table import Value


@dataclass(frozen=True)
class Envelope(Checked):
    format: int
    changed: Time
    value: Json
    lineage: Lineage = ()
    # The latest move of each tab, joined by spaces.
    moves: Line = ""
    deleted: bool = False


class Summary(NamedTuple):
    """What a list needs to know of a record, read without loading any game."""

    id: str
    name: str
    games: tuple[str, ...]
    changed: int
    deleted: bool
    is_draft: bool
    # Only a campaign has these.
    seats: tuple[str, ...] = ()
    archived: bool = False
    # Only a character has these, and only once they are chosen.
    emblem: str = ""
    colour: str = ""


class Record:
    def __init__(
        self, record_id: str, value: "Value", changed: int = 0, lineage: Lineage = ()
    ) -> None:
        self.id = record_id
        self.changed = changed
        self.lineage = lineage or origin(record_id)
        self.moves: list[str] = []
        self.deleted = False
        self.unknown: tuple[Unknown, ...] = ()
        # The text that storage held when this was last read or written, and that text's format.
        self.stored: str | None = None
        self.format = FORMAT
        self._is_own_run = False
        self.value = with_derived_ids(value, record_id)
        self.data: Json = dump(self.value, brief=True)

    @property
    def character(self) -> Character:
        assert isinstance(self.value, Character)
        return self.value

    def revise(self, value: "Value", data: Json, move_id: str, at: int) -> None:
        """Sets a new value, whose JSON is `data`, as the result of a move."""
        self.moves = with_move(self.moves, move_id)
        # Queuing or acknowledging an update does not make another version of a character.
        is_new_version = {**data, "sync": None} != {**self.data, "sync": None}
        self.value, self.data = value, data
        if is_new_version:
            self.changed = at
            self.lineage = extended(self.lineage, move_id, is_own_run=self._is_own_run)
            self._is_own_run = True

    def adopt_lineage(self, lineage: Lineage) -> None:
        """Adopts another copy's lineage, after its value has been imported."""
        self.lineage, self._is_own_run = lineage, False

    @property
    def text(self) -> str:
        about: Json = {
            "changed": self.changed,
            "lineage": self.lineage,
            "moves": " ".join(self.moves),
        }
        return compact(
            self.with_unknown_fields(
                {"format": FORMAT, **about, "deleted": self.deleted, "value": self.data}
            )
        )

    def with_unknown_fields(self, data: Json) -> Json:
        """Adds a later version's fields to JSON that has this record's value under "value"."""
        if self.unknown:
            whole = {"value": whole_json(self.value)}
            for each in self.unknown:
                data = with_unknown(data, whole, each)
        return data

    @property
    def summary(self) -> Summary:
        return _summary(self.id, self.data, self.changed, deleted=self.deleted)


def whole_json(value: "Value") -> Json:
    """A value's JSON including what a record leaves out: defaults, and blank shared states."""
    data: Json = dump(value)
    if not isinstance(value, Character):
        data["shared"] |= {game: dump(value.state(game)) for game in TITLES}
    return data


def _migrated(record_id: str, text: str) -> tuple[Json, int]:
    data = dict(as_object(read_json(text)))
    version = read_format(data.get("format"))
    for migration in migrations.since(version):
        data = migration.record(record_id, data)
    return data, version


def _known_record(record_id: str, data: Json) -> Record:
    envelope = load(Envelope, data)
    value = at("value", lambda data: read_value(record_id, data), envelope.value)
    record = Record(record_id, value, envelope.changed, envelope.lineage)
    record.moves, record.deleted = envelope.moves.split(), envelope.deleted
    return record


def read_record(record_id: str, text: str) -> Record:
    data, version = _migrated(record_id, text)
    try:
        record = _known_record(record_id, data)
    except InvalidError:
        record, taken = read_known(partial(_known_record, record_id), data)
        record.unknown = located({"value": whole_json(record.value)}, taken)
    record.stored, record.format = text, version
    return record


_text, _seats = checker(Line), checker(tuple[Line, ...])


def _summary(record_id: str, data: Json, changed: int, *, deleted: bool) -> Summary:
    if is_campaign(record_id):
        title, seats = _text(data.get("name", "")) or the_table(), _seats(data.get("seats", ()))
        return Summary(
            record_id, title, (), changed, deleted, False, seats, bool(data.get("archived"))
        )
    sheets, drafts = (as_object(data.get(key, {})) for key in ("sheets", "drafts"))
    name = _text(data.get("name"))
    summary = Summary(record_id, name, tuple(sheets or drafts), changed, deleted, not sheets)
    return summary._replace(emblem=str(data.get("emblem", "")), colour=str(data.get("colour", "")))


def read_summary(record_id: str, text: str) -> Summary:
    envelope = load(Envelope, _migrated(record_id, text)[0])
    return _summary(record_id, envelope.value, envelope.changed, deleted=envelope.deleted)
