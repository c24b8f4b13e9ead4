"""Writes values as their differences from a sample, which keeps a snippet short.

The format is a JSON merge patch, where null restores the default. A list is patched as if it were
an object whose keys are its indexes.
"""

from functools import partial

from wherewithal.schema import InvalidError, at
from wherewithal.text import problems


def changed(base: object, changes: object) -> object:
    if not isinstance(changes, dict):
        return changes
    if isinstance(base, list):
        return _changed_list(base, changes)
    merged = dict(base) if isinstance(base, dict) else {}
    for key, change in changes.items():
        if change is None:
            merged.pop(key, None)
        else:
            merged[key] = at(key, partial(changed, merged.get(key)), change)
    return merged


def _by_index(items: list[object]) -> dict[str, object]:
    return {str(index): each for index, each in enumerate(items)}


def _changed_list(base: list[object], changes: dict[str, object]) -> list[object]:
    numbered = _by_index(base)
    known = [str(index) for index in range(len(base) + len(changes))]
    for key in changes:
        if key not in known:
            raise InvalidError(problems.not_one_of(known, key))
    merged = changed(numbered, changes)
    assert isinstance(merged, dict)
    return [merged[key] for key in known if key in merged]


def changes_between(base: object, target: object) -> object:
    if isinstance(base, list) and isinstance(target, list):
        if len(target) == len(base) - 1:
            for index in range(len(base)):
                if base[:index] + base[index + 1 :] == target:
                    return {str(index): None}
        base, target = _by_index(base), _by_index(target)
    if not (isinstance(base, dict) and isinstance(target, dict)):
        return target
    return {key: None for key in base if key not in target} | {
        key: changes_between(base.get(key), each)
        for key, each in target.items()
        if key not in base or base[key] != each
    }
