"""Reads a roll's label. Text that looks meant to change the roll is refused, not ignored."""

import re
from collections.abc import Callable, Iterator

from wherewithal.dice import refusals
from wherewithal.dice.endings import ADVANTAGE, DISADVANTAGE, EXPLODING, HIGH, LOW, has_advantage
from wherewithal.dice.refusals import NotationError
from wherewithal.dice.scanner import COMMENT, COUNT, NO_LETTER, WORD_END, Scanner
from wherewithal.dice.tree import Node, pools
from wherewithal.text.words import Phrase

Refusal = Callable[[str], Phrase]

_START = r"(?<![^\W\d])"


def take_label(scanner: Scanner, root: Node) -> str:
    """Read the text after the roll as its label, or refuse it if it looks like an instruction."""
    if not scanner.rest.strip() or scanner.take(rf"\s*#|{COMMENT}"):
        return scanner.as_typed(scanner.at)
    words = scanner.rest.strip()
    for pattern, refusal in _instruction_patterns(root):
        if re.search(pattern, words, re.IGNORECASE):
            raise NotationError(refusal(scanner.quote))
    if not scanner.rest[0].isspace() or words[0].isnumeric():
        raise NotationError(refusals.stray_text(scanner.quote))
    return scanner.as_typed(scanner.at)


def _word(words: str) -> str:
    return rf"{_START}(?:{words}){WORD_END}"


def _alone(words: str) -> str:
    """Words that are common in names, such as "double axe", count only as the whole label."""
    return rf"^\W*(?:{words})(?:\s+(?:damage|dmg|it|dice))?\W*$"


def _code(codes: str) -> str:
    """Another roller's code and its number. Later in a label, capitals are a name: "room E6"."""
    return rf"^\W*(?:{codes})\s*\d|{_START}(?-i:{codes})\d"


def _instruction_patterns(root: Node) -> Iterator[tuple[str, Refusal]]:
    """Patterns of text that is meant to change the roll, each with the refusal to give."""
    yield r"^[.,]\d", refusals.not_whole
    yield r"^(?:[<>=≥≤≠]|!=)", refusals.stray_comparison
    yield r"^\)|^\]\]", refusals.bad_brackets
    yield r"^\(\s*[\d(]|^\(\s*[dwk][\d%]", refusals.loose_bracket
    # "2d20kh with advantage" only describes its dice.
    if not has_advantage(root, highest=True):
        yield _word(ADVANTAGE), refusals.stray_advantage
    if not has_advantage(root, highest=False):
        yield _word(DISADVANTAGE), refusals.stray_advantage
    if not any(group.explodes for pool in pools(root) for group in pool.groups):
        yield _word(EXPLODING), refusals.stray_explosion
    yield from _ALWAYS


_ENDS = f"{HIGH}|{LOW}"
# One to three small letters and a number, or a code that other rollers use without one.
_OTHER_MODIFIER = r"^(?-i:[a-ce-z][a-z]{0,2})\d+(?!\S)|^(?-i:s[ad]?|p|u[lo]?|mt?|nr|km)$"
_ALWAYS: list[tuple[str, Refusal]] = [
    (rf"^!|{_code('i?e|xo')}|^(?:ie|xo){NO_LETTER}|^x\s*[<>=]", refusals.stray_explosion),
    (
        rf"{_START}(?:keep(?:ing)?|drop(?:ping)?|discard)\s*(?:the\s+)?(?:{COUNT}|{_word(_ENDS)})"
        rf"|{_START}(?:take|use|pick)\s+(?:the\s+)?(?:highest|higher|best|lowest|lower|worst)\b"
        rf"|{_START}(?:highest|lowest|best|worst)\s*(?:of\s+)?{COUNT}|{_word('kh|kl|dh|dl')}"
        rf"|{_alone('keep|drop|highest|higher|best|lowest|lower|worst')}|{_code('k')}|^keep\s+(?:middle|median)",
        refusals.stray_selection,
    ),
    (rf"{_word('re-?roll(?:s|ed|ing)?')}|{_code('r[roa]?|ir')}|^r[ro]\b", refusals.stray_reroll),
    (rf"{_code('tn?|f|c[sf]')}|^(?:c[sf]|f)\s*[<>=]|^target\s*\d", refusals.stray_count),
    (_word(r"round(?:ed|ing)?\s+up|ceil"), refusals.stray_rounding),
    (
        rf"{_START}(?:min|max|minimum|maximum)\W*(?:of\s+)?\d|{_code('mi|ma')}"
        rf"|{_alone('max|minimum|maximum|maximi[sz]ed?')}",
        refusals.stray_bound,
    ),
    (
        rf"^[*/^·]|[*/^]\s*\d|{_START}x\s*\d|\d\s*x{NO_LETTER}|{_word('twice|thrice|halved|doubled')}"
        rf"|{_START}(?:times|(?:multiplied|divided)\s+by)\s*{COUNT}|{COUNT}\s*times\b"
        rf"|^(?:multipl(?:y|ied)|divided?)\s+by\b|{_alone('double|triple|half|halve|crit')}",
        refusals.stray_arithmetic,
    ),
    (_OTHER_MODIFIER, refusals.unknown_modifier),
    (r"^[^\W\d].*[-+]\s*(?:\d|[dwk][\d%])", refusals.early_label),
    (
        rf"^[%,.{{}}]|[-+<>=≥≤]\s*\d|{_START}[dwk][\d%]|\dt\d|\ddf{NO_LETTER}"
        rf"|^(?:plus|minus)\b|{_START}(?:plus|minus|add|subtract)\s*{COUNT}",
        refusals.stray_text,
    ),
]
