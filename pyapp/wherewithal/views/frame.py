"""What surrounds every page: the top bar, lasting warnings and the open dialog."""

import htpy as h
from htpy import Node

from wherewithal.schema import Json
from wherewithal.views.controls import button, icon_button, opens, ui
from wherewithal.views.icons import icon
from wherewithal.views.memo import remembered
from wherewithal.views.panels import Dialog, banner
from wherewithal.views.results import Notice


def undo_buttons(*, can_undo: bool, can_redo: bool) -> Node:
    return [
        icon_button("undo", "Undo", ui("undo"), enabled=can_undo),
        icon_button("redo", "Redo", ui("redo"), enabled=can_redo),
    ]


@remembered(4)
def top_bar(
    title: str,
    subtitle: str = "",
    *,
    back: tuple[str, str] | None = ("#", "All characters"),
    steps: tuple[bool, bool] | None = None,
    menu: Json | None = None,
) -> Node:
    """`steps` says whether there is something to undo, and something to redo."""
    return h.header(".top", data_key="top")[
        h.a(".button.round", href=back[0], aria_label=back[1])[icon("back")] if back else None,
        h.div(".title")[h.h1(tabindex=-1, dir="auto")[title], subtitle and h.p[subtitle]],
        undo_buttons(can_undo=steps[0], can_redo=steps[1]) if steps else None,
        icon_button("dice", "Dice tray", opens("tray")),
        icon_button("menu", "Menu", menu) if menu else None,
    ]


@remembered()
def warnings(*, not_saving: str, update_waits: bool) -> Node:
    backup = button("Download a backup", ui("back_up"))
    return h.div(".banners.warnings", data_key="warnings", role="status")[
        banner("Not saved.", not_saving, backup) if not_saving else None,
        update_waits
        and banner("A new version is ready.", "", button("Update", ui("update")), grave=False),
    ]


def dialog(
    shown: Dialog, key: str, notice: Notice | None, context: Json, *, inline: bool = False
) -> Node:
    """`key` changes with each opening, so that nothing typed carries over from the last."""
    place = {f"data-{name}": value for name, value in context.items()}
    place["data-skin"] = context.get("game")
    return h.dialog(place, id=f"dialog-{key}", aria_labelledby="dialog-title", open=inline)[
        h.header(role="none")[
            h.h2("#dialog-title", tabindex=-1, dir="auto")[shown.title],
            icon_button("close", "Close", ui("close")),
        ],
        h.div(".body")[shown.body],
        # Below the body, so that a refusal moves no button.
        h.p(class_="said bad" if notice and notice.is_problem else "said", role="alert")[
            notice.text if notice else None
        ],
        # The page's own announcer is silent behind a modal dialog.
        h.div(".heard.visually-hidden", aria_live="polite"),
    ]


def page(kind: str, skin: str | None, top: Node, notices: Node, *main: Node, context: Json) -> Node:
    place = {f"data-{name}": value for name, value in context.items()}
    return h.div(place, id=f"{kind}-page", class_=f"page {kind}-page", data_skin=skin)[
        top, h.main[notices, main]
    ]


def with_rail(content: Node, *rail: Node) -> Node:
    """Content beside its result and log. On a narrow screen the result docks at the bottom."""
    return h.div(".railed", data_key="railed")[content, h.div(".rail", data_key="rail")[rail]]


def message_page(title: str, *body: Node) -> Node:
    home = h.a(".button.primary", href="#")["All characters"]
    return h.section(".panel.message")[h.h2[title], body, h.div(".row")[home]]
