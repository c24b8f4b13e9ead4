"""Keeps the fields that a later version added to a record, so that saving does not lose them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from wherewithal.schema import InvalidError, Json

T = TypeVar("T")
Path = tuple[str | int, ...]
# Each unknown field costs one more parse. A text with more than this many counts as corrupt.
MOST_FIELDS = 200


class Unknown(NamedTuple):
    # The keys that lead to it. List entries can move, so they are named by `_identity` and not by
    # index.
    path: tuple[Any, ...]
    value: Any


def read_known(read: Callable[[Json], T], data: Json) -> tuple[T, dict[Path, Any]]:
    """Removes unknown fields from `data` until it can be read. Also returns them, by path."""
    taken: dict[Path, Any] = {}
    while True:
        try:
            return read(data), taken
        except InvalidError as error:
            if error.kind != "unknown_key" or len(taken) == MOST_FIELDS:
                raise
            holder: Any = data
            for key in error.path[:-1]:
                holder = holder[key]
            taken[error.path] = holder.pop(error.path[-1])


def _identity(entries: Sequence[Any], index: int) -> object:
    entry = entries[index]
    return next((entry[key] for key in ("id", "name", "title", "face") if key in entry), index)


def located(whole: Json, taken: dict[Path, Any]) -> tuple[Unknown, ...]:
    """Turns indexes in paths into identities. `whole` is the record's JSON with every default."""
    found = []
    for path, value in taken.items():
        holder: Any = whole
        steps = []
        # Reading can respell a key, such as a name with a space after it.
        with suppress(KeyError):
            for key in path[:-1]:
                steps.append([_identity(holder, key)] if isinstance(key, int) else key)
                holder = holder[key]
            found.append(Unknown((*steps, path[-1]), value))
    return tuple(found)


def with_unknown(data: Any, whole: Any, field: Unknown) -> Any:
    """Puts an unknown field back into `data`, unless the object that held it is gone.

    `data` leaves defaults out, and `whole` is the same JSON with them.
    """
    key, *rest = field.path
    inner = Unknown(tuple(rest), field.value)
    if not rest:
        return {**data, key: field.value}
    if isinstance(key, list):
        return [
            with_unknown(entry, whole[index], inner) if [_identity(whole, index)] == key else entry
            for index, entry in enumerate(data)
        ]
    if whole.get(key) is None:
        return data
    return {**data, key: with_unknown(data.get(key, whole[key]), whole[key], inner)}
