"""Backup files: writing them and reading them.

A backup is always whole. Short logs are written as entries that a person can read. Long ones are
written as the blocks that the device already holds, which is far quicker and smaller.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from wherewithal.engine import log
from wherewithal.engine.history import History
from wherewithal.engine.log import Entry
from wherewithal.engine.visibility import Audience, entry_for, public_copy
from wherewithal.schema import Checked, InvalidError, Json, at, at_most, dump, load
from wherewithal.store import blocks, long_work
from wherewithal.store.formats import FIRST_OPEN_FORMAT, FORMAT, read_format
from wherewithal.store.logs import WholeLog
from wherewithal.store.long_work import Work, part
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.transfer.imported_records import (
    MAX_LOG,
    MAX_RECORDS,
    ImportedRecord,
    load_imported,
    migrated,
)
from wherewithal.store.transfer.long_json import reading_json
from wherewithal.store.unknown import read_known
from wherewithal.text.json_text import MAX_VALUES, compact
from wherewithal.text.words import predicate, sentence

T = TypeVar("T")

# That is about a century of weekly play.
MAX_BACKUP_BYTES = 200_000_000
# With more blocks than this, which is about 10,000 entries, the logs are written packed.
MOST_READABLE_BLOCKS = 250
# The JSON is parsed in slices down to this depth: the file, its records, a record and its log.
_LONG_DEPTH = 4
# A device's own books, and the starter books that its campaigns use.
_MAX_BOOKS_LISTED = 100


@predicate
def damaged_block() -> str:
    return "is damaged"


@predicate
def two_logs() -> str:
    return "must be left out of a record that has blocks"


@dataclass(frozen=True)
class Backup(Checked):
    wherewithal: Literal["backup"]
    format: int
    records: Annotated[tuple[Any, ...], at_most(MAX_RECORDS)]
    books: Annotated[tuple[Any, ...], at_most(_MAX_BOOKS_LISTED)] = ()


@dataclass(frozen=True)
class PackedRecord(ImportedRecord):
    """A record whose log came as blocks, oldest first."""

    blocks: tuple[str, ...] = ()


def packed_log(imported: ImportedRecord) -> tuple[str, ...]:
    return imported.blocks if isinstance(imported, PackedRecord) else ()


class Written(NamedTuple):
    text: str
    # This is False if the database could not be read, so that old log entries are missing.
    is_complete: bool = True


class _Section(NamedTuple):
    """One record's part of a backup file."""

    record: Record
    log: WholeLog
    withholds_notes: bool = False

    def _about(self, value: Json) -> Json:
        own = self.record
        about = {"id": own.id, "changed": own.changed, "value": value, "lineage": own.lineage}
        if self.withholds_notes:
            about["withheld"] = ["notes"]
        return own.with_unknown_fields(about)

    def readable(self) -> Work[str]:
        """Indented, but with one line for each log entry, which keeps a file a third the size."""
        head = json.dumps(self._about(dump(self.record.value)), ensure_ascii=False, indent=2)
        head = head.removesuffix("\n}").replace("\n", "\n    ")
        lines = yield from long_work.gather(map(_line, log.entries(self.log.newest_first())))
        entries = ",".join(f"\n        {line}" for line in reversed(lines))
        return f'\n    {head},\n      "log": [{entries}\n      ]\n    }}'

    def packed(self) -> Work[str]:
        yield 0
        newest = [blocks.packed(self.log.lines)] if self.log.lines else []
        return compact({**self._about(self.record.data), "blocks": [*self.log.blocks, *newest]})


def _line(entry: Entry) -> str:
    """The entry that this one replaces is left out of the file, so it is not named."""
    return replace(entry, replaces="").line if entry.replaces else entry.line


def _section(repo: Repository, audience: Audience, record: Record) -> Work[_Section]:
    whole = yield from repo.logs.load(record.id, repo.history(record.id))
    if audience == "gm":
        return _Section(record, whole)
    shown = (entry_for(entry, audience) for entry in log.entries(whole.newest_first()))
    lines = yield from long_work.gather(_line(entry) for entry in shown if entry)
    # A player's file keeps their phone's sync state, and leaves out the GM's.
    sync = {key: part for key, part in record.value.sync.items() if key not in ("owner", "seats")}
    value = replace(public_copy(record.value, audience), sync=sync)
    copy = Record(record.id, value, record.changed, record.lineage)
    copy.unknown = record.unknown
    history = History(lines[::-1])
    blocks.pack(history)
    packed = [name.removeprefix(blocks.INLINE) for name in history.blocks]
    shown_log = WholeLog(packed, history.lines, whole.is_complete)
    return _Section(copy, shown_log, withholds_notes=audience == "everyone")


