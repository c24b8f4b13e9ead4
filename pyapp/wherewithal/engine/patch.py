"""Patches: what a move changed in one record, so that undo can reverse exactly that.

A patch still applies after unrelated changes. It finds a list's entry by its id, and it moves a
counter by an amount instead of restoring its old value.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any, NamedTuple, TypeVar, cast

from wherewithal.engine.model.ids import Identified, without_ids
from wherewithal.schema import (
    Checked,
    InvalidError,
    at_most,
    default_of,
    dump,
    field_names,
    fields_of,
    not_empty,
)

T = TypeVar("T")
# Holds one JSON value, or none where the key is absent.
Maybe = Annotated[tuple[Any, ...], at_most(1)]
Path = tuple[str, ...]


class Edit(NamedTuple):
    # Field names and keys. In a list, the key is a thing's id or else the text itself.
    path: Annotated[Path, at_most(32), not_empty]
    old: Maybe
    new: Maybe
    is_counter: bool = False
    # The index at which an added entry goes. With None, it goes last.
    position: int | None = None


Patch = tuple[Edit, ...]


class ConflictError(Exception):
    """A value that the patch changes has been changed by something else since."""


def _parts(value: object) -> dict[str, Any] | None:
    """A value's parts by key, or None for a value that can only be replaced whole."""
    if isinstance(value, Checked):
        return {name: getattr(value, name) for name in field_names(type(value))}
    if isinstance(value, Mapping):
        return dict(value)
    if type(value) is not tuple:
        return None
    keys = [each.uid if isinstance(each, Identified) else each for each in value]
    if all(isinstance(key, str) and key for key in keys) and len(set(keys)) == len(keys):
        return dict(zip(keys, value, strict=True))
    return None


def _blanks(owner: object, name: str, keys: Sequence[str]) -> dict[str, Any]:
    """The default values for absent keys, in a mapping field that leaves its defaults out."""
    if not isinstance(owner, Checked):
        return {}
    found = {key: owner.blank_part(name, key) for key in keys}
    return {key: blank for key, blank in found.items() if blank is not None}


def difference(before: object, after: object, *, adds: bool = True) -> Patch:
    """The patch that turns `before` into `after`.

    With `adds`, counters are moved by an amount. Pass False for typed values, which are set.
    """
    return tuple(_edits(before, after, (), adds=adds, is_counter=False))


def _edits(old: Any, new: Any, path: Path, *, adds: bool, is_counter: bool) -> Iterator[Edit]:
    if old is new or old == new:
        return
    old_parts, new_parts = _parts(old), _parts(new)
    if type(old) is not type(new) or old_parts is None or new_parts is None:
        are_numbers = type(old) is int and type(new) is int
        yield Edit(path, (_json(old),), (_json(new),), is_counter and are_numbers)
        return
    if type(old) is tuple and _is_reordered(old_parts, new_parts):
        yield Edit(path, (_json(old),), (_json(new),))
        return
    # Entries are removed from the end and added from the start, so indexes hold in reverse too.
    for position, key in reversed(list(enumerate(old_parts))):
        if key not in new_parts:
            yield Edit((*path, key), (_json(old_parts[key]),), (), position=position)
    for position, (key, part) in enumerate(new_parts.items()):
        if key not in old_parts:
            yield Edit((*path, key), (), (_json(part),), position=position)
            continue
        was = old_parts[key]
        if was is part:
            continue
        counts = is_counter
        if isinstance(old, Checked):
            counts = adds and key in old.counters
            if isinstance(was, dict) and isinstance(part, dict):
                blanks = _blanks(old, key, list(was.keys() ^ part.keys()))
                was, part = {**blanks, **was}, {**blanks, **part}  # noqa: PLW2901
        yield from _edits(was, part, (*path, key), adds=adds, is_counter=counts)


