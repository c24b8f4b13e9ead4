"""Ids for the things in a sheet's or a campaign's lists, so that nothing is matched by name.

The rules make things without an id, and so do scripts. The app gives each one its id when it is
first stored.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any, ClassVar, TypeVar, cast
from zlib import crc32

from wherewithal.schema import Checked, at_most, field_names

T = TypeVar("T")
Uid = Annotated[str, at_most(24, "characters")]


@dataclass(frozen=True)
class Identified(Checked):
    """Base of a list entry, such as an item, that has the same id on every device."""

    uid: Uid = field(default="", kw_only=True, repr=False)

    omitted_by_default: ClassVar[tuple[str, ...]] = ("uid",)


def short_id(*parts: object) -> str:
    """Six characters that are always the same for the same parts."""
    checksum = crc32(ascii(parts).encode())
    return urlsafe_b64encode(checksum.to_bytes(4)).decode()[:6]


_ListChange = Callable[[tuple[Identified, ...]], tuple[Identified, ...]]


def _changing_lists(value: Any, before: Any, change: _ListChange) -> Any:
    """Applies `change` to each list of things. Parts that are shared with `before` are skipped."""
    if value is before:
        return value
    if isinstance(value, tuple) and value and isinstance(value[0], Identified):
        return change(value)
    if isinstance(value, Checked):
        names = [name for name in field_names(type(value)) if name not in value.plain_json]
        parts = {name: getattr(value, name) for name in names}
        changed = _changed_parts(parts, getattr(before, "__dict__", {}), change)
        return replace(cast(Any, value), **changed) if changed else value
    if isinstance(value, dict):
        changed = _changed_parts(value, before if isinstance(before, dict) else {}, change)
        return {**value, **changed} if changed else value
    return value


def _changed_parts(
    parts: Mapping[str, Any], before: Mapping[str, Any], change: _ListChange
) -> dict[str, Any]:
    after = {key: _changing_lists(part, before.get(key), change) for key, part in parts.items()}
    return {key: part for key, part in after.items() if part is not parts[key]}


def _with_ids(value: T, before: object, id_for: Callable[[Identified], str]) -> T:
    def identify(things: tuple[Identified, ...]) -> tuple[Identified, ...]:
        uids = {thing.uid for thing in things}
        if "" not in uids and len(uids) == len(things):
            return things
        identified: dict[str, Identified] = {}
        for thing in things:
            uid = thing.uid
            if not uid or uid in identified:
                uid = id_for(thing)
                while uid in uids or uid in identified:
                    uid = short_id(uid)
            identified[uid] = thing if uid == thing.uid else replace(thing, uid=uid)
        return tuple(identified.values())

    return cast(T, _changing_lists(value, before, identify))


def with_new_ids(value: T, before: object, uids: Iterator[str]) -> T:
    """Gives the next of `uids` to each thing that is new since `before`."""
    return _with_ids(value, before, lambda _thing: next(uids))


def id_sequence(*seed: object) -> Iterator[str]:
    return (short_id(*seed, number) for number in count())


def with_derived_ids(value: T, record_id: str) -> T:
    """Gives ids based on names, so that two devices with the same old data agree on them."""

    def id_for(thing: Identified) -> str:
        labels = [getattr(thing, name, None) for name in ("name", "title", "id")]
        return short_id(record_id, *labels)

    return _with_ids(value, None, id_for)


def without_ids(value: T) -> T:
    """Clears the ids, so that a copy's entries are not mistaken for the original's."""

    def forget(things: tuple[Identified, ...]) -> tuple[Identified, ...]:
        return tuple(replace(thing, uid="") for thing in things)

    return cast(T, _changing_lists(value, None, forget))


def things_in(value: object) -> dict[str, Identified]:
    """Every thing that has an id, by that id, in the order of the value's fields."""
    found: dict[str, Identified] = {}

    def collect(things: tuple[Identified, ...]) -> tuple[Identified, ...]:
        found.update({thing.uid: thing for thing in things if thing.uid})
        return things

    _changing_lists(value, None, collect)
    return found


def with_things(value: T, replacements: Mapping[str, Identified]) -> T:
    """Replaces the things that have these ids."""

    def swap(things: tuple[Identified, ...]) -> tuple[Identified, ...]:
        if not any(thing.uid in replacements for thing in things):
            return things
        return tuple(replacements.get(thing.uid, thing) for thing in things)

    return cast(T, _changing_lists(value, None, swap))
