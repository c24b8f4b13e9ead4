"""Which of a campaign's clocks a run of boxes in a book stands for, however the book was edited.

A stored clock has a `place`: the name of its section and its own, each with the names that stood
around it when it was last touched. A name that is gone was renamed if as many names still stand
between its neighbours. Otherwise it was deleted, and no other clock takes over its ticks.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from wherewithal.books import document
from wherewithal.books.boxes import find_boxes
from wherewithal.books.document import Block, text_of, walk
from wherewithal.books.lines import joined, rows_of
from wherewithal.books.outline import Outline
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.model.ids import short_id

# A place remembers this many neighbours on each side.
_NEIGHBOURS = 4
_START, _END, _OWN = "^", "$", "*"
_ROOM_NUMBER = re.compile(r"^[A-Z]{0,2}\d+[a-z]?[.:)]? ")


def _names(texts: Sequence[str]) -> list[str]:
    """Short names that all differ, between marks for the two ends."""
    seen, names = Counter[str](), []
    for text in texts:
        seen[text] += 1
        names.append(short_id(text, seen[text]))
    return [_START, *names, _END]


@lru_cache(maxsize=3)
def _section_names(outline: Outline) -> list[str]:
    """Rooms are often renumbered, so a number counts only where it tells two titles apart."""
    titles = [_ROOM_NUMBER.sub("", part.title) for part in outline.parts]
    counts, texts = Counter(titles), []
    for part, title in zip(outline.parts, titles, strict=True):
        above = "" if part.parent is None else titles[part.parent]
        texts.append(title if counts[title] == 1 else f"{above} {part.title}")
    return _names(texts)


def _among(names: Sequence[str], index: int) -> str:
    before = " ".join(names[max(0, index - _NEIGHBOURS) : index])
    after = " ".join(names[index + 1 : index + 1 + _NEIGHBOURS])
    return _OWN.join([before, names[index], after])


def _follow(among: str, names: Sequence[str]) -> int | None:
    """The index in `names` of what `_among` described."""
    before, own, after = among.split(_OWN)
    if own in names:
        return names.index(own)
    # The nearest neighbour on each side that is still there, with its distance.
    above = [(n, each) for n, each in enumerate(reversed(before.split()), 1) if each in names]
    below = [(n, each) for n, each in enumerate(after.split(), 1) if each in names]
    if not (above and below):
        return None
    index = names.index(above[0][1]) + above[0][0]
    return index if index == names.index(below[0][1]) - below[0][0] else None


def written_clocks(title: str, blocks: Sequence[Block], *, keeps_breaks: bool) -> list[Clock]:
    """The clocks in a section's title and in these blocks of it, as the book has them."""
    texts = [title]
    for block in walk(blocks):
        if isinstance(block, document.Paragraph):
            texts.append(text_of(joined(rows_of(block.spans), keeps_breaks=keeps_breaks)))
        elif isinstance(block, document.Code):
            texts.append(block.text)
        elif isinstance(block, document.Table):
            texts += [text_of(cell) for each in block.rows for cell in each.cells]
    return [found.clock for text in texts for found in find_boxes(text, title)]


def part_of(outline: Outline, clock: Clock) -> int | None:
    """The index of the part that a stored clock stands in, if that is still in the book."""
    section = clock.place.partition("/")[0]
    index = _follow(section, _section_names(outline)) if section.count(_OWN) == 2 else None
    return index - 1 if index else None


class SectionClocks:
    """The clocks of one section. `labels` are theirs, in the order of the text."""

    def __init__(
        self,
        book: str,
        outline: Outline,
        part: int,
        labels: Sequence[str],
        stored: Mapping[str, Clock],
    ) -> None:
        self._book, self._stored = book, stored
        self._sections, self._section = _section_names(outline), part + 1
        self._labels = list(labels)
        self._asked = Counter[str]()
        self._keys: dict[int, str] = {}
        names = _names(labels)
        for key, clock in stored.items():
            section, _, own = clock.place.partition("/")
            if not key.startswith(f"{book}:") or (section.count(_OWN), own.count(_OWN)) != (2, 2):
                continue
            if _follow(section, self._sections) == self._section:
                index = _follow(own, names)
                # Of two that lead to one clock, the one that has its present name is meant.
                if index and (index not in self._keys or f"{_OWN}{names[index]}{_OWN}" in own):
                    self._keys[index] = key

    def skip(self, labels: Sequence[str]) -> None:
        """Passes over clocks that are drawn elsewhere."""
        self._asked.update(labels)

    def next(self, written: Clock) -> tuple[str, Clock]:
        """The key and the state of the section's next clock that has this label."""
        self._asked[written.label] += 1
        if self._labels.count(written.label) < self._asked[written.label]:
            self._labels.append(written.label)
        same = [n for n, label in enumerate(self._labels, 1) if label == written.label]
        index, names = same[self._asked[written.label] - 1], _names(self._labels)
        place = f"{_among(self._sections, self._section)}/{_among(names, index)}"
        if key := self._keys.get(index):
            clock = replace(self._stored[key], label=written.label, size=written.size, place=place)
            return key, clock
        key = f"{self._book}:{short_id(self._sections[self._section], names[index])}"
        # A clock that was renamed keeps the key that its first name gave it.
        while key in self._stored:
            key = f"{self._book}:{short_id(key)}"
        return key, replace(written, place=place)
