"""The parts that every sheet is laid out with."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.views.controls import button, icon_button, opens
from wherewithal.views.icons import icon
from wherewithal.views.memo import html


class Dialog(NamedTuple):
    title: str
    body: Node


@lru_cache(maxsize=64)
def _heading(title: str, topic: str | None, edit: str | None) -> tuple[Markup, Markup]:
    buttons = [
        icon_button("edit", f"Edit {title}", opens(edit)) if edit else None,
        icon_button("help", f"Help: {title}", opens("help", topic=topic)) if topic else None,
    ]
    return html(h.h2[title]), html(buttons)


def panel(
    key: str,
    title: str,
    *children: Node,
    aside: Node = None,
    edit: str | None = None,
    helps: bool = True,
) -> Node:
    """`key` names the panel's style and its help. `edit` is the dialog that its pencil opens."""
    heading, buttons = _heading(title, key if helps else None, edit)
    return h.section(class_=f"panel {key}", data_key=key)[
        h.header[heading, h.span(".aside")[aside], buttons], children
    ]


def banner(title: str, meaning: str, *buttons: Node, grave: bool = True) -> Node:
    """A state that must not be missed, with what it means for the next action."""
    return h.div(class_="banner grave" if grave else "banner", data_key=title)[
        icon("warning"), h.p[h.strong[title], " ", meaning], h.div(".row")[buttons]
    ]


def banners(*children: Node) -> Node:
    return h.div(".banners", data_key="banners")[children]


def death() -> Node:
    return banners(banner("Dead.", "Undo or edit to change that.", button("Edit", opens("edit"))))


def tags(names: Sequence[str], empty: str = "") -> Node:
    if not names:
        return h.p(".hint")[empty] if empty else None
    return h.ul(".tags")[[h.li[name] for name in names]]


def flag(text: str, *, grave: bool = True) -> Node:
    return h.span(class_="flag grave" if grave else "flag")[text]


def explain(title: str, points: Sequence[str]) -> Dialog:
    """A point that opens with "Ruling:", "Cairn:" or "House rule:" is marked as one."""

    def point(text: str) -> Node:
        source, _, rest = text.partition(": ")
        marked = source in _SOURCES
        return h.li[[h.span(".flag")[source], " ", rest] if marked else text]

    used = [note for key, note in _SOURCES.items() if any(p.startswith(f"{key}: ") for p in points)]
    return Dialog(title, [h.ul(".help")[map(point, points)], h.p(".hint")[" ".join(used)]])


_SOURCES = {
    "Ruling": "A ruling is our reading where the game is silent.",
    "Cairn": "A Cairn default is borrowed from Cairn, the game that Meteor descends from.",
    "House rule": "House rules are switched on by editing the sheet.",
}
