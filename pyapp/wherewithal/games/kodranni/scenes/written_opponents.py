"""Opponents as a book has them: a table's rows, or lines such as "Hild: 5 dice, light armour"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wherewithal.books.findings import Creature, Remark
from wherewithal.books.grids import Grid
from wherewithal.books.lines import Line
from wherewithal.books.mentions import counted_name
from wherewithal.games.kodranni.rolls.opponents import MOST_DICE
from wherewithal.games.kodranni.sheet import Armour, Opponent, Sheet
from wherewithal.text.words import capitalised, phrase, with_full_stop

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_NUMBERS)})"
_SIDES = r"(?: ?d(?P<sides>6|8|12)s?)"
_CELL = re.compile(rf"(?i)(?P<dice>{NUMBER}){_SIDES}?(?: dice| die)?\b")
# The word "dice" or "pool" marks these as Kodranni's. A bare "5d8" needs its armour beside it.
_NAMED_POOLS = (
    re.compile(
        rf"(?i)\b(?:(?:dice )?pool(?: of|:)?|dice:) (?P<dice>{NUMBER}){_SIDES}?(?: dice)?\b"
    ),
    re.compile(rf"(?i)\b(?P<dice>{NUMBER}){_SIDES}? (?:dice|die)\b"),
)
_BARE_POOL = re.compile(rf"(?i)\b(?P<dice>\d{{1,2}}){_SIDES}\b")
_ARMOUR = re.compile(
    r"(?i)\b(?:(?:in |with |wears )?(no|light|heavy) armou?r|armou?r:? (none|light|heavy)"
    r"|(un|lightly |heavily )armou?red)\b"
)
_ARMOURS: dict[str, Armour] = {"light": "light", "heavy": "heavy", "heavi": "heavy"}
_TIER = re.compile(r"(?i)\b(?:(?:at|with) )?(disadvantage|advantage)\b|\bd(6|8|12)s?\b")
_TIERS = {"disadvantage": 6, "advantage": 12}
# A name ends at one of these, or at a verb such as "rolls".
_BEFORE_NUMBERS = re.compile(r"(?i)(?: ?[:(,.]| [–—-]|—| (?P<verb>rolls?|has|have)(?: a)?) ?$")
_OTHER_GAMES = re.compile(r"(?i)\b(?:hp|strain|damage)\b")
_NOT_A_NAME = re.compile(r"(?i)\b(?:you|rolls?|if|when|each|every|example|note|roll(?:ing|ed))\b")
_NAME_HEADINGS = ("who", "opponent", "foe", "enemy", "enemies", "npc", "name", "creature")
_POOL_HEADINGS = ("dice", "pool", "dice pool", "usual pool")
_NO_ARMOUR = ("", "none", "no", "-", "–", "—", "unarmoured", "unarmored")
_PUNCTUATION = " ,;.:()·–—-"
_LONGEST_NAME = 60


class _Numbers(NamedTuple):
    dice: int
    tier: int
    armour: Armour


def number_of(text: str) -> int:
    """The value of something that `NUMBER` has matched."""
    return int(text) if text.isdecimal() else _NUMBERS[text.casefold()]


@phrase
def pool_out_of_range(most: int) -> str:
    return f"A pool has from 1 to {most} dice."


@phrase
def unknown_armour(written: str) -> str:
    return f"“{written}” is not none, light or heavy, so it counts as no armour."


def _tier(pool: re.Match[str], rest: str) -> tuple[int, str]:
    """The pool's die, and `rest` without the words that gave it."""
    if pool["sides"]:
        return int(pool["sides"]), rest
    if named := _TIER.match(rest.lstrip(_PUNCTUATION)):
        tier = _TIERS[named[1].lower()] if named[1] else int(named[2])
        return tier, rest.lstrip(_PUNCTUATION)[named.end() :]
    return 8, rest


def _creature(index: int, line: int, written: str, numbers: _Numbers, notes: list[str]) -> Creature:
    """In "Hild, who leads them", what follows the comma is a note."""
    counted, _, about = written.partition(", ")
    name, count = counted_name(counted)
    kept = filter(None, (each.lstrip(_PUNCTUATION).rstrip(" ,;") for each in (about, *notes)))
    text = " ".join(with_full_stop(capitalised(each)) for each in kept)
    found = Creature(index, line, "kodranni", name[:120], None, text[:2_000], number=count)
    if not 1 <= numbers.dice <= MOST_DICE:
        problem = Remark(line, written, pool_out_of_range(MOST_DICE), is_problem=True)
        return found._replace(remarks=(problem,))
    usual, armour = Opponent(numbers.dice, numbers.tier), numbers.armour
    return found._replace(sheet=Sheet(opponent=usual, armour=armour, donned=armour != "none"))


