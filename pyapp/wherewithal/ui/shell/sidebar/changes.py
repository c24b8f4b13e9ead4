"""Draws what a move changed: a chip for each value, and a callout for each turning point."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.changes import Change
from wherewithal.engine.log import Entry
from wherewithal.text.words import listed
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html
from wherewithal.ui.shell.page import Logged

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
# The values may be followed by their maximum, as in "4 → 5 of 6."
_END_OF_VALUES = re.compile(r"(\sof\s\d+)?\.?")


def _without_owner(change: Change) -> Change:
    return change._replace(name="", part=0)


@lru_cache(maxsize=128)
def _chip(change: Change) -> Markup:
    values = change.now and [f" {change.was} → ", h.b[change.now]]
    look = ["change", change.tone, change.next and "fateful"]
    return html([h.span(class_=look)[h.bdi[change.label], values], " "])


def chips(changes: Iterable[Change]) -> Node:
    """A change that several people share gets one chip."""
    return [_chip(each) for each in dict.fromkeys(map(_without_owner, changes))]


def by_name(changes: Sequence[Change]) -> Node:
    """A line of chips for each person who had any."""
    return [
        h.div(".changes")[
            name and [h.bdi(".owner")[name], " "], chips(c for c in changes if c.name == name)
        ]
        for name in dict.fromkeys(each.name for each in changes)
    ]


def _grouped(points: Iterable[Change]) -> list[Change]:
    """Merges equal turning points into one, which lists everyone's names."""
    names: dict[Change, list[str]] = {}
    for each in points:
        names.setdefault(_without_owner(each), []).extend(filter(None, [each.name]))
    return [point._replace(name=listed(who) if who else "") for point, who in names.items()]


def callouts(points: Sequence[Change]) -> Node:
    alike = _grouped(points)
    drawn = [
        h.div(class_=["turning", each.tone])[
            icon("warning" if each.tone == "bad" else "star"),
            h.p[
                each.name and [h.bdi(".owner")[each.name], " "],
                h.strong(dir="auto")[each.label],
                " ",
                h.span[each.next],
            ],
        ]
        for each in alike
    ]
    return drawn and h.div(class_=["turnings", len(alike) > 1 and "several"])[drawn]


def strip_attributes(points: Sequence[Change]) -> dict[str, str]:
    """The attributes from which dom/motion.js shows the gravest turning point as a strip."""
    if not points:
        return {}
    first = min(_grouped(points), key=lambda each: each.tone != "bad")
    return {"data-strip": first.label, "data-whose": first.name, "data-tone": first.tone}


def spoken(line: Logged) -> str:
    """The result for a screen reader: its text, then what each turning point means."""
    points = _grouped(each for each in line.entry.changes if each.next)
    message = line.entry.message
    meanings = [_with_name(each.name, f"{each.label}. {each.next}") for each in points]
    meanings = [each for each in meanings if each not in message]
    return " ".join([_with_name(line.who, message), *meanings])


def _with_name(name: str, text: str) -> str:
    return f"{name}: {text}" if name else text


def is_in_a_lead(point: Change, entry: Entry) -> bool:
    """Whether the line about its owner ends with a turning point, as "Ada is dead." does."""
    events = entry.events[point.part - 1 : point.part] if point.part else entry.events
    return any(each.lead.casefold().endswith(f" {point.label.casefold()}.") for each in events)


def without_repeats(text: str, shown: Sequence[Change]) -> str:
    """Leaves out each sentence of `text` that says no more than one of these changes does."""
    sentences = _SENTENCE_END.split(text)
    return " ".join(s for s in sentences if not any(_repeats(s, change) for change in shown))


def _repeats(sentence: str, change: Change) -> bool:
    """Whether a sentence is only the label and the values, as "Oil maximum: 3 → 9." is."""
    if not change.now:
        return sentence == change.next or sentence.removesuffix(".") == change.label
    before, found, after = sentence.partition(f" {change.was} → {change.now}")
    if not found or not _END_OF_VALUES.fullmatch(after):
        return False
    # A chip may shorten or reorder the words of its label.
    words = sorted(before.removesuffix(":").casefold().split())
    label = sorted(change.label.casefold().split())
    return len(words) == len(label) and all(map(str.startswith, words, label))
