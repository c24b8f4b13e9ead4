"""Cuts a book's text into parts at its headings, and reads a few parts at a time.

Parsing a long book takes seconds, so an open book parses only the page that is on screen. This
finds where the text can be cut, without parsing it.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from wherewithal.books.markdown import FRONT_MATTER, parse
from wherewithal.books.reader import Book, read_book
from wherewithal.engine.catalogue import TITLES

# A page takes in the sections under its first one while it has at most this many characters.
PAGE = 2_500
# A longer section than this is cut between its blocks.
_LONGEST_PART = 5_000
# A page that is shorter than this also takes in the next section.
_SHORT_PAGE = 200
_FENCE_OR_HEADING = re.compile(
    r"(?m)^ {0,3}(?:(?P<fence>`{3,}(?![^\n]*`)|~{3,})[^\n]*"
    r"|(?P<marks>#{1,6})[ \t]+(?P<title>[^\n]*)"
    r"|(?<![^\n]\n)(?P<underlined>[^\W\d][^\n|,]{0,80})\n(?P<rule>=+|-{2,})[ \t]*$)"
)
# A blank line, and then the start of a block that is no part of a list.
_BREAK = re.compile(r"\n[ \t]*\n(?![\s]|[-*+] |\d+[.)] )")
_FENCE = re.compile(r"(?m)^ {0,3}(?:```|~~~)")
_LINK_DEFINITION = re.compile(r"(?m)^\[([^\]\n]{1,100})\]: +\S+$")
_LINK = re.compile(r"!?\[([^\]]{0,200})\]\([^)]{0,500}\)")
_MARKS = re.compile(r"[*`\\]|(?<![^\W_])_+|_+(?![^\W_])|\s#+\s*$")
_LONGEST_TITLE = 200


def plain_title(source: str) -> str:
    """A short piece of Markdown as plain text."""
    text = _MARKS.sub("", _LINK.sub(r"\1", source[:1_000]))
    return " ".join(unescape(text).split())[:_LONGEST_TITLE]


def slug(title: str) -> str:
    """What a link to this heading has after its `#`, on GitHub and most wikis."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


class Part(NamedTuple):
    """A heading with its text, or a further piece of a long one's text."""

    title: str
    # It is 0 for the text before the first heading.
    level: int
    # No other part of the book has the same one.
    anchor: str
    # The index of the part that it lies under.
    parent: int | None
    start: int
    line: int
    is_continued: bool = False


class Excerpt(NamedTuple):
    """Some parts, read as a book of their own under the headings that they lie below."""

    book: Book
    # For each section of that book, the index of its part. Those headings above have None.
    parts: tuple[int | None, ...]


