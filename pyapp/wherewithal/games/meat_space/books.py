"""What Meat Space recognises in a book: opponents, whose Abilities may be described elsewhere."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from wherewithal.books.document import Document
from wherewithal.books.findings import Creature
from wherewithal.games.meat_space import book_opponents
from wherewithal.games.meat_space.book_abilities import by_name, filled_in
from wherewithal.games.meat_space.sheet import Sheet

# Every opponent has this. It tells an open book which of its sections are worth parsing for one.
STAT_BLOCK_SIGN = re.compile(r"\b\d+ Strain\b|\bStrain(?:[*:= ]{1,5}\d|\** *\|)")


def recognise(page: Document, index: int) -> Iterator[Creature]:
    return book_opponents.in_section(page, index)


def completer(documents: Sequence[Document]) -> Callable[[Sheet], Sheet]:
    known = by_name(documents)

    def complete(sheet: Sheet) -> Sheet:
        abilities = (filled_in(each, known) for each in sheet.abilities)
        return replace(sheet, abilities=tuple(abilities))

    return complete
