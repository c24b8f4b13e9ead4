"""The parts that every sheet is laid out with."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.ui.kit.controls import button, hint, icon_button
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.taps import Tap


class Dialog(NamedTuple):
    title: str
    body: Node
    # The game whose colours it has. The default is the game whose folder defines it.
    skin: str | None = None


@lru_cache(maxsize=64)
def _heading(title: str, edit: Tap | None, help: Tap | None) -> tuple[Markup, Markup]:
    buttons = [
        icon_button("edit", f"Edit {title}", edit) if edit else None,
        icon_button("help", f"Help: {title}", help) if help else None,
    ]
    return html(h.h2[title]), html(buttons)


def panel(
    key: str,
    title: str,
    *children: Node,
    aside: Node = None,
    edit: Tap | None = None,
    help: Tap | None = None,
) -> Node:
    """`key` is its CSS class. `edit` and `help` are the taps of its pencil and its ? button."""
    heading, buttons = _heading(title, edit, help)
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


def death(edit: Tap) -> Node:
    return banners(banner("Dead.", "Undo or edit to change that.", button("Edit", edit)))


def tags(names: Sequence[str], empty: str = "") -> Node:
    if not names:
        return hint(empty) if empty else None
    return h.ul(".tags")[[h.li[name] for name in names]]


def flag(text: str, *, grave: bool = True) -> Node:
    return h.span(class_="flag grave" if grave else "flag")[text]


class Source(NamedTuple):
    """Where a point of help comes from, when that is not the game's own page."""

    name: str
    meaning: str

    def __call__(self, text: str) -> "tuple[Source, str]":
        return self, text


RULING = Source("Ruling", "A ruling is our reading where the game is silent.")
HOUSE_RULE = Source("House rule", "House rules are switched on by editing the sheet.")


def explain(title: str, *points: str | tuple[Source, str]) -> Dialog:
    listed = [
        h.li[point if isinstance(point, str) else [h.span(".flag")[point[0].name], " ", point[1]]]
        for point in points
    ]
    sources = dict.fromkeys(point[0].meaning for point in points if not isinstance(point, str))
    return Dialog(title, [h.ul(".help")[listed], hint(" ".join(sources))])
