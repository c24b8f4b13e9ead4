"""Edits by hand, which every game logs in the same words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wherewithal.games.core import Event, S, field_label
from wherewithal.schema import Checked, dump


def edited(before: S, values: Mapping[str, Any]) -> tuple[S, list[Event]]:
    """Set the given fields, and say what changed."""
    changes = dict(values)
    for name, value in values.items():
        old = getattr(before, name)
        track = name.removesuffix("_max")
        if isinstance(old, dict):
            changes[name] = {**old, **value}
        elif track != name and track not in values:
            # A new maximum takes the current value along when it would be left above it.
            now = getattr(before, track)
            changes[track] = value if None in (now, value) else min(now, value)
    after: S = replace(before, **changes)  # type: ignore[type-var]
    told = [
        line
        for name in changes
        for line in _differences(name, getattr(before, name), getattr(after, name))
    ]
    return after, [Event(line) for line in told or ["Nothing changed."]]


def _differences(name: str, old: Any, new: Any) -> list[str]:
    if old == new:
        return []
    if isinstance(new, dict):
        return [line for key in new for line in _differences(key, old.get(key), new[key])]
    return [f"{field_label(name)}: {_in_words(old)} → {_in_words(new)}."]


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Checked):
        fields = dump(value, brief=True)
        told = ", ".join(f"{key} {_in_words(each)}" for key, each in fields.items())
        value = fields.get("name") or fields.get("title") or told
    text = ", ".join(map(_in_words, value)) if isinstance(value, tuple) else str(value)
    if value is None or not text:
        return "none"
    return text if len(text) <= 60 else f"{text[:59]}…"
