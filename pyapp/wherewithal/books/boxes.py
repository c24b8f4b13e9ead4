"""Tick boxes in a sentence: a clock such as `Ritual [x][ ][ ][ ]`, or a task's one box."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wherewithal.books.text import clipped
from wherewithal.engine.model.clock import MAX_BOXES, Clock

_BOX = re.compile(r"\[[ xX]\]|[☐☑☒]")
_RUN = re.compile(rf"(?:{_BOX.pattern})(?: ?(?:{_BOX.pattern}))*")
_EMPTY = ("[ ]", "☐")
_AROUND_A_LABEL = " \t:–—-(),.;"
_LONGEST_LABEL = 80


class Boxes(NamedTuple):
    start: int
    end: int
    # As the book has it.
    clock: Clock


def has_boxes(text: str) -> bool:
    return bool(_BOX.search(text))


def find_boxes(text: str, title: str) -> Iterator[Boxes]:
    """A run is named by the words before it, or else those after it, or else `title`."""
    runs = list(_RUN.finditer(text))
    for index, run in enumerate(runs):
        boxes = _BOX.findall(run[0])
        before = text[runs[index - 1].end() if index else 0 : run.start()].rpartition("\n")[2]
        next_start = runs[index + 1].start() if index + 1 < len(runs) else len(text)
        after = text[run.end() : next_start].partition("\n")[0]
        is_task = len(boxes) == 1
        # In "mark [x] on the map", a lone box is only prose.
        if len(boxes) > MAX_BOXES or (is_task and before.strip() and run[0] not in _EMPTY):
            continue
        sentence = re.split(r"[.!?] ", before)[-1]
        labels = (each.strip(_AROUND_A_LABEL) for each in (sentence, after, title, "Clock"))
        label = clipped(next(each for each in labels if each.strip()), _LONGEST_LABEL)
        filled = sum(box not in _EMPTY for box in boxes)
        yield Boxes(run.start(), run.end(), Clock(label, len(boxes), filled))
