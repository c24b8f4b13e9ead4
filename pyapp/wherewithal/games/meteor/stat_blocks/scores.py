"""Finds the numbers of stat blocks in a text, and tells them from numbers in its prose."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wherewithal.games.meteor.sheet import ABILITIES
from wherewithal.games.meteor.stat_blocks import attacks

_SPELLINGS = {
    "hp": r"hp|hit\s(?:protection|points?)",
    "armor": "armou?r",
    "body": "body|str(?:ength)?",
    "resolve": "resolve|wil(?:l(?:power)?)?",
    "training": "training|dex(?:terity)?",
    # Abilities of related games, which stand where one of ours would.
    "other": "ctrl|control|cha(?:risma)?",
}
_NAMES = "|".join(f"(?P<{score}>{spelled})" for score, spelled in _SPELLINGS.items())
WORD = re.compile(rf"(?i)(?<![^\W\d])(?:{_NAMES})(?![^\W\d])")
# A number that is not part of a die, a range or a fraction, and is not below zero.
_NUMBER = re.compile(
    r"(?<![0-9−-])(?<![0-9][.+–])(?<!\b[dD])(?<![0-9][dD])(?!(?<=[0-9],)[0-9]{3})"
    r"(?>(?P<now>[0-9]{1,9})(?:/(?P<top>[0-9]{1,9}))?(?:\.0\b)?)"
    r"(?![0-9]|[dD][0-9]|[-–.+][0-9]|,[0-9]{3})"
)
_WORD_TO_NUMBER = re.compile(r"\.?\s*(?:[:=|–—]\s*|- )?\+?")
_BETWEEN = re.compile(r"(?i)(?:[\s,;|.•·/&#–—-]|\band\b)*")
_ASIDE = re.compile(r"[(\[][^()\[\]]{0,300}[)\]]")
# The misplaced comma in "9 STR, 9, DEX".
_STRAY_COMMA = re.compile(r"(?m)(, \d{1,2}),(?= ?(?:STR|DEX|WIL|HP|Armou?r) ?(?:[,;.]|$))")
# Three Abilities with no names, after HP or Armor: "4 HP, 10/10/15".
_TRIPLE = re.compile(
    r"(?i)(?:hp|armou?r)(?::? ?\d{1,2})?[,;]? (\d{1,2}) ?/ ?(\d{1,2}) ?/ ?(\d{1,2})(?![/\w])"
)
# Cairn's order: STR, DEX, WIL.
UNNAMED_ORDER = ("body", "training", "resolve")
# Such a word makes "3 HP, 1 STR" a change to someone, and not a creature.
_VERB_BEFORE = re.compile(
    r"(?i)\b(?:(?:re)?gain|lose|restore|heal|recover|cost|take|add|grant|give|to|by)s? \+?$"
)
_LONGEST_GAP = 600


class Score(NamedTuple):
    """One number with its word, and where the two stand in the text."""

    name: str
    now: int
    top: int
    start: int
    end: int


# The scores that belong to one creature.
Group = list[Score]


def groups(text: str) -> list[Group]:
    """The scores of each block, whole or not, in the order of the text."""
    found: list[Group] = []
    for cluster in _clusters(text):
        if found and _continues(text, found[-1], cluster):
            found[-1] += cluster
        elif len(cluster) > 1 or _starts_block(text, cluster[0]):
            found.append(cluster)
    return found


def is_block(text: str, group: Group) -> bool:
    """A block has HP with an Ability, Armor or an attack. Prose may say "2 STR and 1 DEX"."""
    names = {score.name for score in group}
    start, end = group[0].start, group[-1].end
    is_sentence = re.search(r"\band\b", text[start:end])
    if len(names) >= 3:
        return "hp" in names or not is_sentence
    if "hp" not in names:
        # "2d6 HP, 1 Armor" is a block that cannot be used, which its author should hear of.
        return bool(re.search(r"(?i)[\d?~∞] ?HP, $", text[max(0, start - 8) : start]))
    rest, _, below = text[end : end + _LONGEST_GAP].partition("\n")
    if attacks.read(rest).attacks or attacks.LABEL.match(below):
        return True
    is_change = _VERB_BEFORE.search(text, max(0, start - 12), start)
    return len(names) == 2 and not (is_change or is_sentence)


def is_any_in(text: str) -> bool:
    """Whether the text holds a stat block."""
    return any(is_block(text, group) for group in groups(text))


def missing(group: Group) -> list[str]:
    names = {score.name for score in group}
    return [name for name in ("hp", *ABILITIES) if name not in names]


def _blanked(aside: re.Match[str]) -> str:
    """Brackets hold an attack's or an item's numbers, unless they hold a whole block."""
    names = {word.lastgroup for word in WORD.finditer(aside[0])}
    is_block = len(names) >= 3 or re.match(r"(?i).(?:\d+ ?hp|hp:? ?\d+)[,;]", aside[0])
    return aside[0] if is_block else "~" * len(aside[0])


def _chains(text: str) -> Iterator[list[re.Match[str]]]:
    """Runs in which words and numbers take turns, with nothing else between them."""
    tokens = sorted([*WORD.finditer(text), *_NUMBER.finditer(text)], key=re.Match.start)
    chain = tokens[:1]
    for before, token in pairwise(tokens):
        gap = text[before.end() : token.start()]
        is_close = _WORD_TO_NUMBER.fullmatch(gap) if before.re is WORD else not gap.strip()
        if before.re is token.re or not is_close:
            yield chain
            chain = []
        chain.append(token)
    yield chain


def _line_breaks(text: str, pairs: list[tuple[re.Match[str], re.Match[str]]]) -> int:
    return sum("\n" in text[first.end() : second.start()] for first, second in pairs)


def _scores(text: str) -> list[Score]:
    unnamed: list[Score] = []

    def take(found: re.Match[str]) -> str:
        for n, name in enumerate(UNNAMED_ORDER, 1):
            unnamed.append(Score(name, int(found[n]), int(found[n]), *found.span(n)))
        return text[found.start() : found.start(1)].ljust(len(found[0]), "~")

    named = list(_named_scores(_TRIPLE.sub(take, text)))
    return sorted([*named, *unnamed], key=lambda score: score.start)


def _named_scores(text: str) -> Iterator[Score]:
    # Both replacements keep the text's length, so positions stay true.
    text = _STRAY_COMMA.sub(r"\1 ", text)
    last = None
    for chain in _chains(_ASIDE.sub(_blanked, text)):
        pairs = list(zip(chain[::2], chain[1::2], strict=False))
        if len(chain) % 2 and len(chain) > 1:
            # One token is left over. It is the end of a name, as in "Drone 2 HP 4", unless
            # the chain goes on from another score. A pair seldom spans two lines.
            shifted = list(zip(chain[1::2], chain[2::2], strict=False))
            goes_on = last and _BETWEEN.fullmatch(text, last.end, chain[0].start())
            extra_breaks = _line_breaks(text, shifted) - _line_breaks(text, pairs)
            if extra_breaks < 0 or (extra_breaks == 0 and not goes_on):
                pairs = shifted
        for first, second in pairs:
            word, number = (first, second) if first.re is WORD else (second, first)
            now, top = int(number["now"]), int(number["top"] or number["now"])
            last = Score(str(word.lastgroup), now, top, first.start(), second.end())
            yield last


def _clusters(text: str) -> Iterator[Group]:
    """Scores with only punctuation between them."""
    cluster: Group = []
    for score in _scores(text):
        if cluster and not _joins(text, cluster, score):
            yield cluster
            cluster = []
        cluster.append(score)
    if cluster:
        yield cluster


def _joins(text: str, cluster: Group, score: Score) -> bool:
    gap = text[cluster[-1].end : score.start]
    if not _BETWEEN.fullmatch(gap):
        return False
    if "\n" not in gap:
        return True
    if any(each.name == score.name for each in cluster):
        return False
    # A new line such as "2 Armor when curled up" is prose.
    has_words_after = re.match(r" [a-z]", text[score.end : score.end + 2])
    may_be_prose = not missing(cluster) or (score.name == "armor" and has_words_after)
    return _ends_field(text, score) or not may_be_prose


def _ends_field(text: str, score: Score) -> bool:
    return text[score.end : score.end + 3].lstrip(" ")[:1] in "\n\t,;|.()•·/"


def _is_field(text: str, score: Score) -> bool:
    """Whether a score stands alone between punctuation marks."""
    before = text[max(0, score.start - 4) : score.start].rstrip(" +")[-1:]
    return before in "\n\t,;|:()•·/#-" and _ends_field(text, score)


def _starts_block(text: str, score: Score) -> bool:
    return _is_field(text, score) or (score.name == "hp" and text.startswith(",", score.end))


def _continues(text: str, group: Group, cluster: Group) -> bool:
    """Whether these are more scores of the same block, with its attacks or the like between."""
    if cluster[0].start - group[-1].end > _LONGEST_GAP:
        return False
    if {score.name for score in group} & {score.name for score in cluster}:
        return False
    if len(cluster) == 1 and not _is_field(text, cluster[0]):
        return False
    _, *lines = text[group[-1].end : cluster[0].start].split("\n")
    if not lines:
        return True
    *between, before = lines
    if before.strip() and not before.rstrip().endswith((",", ";", ")")):
        return False
    for line in between:
        is_labelled = ":" in line and missing(group)
        if not (is_labelled or attacks.has_dice(line) or attacks.read(line).detachment):
            return False
    return True
