"""Turns a section into passages of lines, in which creatures are then looked for.

A table's row that holds a creature is a passage of its own. The rest of the section is one more.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wherewithal.books.document import Section
from wherewithal.books.grids import Cell, Grid, joined
from wherewithal.books.lines import Line, lines_of
from wherewithal.games.meteor.stat_blocks import attacks, scores

_NAME_HEADING = re.compile(r"(?i)(?:\w+ )?name|creature|monster|opponent|enemy|foe|npc")
_ATTACK_HEADING = re.compile(r"(?i)(?:attacks?|weapons?|damage)(?: ?\d)?")
_GEAR_HEADING = re.compile(r"(?i)gear|equipment|inventory|items|loot")
_TOTAL = re.compile(r"(?i)(?:sub|grand )?totals?:?|sum|average|mean")
_HYPHENATED = re.compile(r"([^\W\d]{1,12})-$")
_KEYWORDS = re.compile(r"(?i)armou?r|body|resolve|training|detachment|ignores?|bulky|petty")


class Passage(NamedTuple):
    lines: list[Line]
    # The name in a table's row.
    name: str | None = None


def passages(section: Section) -> list[Passage]:
    """The section's own text comes first, and then the rows of its tables."""
    text: list[Line] = []
    rows: list[Passage] = []
    if scores.is_any_in(section.title):
        # Markdown takes a stat line for a heading if a rule of dashes comes straight under it.
        text.append(Line(section.line, section.title))
    for part in lines_of(section.blocks):
        if isinstance(part, Line):
            _append(text, part)
            continue
        for row in _rows(part):
            if row.name or (len(part.rows) > 2 and _is_whole_block(row)):
                rows.append(row)
            else:
                text += row.lines
    return [Passage([piece for line in text for piece in _one_block_each(line)]), *rows]


def _is_whole_block(row: Passage) -> bool:
    return scores.is_any_in("\n".join(line.text for line in row.lines))


def _append(lines: list[Line], line: Line) -> None:
    """Adds a line, or joins it to the last if a typesetter broke a word between them."""
    broken = _HYPHENATED.search(lines[-1].text[-13:]) if lines else None
    rest = re.match(r"[a-z]+", line.text)
    if not (broken and rest) or line.starts_paragraph:
        lines.append(line)
        return
    # Only in a word that we know is the hyphen surely the typesetter's.
    start = lines[-1].text[:-1] if _KEYWORDS.fullmatch(broken[1] + rest[0]) else lines[-1].text
    lines[-1] = lines[-1]._replace(text=start + line.text)


def _one_block_each(line: Line) -> Iterator[Line]:
    """Cuts a line that holds several creatures."""
    text, start = line.text, 0
    if len(re.findall(r"(?i)hp", text)) > 1:
        blocks = [group for group in scores.groups(text) if scores.is_block(text, group)]
        for before, group in pairwise(blocks):
            end = before[-1].end
            gap = text[end : group[0].start]
            marks = [gap.rfind(". "), gap.rfind(")"), gap.rfind(";")]
            cut = end + max(marks) + 1
            yield line._replace(text=text[start:cut].strip())
            start = cut
    yield line._replace(text=text[start:].strip())


def _rows(grid: Grid) -> Iterator[Passage]:
    headings: list[str] = []
    for row in grid.rows:
        number = grid.line_of(row[-1])
        if _is_heading_row(row):
            headings = [cell.text for cell in row]
        elif headings:
            if creature := _creature_row(number, headings, row):
                yield creature
        else:
            yield Passage([Line(number, text) for text in joined(row, " | ").split("\n")])


def _is_heading_row(row: Sequence[Cell]) -> bool:
    named = {word.lastgroup for cell in row if (word := scores.WORD.fullmatch(cell.text))}
    has_attacks = any(_ATTACK_HEADING.fullmatch(cell.text) for cell in row)
    has_numbers = any(cell.text.isdigit() for cell in row)
    return (len(named) > 1 or ("hp" in named and has_attacks)) and not has_numbers


def _creature_row(number: int, headings: list[str], row: Sequence[Cell]) -> Passage | None:
    """A row with a column for each score, written out as a stat block."""
    filled = [
        (heading, cell.text)
        for heading, cell in zip(headings, row, strict=True)
        if cell.text.strip("-–—")
    ]
    numbers = [(heading, text) for heading, text in filled if scores.WORD.fullmatch(heading)]
    others = [pair for pair in filled if pair not in numbers]
    if not numbers or any(_TOTAL.fullmatch(text) for _, text in others):
        return None
    names = [pair for pair in others if _NAME_HEADING.fullmatch(pair[0])]
    if not any(map(_NAME_HEADING.fullmatch, headings)):
        names = [pair for pair in others if _may_be_a_name(*pair)]
    fields = [f"{heading} {text}" for heading, text in numbers]
    notes: list[str] = []
    for heading, text in others:
        if (heading, text) in names[:1]:
            continue
        arms = attacks.read(text)
        if _GEAR_HEADING.fullmatch(heading):
            notes.append(f"Gear: {', '.join(text.splitlines())}")
        elif attacks.read(heading).detachment and text.casefold() in ("yes", "x", "true", "1"):
            fields.append(heading)
        elif _ATTACK_HEADING.fullmatch(heading) or not arms.unread:
            fields.append(", ".join(text.splitlines()))
        elif any(map(str.isalpha, text)):
            notes += text.splitlines()
        else:
            notes.append(f"{heading}: {text}")
    lines = [Line(number, text) for text in [", ".join(fields), *notes]]
    return Passage(lines, " ".join(names[0][1].split()) if names else None)


def _may_be_a_name(heading: str, text: str) -> bool:
    is_other = _ATTACK_HEADING.fullmatch(heading) or _GEAR_HEADING.fullmatch(heading)
    return not is_other and any(map(str.isalpha, text)) and not attacks.has_dice(text)
