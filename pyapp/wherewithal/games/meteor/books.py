"""What Meteor recognises in a book: creatures, and lists of gear."""

import re
from collections.abc import Iterator

from wherewithal.books.document import Document
from wherewithal.books.findings import Creature, GearList
from wherewithal.games.meteor.stat_blocks import creatures, gear

_GAME = "meteor"
# Every stat block has this. It tells an open book which of its sections are worth parsing for one.
STAT_BLOCK_SIGN = re.compile(r"\b(?:\d+\W{0,3})?(?:HP|[Hh]p|Hit Protection)\b")


def recognise(page: Document, index: int) -> Iterator[Creature | GearList]:
    # A creature's attacks and gear may be lists too, and are not offered a second time.
    taken: set[int] = set()
    for block in creatures.in_section(page, index):
        taken.update(line.number for line in block.used)
        remarks = tuple(block.remarks)
        whole = () if block.left_over else tuple((line.number, line.text) for line in block.used)
        yield Creature(
            index, block.line, _GAME, block.name, block.sheet, block.notes, remarks, whole
        )
    lists = list(gear.in_section(page, index))
    if not (taken or lists) and (found := gear.section_as_item(page, index)).lines:
        lists = [(page.sections[index].blocks[-1].line, found)]
    for line, found in lists:
        if line not in taken:
            items, remarks = tuple(found.lines), tuple(found.remarks)
            yield GearList(index, line, _GAME, items, found.money, found.money_dice, remarks)
