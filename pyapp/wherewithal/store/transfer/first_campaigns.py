"""Tells apart the campaigns that share the id `party`, as every first one did before format 3."""

from collections.abc import Sequence
from dataclasses import replace

from wherewithal.engine.lineage import origin
from wherewithal.engine.model.character import Character
from wherewithal.store.formats import FIRST_CAMPAIGN, new_id
from wherewithal.store.pacing import Work
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.transfer import backups, joining
from wherewithal.store.transfer.parcels import Parcel

# Begins the id that such a campaign gets on a device that has another.
_RENAMED = f"{FIRST_CAMPAIGN}.first-"


def told_apart(repo: Repository, found: Sequence[Parcel]) -> Work[Sequence[Parcel]]:
    """A file's first campaign keeps its id only if it is ours, or if we have none."""
    first = next((parcel for parcel in found if parcel.id == FIRST_CAMPAIGN), None)
    if not first or not repo.get(FIRST_CAMPAIGN):
        return found
    for record_id in (FIRST_CAMPAIGN, *repo.ids(_RENAMED)):
        record = repo.get(record_id)
        if record and (yield from _is_same_campaign(repo, record, first)):
            return [_renamed(parcel, record_id) for parcel in found]
    own_id = _RENAMED + new_id()
    return [_renamed(parcel, own_id) for parcel in found]


def _is_same_campaign(repo: Repository, mine: Record, parcel: Parcel) -> Work[bool]:
    """Two copies of one campaign share a revision or a log entry. Two GMs may share a player."""
    runs = {run.name for run in parcel.lineage} - {run.name for run in origin(FIRST_CAMPAIGN)}
    if runs & {run.name for run in mine.lineage}:
        return True
    if mine.value.without_sync() == parcel.value.without_sync():
        return True
    entries = yield from backups.unknown_entries(repo, mine.id, parcel)
    return (yield from joining.lacking(repo, mine.id, entries)) < len(entries)


def _renamed(parcel: Parcel, campaign_id: str) -> Parcel:
    if parcel.id == FIRST_CAMPAIGN:
        return replace(parcel, id=campaign_id)
    if not isinstance(parcel.value, Character):
        return parcel
    sync = dict(parcel.value.sync)
    if isinstance(seats := sync.get("seats"), dict) and FIRST_CAMPAIGN in seats:
        sync["seats"] = {campaign_id: seats[FIRST_CAMPAIGN]}
    if isinstance(owner := sync.get("owner"), dict) and isinstance(owner.get("campaigns"), list):
        campaigns = [campaign_id if each == FIRST_CAMPAIGN else each for each in owner["campaigns"]]
        sync["owner"] = {**owner, "campaigns": campaigns}
    return replace(parcel, value=replace(parcel.value, sync=sync))
