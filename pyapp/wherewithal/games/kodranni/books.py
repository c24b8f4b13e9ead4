"""What Kodranni recognises in a book: opponents, and a Tide's numbers."""

import re
from collections.abc import Iterator

from wherewithal.books.document import Document
from wherewithal.books.findings import Creature, Remark, Setup
from wherewithal.books.lines import lines_of
from wherewithal.games.kodranni.scenes import written_opponents, written_tide

# Nearly every opponent has this. It tells an open book which sections are worth parsing for one.
STAT_BLOCK_SIGN = re.compile(
    r"(?i)\b(?:dice|\dd(?:6|8|12))[,;] (?:no|light|heavy) armou?r\b"
    r"|\| ?(?:\w+|\d+d\d+) ?\| ?(?:none|light|heavy) ?\|"
)


def recognise(page: Document, index: int) -> Iterator[Creature | Setup | Remark]:
    section = page.sections[index]
    parts = list(lines_of(section.blocks))
    yield from written_opponents.in_section(index, section.title, parts)
    yield from written_tide.in_section(index, section.title, parts)
