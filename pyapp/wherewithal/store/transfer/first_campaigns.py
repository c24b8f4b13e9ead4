"""Tells apart the campaigns that share the id `party`, as every first one did before format 3."""

from collections.abc import Sequence
from dataclasses import replace

from wherewithal.engine.lineage import origin
from wherewithal.engine.model.character import Character
from wherewithal.store.formats import FIRST_CAMPAIGN, new_id
from wherewithal.store.long_work import Work
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.transfer import backups, log_merge
from wherewithal.store.transfer.imported_records import ImportedRecord

# The prefix of the id that such a campaign gets on a device that already has another.
_RENAMED = f"{FIRST_CAMPAIGN}.first-"


def with_distinct_ids(
    repo: Repository, found: Sequence[ImportedRecord]
) -> Work[Sequence[ImportedRecord]]:
    """A file's first campaign keeps its id only if it is ours, or if we have none."""
    first = next((imported for imported in found if imported.id == FIRST_CAMPAIGN), None)
    if not first or not repo.get(FIRST_CAMPAIGN):
        return found
    for record_id in (FIRST_CAMPAIGN, *repo.ids(_RENAMED)):
        record = repo.get(record_id)
        if record and (yield from _is_same_campaign(repo, record, first)):
            return [_renamed(imported, record_id) for imported in found]
    own_id = _RENAMED + new_id()
    return [_renamed(imported, own_id) for imported in found]


def _is_same_campaign(repo: Repository, mine: Record, imported: ImportedRecord) -> Work[bool]:
    """Copies of one campaign share a revision or a log entry.

    Shared members prove nothing, because one character can play with two GMs.
    """
    runs = {run.name for run in imported.lineage} - {run.name for run in origin(FIRST_CAMPAIGN)}
    if runs & {run.name for run in mine.lineage}:
        return True
    if mine.value.without_sync() == imported.value.without_sync():
        return True
    entries = yield from backups.unknown_entries(repo, mine.id, imported)
    return (yield from log_merge.count_missing(repo, mine.id, entries)) < len(entries)


def _renamed(imported: ImportedRecord, campaign_id: str) -> ImportedRecord:
    if imported.id == FIRST_CAMPAIGN:
        return replace(imported, id=campaign_id)
    if not isinstance(imported.value, Character):
        return imported
    sync = dict(imported.value.sync)
    if isinstance(seats := sync.get("seats"), dict) and FIRST_CAMPAIGN in seats:
        sync["seats"] = {campaign_id: seats[FIRST_CAMPAIGN]}
    if isinstance(owner := sync.get("owner"), dict) and isinstance(owner.get("campaigns"), list):
        campaigns = [campaign_id if each == FIRST_CAMPAIGN else each for each in owner["campaigns"]]
        sync["owner"] = {**owner, "campaigns": campaigns}
    return replace(imported, value=replace(imported.value, sync=sync))
