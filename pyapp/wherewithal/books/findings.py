"""What is recognised in a page. Each finding has its line, and the index of its section."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from wherewithal.books.document import Document
from wherewithal.books.tables import RollTable
from wherewithal.schema import Checked


class Remark(NamedTuple):
    """Something that was assumed or not understood. A preview shows it beside its source."""

    line: int
    source: str
    text: str
    # Whether the author should mend the page. An assumption that the rules allow is no problem.
    is_problem: bool = False


class FoundTable(NamedTuple):
    section: int
    # The line of the table or the list that holds it.
    line: int
    table: RollTable


class Creature(NamedTuple):
    section: int
    line: int
    game: str
    name: str | None
    # None if the numbers cannot be used. A remark then says why.
    sheet: Checked | None
    notes: str
    remarks: tuple[Remark, ...] = ()
    # The number and the text of each line that says no more than the name and the sheet do.
    whole_lines: tuple[tuple[int, str], ...] = ()
    # How many there are, as a number or dice, if its name says: "Two clerks".
    number: str = ""
    # Whether it is a table's row, all of which its name, number, sheet and notes hold.
    is_whole_row: bool = False


class GearList(NamedTuple):
    section: int
    line: int
    game: str
    # The game's own items, each with its line.
    items: tuple[tuple[int, Checked], ...]
    money: int = 0
    # Notation for more money, which is rolled when it is taken.
    money_dice: str = ""
    remarks: tuple[Remark, ...] = ()


class Setup(NamedTuple):
    """A scene's numbers, which one tap puts into play."""

    section: int
    line: int
    game: str
    # What was understood, in a few words.
    summary: str
    value: Checked


Finding: TypeAlias = FoundTable | Creature | GearList | Setup | Remark
# `recognise`, in a game's `books.py`. It is given a document and the index of one section.
Recogniser: TypeAlias = Callable[[Document, int], Iterable[Finding]]
# `completer`, which a game's `books.py` has if its creatures refer to things that are described
# elsewhere. It is given the documents to look in, best first, and returns a function that adds
# what they say to a sheet.
Completer: TypeAlias = Callable[[Sequence[Document]], Callable[[Any], Checked]]
