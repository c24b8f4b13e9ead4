"""What the readers of pasted text say."""

from collections.abc import Sequence

from wherewithal.games.meteor.labels import label
from wherewithal.words import count, listed, phrase

UNNAMED_ATTACK = "Attack"
_CAIRN = {"body": "STR", "resolve": "WIL", "training": "DEX"}


def _both_names(stat: str) -> str:
    return f"{label(stat)} ({_CAIRN[stat]})" if stat in _CAIRN else label(stat)


def _clipped(text: str, limit: int = 60) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


@phrase
def too_long(length: int, limit: int) -> str:
    return f"That is {length:,} characters, and at most {limit:,} can be read at once."


@phrase
def too_many_blocks(limit: int) -> str:
    return f"At most {limit} stat blocks can be read at once."


@phrase
def stats_missing(stats: Sequence[str]) -> str:
    lacking = listed(map(_both_names, stats))
    return f"A stat block needs HP and all three Abilities, and this lacks {lacking}."


@phrase
def stat_too_high(stat: str, value: int, limit: int) -> str:
    return f"{_both_names(stat)} can be at most {limit}, not {value}."


@phrase
def stat_above_maximum(stat: str, value: int, maximum: int) -> str:
    return f"{_both_names(stat)} {value} is above its maximum of {maximum}."


@phrase
def stat_twice(stat: str, first: int, second: int) -> str:
    return f"{_both_names(stat)} is given twice, as {first} and as {second}."


@phrase
def became(name: str | None) -> str:
    return f"Read {name}" if name else "Read a stat block"


@phrase
def block_read(line: str) -> str:
    return f"{line}."


@phrase
def not_read(text: str) -> str:
    return f"Not understood: “{_clipped(text, 200)}”."


@phrase
def no_gear() -> str:
    return "There is no gear in that text."


@phrase
def too_much_gear(limit: int) -> str:
    return f"At most {limit} items can be read at once."


@phrase
def nameless_item(entry: str) -> str:
    return f"“{_clipped(entry)}” needs a name before its brackets."


@phrase
def bracket_left_open(entry: str) -> str:
    return f"“{_clipped(entry)}” opens a bracket and does not close it."


@phrase
def bad_item(name: str, problem: str) -> str:
    return f"“{_clipped(name)}”: {problem}."


@phrase
def gear_added(items: int, money: int) -> str:
    gained = [count(items, "item")] * bool(items) + [f"{money:,} in money"] * bool(money)
    return f"Picked up {listed(gained)}"
