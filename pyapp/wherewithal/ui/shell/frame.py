"""What surrounds every page of the app."""

import htpy as h
from htpy import Node

from wherewithal.ui.kit.controls import icon_button
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.sidebar.undo import undo_buttons
from wherewithal.ui.shell.tray.dialog import tray_dialog


@remembered(4)
def top_bar(
    title: str,
    subtitle: str = "",
    *,
    back: tuple[str, str] | None = ("#", "All characters"),
    steps: tuple[bool, bool] | None = None,
    menu: Tap | None = None,
    crest: Node = None,
) -> Node:
    """`steps` says whether there is something to undo, and something to redo.

    `back` is a link's address and its label. `crest` is an emblem to show before the title.
    """
    return h.header(".top", data_key="top")[
        h.a(".button.round", href=back[0], aria_label=back[1])[icon("back")] if back else None,
        crest,
        h.div(".title")[h.h1(tabindex=-1, dir="auto")[title], subtitle and h.p[subtitle]],
        undo_buttons(*steps) if steps else None,
        icon_button("dice", "Dice tray", tray_dialog()),
        icon_button("menu", "Menu", menu) if menu else None,
    ]


def page(kind: str, skin: str | None, top: Node, notices: Node, *main: Node) -> Node:
    return h.div(id=f"{kind}-page", class_=f"page {kind}-page", data_skin=skin)[
        top, h.main[notices, main]
    ]


def with_sidebar(content: Node, *sidebar: Node) -> Node:
    """Content beside its result and log. On a narrow screen the result docks at the bottom."""
    return h.div(".with-sidebar", data_key="with-sidebar")[
        content, h.div(".sidebar", data_key="sidebar")[sidebar]
    ]


def message_page(title: str, *body: Node, with_home: bool = True) -> Node:
    home = h.a(".button.primary", href="#")["All characters"]
    return h.section(".panel.message")[h.h2[title], body, with_home and h.div(".row")[home]]
