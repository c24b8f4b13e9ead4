"""A campaign's own log, with the emblem of whoever each entry is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import chain

from wherewithal.engine.log import Entry
from wherewithal.engine.model.campaign import Campaign
from wherewithal.store.formats import is_campaign
from wherewithal.store.repository import Repository
from wherewithal.text.words import name_key
from wherewithal.ui.kit.emblems import badge_of, foe_badge
from wherewithal.ui.shell.page import Logged


def lines(
    repo: Repository, record_id: str, campaign: Campaign, words: Sequence[str], reach: int | None
) -> Iterator[Logged]:
    """Newest first, and only entries with all of `words`."""
    entries = repo.entries(record_id, words, reach)
    older: list[Entry] = []
    for entry in entries:
        if entry.campaign is None:
            older = [entry]
            break
        yield _line(repo, campaign, entry)
    own = (Logged("", _without_secrets(entry)) for entry in chain(older, entries))
    members = (_earlier_lines(repo, who, words, reach) for who in campaign.earlier_members)
    seen = set()
    for line in merge(own, *members, key=lambda line: -line.entry.place):
        # A move that several shared is in each of their logs.
        if line.entry.id not in seen:
            seen.add(line.entry.id)
            yield line


def _line(repo: Repository, campaign: Campaign, entry: Entry) -> Logged:
    if opponent := campaign.opponents.get(entry.who):
        return Logged("", entry, foe_badge(opponent))
    record = repo.get(entry.who) if entry.name and not is_campaign(entry.who) else None
    if not record:
        return Logged(entry.name, entry)
    return Logged(record.value.title, entry, badge_of(record.id, record.character))


def _earlier_lines(
    repo: Repository, who: str, words: Sequence[str], reach: int | None
) -> Iterator[Logged]:
    """Before format 3, a member's entries were only in their own log."""
    if is_campaign(who) or not (record := repo.get(who)):
        return
    name, badge = record.value.title, badge_of(record.id, record.character)
    for entry in repo.entries(who, [word for word in words if word not in name_key(name)], reach):
        if entry.campaign is None:
            yield Logged(name, entry, badge)


def _without_secrets(entry: Entry) -> Entry:
    """An entry from before format 3 does not say which of its numbers are an opponent's."""
    if entry.campaign is not None or not entry.events:
        return entry
    events = tuple(event._replace(for_players="") for event in entry.events)
    changes = tuple(change._replace(is_secret=not change.next) for change in entry.changes)
    return replace(entry, events=events, changes=changes)
