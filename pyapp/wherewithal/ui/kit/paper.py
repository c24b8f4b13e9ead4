"""The parts of a blank sheet: boxes to fill in, lines to write on and circles to tick."""

from collections.abc import Sequence

import htpy as h
from htpy import Node


def part(title: str, *children: Node, note: str = "") -> Node:
    """`note` is a reminder of the rule, in a sentence or two."""
    return h.section[h.header[h.h3[title], note and h.small[note]], children]


def beside(*children: Node) -> Node:
    """Equal columns, which a narrow screen stacks."""
    return h.div(".beside")[children]


def box(label: str, *, of: str = "") -> Node:
    """For a number. `of` names a second, smaller one, such as its maximum."""
    return h.div(".box")[h.b[label], h.div[of and h.small[of]]]


def line(label: Node = None, *after: Node) -> Node:
    return h.p(".line")[label and h.span[label], h.i, after]


def lines(count: int, *after: Node) -> Node:
    return [line(None, after)] * count


def circles(count: int, label: str = "") -> Node:
    return h.span(".circles")[label, h.span[[h.i] * count]]


def ticks(*labels: str) -> Node:
    return h.p(".ticks")[[h.span[h.i, label] for label in labels]]


def table(headings: Sequence[str], rows: int) -> Node:
    """The first column is wide, for a name."""
    cells = [h.span[heading] for heading in headings], [h.i] * (rows * len(headings))
    return h.div(".columns", style=f"--more:{len(headings) - 1}")[cells]


def column(*children: Node) -> Node:
    return h.div(".stack")[children]
