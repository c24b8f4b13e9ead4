"""A record from a file or a link: reading it, comparing it with ours, and importing it."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from wherewithal.dice import RefusedError
from wherewithal.engine.history import History
from wherewithal.engine.lineage import Lineage, compared
from wherewithal.engine.log import Entry, Order, Time
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.ids import with_derived_ids
from wherewithal.engine.patch import difference
from wherewithal.engine.visibility import with_private_parts
from wherewithal.schema import Checked, Json, as_object, at, at_most, load
from wherewithal.store import migrations
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import (
    FIRST_OPEN_FORMAT,
    MAX_CAMPAIGNS,
    RecordId,
    is_campaign,
    new_campaign_id,
    new_id,
    new_move_id,
    read_value,
    too_many_campaigns,
)
from wherewithal.store.long_work import Work, finish
from wherewithal.store.record import Record, whole_json
from wherewithal.store.repository import Repository
from wherewithal.store.transfer.log_merge import drop_stale_blocks, merged_history
from wherewithal.store.unknown import located, read_known
from wherewithal.text.words import phrase

MAX_RECORDS = 5_000
MAX_LOG = 100_000
# What the player chose for a record. "both" keeps ours and adds a copy, and "log" imports only the
# log entries.
Choice = Literal["add", "both", "replace", "skip", "log"]
Standing = Literal["new", "deleted", "same", "ahead", "behind", "diverged"]


@phrase
def too_many_records(limit: int) -> str:
    return f"One device holds up to {limit:,} records. Nothing was imported."


@phrase
def not_imported(*, is_outdated: bool) -> str:
    why = "A newer version saved a record in its place" if is_outdated else "Storage is full"
    return f"{why}, so nothing was imported."


@phrase
def replaced_from(source: str) -> str:
    return f"Replaced from {source}"


@dataclass(frozen=True)
class ImportedRecord(Checked):
    id: RecordId
    value: Any
    changed: Time = 0
    lineage: Lineage = ()
    # Oldest first.
    log: Annotated[tuple[Entry, ...], at_most(MAX_LOG)] = ()
    # The fields that the sender left out for privacy. Ours are kept in their place.
    withheld: tuple[Literal["notes"], ...] = ()
    # Only a link has these: the sending device, the position in its order, and its sync report.
    device: Annotated[str, at_most(50, "characters")] = ""
    order: Order = 0
    sync: Json = field(default_factory=dict)
    # Fields from a later version. This is filled in while reading, and is not a key in the file.
    unknown: Any = ()

    def validate(self) -> None:
        value = at("value", lambda data: read_value(self.id, data), self.value)
        self.fill(value=with_derived_ids(value, self.id))

    def over(self, mine: Record | None) -> Any:
        """Its value, with our own in place of what was withheld."""
        if not (mine and self.withheld) or is_campaign(self.id):
            return self.value
        return replace(with_private_parts(self.value, mine.value), sync=self.value.sync)


P = TypeVar("P", bound=ImportedRecord)


def migrated(data: object, version: int) -> Json:
    fields = dict(as_object(data))
    for migration in migrations.since(version):
        fields = migration.imported(fields)
    return fields


def load_imported(kind: type[P], fields: Json, version: int) -> P:
    """From format 3 on, fields that this version does not know are carried along."""
    fields.pop("unknown", None)
    if version < FIRST_OPEN_FORMAT:
        return load(kind, fields)
    imported, taken = read_known(partial(load, kind), fields)
    if not taken:
        return imported
    outside_the_log = {path: value for path, value in taken.items() if path[0] != "log"}
    return replace(
        imported, unknown=located({"value": whole_json(imported.value)}, outside_the_log)
    )


def read_imported(data: object, version: int) -> ImportedRecord:
    return load_imported(ImportedRecord, migrated(data, version), version)


def standing(repo: Repository, imported: ImportedRecord) -> Standing:
    """Compares an imported record with this device's copy, if it has one."""
    mine = repo.get(imported.id)
    if not mine or (mine.stored is None and mine.id not in repo.unsaved):
        return "new"
    if mine.value.without_sync() == imported.over(mine).without_sync():
        return "new" if mine.deleted else "same"
    if mine.deleted:
        return "deleted"
    found = compared(imported.lineage, mine.lineage)
    # The same revision with other values is a file that was edited by hand.
    return "diverged" if found == "same" else found


