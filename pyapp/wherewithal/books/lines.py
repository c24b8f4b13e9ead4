"""A section as a flat sequence of plain lines and grids, which is what recognisers read."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wherewithal.books import document
from wherewithal.books.document import Block, Inline, Span, text_of
from wherewithal.books.grids import Grid, grid_of
from wherewithal.books.text import clean

# Markup for a site's generator, such as ":::note" or "{: .wide}", and empty tags.
_DIRECTIVE = re.compile(r":::.*|\{[:%].*\}|<!--.*-->|</?(?:div|details|summary|a)\b[^<>]*>")
_TICK_BOX = re.compile(r"^\[[ xX]\] ")
# The end of one line and the start of the next, where an editor or a PDF broke a sentence.
_WRAPPED = re.compile(r".{40}[\w,;]\n[a-z]")


class Line(NamedTuple):
    number: int
    text: str
    # How many lists it lies in.
    depth: int = 0
    starts_item: bool = False
    starts_paragraph: bool = True
    # Its pieces of bold text.
    bold: tuple[str, ...] = ()

    @property
    def is_bold(self) -> bool:
        return bool(self.bold) and self.text.rstrip(":") == " ".join(self.bold).rstrip(":")


def lines_of(blocks: Sequence[Block], depth: int = 0) -> Iterator[Line | Grid]:
    for block in blocks:
        match block:
            case document.Paragraph():
                yield from _paragraph(block.line, block.spans, depth)
            case document.Code():
                yield from _paragraph(block.line, (Span(block.text),), depth)
            case document.Quote():
                yield from lines_of(block.blocks, depth)
            case document.ListBlock():
                for item in block.items:
                    yield from _item(item, depth + 1)
            case document.Table():
                yield grid_of(block)


def _item(item: document.ListItem, depth: int) -> Iterator[Line | Grid]:
    for index, line in enumerate(lines_of(item.blocks, depth)):
        if index == 0 and isinstance(line, Line):
            yield line._replace(text=_TICK_BOX.sub("", line.text), starts_item=True)
        else:
            yield line


def rows_of(spans: Inline) -> list[Inline]:
    """A paragraph's text, line by line."""
    rows: list[list[Span]] = [[]]
    for span in spans:
        start, *others = span.text.split("\n")
        rows[-1].append(span._replace(text=start))
        rows += [[span._replace(text=text)] for text in others]
    return [tuple(row) for row in rows]


def joined(rows: Sequence[Inline], *, keeps_breaks: bool = False) -> Inline:
    """Lines as one text, without the breaks that fall in the middle of a sentence."""
    spans = list(rows[0])
    for above, below in pairwise(rows):
        is_wrapped = not keeps_breaks and _WRAPPED.search(
            f"{text_of(above)[-41:]}\n{text_of(below)[:1]}"
        )
        spans += [Span(" " if is_wrapped else "\n"), *below]
    return tuple(spans)


def _paragraph(first: int, spans: Inline, depth: int) -> Iterator[Line]:
    is_first = True
    for number, row in enumerate(rows_of(spans), first):
        text = clean(text_of(row))
        if not text or _DIRECTIVE.fullmatch(text):
            continue
        bold = [clean(span.text) for span in row if "strong" in span.styles and span.text.strip()]
        yield Line(number, text, depth, starts_paragraph=is_first, bold=tuple(bold))
        is_first = False
