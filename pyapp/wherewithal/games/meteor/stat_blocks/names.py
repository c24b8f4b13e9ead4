"""Which text names a creature: the start of its stat line, a line above it, or a heading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wherewithal.books.lines import Line
from wherewithal.books.text import open_brackets
from wherewithal.games.meteor.stat_blocks import attacks

LABEL = re.compile(
    r"(?i)(?:stats?|stat ?block|statistics|abilities|attacks?|powers|special|notes?|description)\W*"
)
CROWD = re.compile(r"(?i),? ?(?:[(\[]detachment[)\]]|(?:^|(?<=[,:]) ?)detachment$)")
_NAME_LABEL = re.compile(r"(?i)^name ?: ?")
# Headings that name a place or a collection, and so no single creature.
_GENERAL_HEADING = re.compile(
    r"(?i)^[a-z]?\d+[a-z]?[.):]|\b(?:monsters|creatures|bestiary|npcs?|encounters?|opponents"
    r"|enemies|foes|adversaries|room|area|level|bay|chamber|hall|lair|cave)(?: \w{1,5})?$"
    r"|^(?:deck|room|area|level) "
)
# Such as the "3 | " of a table's row, or the "1d6 " of "1d6 rats".
_ROW_NUMBER = re.compile(r"^[\d–+.-]{1,8} \| ")
_HOW_MANY = re.compile(r"(?i)^\d{0,2}d\d{1,3}(?:[+-]\d)? (?=[^\W\d])")
_ENDS_IN_A_VERB = re.compile(r"(?i)\b(?:has|have|is|are|with|as)$")
_PRONOUN = re.compile(r"(?i)\b(?:it|he|she|they|each|you|this|these|there|treat|which|who)\b")
_KEY_NUMBER = re.compile(r"^\d{1,3}[a-z]?[.)] ")
_UNREADABLE_HP = re.compile(r"(?i)[\dd+–?~∞-]{1,12} ?HP,$")
# "Pack mule. Slow and sure.", and not "Dr. Voss".
_NAME_THEN_PROSE = re.compile(r"((?:[^\s.:|]+ ){0,2}[^\s.:|]{4,})\. (?=\S+ \S+ )")
# "You meet a Cave Bear", where its numbers follow in brackets.
_NAME_AT_END = re.compile(r"\b(?:an?|the|\d+|two|three|four) ((?:[A-Z][\w'’-]* ?){1,4})[(\[]$")
_LONGEST_LEAD = 2_000
_LONGEST_NAME = 120
_MOST_WORDS = 6


class Lead(NamedTuple):
    """The text before a stat line's first number, taken apart."""

    name: str | None = None
    description: str = ""
    attacks: str = ""


def as_name(text: str) -> str | None:
    text = _KEY_NUMBER.sub("", _NAME_LABEL.sub("", CROWD.sub("", text.rstrip(" ,"))))
    name = text.strip(' \t:,;|.–—-(["').replace("\t", " ")
    if name.count('"') % 2:
        name = f'{name}"' if f'{name}"' in text else f'"{name}'
    is_name = any(map(str.isalpha, name)) and not LABEL.fullmatch(name)
    return name if is_name and len(name) <= _LONGEST_NAME else None


def is_general(heading: str) -> bool:
    return bool(_GENERAL_HEADING.search(heading))


def read_lead(text: str, line: Line, *, has_other_name: bool) -> Lead:
    at_end = _NAME_AT_END.search(text[-_LONGEST_NAME:])
    text = _ROW_NUMBER.sub("", text[-_LONGEST_LEAD:]).strip().removesuffix("(").strip()
    text = _UNREADABLE_HP.sub("", text).strip()
    if not as_name(text[:_LONGEST_NAME]):
        return Lead()
    name = as_name(_HOW_MANY.sub("", text)) if _HOW_MANY.match(text) else None
    if name and len(name.split()) <= _MOST_WORDS and not attacks.has_dice(name):
        return Lead(name, text.strip(":, "))
    if at_end and len(text.split()) > _MOST_WORDS:
        return Lead(as_name(at_end[1]), text.removesuffix("[").strip())
    first, *rest = re.split(r": | [–—|-] ", _NAME_LABEL.sub("", text), maxsplit=1)
    after = "".join(rest).strip(" |:")
    if line.bold and first.startswith((f"{line.bold[0]}. ", f"{line.bold[0].rstrip('.')}. ")):
        first, after = line.bold[0], text[len(line.bold[0]) :].strip(". ")
    elif opening := _NAME_THEN_PROSE.match(text):
        first, after = opening[1], text[opening.end() :]
    if attacks.read(first).attacks:
        return Lead(attacks=text)
    is_sentence = first.endswith(".") and has_other_name and not line.starts_item
    if verb := _ENDS_IN_A_VERB.search(first):
        # "Dock rats have" names them, and "It has" does not.
        first = first[: verb.start()].strip()
        is_sentence = bool(_PRONOUN.search(first)) or ". " in first
    is_entry = line.starts_item and text.endswith(("-", "–", "—", ":"))
    if len(first.split()) <= (2 * _MOST_WORDS if is_entry else _MOST_WORDS) and not is_sentence:
        if attacks.read(after).attacks:
            return Lead(as_name(first), attacks=after)
        return Lead(as_name(first), after)
    bold = [each for each in line.bold if each in text]
    if bold:
        return Lead(as_name(bold[-1]), text)
    if has_other_name or not as_name(first):
        return Lead(description=text)
    return Lead(as_name(first), after)


def title_above(lines: Sequence[Line], start: int, end: int) -> int | None:
    """The index of the line from `start` up to `end` that best names the block at `end`."""
    named = [n for n in range(start, end) if as_name(lines[n].text)]
    bold = [n for n in named if lines[n].is_bold and not lines[n].text.endswith((":", "."))]
    if bold:
        # Of a bold name and a bold tagline under it, the name is the first.
        return bold[-2] if len(bold) > 1 and bold[-2] + 1 == bold[-1] else bold[-1]
    titles = [n for n in named if _is_title(lines[n], lines[end])]
    return titles[-1] if titles else None


def _is_title(line: Line, stat_line: Line) -> bool:
    """Whether a line with no mark looks like a name, and not like prose or an attack."""
    text = line.text
    if _NAME_LABEL.match(text):
        return True
    if line.starts_item and stat_line.starts_item and line.depth >= stat_line.depth:
        return False
    if line.depth > stat_line.depth or text.startswith("(") or open_brackets(text):
        return False
    is_prose = text.endswith((".", ",", "!")) or ": " in text or len(text.split()) > 12
    return not (is_prose or attacks.has_dice(text))
