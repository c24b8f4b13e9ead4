"""A cursor over typed notation, and the patterns that the parser's modules share."""

import re

from wherewithal.dice import refusals
from wherewithal.dice.refusals import NotationError
from wherewithal.dice.tree import MAX_NUMBER
from wherewithal.schema import printable

# Each character maps to exactly one, so a position in the result is also one in the typed text.
# NFKC normalisation is not used, because it would turn d6² into d62.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−‐‑‒–—ー"), ord("-")),
    **dict.fromkeys(map(ord, "×✕✖⨯∗⋅"), ord("*")),
    **dict.fromkeys(map(ord, "÷∕⁄"), ord("/")),
    **dict.fromkeys(map(ord, "хХ"), ord("x")),
    **dict.fromkeys(map(ord, "дД"), ord("d")),
    **dict.fromkeys(map(ord, "кК"), ord("k")),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ord(" ")),
}
_COMPARISONS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]

NO_LETTER = r"(?![^\W\d])"
# The "dis" of "dis-arm" is not a word.
WORD_END = r"(?![-'’]?[^\W\d])"
COUNT = rf"(?:\d+|(?:{'|'.join(_NUMBERS)}){WORD_END})"
# Discord's Dice Maiden starts a comment with an exclamation mark between spaces.
COMMENT = r"\s+!\s+(?=[^\W\d])"
COMPARISON = r">\s*=|<\s*=|=>|=<|==|[><=≥≤]"
VALUE_NEXT = rf"(?=\s*(?:[\d({{]|\[\[|[dwkt][\d%]|df{NO_LETTER}))"


class Scanner:
    def __init__(self, typed: str) -> None:
        self._typed = typed.encode(errors="replace").decode()
        self._text = self._typed.translate(_PLAIN)
        self.at = 0

    @property
    def rest(self) -> str:
        """What is left, in plain characters."""
        return self._text[self.at :]

    @property
    def quote(self) -> str:
        """What is left, fit for a message."""
        return printable(self.as_typed(self.at))

    def as_typed(self, start: int, end: int | None = None) -> str:
        return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", self._typed[start:end]).split())

    def peek(self, pattern: str) -> re.Match[str] | None:
        # Returning at the end of the text saves most rolls from compiling the rarer patterns.
        if self.at == len(self._text):
            return None
        return re.compile(pattern, re.IGNORECASE).match(self._text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.at = match.end()
        return match

    def stop_at(self, end: int) -> None:
        self._typed, self._text = self._typed[:end], self._text[:end]


def number(text: str) -> int:
    """Digits, or a word that `COUNT` matched."""
    if not text.isdecimal():
        return next(n for n, word in enumerate(_NUMBERS, 1) if re.match(word, text, re.IGNORECASE))
    if int(text) > MAX_NUMBER:
        raise NotationError(refusals.number_too_large(MAX_NUMBER))
    return int(text)


def comparison(text: str) -> str:
    joined = "".join(text.split())
    return _COMPARISONS.get(joined, joined)
