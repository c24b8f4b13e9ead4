"""Lists a move's changes for each log: a character's own, or everyone's for a campaign."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wherewithal.engine.catalogue import TITLES, party_rules, rules
from wherewithal.engine.changes import MOST_CHANGES, Change, Changes
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event
from wherewithal.text.words import remarks_of

if TYPE_CHECKING:
    from wherewithal.engine.model.campaign import Campaign


def _of_character(before: Character, after: Character) -> Changes:
    for game in after.games:
        if game in before.sheets and before.sheets[game] is not after.sheets[game]:
            yield from rules(game).changes(before.sheets[game], after.sheets[game])


def _event_about(name: str, events: Sequence[Event]) -> int:
    """The number of the event that is about this person, or 0."""
    for number, event in enumerate(events, 1):
        names = event.values.get("names") or [event.values.get("name")]
        if event.lead and isinstance(names, list | tuple) and name in names:
            return number
    return 0


def _of_campaign(
    old: "Campaign", new: "Campaign", before: Table, after: Table, events: Sequence[Event]
) -> Changes:
    for game in TITLES:
        if old.shared.get(game) is not new.shared.get(game):
            yield from party_rules(game).changes(old.state(game), new.state(game))
    for seat in new.seats:
        now = new.opponents.get(seat) or after.changed.get(seat)
        if not isinstance(now, Character):
            continue
        was = old.opponents.get(seat) or before.get(seat)
        if not isinstance(was, Character) or was is now:
            continue
        for change in _of_character(was, now):
            # Players see an opponent fall or flee, and none of their numbers.
            is_secret = seat in new.opponents and not change.next
            part = _event_about(now.title, events)
            yield change._replace(name=now.title, part=part, is_secret=is_secret)


def _remarks(events: Sequence[Event]) -> Changes:
    for number, event in enumerate(events, 1):
        for words in remarks_of(event.text):
            part = number if event.lead else 0
            yield Change(words, part=part, is_secret=event.for_players is not None)


def _most_important(changes: Changes, events: Sequence[Event]) -> tuple[Change, ...]:
    """Puts turning points first, and drops whatever is beyond the limit."""
    every = [*_remarks(events), *changes]
    return tuple(sorted(every, key=lambda change: not change.next)[:MOST_CHANGES])


def own_changes(
    before: Character, after: Character, events: Sequence[Event] = ()
) -> tuple[Change, ...]:
    return _most_important(_of_character(before, after), events)


def changes_in(
    record_id: str, before: Table, after: Table, events: Sequence[Event]
) -> tuple[Change, ...]:
    """The changes for this record's log entry, whose events are `events`."""
    old, new = before.get(record_id), after.get(record_id)
    if isinstance(old, Character) and isinstance(new, Character):
        return own_changes(old, new, events)
    if not old or not new or isinstance(old, Character) or isinstance(new, Character):
        return ()
    return _most_important(_of_campaign(old, new, before, after, events), events)