def _file(sections: Sequence[str], books: Sequence[str]) -> str:
    head = f'{{\n  "wherewithal": "backup",\n  "format": {FORMAT},\n  "records": ['
    lines = ",".join(f"\n    {book}" for book in books)
    tail = f',\n  "books": [{lines}\n  ]' if books else ""
    return f"{head}{','.join(sections)}\n  ]{tail}\n}}\n"


def writing(
    repo: Repository,
    records: Sequence[Record],
    *,
    packed: bool = False,
    audience: Audience = "gm",
    books: Sequence[str] = (),
) -> Work[Written]:
    """Writes a backup. With `packed`, even short logs are written as blocks.

    Only a file for the "gm" audience holds everything. `books` come from `books.for_backup`.
    """
    sections = yield from part(long_work.each(records, partial(_section, repo, audience)), 0, 0.1)
    is_complete = all(section.log.is_complete for section in sections)
    if not packed and sum(len(each.log.blocks) for each in sections) <= MOST_READABLE_BLOCKS:
        text = _file(
            (yield from part(long_work.each(sections, _Section.readable), 0.1, 0.9)), books
        )
        if sum(map(text.count, ",[{")) <= MAX_VALUES and len(text.encode()) <= MAX_BACKUP_BYTES:
            return Written(text, is_complete)
    texts = yield from part(long_work.each(sections, _Section.packed), 0.9, 1)
    return Written(_file(texts, books), is_complete)


def write_backup(repo: Repository, records: Sequence[Record]) -> Written:
    return long_work.finish(writing(repo, records))


def _read_packed(fields: Json, version: int) -> Work[ImportedRecord]:
    imported = load_imported(PackedRecord, fields, version)
    if imported.log:
        raise InvalidError(two_logs(), "log")
    for index, block in enumerate(imported.blocks):
        if not blocks.unpacked(block):
            raise InvalidError(damaged_block()).inside(index).inside("blocks")
        yield index / len(imported.blocks)
    return imported


def unknown_entries(
    repo: Repository, record_id: str, imported: ImportedRecord
) -> Work[Sequence[Entry]]:
    """The entries in a file's log that ours may lack, oldest first. It also loads our own log."""
    own: set[str] = set()
    if repo.get(record_id) and (imported.log or packed_log(imported)):
        own = set((yield from repo.logs.load(record_id, repo.history(record_id))).blocks)
    if not packed_log(imported):
        return imported.log
    unknown = WholeLog([block for block in packed_log(imported) if block not in own], [], True)
    entries = yield from long_work.gather(log.entries(unknown.newest_first()))
    return [replace(each, replaces="") if each.replaces else each for each in reversed(entries)]


def _load(kind: type[T], version: int, data: Any) -> T:
    """Loads part of a file. Fields from a later version are ignored."""
    if version < FIRST_OPEN_FORMAT:
        return load(kind, data)
    return read_known(partial(load, kind), data)[0]


def _read_record(data: object, version: int) -> Work[ImportedRecord]:
    fields = migrated(data, version)
    if "blocks" in fields:
        return (yield from _read_packed(fields, version))
    if isinstance(given := fields.get("log"), list) and len(given) <= MAX_LOG:
        entries = (at(n, partial(_load, Entry, version), each) for n, each in enumerate(given))
        try:
            fields["log"] = yield from long_work.gather(entries, len(given))
        except InvalidError as error:
            raise error.inside("log") from None
        # Freeing the whole file at the end would freeze the page, so each log is freed now.
        given.clear()
    return load_imported(ImportedRecord, fields, version)


class Contents(NamedTuple):
    records: tuple[ImportedRecord, ...]
    # Each as the file has it. `books.from_backup` checks them.
    books: tuple[Any, ...]


def reading(data: bytes) -> Work[Contents]:
    parsed = yield from part(reading_json(data, _LONG_DEPTH, MAX_BACKUP_BYTES), 0, 0.2)
    if not isinstance(parsed, dict) or "wherewithal" not in parsed:
        raise InvalidError(sentence("not_a_backup", "it is not a Wherewithal backup"))
    version = read_format(parsed.get("format"))
    backup = _load(Backup, version, parsed)
    records = backup.records

    def read(index: int) -> Work[ImportedRecord]:
        try:
            return (yield from _read_record(records[index], version))
        except InvalidError as error:
            raise error.inside(index).inside("records") from None

    incoming = yield from part(long_work.each(range(len(records)), read), 0.2, 1)
    if len({imported.id for imported in incoming}) < len(incoming):
        raise InvalidError(sentence("same_id", "two records have the same id"), "records")
    return Contents(tuple(incoming), backup.books)


def read_backup(data: bytes) -> tuple[ImportedRecord, ...]:
    return long_work.finish(reading(data)).records
