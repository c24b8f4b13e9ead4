"""Edits by hand, which every game logs in the same words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, Literal

from wherewithal.games.core import Event, S
from wherewithal.schema import Checked
from wherewithal.text.problems import field_label
from wherewithal.text.words import listed, phrase

# Functions that word a field's new value, for fields that "Label: old → new" would not explain.
FieldSentences = Mapping[str, Callable[[Any], str]]
# Where an edit's values came from: a form, or a book's backgrounds, traits or Abilities.
How = Literal["typed", "rolled", "picked"]


def edited(
    before: S, values: Mapping[str, Any], sentences: FieldSentences | None = None
) -> tuple[S, list[Event]]:
    """Sets the given fields, and gives an event for each that changed."""
    changes = _new_values(before, values)
    after: S = replace(before, **changes)  # type: ignore[type-var]
    lines: list[str] = []
    for name in changes:
        old, new = getattr(before, name), getattr(after, name)
        if sentences and name in sentences and old != new:
            lines.append(sentences[name](new))
        else:
            lines += _differences(name, _label(before, name), old, new)
    return after, [Event(line) for line in lines or [nothing_changed()]]


def _new_values(before: object, values: Mapping[str, Any]) -> dict[str, Any]:
    """A mapping is merged by key, and a lowered maximum takes its current value down with it."""
    changes = dict(values)
    for name, value in values.items():
        old = getattr(before, name)
        track = name.removesuffix("_max")
        if isinstance(old, dict):
            changes[name] = {**old, **value}
        elif name.endswith("_max") and track not in values:
            current = getattr(before, track)
            if current is None or value is None:
                changes[track] = value
            else:
                changes[track] = min(current, value)
    return changes


def _label(owner: object, name: str) -> str:
    return field_label(name, getattr(owner, "field_labels", {}))


def _differences(field: str, label: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(new, dict):
        for key in new:
            yield from _differences(field, field_label(key, {}), old.get(key), new[key])
    elif isinstance(new, tuple):
        added = tuple(each for each in new if each not in old)
        removed = tuple(each for each in old if each not in new)
        if added or removed:
            yield list_changed(field, label, added, removed)
        else:
            # Only the order has changed.
            yield field_changed(field, label, old, new)
    else:
        yield field_changed(field, label, old, new)


@phrase
def edited_by_hand() -> str:
    return "Edited by hand"


@phrase
def taken_from_books(how: str) -> str:
    return "Rolled again" if how == "rolled" else "Picked from the books"


def edit_headline(how: How) -> str:
    return edited_by_hand() if how == "typed" else taken_from_books(how)


@phrase
def nothing_changed() -> str:
    return "Nothing changed."


@phrase
def field_changed(field: str, label: str, before: object, now: object) -> str:
    return f"{label}: {_in_words(before)} → {_in_words(now)}."


@phrase
def list_changed(field: str, label: str, added: Sequence[object], removed: Sequence[object]) -> str:
    new, old = list(map(_in_words, added)), list(map(_in_words, removed))
    names = {
        "added": [name for name in new if name not in old],
        "changed": [name for name in new if name in old],
        "removed": [name for name in old if name not in new],
    }
    parts = (f"{verb} {_clipped(listed(each))}" for verb, each in names.items() if each)
    return f"{label}: {'; '.join(parts)}."


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Checked):
        value = getattr(value, "name", "") or getattr(value, "title", "") or _spelled_out(value)
    text = ", ".join(map(_in_words, value)) if isinstance(value, tuple) else str(value)
    return "none" if value is None or not text else _clipped(text)


def _spelled_out(record: Any) -> str:
    """A record that has no name, as its fields and their values."""
    values = {_label(record, each.name): getattr(record, each.name) for each in fields(record)}
    return ", ".join(f"{key} {_in_words(each)}" for key, each in values.items() if each is not None)


def _clipped(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"
