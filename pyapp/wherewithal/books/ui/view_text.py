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
_WEB_ADDRESS = re.compile(r"(?i)https?://")
_END_OF_SENTENCE = re.compile(r"(?<=[.!?])\s")
_LONGEST_CONTEXT = 120
# What dice count is named within this many characters after them.
_LONGEST_COUNTED = 50
# A line may break on either side of a button, so the marks that touch one are tied to it.
_OPENING_MARKS = '([“‘"'
_CLOSING_MARKS = re.compile(r"[)\]”’\",.;:!?]{0,3}")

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


def dice_in(text: str, place: str = "") -> list[Control]:
    """With a `place`, a roll is kept as a `Count`."""
    controls = []
    for start, end, expression in find_dice(text):
        written, context = " ".join(text[start:end].split()), _sentence_around(text, start, end)
        context = "" if context == written else context
        words = text[start : end + _LONGEST_COUNTED].partition("\n")[0] if place else ""
        tap = roll_dice(expression.text, written, context, place, words)
        controls.append(Control(start, end, button(written, tap, "roll", name=f"Roll {written}")))
    return controls


def _tied(control: Control, text: str, free: range) -> Control:
    """The control with the brackets and punctuation that touch it, as far as they are `free`."""
    start, end, node = control
    if start - 1 in free and text[start - 1] in _OPENING_MARKS:
        start -= 1
    if closing := _CLOSING_MARKS.match(text, end, max(end, free.stop)):
        end = closing.end()
    if (start, end) == control[:2]:
        return control
    marks = text[start : control.start], text[control.end : end]
    return Control(start, end, h.span(".tied")[marks[0], node, marks[1]])


def _picture(span: Span) -> Node:
    """A picture is never fetched. One on another site is a link to it."""
    name = f"Picture: {span.text}" if span.text.strip() else "Picture"
    address = span.picture if _WEB_ADDRESS.match(span.picture) else span.link
    if not _WEB_ADDRESS.match(address):
        return h.span(".picture-link")[name, " ", h.small["The book has no web address for it"]]
    return h.a(".picture-link", href=address, target="_blank", rel="noopener noreferrer")[
        name, " ", h.small["Opens in a new tab"]
    ]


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
    links = [(b - len(s.text), b) for s, b in zip(spans, ends, strict=True) if s.link or s.picture]
    # A button cannot stand inside a link.
    waiting = [c for c in controls if not any(c.start < b and a < c.end for a, b in links)]
    waiting.sort(key=lambda control: control.start, reverse=True)
    groups: list[tuple[str, list[Node]]] = []
    at = 0
    for span, end in zip(spans, ends, strict=True):
        if span.picture:
            groups.append(("", [_picture(span)]))
            at = max(at, end)
            continue
        if not groups or groups[-1][0] != span.link:
            groups.append((span.link, []))
        pieces = groups[-1][1]
        while waiting and waiting[-1].start < end:
            control = waiting.pop()
            taken = [a for a, _ in links if a >= control.end] + [c.start for c in waiting[-1:]]
            control = _tied(control, text, range(at, min(taken, default=len(text))))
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
