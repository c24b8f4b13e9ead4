"""What can be wrong with a value, in words."""

import re
from collections.abc import Mapping, Sequence

from wherewithal.text.words import Predicate, capitalised, phrase, predicate

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], "?")
# A dot before a space is part of a name that somebody typed.
_LAST_PART = r"((?:[^.\[]|\.(?= |$))*)(?:\[(\d+)\])?(?:\[\d+\])*$"


def subject(place: str, label: str, labels: Mapping[str, str]) -> str:
    """Turns a path such as `items[2]` into a player's words. `label` overrides the field's name."""
    last = re.search(_LAST_PART, place)
    name, index = last.groups() if last else ("", None)
    label = label or field_label(name, labels)
    if index is None:
        return label
    return f"{label}, line {int(index) + 1}," if label else f"Line {int(index) + 1}"


def field_label(name: str, labels: Mapping[str, str]) -> str:
    """A field's name as a player reads it, unless `labels` has a better one."""
    if name in labels:
        return labels[name]
    if name.endswith("_max"):
        return f"{field_label(name.removesuffix('_max'), labels)} maximum"
    return capitalised(name.replace("_", " "))


def clause(problem: str, subject: str) -> str:
    """Joins a subject to a problem. A whole phrase needs none, and plain text gets a colon."""
    if isinstance(problem, Predicate):
        return f"{subject or 'it'} {problem}"
    if subject and not hasattr(problem, "kind"):
        return f"{subject.removesuffix(',')}: {problem}"
    return problem


def printable(text: str) -> str:
    """A stranger's text, short and safe to print in a message."""
    start = text[:40].encode(errors="replace").decode().translate(_CONTROLS)
    return start + ("…" if len(text) > 40 else "")


def shown(value: object) -> str:
    """A short description of a JSON value, for an error message."""
    if isinstance(value, str):
        return f'"{printable(value)}"'
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "a number that large" if abs(value) >= 10**20 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"


@predicate
def missing() -> str:
    return "is missing"


@predicate
def blank() -> str:
    return "must not be blank"


@predicate
def empty() -> str:
    return "must not be empty"


@predicate
def unknown_key(known: Sequence[str]) -> str:
    return f"is not known here (known: {', '.join(known) or 'none'})"


@predicate
def out_of_range(low: int, high: int, value: int) -> str:
    return f"must be from {low} to {high}, not {shown(value)}"


@predicate
def above_maximum(value: int, maximum: int) -> str:
    return f"{value} is above its maximum of {maximum}"


@predicate
def too_many(size: int, things: str, limit: int) -> str:
    return f"has {size:,} {things}; the limit is {limit:,}"


@predicate
def not_whole(value: object) -> str:
    return f"must be a whole number, not {shown(value)}"


@predicate
def not_a_flag(value: object) -> str:
    return f"must be true or false, not {shown(value)}"


@predicate
def not_text(value: object) -> str:
    return f"must be text, not {shown(value)}"


@predicate
def half_a_character() -> str:
    return "holds half of a Unicode character"


@predicate
def not_bytes(value: object) -> str:
    return f"must be bytes, not {shown(value)}"


@predicate
def not_an_object(value: object) -> str:
    return f"must be an object, not {shown(value)}"


@predicate
def not_a_list(value: object) -> str:
    return f"must be a list, not {shown(value)}"


@predicate
def not_a_row(columns: Sequence[str]) -> str:
    return f"must be a list of {', '.join(columns)}"


@predicate
def wrong_length(length: int) -> str:
    return f"must be a list of exactly {length}"


@predicate
def not_one_of(options: Sequence[object], value: object) -> str:
    return f"must be one of {', '.join(map(str, options))}, not {shown(value)}"


# A whole file


@phrase
def too_large(limit: int) -> str:
    return f"it is too large: the limit is {limit:,} bytes"


@phrase
def not_unicode() -> str:
    return "it is not Unicode text; save it as UTF-8"


@phrase
def too_many_values(limit: int) -> str:
    return f"it holds too many values: the limit is {limit:,}"


@phrase
def not_json(line: int, column: int, reason: str) -> str:
    return f"it is not valid JSON at line {line}, column {column} ({reason})"


@phrase
def nothing_in_it() -> str:
    return "it is empty"


@phrase
def a_comment() -> str:
    return "JSON has no comments"


@phrase
def a_last_comma() -> str:
    return "remove the comma after the last value"


@phrase
def too_many_digits() -> str:
    return "it holds a number with too many digits"


@phrase
def too_deep(limit: int) -> str:
    return f"it is nested too deeply: the limit is {limit} levels"
