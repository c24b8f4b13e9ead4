"""What a move changed: a chip for each value, and a plate for each turning point."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.changes import Change
from wherewithal.text.words import listed
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html
from wherewithal.ui.shell.page import Logged


def _unowned(change: Change) -> Change:
    return change._replace(name="", part=0)


@lru_cache(maxsize=128)
def _chip(change: Change) -> Markup:
    values = change.now and [f" {change.was} → ", h.b[change.now]]
    look = ["change", change.tone, change.next and "fateful"]
    return html([h.span(class_=look)[h.bdi[change.label], values], " "])


def chips(changes: Iterable[Change]) -> Node:
    """Those that several had alike show once."""
    return [_chip(each) for each in dict.fromkeys(map(_unowned, changes))]


def by_name(changes: Sequence[Change]) -> Node:
    """A line of chips for each person who had any."""
    return [
        h.div(".changes")[
            name and [h.bdi(".owner")[name], " "], chips(c for c in changes if c.name == name)
        ]
        for name in dict.fromkeys(each.name for each in changes)
    ]


def _alike(points: Iterable[Change]) -> list[Change]:
    """One for all who reached the same point, with all their names."""
    names: dict[Change, list[str]] = {}
    for each in points:
        names.setdefault(_unowned(each), []).extend(filter(None, [each.name]))
    return [point._replace(name=listed(who) if who else "") for point, who in names.items()]


def plates(points: Sequence[Change]) -> Node:
    alike = _alike(points)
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
    """Attributes from which motion.js writes the gravest of them across the top of the screen."""
    if not points:
        return {}
    first = min(_alike(points), key=lambda each: each.tone != "bad")
    return {"data-strip": first.label, "data-whose": first.name, "data-tone": first.tone}


def spoken(line: Logged) -> str:
    """The result for a screen reader. Its working has the changes, but not what happens next."""
    points = _alike(each for each in line.entry.changes if each.next)
    told = (f"{f'{each.name}: ' * bool(each.name)}{each.label}. {each.next}" for each in points)
    return " ".join([f"{line.who}: " * bool(line.who) + line.entry.message, *told])
