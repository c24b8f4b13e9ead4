"""Dice in a sentence: where a roll begins and ends, and what a rules page means by it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from wherewithal.dice import tree
from wherewithal.dice.notation import Expression, NotationError, parse
from wherewithal.dice.offers import higher_die, one_die_per_digit

_LETTER = "A-Za-z_À-ÖØ-öø-ɏͰ-ӿ"
# An exclamation mark that could end a sentence is left to the sentence.
_CODE = r"(?:k[hl]?\d*|d[hl]\d*|ro?\d+|!(?=[,.)+]|\s[a-z]))"
_SELECTION = (
    r",?\s+(?:drop|keep)(?:ping|ing)?\s+(?:the\s+)?(?:highest|lowest|higher|lower)"
    r"(?:\s+(?:\d|two|three)\b)?"
)
_DIE = rf"\d{{0,3}}[dD](?:[1-9]\d{{0,3}}(?!\d)|%|F){_CODE}{{0,4}}(?:{_SELECTION})?"
_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,2}|\d{1,7})(?![.,]?\d|[dD]\d)"
# A number is no modifier if it starts a range or a phrase of its own: "d6 – 1–2: rain".
_MODIFIER = rf"{_NUMBER}(?![-–]\d|:|\s?in\s?\d|%)"
_SIGN = r"(?:\s{0,9}[-+−–×*x]\s{0,9}|\s+(?:plus|minus|times)\s+)"
_MORE = rf"(?:{_SIGN}(?:{_DIE}|{_MODIFIER})|(?:/|\s?÷\s?){_NUMBER})"
_SUM = rf"{_DIE}{_MORE}{{0,19}}"
_BEFORE = rf"{_NUMBER}\s?[+×*x]\s?"
_BRACKETED = rf"\((?:{_BEFORE})?{_SUM}\)"
_TIMES = r"\s?[×*x]\s?"
_ROLL = (
    rf"(?:{_NUMBER}{_TIMES}{_BRACKETED}|{_BRACKETED}{_TIMES}{_NUMBER}|(?:{_BEFORE})?{_DIE})"
    rf"{_MORE}{{0,19}}"
)
_ENDING = rf"\s?(?:[<>]=?|[≤≥])\s?{_NUMBER}|\s(?:with\s)?(?:dis)?advantage"
_UNIT = r"(?:[hH][pP]|[gscGSC]?[pP]|cr|ft|m|km|kg|xp|XP|dmg|STR|DEX|WIL)"
_END = rf"(?={_UNIT}(?![{_LETTER}])|(?![{_LETTER}\d]|\.[{_LETTER}]|\s?[×*]\s?\d))"

# The build gives this pattern to static/js/embed/prose/dice.js, which underlines dice before Python
# has loaded. It must therefore keep to what JavaScript's regular expressions also understand.
PATTERN = rf"(?<![{_LETTER}\d#@=])(?<!\S[.-]){_ROLL}(?:{_ENDING})?{_END}"

_HAS_DIE = re.compile(r"[dD][\d%F]")


class DiceInText(NamedTuple):
    start: int
    end: int
    expression: Expression


def find_dice(text: str) -> Iterator[DiceInText]:
    if not _HAS_DIE.search(text):
        return
    for found in re.finditer(PATTERN, text):
        with suppress(NotationError):
            yield DiceInText(found.start(), found.end(), as_a_page_means(parse_in_text(found[0])))


def parse_in_text(text: str) -> Expression:
    """As typed notation, except that "10 x d6" multiplies: a page never means ten results."""
    return parse(re.sub(r"^(\s*\d+\s*)x", r"\1*", " ".join(text.split())))


def as_a_page_means(typed: Expression) -> Expression:
    """`d66` is tens and units, `d8+d8` the higher die, and `2d6>=7` a test of the total."""
    formula = typed.formula
    root = formula.root
    if isinstance(root, tree.Pool) and (digits := one_die_per_digit(root)):
        return typed._replace(formula=formula._replace(root=digits))
    last = tree.last_pool(root)
    if last and last.target and (last != root or last.size == 1 or _is_for_the_total(last)):
        return typed._replace(formula=tree.as_test(formula) or formula)
    return typed._replace(formula=higher_die(formula) or formula)


def _is_for_the_total(pool: tree.Pool) -> bool:
    """Counting is pointless if no face meets the target, or if every face does."""
    assert pool.target
    return len(pool.target.faces(pool.sides)) in (0, pool.sides)
