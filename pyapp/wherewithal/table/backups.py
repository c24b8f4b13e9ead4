"""Backup files: writing them, reading them, and taking in what they hold."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from wherewithal.dice import RefusedError
from wherewithal.reading import MAX_FILE_BYTES, is_crowded, read_json
from wherewithal.schema import Checked, InvalidError, at, at_most, dump, load
from wherewithal.table.formats import (
    FORMAT,
    PARTY_ID,
    RecordId,
    Time,
    check_format,
    compact,
    kind_of,
    new_id,
    read_value,
)
from wherewithal.table.history import Entry, History, entry_line, read_entry
from wherewithal.table.record import Record
from wherewithal.table.shelf import Shelf

MAX_RECORDS = 5_000
MAX_LOG = 1_000
Choice = Literal["add", "both", "replace", "skip"]
Standing = Literal["new", "same", "newer", "older", "deleted"]


@dataclass(frozen=True)
class Parcel(Checked):
    """A record as it travels, in a file or a link."""

    id: RecordId
    value: Any
    changed: Time = 0
    log: Annotated[tuple[Entry, ...], at_most(MAX_LOG)] = ()

    def settle(self) -> None:
        self.fill(value=at("value", lambda data: read_value(self.id, data), self.value))


@dataclass(frozen=True)
class Backup(Checked):
    wherewithal: Literal["backup"]
    format: int
    records: Annotated[tuple[Parcel, ...], at_most(MAX_RECORDS)]

    def settle(self) -> None:
        if len({parcel.id for parcel in self.records}) < len(self.records):
            raise InvalidError("two records have the same id", "records")


def write_backup(records: Sequence[Record]) -> str:
    """A file that can always be read back: were it too large, layout and then logs give way."""
    text = _readable(records)
    for entries in (20, 0):
        if len(text.encode()) > MAX_FILE_BYTES or is_crowded(text):
            text = _dense(records, entries)
    return text


def _dense(records: Sequence[Record], entries: int) -> str:
    parcels = [
        Parcel(each.id, each.value, each.changed, tuple(each.history.entries())[:entries][::-1])
        for each in records
    ]
    return compact(dump(Backup("backup", FORMAT, tuple(parcels)), brief=True))


def _readable(records: Sequence[Record]) -> str:
    """Indented JSON, but with one line for each log entry, which keeps a file a third the size."""

    def section(record: Record) -> str:
        fields = {"id": record.id, "changed": record.changed, "value": dump(record.value)}
        head = json.dumps(fields, ensure_ascii=False, indent=2).removesuffix("\n}")
        log = ",".join(f"\n    {line}" for line in record.history.log if read_entry(line))
        return f'{head},\n  "log": [{log}\n  ]\n}}'

    sections = ",\n".join(map(section, records)).replace("\n", "\n    ")
    head = f'"wherewithal": "backup",\n  "format": {FORMAT}'
    return f'{{\n  {head},\n  "records": [\n    {sections}\n  ]\n}}\n'


def read_backup(data: bytes) -> tuple[Parcel, ...]:
    parsed = read_json(data)
    if not isinstance(parsed, dict) or "wherewithal" not in parsed:
        raise InvalidError("it is not a Wherewithal backup")
    check_format(parsed.get("format"))
    return load(Backup, parsed).records


def standing(shelf: Shelf, parcel: Parcel) -> Standing:
    """How a parcel compares with what this device already has."""
    mine = shelf.get(parcel.id)
    if not mine or not mine.stamp or (mine.deleted and mine.value == parcel.value):
        return "new"
    if mine.deleted:
        return "deleted"
    if mine.value == parcel.value:
        return "same"
    return "newer" if parcel.changed > mine.changed else "older"


def take_in(
    shelf: Shelf, parcels: Sequence[Parcel], choices: Mapping[str, Choice], source: str
) -> dict[str, Record]:
    """Store the chosen parcels, all or none. Gives their records, by the id each came with."""
    chosen = [parcel for parcel in parcels if choices.get(parcel.id, "skip") != "skip"]
    mine = {parcel.id: shelf.get(parcel.id) for parcel in chosen}
    ids = {
        parcel.id: new_id()
        for parcel in chosen
        if kind_of(parcel.id) == "character"
        and (choices[parcel.id] == "both" or shelf.is_blocked(parcel.id))
    }
    taken = {}
    for parcel in chosen:
        value = parcel.value.renumbered(ids) if parcel.id == PARTY_ID else parcel.value
        if parcel.id in ids:
            taken[parcel.id] = _arrived(ids[parcel.id], replace(parcel, value=value.copy()))
        else:
            taken[parcel.id] = _arrived(parcel.id, replace(parcel, value=value))
            if old := mine[parcel.id]:
                _inherit(taken[parcel.id], old, Entry(shelf.now(), f"Replaced from {source}"))
    _store(shelf, list(taken.values()))
    return taken


def _store(shelf: Shelf, records: Sequence[Record]) -> None:
    if len({*shelf.ids(), *(record.id for record in records)}) > MAX_RECORDS:
        raise RefusedError(f"One device holds up to {MAX_RECORDS:,} records. Nothing was imported.")
    waiting = dict(shelf.unsaved)
    # Where nothing can be stored at all, an import is still the way to play.
    if shelf.save(records) or not shelf.storage.is_available:
        return
    why = "A newer version saved a record in its place" if shelf.is_outdated else "Storage is full"
    for record in records:
        if record.id in waiting:
            shelf.unsaved[record.id] = shelf.hold(waiting[record.id])
        else:
            shelf.forget(record.id)
    raise RefusedError(f"{why}, so nothing was imported.")


def _arrived(record_id: str, parcel: Parcel) -> Record:
    record = Record(record_id, parcel.value, parcel.changed)
    record.history = History([entry_line(entry) for entry in parcel.log])
    return record


def _inherit(record: Record, old: Record, entry: Entry) -> None:
    """A replacement keeps both logs, and can be undone."""
    both = {each.at: each for side in (old, record) for each in side.history.entries()}
    record.history = History([entry_line(both[at]) for at in sorted(both)])
    record.history.undo = list(old.history.undo)
    record.history.add(entry, old.value_text)
    record.stored, record.foreign = old.stored, set(old.foreign)