def _with_new_streams(value: Any) -> Any:
    """The table may have played on after the backup, so each seat starts a new stream of moves."""
    if not isinstance(value, Campaign):
        return value
    seats = {
        who: {**seat, "stream": new_move_id()[:5], "sent": 0, "shared_sent": ""}
        for who, seat in value.sync.items()
        if isinstance(seat, dict)
    }
    return replace(value, sync=seats)


def _replace_ours(
    dispatcher: Dispatcher,
    mine: Record,
    history: History,
    imported: ImportedRecord,
    value: Any,
    source: str,
) -> Record:
    """Replaces our value by a move, so that the player can undo it."""
    comparison = compared(imported.lineage, mine.lineage)
    record = dispatcher.repo.hold(copy(mine), history)
    record.deleted = False
    is_changed = value.without_sync() != mine.value.without_sync()
    if is_changed or (value != mine.value and comparison != "behind"):
        patch = difference(mine.value, _with_new_streams(value), adds=False)
        step = {"do": "note", "text": replaced_from(source), "for_recap": False}
        dispatcher.play_in_memory(dispatcher.move(step, first={mine.id: patch}))
    if imported.lineage and value == imported.over(mine) and (is_changed or comparison != "behind"):
        record.adopt_lineage(imported.lineage)
    record.unknown = imported.unknown or record.unknown
    return record


def new_ids(
    repo: Repository, chosen: Sequence[ImportedRecord], choices: Mapping[str, Choice]
) -> dict[str, str]:
    """New ids for records that are imported as copies. Refuses to exceed a device's limits."""
    ids = {
        each.id: new_campaign_id() if is_campaign(each.id) else new_id()
        for each in chosen
        if choices[each.id] == "both" or (repo.is_blocked(each.id) and not is_campaign(each.id))
    }
    if coming := {ids.get(each.id, each.id) for each in chosen if is_campaign(each.id)}:
        kept = {each.id for each in repo.summaries(campaigns=True) if not each.deleted}
        if coming - kept and len(coming | kept) > MAX_CAMPAIGNS:
            raise RefusedError(too_many_campaigns(MAX_CAMPAIGNS))
    if len({*repo.ids(), *(ids.get(each.id, each.id) for each in chosen)}) > MAX_RECORDS:
        raise RefusedError(too_many_records(MAX_RECORDS))
    return ids


def prepare_record(
    dispatcher: Dispatcher,
    imported: ImportedRecord,
    choice: Choice,
    ids: Mapping[str, str],
    source: str,
) -> Work[Record]:
    """Builds the record to store, with both logs merged. It is only held in memory so far."""
    repo, own_id = dispatcher.repo, ids.get(imported.id, imported.id)
    history = yield from merged_history(repo, own_id, imported.log)
    value = imported.over(mine := repo.get(imported.id))
    value = value.renumbered(ids) if is_campaign(imported.id) else value
    if imported.id in ids:
        record = Record(own_id, value.copy(), imported.changed)
        record.unknown = imported.unknown
        return repo.hold(record, history)
    if not mine:
        record = Record(own_id, _with_new_streams(value), imported.changed, imported.lineage)
        record.unknown = imported.unknown
        return repo.hold(record, history)
    if choice == "log":
        return repo.hold(copy(mine), history)
    return _replace_ours(dispatcher, mine, history, imported, value, source)


def import_records(
    dispatcher: Dispatcher,
    incoming: Sequence[ImportedRecord],
    choices: Mapping[str, Choice],
    source: str,
) -> dict[str, Record]:
    """Imports a few records, all or none. Returns them by the id that each came with."""
    repo = dispatcher.repo
    chosen = [imported for imported in incoming if choices.get(imported.id, "skip") != "skip"]
    blocks = {each.id: list(repo.history(each.id).blocks) for each in chosen if repo.get(each.id)}
    ids = new_ids(repo, chosen, choices)
    waiting = [(record, repo.history(record.id)) for record in repo.unsaved.values()]
    taken = {
        each.id: finish(prepare_record(dispatcher, each, choices[each.id], ids, source))
        for each in chosen
    }
    # If storage is denied altogether, the import succeeds in memory so that play can go on.
    if repo.save(list(taken.values())) or not repo.storage.is_available:
        for record_id, before in blocks.items():
            drop_stale_blocks(repo, record_id, before)
        return taken
    refusal = RefusedError(not_imported(is_outdated=repo.is_outdated))
    repo.forget(record.id for record in taken.values())
    for record, history in waiting:
        repo.unsaved[record.id] = repo.hold(record, history)
    raise refusal
