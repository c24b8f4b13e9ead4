"""The numbers that label a table's rows, such as `4`, `01–05`, `4, 5` and `11 or more`."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

# Stands for the open end of a range such as "11+".
OPEN = 10**9
_LONGEST_LABEL = 60
_NUMBER = r"([-+]?[0-9]{1,8})"


class Range(NamedTuple):
    """The totals from `low` to `high`, both included."""

    low: int
    high: int


Ranges = tuple[Range, ...]


def starts_at_zero(label: str) -> bool:
    """Whether a table with this first label counts from 0. Otherwise 00 is the die's top face."""
    return bool(re.match(r"-\d|0+(?!\d)", _plain(label)))


@lru_cache(maxsize=2_000)
def read_label(label: str, *, zero_is_top: bool = False) -> Ranges:
    """Gives nothing unless the whole label can be read."""
    if len(label) > _LONGEST_LABEL:
        return ()
    ranges = []
    for part in re.split(r"\s*(?:[,/&]|\bor(?=\s+\d))\s*", _plain(label)):
        found = _closed(part, zero_is_top) or _open_ended(part)
        if not found:
            return ()
        ranges.append(found)
    return tuple(ranges)


def _plain(label: str) -> str:
    # A footnote's mark would otherwise read as one more digit.
    text = re.sub(r"[⁰¹²³⁴-⁹*†‡]|\[\w{1,3}\]$", "", label)
    text = re.sub(r"[‐-―−]", "-", normalize("NFKC", text).lower())
    return " ".join(text.split()).strip(" .):(%")


def _closed(text: str, zero_is_top: bool) -> Range | None:
    found = re.fullmatch(rf"{_NUMBER}(?:\s*(?:-{{1,2}}?|to|~|\.\.+)\s*{_NUMBER})?", text)
    if not found:
        return None
    low, high = (_number(digits, zero_is_top) for digits in (found[1], found[2] or found[1]))
    if low > 0 > high and "--" in text:
        # "1--3" is Markdown's way to write an en dash.
        high = -high
    return Range(low, high) if low <= high else None


def _number(digits: str, zero_is_top: bool) -> int:
    if zero_is_top and not digits.strip("0"):
        return int(f"1{digits}")
    return int(digits)


def _open_ended(text: str) -> Range | None:
    found = re.fullmatch(rf"(\D*?)\s*{_NUMBER}\s*(\D*)", text)
    if not found:
        return None
    before, edge = found[1], int(found[2])
    sign = re.sub(r"^(?:or|and)\s+", "", before + found[3])
    if before in (">", "above", "over") and not found[3]:
        return Range(edge + 1, OPEN)
    if before in ("<", "below", "under") and not found[3]:
        return Range(-OPEN, edge - 1)
    if re.fullmatch(r"\+|≥|>=|more|higher|above|over|up", sign):
        return Range(edge, OPEN)
    if re.fullmatch(r"-|≤|<=|less|fewer|lower|below|under|up\sto", sign):
        return Range(-OPEN, edge)
    return None