def _column(headings: Sequence[str], wanted: Sequence[str]) -> int | None:
    return next((n for n, each in enumerate(headings) if each.lower().rstrip("s") in wanted), None)


def _in_table(index: int, grid: Grid) -> Iterator[Creature]:
    headings = [cell.text.strip(" :") for cell in grid.rows[0]] if grid.rows else []
    dice = _column(headings, _POOL_HEADINGS)
    armour, who = _column(headings, ("armour", "armor")), _column(headings, _NAME_HEADINGS)
    if dice is None or _OTHER_GAMES.search(" ".join(headings)):
        return
    # A table of names and dice alone could be one of weapons.
    is_of_people = who is not None and headings[who].lower() != "name"
    if armour is None and not is_of_people and headings[dice].lower() == "dice":
        return
    who = who or 0
    tier = _column(headings, ("tier", "die"))
    for row in grid.rows[1:]:
        cells = [" ".join(cell.text.split()) for cell in row]
        pool = _CELL.match(cells[dice])
        if not pool or who == dice or not cells[who]:
            continue
        sides, rest = _tier(pool, cells[dice][pool.end() :] or (cells[tier] if tier else ""))
        notes = [
            f"{heading}: {cell}" if heading else cell
            for number, (heading, cell) in enumerate(zip(headings, cells, strict=True))
            if cell and number not in (who, dice, armour, tier)
        ]
        worn = "" if armour is None else cells[armour]
        numbers = _Numbers(number_of(pool["dice"]), sides, _ARMOURS.get(worn.lower()[:5], "none"))
        line = grid.line_of(row[dice])
        found = _creature(index, line, cells[who], numbers, [rest.strip(_PUNCTUATION), *notes])
        if numbers.armour == "none" and worn.lower().partition(" ")[0] not in _NO_ARMOUR:
            problem = Remark(line, worn, unknown_armour(worn), is_problem=True)
            found = found._replace(remarks=(*found.remarks, problem))
        yield found._replace(is_whole_row=found.sheet is not None and not found.remarks)


def _name_before(before: str, heading: str, *, has_armour: bool) -> str | None:
    """The name that a line gives before its pool. It is None if that reads as a sentence."""
    if not before.strip(_PUNCTUATION):
        return heading or None
    end = _BEFORE_NUMBERS.search(before)
    if not end or (end["verb"] and not has_armour):
        return None
    written = before[: end.start()].strip()
    name = written.partition(", ")[0]
    is_name = len(name) <= _LONGEST_NAME and len(name.split()) <= 6 and ". " not in name
    return written if is_name and not _NOT_A_NAME.search(name) else None


def _in_line(index: int, line: Line, heading: str, below: str) -> Creature | None:
    """`heading` names a line that has only numbers. The armour may be on the line `below`."""
    text = line.text
    armour = _ARMOUR.search(text) or _ARMOUR.fullmatch(below.strip(_PUNCTUATION))
    pool = next(filter(None, (each.search(text) for each in _NAMED_POOLS)), None)
    pool = pool or (_BARE_POOL.search(text) if armour else None)
    if not pool or _OTHER_GAMES.search(text):
        return None
    before = _ARMOUR.sub("", text[: pool.start()]).rstrip(", ")
    before = before if _BEFORE_NUMBERS.search(before) else text[: pool.start()]
    after = text[pool.end() :]
    name = _name_before(before, heading, has_armour=armour is not None)
    # "5 dice are rolled" goes on as a sentence.
    if not name or (not armour and after[:2].strip().isalpha() and not _TIER.match(after.strip())):
        return None
    sides, rest = _tier(pool, after)
    worn = next(filter(None, armour.groups())).lower() if armour else ""
    numbers = _Numbers(number_of(pool["dice"]), sides, _ARMOURS.get(worn[:5], "none"))
    rest = re.sub(r"^and\b", "", _ARMOUR.sub("", rest).lstrip(_PUNCTUATION))
    return _creature(index, line.number, name, numbers, [rest])


def in_section(index: int, title: str, parts: Sequence[Line | Grid]) -> Iterator[Creature]:
    heading = title
    for part, below in zip(parts, [*parts[1:], None], strict=False):
        if isinstance(part, Grid):
            yield from _in_table(index, part)
        elif found := _in_line(index, part, heading, below.text if isinstance(below, Line) else ""):
            heading = ""
            yield found
        elif part.is_bold and len(part.text) <= _LONGEST_NAME:
            heading = part.text.rstrip(":")
