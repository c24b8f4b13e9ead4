"""Plain text as the recognisers want it, and splitting it outside brackets."""

import re
from unicodedata import normalize

_SUPERSCRIPTS = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
# Only ligatures and full-width forms are folded. Folding everything would rewrite "Mk²".
_FOLDED = re.compile("[\ufb00-\ufb06\uff01-\uff5e]")
# Control and formatting characters, apart from white space and the joiners that some scripts need.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ufeff\ud800-\udfff]"
)
_SIMPLE_TAG = re.compile(r"(?i)</?(?:b|i|u|p|em|strong|code|small)>")
# Marks of emphasis that were left open, and so are still in the text.
_STRAY_MARK = re.compile(r"(?<![\d ])\*+|\*+(?![\d ])|(?<![^\W_])_+|_+(?![^\W_])")
_THOUSANDS = r"[0-9],[0-9]{3}(?:,[0-9]{3})*\b"


def superscript(text: str) -> str:
    return text.translate(_SUPERSCRIPTS)


def clean(text: str) -> str:
    """One line without invisible characters, stray marks or doubled spaces. Tabs are kept."""
    if not text.isascii():
        text = _FOLDED.sub(lambda found: normalize("NFKC", found[0]), normalize("NFC", text))
    text = _STRAY_MARK.sub("", _SIMPLE_TAG.sub("", _INVISIBLE.sub("", text)))
    return "\t".join(" ".join(part.split()) for part in text.strip().split("\t"))


def clean_lines(text: str) -> str:
    return "\n".join(line for line in map(clean, text.splitlines()) if line)


def clipped(text: str, limit: int = 60) -> str:
    """One line of at most `limit` characters, which is cut between words where one is near."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    whole_words = re.sub(r" \S{0,20}$", "", line[:limit])
    return f"{whole_words[: limit - 1]}…"


def open_brackets(text: str) -> int:
    """How many brackets are left open. It is negative if more are closed than opened."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def split(text: str, separators: str) -> list[str]:
    """Split at the separators that stand outside brackets, and outside numbers such as 1,200."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"{_THOUSANDS}|[()\[\]{re.escape(separators)}]", text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth and len(found[0]) == 1:
            parts.append(text[start : found.start()])
            start = found.end()
    parts.append(text[start:])
    return [" ".join(part.split()) for part in parts if part.strip()]