def _is_reordered(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    return [key for key in old if key in new] != [key for key in new if key in old]


def _json(value: object) -> Any:
    return dump(value, brief=True)


def inverse(patch: Patch) -> Patch:
    return tuple(edit._replace(old=edit.new, new=edit.old) for edit in reversed(patch))


def applied(value: T, patch: Patch) -> T:
    """Returns the patched value, or raises `ConflictError`."""
    with suppress(InvalidError):
        return cast(T, _patched(value, patch, 0, keeps_places=True))
    try:
        # A restored entry's slot may be taken by now, so its owner is left to choose another.
        return cast(T, _patched(value, patch, 0, keeps_places=False))
    except InvalidError:
        raise ConflictError from None


def fits(value: object, *patches: Patch) -> bool:
    """Whether the patches can be applied, one after another."""
    try:
        for patch in patches:
            value = applied(value, patch)
    except ConflictError:
        return False
    return True


def _patched(value: Any, edits: Sequence[Edit], depth: int, *, keeps_places: bool) -> Any:
    parts = _parts(value)
    if parts is None:
        raise ConflictError
    for (key, is_last), run in groupby(edits, lambda e: (e.path[depth], len(e.path) == depth + 1)):
        group = list(run)
        if is_last:
            for edit in group:
                parts = _with_edit(value, parts, edit)
            continue
        if key not in parts:
            raise ConflictError
        part = parts[key]
        if isinstance(part, dict):
            inner_keys = [edit.path[depth + 1] for edit in group if len(edit.path) > depth + 2]
            part = {**_blanks(value, key, [k for k in inner_keys if k not in part]), **part}
        parts[key] = _patched(part, group, depth + 1, keeps_places=keeps_places)
        if not keeps_places and isinstance(value, Checked) and type(parts[key]) is tuple:
            parts[key] = _without_places(type(value), key, parts[key])
    if isinstance(value, Checked):
        return replace(cast(Any, value), **parts)
    return tuple(parts.values()) if type(value) is tuple else parts


def _without_places(owner: type, name: str, entries: tuple[Any, ...]) -> tuple[Any, ...]:
    """Clears the `placement` fields of added entries, which are still JSON at this point."""
    placed = []
    for entry in entries:
        if isinstance(entry, dict):
            [thing] = fields_of(owner)({name: [entry]})[name]
            placed.append(_without(entry, set(getattr(thing, "placement", ()))))
        else:
            placed.append(entry)
    return tuple(placed)


def _with_edit(owner: object, parts: dict[str, Any], edit: Edit) -> dict[str, Any]:
    key = edit.path[-1]
    if isinstance(owner, Checked):
        if key not in parts:
            raise ConflictError
        # A field is never absent, so no value stands for its default.
        default = default_of(type(owner), key)
        old, new = (side[0] if side else default for side in (edit.old, edit.new))
        return {**parts, key: _new_value(parts[key], old, new, is_counter=edit.is_counter)}
    if not edit.old and edit.new:
        if key in parts and not _matches(parts[key], edit.new[0]):
            raise ConflictError
        if key in parts:
            return parts
        entries = list(parts.items())
        entries.insert(len(entries) if edit.position is None else edit.position, (key, edit.new[0]))
        return dict(entries)
    if key not in parts or not edit.old:
        raise ConflictError
    if edit.new:
        changed = _new_value(parts[key], edit.old[0], edit.new[0], is_counter=edit.is_counter)
        return {**parts, key: changed}
    if not _matches(parts[key], edit.old[0]):
        raise ConflictError
    return {other: part for other, part in parts.items() if other != key}


def _new_value(now: Any, old: Any, new: Any, *, is_counter: bool) -> Any:
    if is_counter and type(now) is type(old) is type(new) is int:
        # Reaching 0 has consequences in every game, which only its own rules may bring.
        if now + new - old <= 0 < new:
            raise ConflictError
        return now + new - old
    if _matches(now, old) or _matches(now, new):
        return new
    raise ConflictError


def _matches(value: object, data: object) -> bool:
    """Whether a value equals the JSON in a patch, ignoring ids and `placement` fields."""
    ignored = {"uid", *value.placement} if isinstance(value, Identified) else {"uid"}
    wanted = _without(_json(data), ignored)
    return wanted in (_without(_json(value), ignored), _without(_json(without_ids(value)), ignored))


def _without(data: Any, keys: set[str]) -> Any:
    if isinstance(data, dict):
        return {key: _without(part, keys) for key, part in data.items() if key not in keys}
    if isinstance(data, list):
        return [_without(part, keys) for part in data]
    return data