def _headings(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the level and the title of each heading outside fenced blocks."""
    front = FRONT_MATTER.match(text)
    fence = ""
    for found in _FENCE_OR_HEADING.finditer(text, front.end() if front else 0):
        if fence:
            if (found["fence"] or "").startswith(fence):
                fence = ""
        elif found["fence"]:
            fence = found["fence"]
        elif found["marks"]:
            yield found.start(), len(found["marks"]), plain_title(found["title"])
        else:
            yield found.start(), 1 if "=" in found["rule"] else 2, plain_title(found["underlined"])


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    """Where the pieces of one section start."""
    yield start
    searched, fences = start, 0
    while found := _BREAK.search(text, max(start + _LONGEST_PART, searched), end):
        fences += len(_FENCE.findall(text, searched, found.end()))
        searched = found.end()
        if fences % 2 == 0 and end - searched > _SHORT_PAGE:
            start = searched
            yield start


def _parts(text: str) -> Iterator[Part]:
    headings = list(_headings(text))
    front = FRONT_MATTER.match(text)
    if not headings or text[front.end() if front else 0 : headings[0][0]].strip():
        headings.insert(0, (0, 0, ""))
    ends = [*(start for start, _, _ in headings[1:]), len(text)]
    anchors: set[str] = set()
    repeats = Counter[str]()
    # The index and the level of each heading that is still open.
    above: list[tuple[int, int]] = []
    count, line, counted = 0, 1, 0
    for (start, level, title), end in zip(headings, ends, strict=True):
        while above and above[-1][1] >= level:
            above.pop()
        first, stem = count, slug(title) or "start"
        for cut in _cuts(text, start, end):
            line, counted = line + text.count("\n", counted, cut), cut
            anchor = stem
            while anchor in anchors:
                repeats[stem] += 1
                anchor = f"{stem}-{repeats[stem]}"
            anchors.add(anchor)
            yield Part(
                title, level, anchor, above[-1][0] if above else None, cut, line, cut > start
            )
            count += 1
        if level:
            above.append((first, level))


class Outline:
    def __init__(self, text: str) -> None:
        self.text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        self.parts = tuple(_parts(self.text))
        self.by_anchor = {part.anchor: index for index, part in enumerate(self.parts)}
        self._definitions = {
            found[1].casefold(): found[0] for found in _LINK_DEFINITION.finditer(self.text)
        }

    def part_at_line(self, line: int) -> int:
        return max(0, bisect_right(self.parts, line, key=lambda part: part.line) - 1)

    def part_at_offset(self, offset: int) -> int:
        return max(0, bisect_right(self.parts, offset, key=lambda part: part.start) - 1)

    def _offset(self, index: int) -> int:
        return self.parts[index].start if index < len(self.parts) else len(self.text)

    def size(self, first: int, end: int) -> int:
        return self._offset(end) - self._offset(first)

    def ancestors(self, index: int) -> list[int]:
        """The parts that it lies under, the outermost first."""
        found: list[int] = []
        parent = self.parts[index].parent
        while parent is not None:
            found.insert(0, parent)
            parent = self.parts[parent].parent
        return found

    def family_end(self, first: int) -> int:
        """The index after a part and as many of those under it as fit on a page."""
        end, level = first + 1, self.parts[first].level
        while end < len(self.parts) and self.parts[end].level > level:
            if self.size(first, end + 1) > PAGE:
                # A section that does not fit with those under it waits for the next page.
                starts = [at for at in self.ancestors(end) if at > first]
                whole = (at for at in starts if self.size(first, at) > _SHORT_PAGE)
                return max(whole, default=end)
            end += 1
        return end

    def page_end(self, first: int) -> int:
        """The index after the page that starts with this part."""
        end = self.family_end(first)
        while end < len(self.parts) and self.size(first, end) < _SHORT_PAGE:
            end = self.family_end(end)
        return end

    def page_before(self, index: int) -> int:
        """The start of the page that holds the part before this one, when read from the top."""
        first = 0
        while (end := self.page_end(first)) < index:
            first = end
        return first

    def read(self, first: int, end: int) -> Excerpt:
        part = self.parts[first]
        above = [self.parts[index] for index in self.ancestors(first)]
        if part.is_continued and part.level:
            above.append(part)
        lead = "".join(f"{'#' * each.level} {each.title}\n\n" for each in above)
        own = self.text[part.start : self._offset(end)]
        labels = {label.casefold() for label in re.findall(r"\[([^\[\]\n]{1,100})\]", own)}
        definitions = [self._definitions[label] for label in labels & self._definitions.keys()]
        book = read_book("\n\n".join([lead + own, *definitions]), TITLES)
        shift = part.line - lead.count("\n") - 1
        parts = tuple(
            max(first, self.part_at_line(section.line + shift))
            if section.blocks or section.line + shift >= part.line
            else None
            for section in book.document.sections
        )
        return Excerpt(book, parts)

    def read_plain(self) -> Excerpt:
        """The whole text, with nothing recognised in it."""
        document = parse(self.text)
        parts = tuple(self.part_at_line(section.line) for section in document.sections)
        return Excerpt(Book(document, (), (), (), ()), parts)


@lru_cache(maxsize=3)
def outline_of(text: str) -> Outline:
    return Outline(text)
