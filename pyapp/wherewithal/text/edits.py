"""The difference between two versions of a text, and merging two people's changes to one."""

from bisect import bisect_left
from typing import NamedTuple


class Edit(NamedTuple):
    """The text from `start` to `end` was replaced by `inserted`."""

    start: int
    end: int
    inserted: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.inserted + text[self.end :]


def _common_length(first: str, second: str) -> int:
    """A binary search, since a loop over a book's characters would be felt at each keystroke."""
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])


def edit_between(before: str, after: str) -> Edit:
    start = _common_length(before, after)
    same_end = _common_length(before[start:][::-1], after[start:][::-1])
    return Edit(start, len(before) - same_end, after[start : len(after) - same_end])


def merged(base: str, theirs: str, mine: str) -> str:
    """Combines two versions of `base`. Where both changed the same place, both are kept."""
    if theirs in (base, mine):
        return mine
    their, my = edit_between(base, theirs), edit_between(base, mine)
    if my.end < their.start:
        return base[: my.start] + my.inserted + theirs[my.end :]
    if their.end < my.start:
        return base[: their.start] + their.inserted + mine[their.end :]
    if my.inserted.startswith(their.inserted):
        both = my.inserted
    elif their.inserted.startswith(my.inserted):
        both = their.inserted
    elif their.inserted[-1].isspace() or my.inserted[0].isspace():
        both = their.inserted + my.inserted
    else:
        both = f"{their.inserted}\n{my.inserted}"
    return base[: their.start] + both + base[their.end :]
