"""A parsed page: sections of blocks, each with the line of the source where it starts.

Lines are numbered from 1. Nothing here is HTML: a span's text is always shown as text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Style = Literal["strong", "em", "s", "code"]


class Span(NamedTuple):
    """A run of text in one style. A line break is a newline in the text."""

    text: str
    styles: frozenset[Style] = frozenset()
    # The address as the author wrote it. Check its scheme before making a link of it.
    link: str = ""
    # If it is a picture, its address. The text is then its description.
    picture: str = ""


Inline: TypeAlias = tuple[Span, ...]


def text_of(spans: Inline) -> str:
    return "".join(span.text for span in spans)


@dataclass(frozen=True)
class Paragraph:
    line: int
    spans: Inline


@dataclass(frozen=True)
class Code:
    """A fenced block. `line` is the first line inside the fence."""

    line: int
    text: str


@dataclass(frozen=True)
class Divider:
    line: int


@dataclass(frozen=True)
class Quote:
    line: int
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class ListItem:
    line: int
    # None for a bullet.
    number: int | None
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class ListBlock:
    line: int
    items: tuple[ListItem, ...]


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[Inline, ...]


@dataclass(frozen=True)
class Table:
    """A Markdown table or a spreadsheet's rows. The first row may or may not be a heading."""

    line: int
    rows: tuple[Row, ...]


Block: TypeAlias = Paragraph | Code | Divider | Quote | ListBlock | Table


@dataclass(frozen=True)
class Section:
    """A heading, and the blocks up to the next heading of any level.

    Text before the first heading is a section of level 0, with no title.
    """

    title: str
    level: int
    line: int
    last_line: int
    # The index of the section that it lies under.
    parent: int | None
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Document:
    title: str
    sections: tuple[Section, ...]

    def titles_above(self, index: int) -> list[str]:
        """The title of a section, and then those of the sections that it lies under."""
        titles = []
        at: int | None = index
        while at is not None:
            titles.append(self.sections[at].title)
            at = self.sections[at].parent
        return titles


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """These blocks and all those inside them, in the order of the page."""
    for block in blocks:
        yield block
        if isinstance(block, Quote):
            yield from walk(block.blocks)
        elif isinstance(block, ListBlock):
            for item in block.items:
                yield from walk(item.blocks)
