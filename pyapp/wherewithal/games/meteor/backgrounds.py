"""Backgrounds in a book, and the Skill and kit that one gives a character."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.books import people
from wherewithal.books.findings import GearList
from wherewithal.books.grids import Grid
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.text import clipped, split
from wherewithal.dice import RefusedError
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.slots import SLOTS, Item, Items
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.items import Gear
from wherewithal.text.words import name_key

if TYPE_CHECKING:
    from wherewithal.books.reader import Book

_BACKGROUNDS = re.compile(
    r"(?i)(?:character |optional )?(?:background|career|profession|occupation|gear package)s?"
)
_SKILLS = re.compile(r"(?i)skills?")
_GEAR = re.compile(r"(?i)(?:starting )?(?:gear|equipment|kit|items?|weapons?)(?: \w)?")
_LONGEST_NAME = 120


class Background(NamedTuple):
    name: str
    skills: tuple[str, ...]
    items: Items
    money: int = 0
    money_dice: str = ""
    # Names that the book suggests for people of this background.
    names: tuple[str, ...] = ()


def _skills(texts: Sequence[str], background: str) -> tuple[str, ...]:
    """Where the book names no Skill, the background itself is one, as in Cairn."""
    parts = (part.rstrip(". ") for text in texts for part in split(text, ",;"))
    names = [clipped(part, _LONGEST_NAME) for part in parts if part]
    return tuple(dict.fromkeys(names))[:10] or (background,)


def _skill_lines(book: "Book", index: int) -> dict[int, str]:
    """What follows "Skill:" in a section, by line."""
    found = {}
    for line in lines_of(book.document.sections[index].blocks):
        if isinstance(line, Line):
            label, _, skills = line.text.partition(":")
            if _SKILLS.fullmatch(label.strip()):
                found[line.number] = skills
    return found


def _from_section(book: "Book", index: int, lists: dict[int, GearList]) -> Iterator[Background]:
    page = book.document
    section = page.sections[index]
    above = "" if section.parent is None else page.sections[section.parent].title
    is_listed = bool(_BACKGROUNDS.fullmatch(people.plain_title(above)))
    if not (is_listed or people.is_one_background(page, index)):
        return
    name = clipped(people.plain_title(section.title), _LONGEST_NAME)
    # A chapter on making characters may also have a section called "Starting gear".
    if not name or re.search(r"(?i)\b(?:characters?|creation|rules|backgrounds)\b", name):
        return
    for_gear = [
        child
        for child in people.children(page, index)
        if _GEAR.fullmatch(people.plain_title(page.sections[child].title))
    ]
    if kit := next((lists[each] for each in (*for_gear, index) if each in lists), None):
        skills = _skill_lines(book, index)
        items = [item for line, item in kit.items if line not in skills and isinstance(item, Item)]
        yield Background(
            name,
            _skills(list(skills.values()), name),
            tuple(items),
            kit.money,
            kit.money_dice,
            people.names_under(page, index),
        )


def _from_table(grid: Grid) -> Iterator[Background]:
    """A table with a column of backgrounds, and one or more of gear."""
    headings = [people.plain_title(cell.text) for cell in grid.rows[0]] if grid.rows else []

    def columns(pattern: re.Pattern[str]) -> list[int]:
        return [n for n, heading in enumerate(headings) if pattern.fullmatch(heading)]

    if not (columns(_BACKGROUNDS) and columns(_GEAR)):
        return
    for row in grid.rows[1:]:
        name, kit = clipped(row[columns(_BACKGROUNDS)[0]].text, _LONGEST_NAME), Gear()
        for cell in (row[n] for n in columns(_GEAR)):
            for entry in split(cell.text, ",;\n"):
                kit.add(grid.line_of(cell), entry)
        if name and not kit.is_empty:
            skills = _skills([row[n].text for n in columns(_SKILLS)], name)
            yield Background(name, skills, kit.items, kit.money, kit.money_dice)


def backgrounds(book: "Book") -> Iterator[Background]:
    # A section's first list of gear is its kit. Later ones are usually choices or prices.
    lists = {each.section: each for each in reversed(book.gear) if each.game == "meteor"}
    for index, section in enumerate(book.document.sections):
        yield from _from_section(book, index, lists)
        if _BACKGROUNDS.fullmatch(people.plain_title(section.title)):
            for part in lines_of(section.blocks):
                if isinstance(part, Grid):
                    yield from _from_table(part)


def _pack(carried: Items, kit: Items) -> tuple[Items, list[str]]:
    """The first weapon goes in hand. Also gives the names of the items that were left behind.

    One slot is kept free, since a character with ten full slots has no HP.
    """
    weapon = next((item for item in kit if item.damage), None)
    left_behind = []
    for item in sorted(kit, key=lambda each: each is not weapon):
        if item.size and sum(each.size for each in carried) + item.size >= SLOTS:
            left_behind.append(item.name)
            continue
        in_hand = item is weapon and slots.free(carried, "hands") >= item.size
        try:
            carried, _ = slots.stow(carried, replace(item, zone="hands" if in_hand else None))
        except RefusedError:
            left_behind.append(item.name)
    return carried, left_behind


def _without_kit(carried: Items, kit: Items) -> Items:
    """Only as many of an item go as the kit gave."""
    kept = list(carried)
    for given in kit:
        if same := [each for each in kept if each.kind == "item" and each.name == given.name]:
            kept.remove(same[0])
    return tuple(kept)


def with_background(
    sheet: Sheet, new: Background, old: Background | None = None
) -> tuple[Sheet, list[str]]:
    """Swaps the old background's Skills and kit for the new one's. Money is left alone.

    Also gives the names of the items that there was no room for.
    """
    replaced = {name_key(skill) for skill in (*new.skills, *(old.skills if old else ()))}
    skills = (*new.skills, *(each for each in sheet.skills if name_key(each) not in replaced))
    items, left_behind = _pack(_without_kit(sheet.items, old.items if old else ()), new.items)
    return replace(sheet, background=new.name, skills=skills, items=items), left_behind
