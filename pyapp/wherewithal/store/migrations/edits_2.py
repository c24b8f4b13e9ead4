"""Applies a move that was waiting for a phone in format 2, which sent differences, not effects.

Those name a list's entry by its name, and add to whole numbers. Nothing new is written this way.
"""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import things_in
from wherewithal.engine.model.table import Table
from wherewithal.engine.patch import ConflictError, Maybe
from wherewithal.schema import (
    Checked,
    InvalidError,
    Json,
    Line,
    at_most,
    checker,
    field_names,
    not_empty,
)

COMMAND = "format_2_edits"
# They say only where a Meteor item is kept.
PLACES = ("id", "zone")


class Edit(NamedTuple):
    path: Annotated[tuple[Line, ...], at_most(12), not_empty]
    # For a list, the entries that go and those that come.
    old: Maybe
    new: Maybe
    # Whether a number or a list is replaced instead, like any other value.
    is_whole: bool = False

    def holds(self, kind: type) -> bool:
        sides = (*self.old, *self.new)
        return len(sides) == 2 and not self.is_whole and all(type(s) is kind for s in sides)


read_edits = checker(Annotated[tuple[Edit, ...], at_most(5_000)])


def _explicit(value: Any) -> Any:
    """As JSON, with defaults written out so that they can be added to."""
    if isinstance(value, Checked):
        return {name: _explicit(getattr(value, name)) for name in field_names(type(value))}
    if isinstance(value, Mapping):
        return {key: _explicit(each) for key, each in value.items()}
    return [_explicit(each) for each in value] if isinstance(value, tuple | list) else value


def _name_of(entry: Any) -> Any:
    return entry.get("name", entry.get("title", entry)) if isinstance(entry, dict) else entry


def _index_of(entries: list[Any], wanted: Any) -> int:
    """Of several with its name, the one that is most like it."""
    named = [n for n, entry in enumerate(entries) if _name_of(entry) == _name_of(wanted)]
    if not named:
        raise ConflictError
    if not isinstance(wanted, dict):
        return named[0]
    return max(named, key=lambda n: sum(entries[n].get(key) == wanted[key] for key in wanted))


def _apply(data: Any, edit: Edit) -> None:
    *path, last = edit.path
    for key in path:
        if isinstance(data, list):
            data = data[_index_of(data, key)]
        else:
            data = data.get(key) if isinstance(data, dict) else None
    if not isinstance(data, dict):
        raise ConflictError
    now = data.get(last)
    if edit.holds(int) and type(now) is int:
        data[last] += edit.new[0] - edit.old[0]
    elif edit.holds(list) and type(now) is list:
        for gone in edit.old[0]:
            del now[_index_of(now, gone)]
        now += deepcopy(edit.new[0])
    elif ((now,) if last in data else ()) not in (edit.old, edit.new) and type(now) is not list:
        raise ConflictError
    elif edit.new:
        data[last] = deepcopy(edit.new[0])
    else:
        data.pop(last, None)


def without_place(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    return {key: value for key, value in entry.items() if key not in PLACES}


def _without_places(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    return tuple(
        edit._replace(new=(list(map(without_place, edit.new[0])),)) if edit.holds(list) else edit
        for edit in edits
        if edit.path[-1] not in PLACES
    )


def applied(character: Character, step: Json) -> Character:
    """Raises `ConflictError`."""
    with suppress(InvalidError):
        edits = read_edits(step.get("edits"))
        for attempt in (edits, _without_places(edits)):
            data = {name: _explicit(getattr(character, name)) for name in character.public}
            with suppress(ConflictError, InvalidError):
                for edit in attempt:
                    _apply(data, edit)
                if set(data) == set(character.public):
                    return replace(character, **data)
    raise ConflictError


def with_ids_for_names(step: Json, table: Table, who: str) -> Json:
    """A request of format 2 named the item that it gives, or takes from the stash."""
    if not isinstance(name := step.get("item"), str):
        return step
    holder = table.character(who) if "who" in step else table.campaign.shared
    named = (uid for uid, thing in things_in(holder).items() if getattr(thing, "name", "") == name)
    return {**step, "item": next(named, name)}
