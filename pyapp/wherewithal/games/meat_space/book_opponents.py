"""Opponents in a book: a table with a row for each, or lines of numbers under a name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from wherewithal.books.document import Document
from wherewithal.books.findings import Creature, Remark
from wherewithal.books.grids import Cell, Grid, joined
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.mentions import counted_name
from wherewithal.books.text import clipped, split
from wherewithal.games.core import name_key
from wherewithal.games.meat_space.book_abilities import ABOUT_ABILITIES, ACTION, QUICK, priced
from wherewithal.games.meat_space.sheet import Ability, Sheet

_GAME = "meat-space"
_WORDS = {"strain": "strain", "quick_points": QUICK, "action_points": ACTION}
_WORD = "|".join(_WORDS.values())
_VALUE = r"\d{1,4}(?: ?/ ?\d{1,4})?"
# "16 Strain" or "Strain: 16".
_STAT = re.compile(rf"(?i)\b(?:({_VALUE}) ?({_WORD})|({_WORD}) ?[:=]? ?({_VALUE}))\b")
_BETWEEN_STATS = re.compile(r"(?i)[\s,;.·|/+]*(?:and )?")
_MARKS = " \t,;:.·|()–—-"
_LIST_TITLE = r"abilit(?:y|ies)|fights with|attacks?|moves|actions|uses"
_LABELLED_LIST = re.compile(rf"(?i)(?:{_LIST_TITLE})(?::|$)|fights with\b")
_NAME_COLUMN = re.compile(r"(?i)name|who|opponents?|enem(?:y|ies)|foes?|creatures?|NPCs?|")
_COUNT_COLUMN = re.compile(r"(?i)#|no\.?|number|count|qty|how many")
_END_OF_SENTENCE = re.compile(r"[.!?](?:\s+|$)(?![^()]{0,300}\))")
# Rules use these before an amount of Strain, where an opponent has their name.
_NOT_A_NAME = re.compile(r"(?i)costs?|damage|effects?|hit|miss|loses?|spend")
_LONGEST_NAME = 5
_MOST_ABILITIES = 100
_LONGEST_NOTES = 20_000


@dataclass
class _Opponent:
    """What has been read of one so far."""

    line: int
    name: str
    # The written value for each of `_WORDS`.
    values: dict[str, str]
    abilities: list[Ability] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    whole_lines: list[tuple[int, str]] = field(default_factory=list)
    count: str = ""

    def creature(self, section: int, *, is_row: bool = False) -> Creature:
        name, count = counted_name(clipped(self.name, 120))
        numbers: dict[str, Any] = {}
        for key, text in self.values.items():
            if not re.fullmatch(_VALUE, text):
                why = f"{name or 'An opponent'} is left out: “{clipped(text)}” is not a number."
                remark = Remark(self.line, text, why, is_problem=True)
                return Creature(section, self.line, _GAME, name or None, None, "", (remark,))
            amounts = [int(each) for each in text.split("/")]
            numbers[key], numbers[f"{key}_max"] = amounts[0], max(amounts)
        unique = {name_key(each.name): each for each in self.abilities}
        abilities = tuple(unique.values())[:_MOST_ABILITIES] or Sheet().abilities
        return Creature(
            section,
            self.line,
            _GAME,
            name or None,
            Sheet(abilities=abilities, opponent=True, **numbers),
            "\n".join(filter(None, self.notes))[:_LONGEST_NOTES],
            whole_lines=tuple(self.whole_lines),
            number=self.count or count,
            is_whole_row=is_row,
        )


def _key_of(word: str) -> str | None:
    return next(
        (key for key, each in _WORDS.items() if re.fullmatch(each, word, re.IGNORECASE)), None
    )


def _ability(entry: str) -> Ability | None:
    """A name, with any cost and text after it."""
    if found := priced(entry):
        return found
    name, text = (*re.split(r": | \(| [–—-] ", entry, maxsplit=1), "")[:2]
    name = name.strip(_MARKS)
    if not name or len(name.split()) > _LONGEST_NAME:
        return None
    if f"{name} (" in entry:
        text = text.replace(")", "", 1)
    return Ability(clipped(name, 120), text=clipped(text, 1_000))


def _listed(text: str, *, is_labelled: bool) -> tuple[list[Ability], str]:
    """The Abilities that a text's first sentence lists, and the rest of the text.

    Without a label, only a list of capitalised names can be told from prose.
    """
    first, rest = (*_END_OF_SENTENCE.split(text, maxsplit=1), "")[:2]
    # In "Hit and run", "and" is a part of the name.
    entries = split(re.sub(r",? (?:and|or|&) (?=[A-Z])|, (?:and|or) ", ", ", first), ",;\n")
    found = [ability for each in entries if (ability := _ability(each))]
    is_list = len(found) > 1 or any(map(priced, entries))
    looks_listed = is_list and not any(each.name[0].islower() for each in found)
    if len(found) == len(entries) and (is_labelled or looks_listed):
        return found, rest
    return [], text


def _from_row(grid: Grid, row: Sequence[Cell], named: int) -> _Opponent:
    opponent = _Opponent(grid.line_of(row[named]), row[named].text, {})
    for column, (heading, cell) in enumerate(zip(grid.rows[0], row, strict=True)):
        if column == named or not cell.text.strip(_MARKS):
            continue
        if key := _key_of(heading.text):
            opponent.values[key] = cell.text
        elif re.fullmatch(_LIST_TITLE, heading.text, re.IGNORECASE):
            abilities, rest = _listed(cell.text, is_labelled=True)
            opponent.abilities += abilities
            opponent.notes.append(rest)
        elif _COUNT_COLUMN.fullmatch(heading.text) and re.fullmatch(r"\d*d?\d+", cell.text):
            opponent.count = cell.text
        elif re.fullmatch(r"(?i)notes?|description|", heading.text):
            opponent.notes.append(cell.text)
        else:
            opponent.notes.append(f"{heading.text}: {cell.text}")
    return opponent


def _from_table(grid: Grid) -> list[_Opponent]:
    headings = [cell.text for cell in grid.rows[0]] if grid.rows else []
    keys = [_key_of(each) for each in headings]
    named = next((n for n, each in enumerate(headings) if _NAME_COLUMN.fullmatch(each)), None)
    if "strain" not in keys or named is None:
        return []
    # A table of weapons or hazards may have a name and a Strain too.
    has_more = any(
        re.fullmatch(f"{_LIST_TITLE}|{ACTION}", each, re.IGNORECASE) for each in headings
    )
    if not has_more and headings[named].casefold() in ("name", ""):
        return []
    rows = [_from_row(grid, row, named) for row in grid.rows[1:] if joined(row) != row[0].text]
    rows = [each for each in rows if "strain" in each.values]
    return rows if any(re.fullmatch(_VALUE, each.values["strain"]) for each in rows) else []


def _numbers(text: str) -> tuple[str, dict[str, str], str] | None:
    """For a line such as "Thug: 6 Strain, 2 AP. Jab": the name, the values and the rest."""
    if not (found := _STAT.search(text)):
        return None
    before, end, values = text[: found.start()], found.start(), dict[str, str]()
    name = before.strip(_MARKS)
    is_set_off = not name or before.rstrip()[-1] in _MARKS or before.endswith("\t")
    if not is_set_off or len(name.split()) > _LONGEST_NAME or _NOT_A_NAME.fullmatch(name):
        return None
    while found and _BETWEEN_STATS.fullmatch(text, end, found.start()):
        values.setdefault(_key_of(found[2] or found[3]) or "", found[1] or found[4])
        end = found.end()
        found = _STAT.search(text, end)
    # "2 Strain a round" is prose.
    if re.match(r" [a-z]", text[end:]):
        return None
    return name, values, text[end:].lstrip(_MARKS)


def _add_text(opponent: _Opponent, text: str, *, follows_numbers: bool) -> bool:
    """Adds Abilities and notes, and returns whether there were no notes."""
    if label := _LABELLED_LIST.match(text):
        abilities, text = _listed(text[label.end() :].lstrip(_MARKS), is_labelled=True)
        opponent.abilities += abilities
    elif follows_numbers:
        abilities, text = _listed(text, is_labelled=False)
        opponent.abilities += abilities
    opponent.notes.append(text)
    return not text


def _name_above(lines: Sequence[Line], at: int) -> str:
    above = lines[at - 1] if at else None
    if not above or len(above.text.split()) > _LONGEST_NAME or above.text.endswith("."):
        return ""
    is_set_apart = above.is_bold or above.depth < lines[at].depth or not lines[at].starts_paragraph
    return above.text.strip(_MARKS) if is_set_apart else ""


def _from_lines(lines: Sequence[Line], title: str) -> list[_Opponent]:
    found: list[_Opponent] = []
    # The last line that had numbers, and the label whose list is being read.
    numbered, label = -2, None
    for at, line in enumerate(lines):
        name, values, rest = _numbers(line.text) or ("", {}, line.text)
        current = found[-1] if found else None
        goes_on = current and not name and at == numbered + 1
        if current and goes_on and values and values.keys().isdisjoint(current.values):
            current.values |= values
        elif "strain" in values or (values and not name):
            above = "" if name or at == numbered + 1 else _name_above(lines, at)
            if current and above and current.notes[-1:] == [lines[at - 1].text]:
                current.notes.pop()
            current = _Opponent(line.number, name or above or title, values)
            found.append(current)
        elif not current:
            continue
        else:
            is_in_list = label and line.starts_item and line.depth > label.depth
            ability = _ability(line.text) if is_in_list else priced(line.text)
            if ability and not _LABELLED_LIST.match(line.text):
                current.abilities.append(ability)
                continue
            values, rest = {}, line.text
        if _add_text(current, rest, follows_numbers=bool(values) or at == numbered + 1):
            current.whole_lines.append((line.number, line.text))
        numbered = at if values else numbered
        label = line if _LABELLED_LIST.fullmatch(rest) else None
    return [each for each in found if _is_whole(each)]


def _is_whole(opponent: _Opponent) -> bool:
    """Strain alone may be what a hazard takes."""
    return "strain" in opponent.values and bool(len(opponent.values) > 1 or opponent.abilities)


def _lines(page: Document, index: int) -> list[Line]:
    """With those of a subsection that lists the opponent's Abilities."""
    lines = [each for each in lines_of(page.sections[index].blocks) if isinstance(each, Line)]
    for below in page.sections[index + 1 : index + 2]:
        if below.parent == index and _LABELLED_LIST.fullmatch(below.title):
            lines.append(Line(below.line, below.title))
            lines += [each for each in lines_of(below.blocks) if isinstance(each, Line)]
    return lines


def in_section(page: Document, index: int) -> Iterator[Creature]:
    titles = page.titles_above(index)
    # There, Strain is what an Ability costs or takes.
    is_about_abilities = any(map(ABOUT_ABILITIES.search, titles[:2]))
    if is_about_abilities and not re.search(r"(?i)opponent|enem|foe|NPC", " ".join(titles[:2])):
        return
    parts = list(lines_of(page.sections[index].blocks))
    for grid in parts:
        if isinstance(grid, Grid):
            yield from (each.creature(index, is_row=True) for each in _from_table(grid))
    if any(isinstance(each, Line) and "strain" in each.text.lower() for each in parts):
        yield from (each.creature(index) for each in _from_lines(_lines(page, index), titles[0]))
