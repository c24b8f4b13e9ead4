"""A book's running text: its styles, its links and its dice. The text itself is never HTML."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

import htpy as h
from htpy import Node

from wherewithal.books.document import Inline, Span, text_of
from wherewithal.books.inline_dice import find_dice
from wherewithal.books.text import clipped
from wherewithal.books.ui.view_actions import roll_dice
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.taps import Tap

_TAGS = {"code": h.code, "s": h.s, "em": h.em, "strong": h.strong}
_SAFE_ADDRESS = re.compile(r"(?i)https?://|mailto:")
_END_OF_SENTENCE = re.compile(r"(?<=[.!?])\s")
_LONGEST_CONTEXT = 120

# Given the anchor in a link, it gives the tap that leads there, if the book has such a heading.
Finder = Callable[[str], Tap | None]


class Control(NamedTuple):
    """What is drawn in place of a stretch of the text."""

    start: int
    end: int
    node: Node


def _sentence_around(text: str, start: int, end: int) -> str:
    before = _END_OF_SENTENCE.split(text[max(0, start - _LONGEST_CONTEXT) : start])[-1]
    after = _END_OF_SENTENCE.split(text[end : end + _LONGEST_CONTEXT])[0]
    if len(before) > _LONGEST_CONTEXT / 2:
        before = f"…{before[-_LONGEST_CONTEXT // 2 :].partition(' ')[2]}"
    return clipped(before + text[start:end] + after, _LONGEST_CONTEXT)


def dice_in(text: str) -> list[Control]:
    controls = []
    for start, end, expression in find_dice(text):
        written, context = " ".join(text[start:end].split()), _sentence_around(text, start, end)
        tap = roll_dice(expression.text, written, "" if context == written else context)
        controls.append(Control(start, end, button(written, tap, "roll", name=f"Roll {written}")))
    return controls


def _styled(span: Span, text: str) -> Node:
    first, *others = text.split("\n")
    node: Node = [first, [[h.br, line] for line in others]]
    for style, tag in _TAGS.items():
        if style in span.styles:
            node = tag[node]
    return node


def _linked(address: str, pieces: list[Node], find: Finder | None) -> Node:
    """Any other address, such as a script's or a file's on the author's site, is left as text."""
    if _SAFE_ADDRESS.match(address):
        return h.a(href=address, target="_blank", rel="noopener noreferrer")[pieces]
    if find and address.startswith("#") and (tap := find(unquote(address[1:]).lower())):
        return button(pieces, tap, "link")
    return pieces


def running_text(
    spans: Inline, controls: Sequence[Control] = (), find: Finder | None = None
) -> Node:
    text = text_of(spans)
    ends = list(accumulate(len(span.text) for span in spans))
    links = [(end - len(s.text), end) for s, end in zip(spans, ends, strict=True) if s.link]
    # A button cannot stand inside a link.
    waiting = [c for c in controls if not any(c.start < b and a < c.end for a, b in links)]
    waiting.sort(key=lambda control: control.start, reverse=True)
    groups: list[tuple[str, list[Node]]] = []
    at = 0
    for span, end in zip(spans, ends, strict=True):
        if not groups or groups[-1][0] != span.link:
            groups.append((span.link, []))
        pieces = groups[-1][1]
        while waiting and waiting[-1].start < end:
            control = waiting.pop()
            if at < control.start:
                pieces.append(_styled(span, text[at : control.start]))
            pieces.append(control.node)
            at = control.end
        if at < end:
            pieces.append(_styled(span, text[at:end]))
            at = end
    return [_linked(link, pieces, find) if link else pieces for link, pieces in groups]


def with_dice(text: str) -> Node:
    return running_text((Span(text),), dice_in(text))
