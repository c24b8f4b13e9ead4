"""Reading dice notation as people type it. See docs/dice-notation.md."""

import re

from wherewithal.dice.expression import (
    MAX_EXPLOSIONS,
    Expression,
    Group,
    Pool,
    Roll,
    Selection,
    Target,
    Term,
)
from wherewithal.schema import InvalidError, printable

__all__ = [
    "MAX_DICE", "MAX_EXPLOSIONS", "MAX_LENGTH", "MAX_NUMBER", "MAX_SIDES", "MAX_TERMS",
    "Expression", "NotationError", "Roll", "parse",
]  # fmt: skip

MAX_LENGTH = 200
MAX_TERMS = 20
MAX_DICE = 100
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000

# One character for one, so that a label can be cut from the text as it was typed.
# Not NFKC, which would read d6² as d62.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−‐‑‒–—ー"), ord("-")),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ord(" ")),
}
_COMPARISONS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
_NO_LETTER = r"(?![^\W\d])"
_END = rf"(?:{_NO_LETTER}|(?=cs))"

_PREFIX = r"\s*(?:[/!.]?(?:roll|r)(?:\s+|(?=[\d{]|[dwk][\d%])))?"
_DICE = r"\s*(?:(\d+)\s*)?[dwk]\s*(\d+|%)(\s*!)?"
# A bare k or d must touch the dice: "4d6k3" keeps three, but "d6 k" has a label.
_SELECTION = rf"(?:\s*([kd][hl])|([kd])){_END}(?:\s*(\d+)(?!\s*[dwk][\d%]))?"
_TARGET = r"\s*(?:cs\s*)?(>\s*=|<\s*=|=>|=<|==|[><=≥≤])\s*(\d*)"
# Words that look like more notation are refused: as a label they would be silently ignored.
_MORE_NOTATION = r"^[x×]\s*\d|[-+*/<>=≥≤]\s*\d|(?<![^\W\d])[dwk][\d%]"


class NotationError(InvalidError):
    """Typed dice cannot be read, or are beyond the limits. The message is for the player."""


def parse(text: str) -> Expression:
    """Read notation such as `3d6+2`, `2d20kh` or `/roll 5d8>=5 Archery`."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"That is too long: the limit is {MAX_LENGTH} characters.")
    expression = _Reader(text).expression()
    size = sum(pool.size for pool in expression.pools)
    if not size:
        raise NotationError("There are no dice in that. Try d20 or 3d6+2.")
    if size > MAX_DICE:
        raise NotationError(f"That is too many dice: the limit is {MAX_DICE} in one roll.")
    if len(expression.terms) > MAX_TERMS or len(expression.text) > MAX_LENGTH:
        raise NotationError(f"That has too many parts: the limit is {MAX_TERMS} short ones.")
    return expression


class _Reader:
    def __init__(self, typed: str) -> None:
        self._typed = typed.encode(errors="replace").decode()
        self._text = self._typed.translate(_PLAIN)
        self._at = 0

    def expression(self) -> Expression:
        self._take(_PREFIX)
        if not self._text[self._at :].strip():
            raise NotationError("Type some dice, such as d20 or 3d6+2.")
        terms = [Term(self._sign() or 1, self._value())]
        while sign := self._sign():
            terms.append(Term(sign, self._value()))
        return Expression(tuple(terms), self._label())

    def _take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern, re.IGNORECASE).match(self._text, self._at)
        if match:
            self._at = match.end()
        return match

    def _stuck(self, advice: str) -> NotationError:
        rest = printable(_tidy(self._typed[self._at :]))
        problem = f"“{rest}” cannot be read." if rest else "That stops too soon."
        return NotationError(f"{problem} {advice}")

    def _sign(self) -> int:
        # Macros write a negative modifier as "+ -1".
        match = self._take(r"\s*(?:(?:\+\s*)?(-)|\+)")
        return 0 if not match else -1 if match[1] else 1

    def _value(self) -> Pool | int:
        if self._take(r"\s*\{"):
            return self._pool(self._braced())
        if group := self._group():
            return self._pool((group,))
        if self._take(rf"\s*\d*[dwk]{_NO_LETTER}"):
            raise NotationError("Say how many sides the dice have, as in 2d6.")
        if number := self._take(r"\s*(\d+)"):
            return _number(number[1])
        raise self._stuck("Dice or a number go there, as in 2d6+1.")

    def _braced(self) -> tuple[Group, ...]:
        groups = []
        while group := self._group():
            groups.append(group)
            if self._take(r"\s*\}"):
                return tuple(groups)
            if not self._take(r"\s*[,、]"):
                break
        raise self._stuck("Braces hold dice with commas between them, as in {d6,d8}kh.")

    def _group(self) -> Group | None:
        match = self._take(_DICE)
        if not match:
            return None
        group = Group(int(match[1] or 1), int(match[2].replace("%", "100")), bool(match[3]))
        if not group.number:
            raise NotationError("Roll at least one die.")
        if not group.sides:
            raise NotationError("A die needs at least one side.")
        if group.sides > MAX_SIDES:
            raise NotationError(f"That is too many sides: the limit is {MAX_SIDES:,}.")
        if group.explodes and group.sides == 1:
            raise NotationError("A d1 cannot explode: it would never stop.")
        return group

    def _pool(self, groups: tuple[Group, ...]) -> Pool:
        pool = Pool(groups, self._selection(), self._target())
        if pool.selection and not 1 <= pool.kept <= pool.size:
            verb = "keep" if pool.selection.code[0] == "k" else "drop"
            raise NotationError(
                f"That would {verb} {pool.selection.number} of {pool.size}. "
                "Keep at least one die, and no more than are rolled."
            )
        if pool.target and any(group.explodes for group in groups):
            # Other rollers disagree on whether 3d6!>5 counts dice or explodes on a 5.
            raise NotationError("Dice can explode or be counted against a target, but not both.")
        return pool

    def _selection(self) -> Selection | None:
        match = self._take(_SELECTION)
        if not match:
            return None
        code = match[1] or {"k": "kh", "d": "dl"}[match[2].lower()]
        return Selection(code.lower(), _number(match[3] or "1"))

    def _target(self) -> Target | None:
        match = self._take(_TARGET)
        if not match:
            return None
        if not match[2]:
            raise NotationError("Give the target a number, as in 5d8>=5.")
        comparison = "".join(match[1].split())
        return Target(_COMPARISONS.get(comparison, comparison), _number(match[2]))

    def _label(self) -> str:
        if self._take(r"\s*(?:#|$)"):
            return _tidy(self._typed[self._at :])
        rest = self._text[self._at :]
        words = rest.strip()
        if words[0] in "<>=≥≤":
            raise self._stuck("A target goes straight after the dice it counts, as in 5d8>=5.")
        if words[0] in "*×/÷()":
            raise self._stuck("Dice and numbers can only be added or taken away.")
        apart = rest[0].isspace() and not words[0].isdigit() and words[0] not in "!%,.{}"
        if not apart or re.search(_MORE_NOTATION, words, re.IGNORECASE):
            raise self._stuck("Join dice with + or −. If it is a label, put # before it.")
        return _tidy(self._typed[self._at :])


def _number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise NotationError(f"That number is too large: the limit is {MAX_NUMBER:,}.")
    return int(digits)


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
