"""Merges values that the GM typed with what the player has typed meanwhile."""

from collections import Counter
from typing import Any, NamedTuple

from wherewithal.text.json_text import compact

_ABSENT: Any = object()


class Conflict(NamedTuple):
    """Both changed one value, and not to the same. None stands for a default or an absence."""

    path: tuple[str, ...]
    table: Any
    mine: Any


class Merge:
    """A three-way merge of JSON. `conflicts` gathers the values that both sides changed."""

    def __init__(self, *, prefers_table: bool) -> None:
        self._prefers_table = prefers_table
        self.conflicts: list[Conflict] = []

    def of(self, was: Any, table: Any, mine: Any, path: tuple[str, ...] = ()) -> Any:
        if table == was:
            return mine
        if mine in (was, table):
            return table
        sides = (was, table, mine)
        if all(isinstance(side, dict) for side in sides):
            return self._of_keys(was, table, mine, path)
        if all(isinstance(side, list) for side in sides):
            keyed = [_by_key(side) for side in sides]
            # With the same entries, it is their order that was picked.
            if keyed[0].keys() != keyed[1].keys() or list(keyed[0]) == list(keyed[1]):
                return self._of_entries(*keyed, path=path)
        self.conflicts.append(Conflict(path, *(None if s is _ABSENT else s for s in (table, mine))))
        return table if self._prefers_table else mine

    def _of_keys(self, was: Any, table: Any, mine: Any, path: tuple[str, ...]) -> dict[str, Any]:
        merged = {
            key: self.of(
                was.get(key, _ABSENT), table.get(key, _ABSENT), mine.get(key, _ABSENT), (*path, key)
            )
            for key in {**mine, **table}
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}

    def _of_entries(self, *sides: dict[Any, Any], path: tuple[str, ...]) -> list[Any]:
        """What either side removed is gone, and what either added is there."""
        was, table, mine = sides
        merged = []
        for key, entry in {**mine, **table}.items():
            if key not in was:
                merged.append(entry)
            elif key in table and key in mine:
                merged.append(self.of(was[key], table[key], mine[key], (*path, label_of(entry))))
        return merged


def _by_key(entries: list[Any]) -> dict[Any, Any]:
    """A thing is known by its id, and anything else by its value and how often that occurs."""
    seen, keyed = Counter[str](), {}
    for entry in entries:
        key = compact(entry["uid"] if isinstance(entry, dict) and "uid" in entry else entry)
        seen[key] += 1
        keyed[key, seen[key]] = entry
    return keyed


def label_of(entry: object) -> str:
    if isinstance(entry, dict):
        return str(entry.get("name") or entry.get("title") or "")
    return str(entry)
