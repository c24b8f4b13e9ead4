"""Who may see what. Everything that leaves the device, apart from a backup, comes through `view`.

A class lists its `public` and `player_only` fields, and every other field is the GM's. A party's
or a table's command is marked `@public`, or else its log entry is the GM's.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar, cast

from wherewithal.engine.highlights import Highlight
from wherewithal.engine.log import Entry
from wherewithal.engine.model.ids import things_in, with_things
from wherewithal.engine.outcome import Event
from wherewithal.schema import Checked, dump, field_names, load, non_default_fields
from wherewithal.text.words import listed

T = TypeVar("T")
# "player" is the character's own player, and "gm" is whoever holds the campaign.
Audience = Literal["everyone", "player", "gm"]


def visible_fields(value: Checked, audience: Audience) -> set[str]:
    visible = set(value.public)
    if audience == "player":
        visible |= set(value.player_only)
    return visible - set(value.hidden_fields())


def view(value: Any, audience: Audience) -> Any:
    """A value or a log entry as JSON, without defaults, and without what the audience may not see.

    It is None for an entry that they may see nothing of.
    """
    if isinstance(value, Entry):
        return dump(entry_for(value, audience), brief=True)
    if audience == "gm":
        return dump(value, brief=True)
    if isinstance(value, Checked):
        visible = visible_fields(value, audience)
        names = [name for name in non_default_fields(value) if name in visible]
        return {name: view(getattr(value, name), audience) for name in names}
    if isinstance(value, Mapping):
        return {key: view(each, audience) for key, each in value.items()}
    if type(value) in (tuple, list):
        return [view(each, audience) for each in value]
    return dump(value, brief=True)


def entry_for(entry: Entry, audience: Audience) -> Entry | None:
    """Like `view`, but returns an `Entry`. It is None if the audience may see none of it."""
    if audience == "gm":
        return entry
    # Before format 3, a group's entry did not say which of its numbers were secret.
    if entry.campaign is None and not entry.private and any(each.lead for each in entry.events):
        points = tuple(each._replace(part=0) for each in entry.changes if each.next)
        return replace(entry, events=(), changes=points)
    if entry.private:
        return _turning_points_of(entry)
    if any(each.role == "scene" for each in entry.highlights):
        entry = replace(entry, highlights=tuple(map(_without_section, entry.highlights)))
    has_secrets = any(each.for_players is not None for each in entry.events)
    if not has_secrets and not any(change.is_secret for change in entry.changes):
        return entry
    events = []
    # A change refers to its event by number, and some events may be left out.
    numbers = {}
    for number, event in enumerate(entry.events, 1):
        if event.for_players is None:
            events.append(event)
        elif event.for_players:
            events.append(
                Event("", lead=event.for_players) if event.lead else Event(event.for_players)
            )
        else:
            continue
        numbers[number] = len(events)
    changes = [
        change._replace(part=numbers.get(change.part, 0))
        for change in entry.changes
        if not change.is_secret
    ]
    return replace(entry, events=tuple(events), changes=tuple(changes))


def _without_section(highlight: Highlight) -> Highlight:
    """The players were shown the passage and not its heading, which may give a secret away."""
    return highlight._replace(name="") if highlight.role == "scene" else highlight


def _turning_points_of(entry: Entry) -> Entry | None:
    """The players see who fell or fled, even where the move itself is the GM's secret."""
    points = [each._replace(part=0) for each in entry.changes if each.next and not each.is_secret]
    if not points:
        return None
    labels = [f"{each.name}: {each.label}" if each.name else each.label for each in points]
    headline = listed(labels)[:1_000]
    return replace(
        entry, headline=headline, events=(), changes=tuple(points), highlights=(), private=False
    )


def with_private_parts(value: T, whole: object) -> T:
    """Puts what `view` left out back into a value, from this device's own `whole` copy of it."""
    secrets = {uid: thing for uid, thing in things_in(whole).items() if thing.hidden_fields()}
    things = things_in(value)
    restored = {uid: _restored(things[uid], secrets[uid]) for uid in things.keys() & secrets.keys()}
    return cast(T, _restored(with_things(value, restored), whole))


def _restored(value: Any, whole: Any) -> Any:
    if isinstance(value, Checked) and type(whole) is type(value):
        visible = visible_fields(whole, "everyone")
        parts = {}
        for name in field_names(type(value)):
            own = getattr(whole, name)
            parts[name] = _restored(getattr(value, name), own) if name in visible else own
        return replace(cast(Any, value), **parts)
    if isinstance(value, dict) and isinstance(whole, dict):
        return {key: _restored(part, whole.get(key)) for key, part in value.items()}
    return value


def public_copy(value: T, audience: Audience = "everyone") -> T:
    """Like `view`, but returns a value of the same class."""
    return load(type(value), view(value, audience))
