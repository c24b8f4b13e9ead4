"""A book's text cut at its headings, for searching and comparing.

It does not use the parser, which would take many seconds over a whole library.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wherewithal.books.entry import MAX_BOOKS

_HEADING = re.compile(r"(?m)^ {0,3}#{1,6}[ \t\xa0]+(.*)|^([^\s|>#-].*)\n(?:==+|--+)[ \t]*$")
_LINK = re.compile(r"!?\[([^\[\]\n]{1,200})\]\([^()\n]{0,500}\)")
_MARKUP = re.compile(r"(?m)^[|: -]{5,}\n|^ *(?:[>|] ?)+|\| *$|[*`\\]|<br ?/?>")
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "*": None, "\\": None})
_EXCERPT = 500


class Passage(NamedTuple):
    title: str
    # The line of its heading, from 1.
    line: int
    body: str
    # The title and the body as they are searched.
    folded: str


def fold(text: str) -> str:
    return text.casefold().translate(_TYPOGRAPHY)


def plain(markdown: str) -> str:
    text = _MARKUP.sub("", _LINK.sub(r"\1", markdown))
    return re.sub(r"\n\s*\n", "\n", text.replace("|", "·")).strip()


@lru_cache(maxsize=MAX_BOOKS + 10)
def passages(text: str) -> tuple[Passage, ...]:
    found, title, line, start, body_start = [], "", 1, 0, 0
    for heading in (*_HEADING.finditer(text), None):
        end = heading.start() if heading else len(text)
        if title or text[body_start:end].strip():
            found.append(Passage(title, line, text[body_start:end], fold(text[start:end])))
        if heading:
            line += text.count("\n", start, end)
            title = plain(heading[1] or heading[2] or "").rstrip("# ")[:200]
            start, body_start = end, heading.end()
    return tuple(found)


def matching(text: str, words: Sequence[str]) -> Iterator[Passage]:
    """`words` are folded, and a passage must have them all."""
    return (each for each in passages(text) if all(word in each.folded for word in words))


def excerpt(body: str, words: Sequence[str]) -> str:
    """A short passage whole, or else the part around the first word that it has."""
    text = plain(body)
    if len(text) <= _EXCERPT:
        return text
    folded = fold(text)
    first = min((folded.find(word) for word in words if word in folded), default=0)
    earliest = max(0, first - _EXCERPT // 4)
    start = text.find(" ", earliest, first) + 1 or earliest if earliest else 0
    end = start + _EXCERPT
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")


def changed_sections(old: str, new: str) -> dict[str, list[str]]:
    """The titles of the sections that are "Changed", "New" and "Removed"."""

    def by_title(text: str) -> dict[str, list[str]]:
        bodies: dict[str, list[str]] = {}
        for each in passages(text):
            bodies.setdefault(each.title or "the opening", []).append(each.body.strip())
        return bodies

    before, after = by_title(old), by_title(new)
    return {
        "Changed": [title for title in after if before.get(title, after[title]) != after[title]],
        "New": [title for title in after if title not in before],
        "Removed": [title for title in before if title not in after],
    }
