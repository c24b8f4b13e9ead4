"""On a connected phone, the GM's run of taps on one − or + reads as one result, as at the table.

Each tap arrives as a move of its own, and the log keeps them so.
"""

from collections.abc import Iterable
from dataclasses import replace

from wherewithal.engine.log import Entry
from wherewithal.store.tap_runs import PAUSE_MS
from wherewithal.sync.inbox import FROM_THE_GM
from wherewithal.text.words import signed


def _is_one_tap(entry: Entry) -> bool:
    if not entry.headline.startswith(FROM_THE_GM) or any(event.dice for event in entry.events):
        return False
    return len(entry.changes) == 1 and all(
        value.isdecimal() for value in (entry.changes[0].was, entry.changes[0].now)
    )


def _leads_to(earlier: Entry, later: Entry) -> bool:
    if not _is_one_tap(earlier) or earlier.headline != later.headline:
        return False
    return earlier.changes[0].now == later.changes[0].was and later.at - earlier.at <= PAUSE_MS


def summed(latest: Entry, earlier: Iterable[Entry]) -> Entry:
    """`earlier` has the entries before `latest`, newest first."""
    if not _is_one_tap(latest):
        return latest
    first = latest
    for entry in earlier:
        if not _leads_to(entry, first):
            break
        first = entry
    if first is latest:
        return latest
    change = latest.changes[0]._replace(was=first.changes[0].was)
    headline = f"{FROM_THE_GM}{change.label} {signed(int(change.now) - int(change.was))}"
    return replace(latest, headline=headline, events=(), changes=(change,))
