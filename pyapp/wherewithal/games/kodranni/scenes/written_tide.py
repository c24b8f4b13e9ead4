"""A Tide as a book sets it up: its size, and each side's name, weight and disadvantage."""

import re
from collections.abc import Iterator, Sequence

from wherewithal.books.findings import Remark, Setup
from wherewithal.books.grids import Grid
from wherewithal.books.lines import Line
from wherewithal.games.kodranni.scenes.written_opponents import NUMBER, number_of
from wherewithal.games.kodranni.tide import HEAVIEST, SIZES, Tide
from wherewithal.text.words import capitalised, phrase

_TIDE = re.compile(r"(?i)\btide\b")
_SIZE = re.compile(r"(?i)\b(small skirmish|skirmish|battle)\b")
_BETWEEN_SIDES = re.compile(r"(?i)[.;]|,(?! weight)|\b(?:and|against|versus|vs|while)\b")
_WEIGHT = r"(?:(?:has|have|with|at) )?(?:(?:a )?weight(?: of| is|:)?|weighs?)"
_SIDE = re.compile(
    rf"(?i)(?P<name>[^\d:(]{{2,60}}?)(?:['’]s?(?= weight))?[ ,:(–—-]+"
    rf"(?:(?P<said>{_WEIGHT}) )?(?P<weight>{NUMBER})\b\)?(?P<rest>.*)"
)
# "Tide: us 6, them 8" gives weights without the word.
_LABEL = re.compile(r"(?i)^(?:(?:start|begin|run) )?(?:the |a )?tide\b[^:.]{0,30}:")
_SETBACK = re.compile(r"(?i)\b(slight|severe)(?:ly)? (?:disadvantage|behind)")
_SETBACKS = {"slight": 1, "severe": 2}
_OURS = re.compile(r"(?i)\b(?:community|party|players|characters)\b")
# A longer section is not searched, which keeps the time linear.
_MOST_LINES = 60


@phrase
def weight_out_of_range(most: int) -> str:
    return f"A side of a Tide has a weight from 2 to {most}."


def _lines(parts: Sequence[Line | Grid]) -> Iterator[tuple[int, str]]:
    """A table with a Weight column reads as one line for each side."""
    for part in parts:
        if isinstance(part, Line):
            yield part.number, part.text[:2_000]
            continue
        headings = [cell.text.lower() for cell in part.rows[0]] if part.rows else []
        if "weight" not in headings[1:]:
            continue
        for row in part.rows[1:]:
            cells = {heading: cell.text for heading, cell in zip(headings, row, strict=True)}
            behind = f"{cells['disadvantage']} disadvantage" if "disadvantage" in cells else ""
            yield part.line_of(row[0]), f"{row[0].text}: weight {cells['weight']} {behind}"


def _setback(text: str, name: str, other: str) -> int:
    """A disadvantage belongs to the side that its sentence named last before it."""
    ours, theirs = (each.lower().removeprefix("the ") for each in (name, other))
    for found in _SETBACK.finditer(text):
        before = text[: found.start()].rpartition(". ")[2].lower()
        if before.rfind(ours) > before.rfind(theirs):
            return _SETBACKS[found[1].lower()]
    return 0


def _sides(text: str) -> Iterator[tuple[str, int]]:
    label = _LABEL.match(text)
    for clause in _BETWEEN_SIDES.split(text[label.end() :] if label else text):
        found = _SIDE.match(clause.strip())
        if found and (found["said"] or label):
            yield capitalised(found["name"].strip()), number_of(found["weight"])


def in_section(index: int, title: str, parts: Sequence[Line | Grid]) -> Iterator[Setup | Remark]:
    lines = list(_lines(parts[:_MOST_LINES]))
    text = ". ".join([title, *(each for _, each in lines)])
    if not _TIDE.search(text):
        return
    sides = [(line, name, weight) for line, each in lines for name, weight in _sides(each)]
    if len(sides) != 2:
        return
    line = sides[1][0]
    # Side A is the one that Myths help, and that characters are on.
    (_, name_a, weight_a), (_, name_b, weight_b) = sorted(
        sides, key=lambda s: not _OURS.search(s[1])
    )
    if not (2 <= weight_a <= HEAVIEST and 2 <= weight_b <= HEAVIEST):
        yield Remark(line, dict(lines)[line], weight_out_of_range(HEAVIEST), is_problem=True)
        return
    # The heading may be "The battle at the ford", whatever the size.
    named = _SIZE.search(text, len(title)) or _SIZE.search(title)
    size = next(n for n in SIZES if not named or SIZES[n].lower() == named[1].lower())
    setbacks = _setback(text, name_a, name_b), _setback(text, name_b, name_a)
    tide = Tide(weight_a, weight_b, size, *setbacks, name_a, name_b)
    yield Setup(index, line, "kodranni", _summary(tide), tide)


def _summary(tide: Tide) -> str:
    def side(name: str, weight: int, setback: int) -> str:
        behind = {0: "", 1: " (slight disadvantage)", 2: " (severe disadvantage)"}[setback]
        return f"{name} {weight}{behind}"

    ours = side(tide.name_a, tide.weight_a, tide.setback_a)
    theirs = side(tide.name_b, tide.weight_b, tide.setback_b)
    return f"{SIZES[tide.size]}: {ours} against {theirs}"
