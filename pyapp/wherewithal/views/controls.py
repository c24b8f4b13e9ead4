"""Buttons, and the actions that they carry.

An action is JSON in `data-do`: a game's command, in the script format, or a `ui` action.
"""

from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.schema import Json
from wherewithal.table.formats import compact
from wherewithal.views.icons import icon
from wherewithal.views.memo import html


def do(command: str, /, **arguments: Any) -> Json:
    return {"do": command, **arguments}


def ui(action: str, /, **arguments: Any) -> Json:
    return {"ui": action, **arguments}


def opens(dialog: str, /, **arguments: Any) -> Json:
    return ui("open", dialog=dialog, **arguments)


def picks(**choices: Any) -> Json:
    """Choose something on the page, such as an item, without changing the sheet."""
    return ui("pick", **choices)


def button(
    label: Node,
    action: Json,
    look: str = "",
    *,
    name: str | None = None,
    pressed: bool | None = None,
    enabled: bool = True,
    **attributes: Any,
) -> Node:
    """`name` is for screen readers, where the label alone would not do."""
    parts = (compact(action), look, name, pressed, enabled, tuple(attributes.items()))
    # Most buttons are the same from one tap to the next.
    return _plain_button(label, *parts) if isinstance(label, str) else _button(label, *parts)


def _button(
    label: Node,
    action: str,
    look: str,
    name: str | None,
    pressed: bool | None,
    enabled: bool,
    attributes: tuple[tuple[str, Any], ...],
) -> Node:
    states = {
        "type": "button",
        "class": look or None,
        "data-do": action,
        "aria-label": name,
        "aria-pressed": None if pressed is None else compact(pressed),
        # Not `disabled`, which would throw the keyboard's focus away.
        "aria-disabled": None if enabled else "true",
    }
    return h.button(states, **dict(attributes))[label]


@lru_cache(maxsize=512, typed=True)
def _plain_button(label: str, *parts: Any) -> Markup:
    return html(_button(label, *parts))


def icon_button(symbol: str, name: str, action: Json, *, enabled: bool = True) -> Node:
    return button(icon(symbol), action, "round", name=name, enabled=enabled)


def switch(label: str, on: bool, action: Json) -> Node:
    return button(label, action, "switch", role="switch", aria_checked=compact(on))


def row(*children: Node, look: str = "") -> Node:
    return h.div(class_=f"row {look}".strip())[children]


def out_of(now: int, top: int | None) -> Node:
    return h.span(".value")[h.b[now], top is not None and h.small[f"/{top}"]]


def stepper(what: str, shown: Node, down: Json, up: Json, *, now: int, top: int | None) -> Node:
    """A value between a minus and a plus: one tap changes it."""
    return h.div(".stepper", role="group", aria_label=what)[
        icon_button("minus", f"Lower {what}", down, enabled=now > 0),
        shown,
        icon_button("plus", f"Raise {what}", up, enabled=top is None or now < top),
    ]


def number_pad(
    numbers: range, action: Json, argument: str, naming: str = "{}", look: str = ""
) -> Node:
    """One big button for each number."""
    return h.div(class_=f"pad {look}".strip())[
        [button(str(n), {**action, argument: n}, name=naming.format(n)) for n in numbers]
    ]


@lru_cache(maxsize=128)
def pips(filled: int, total: int, name: str, look: str = "") -> Markup:
    dots = [h.i(class_="on" if index < filled else None) for index in range(total)]
    label = f"{name} {filled} of {total}"
    return html(h.span(class_=f"pips {look}".strip(), role="img", aria_label=label)[dots])


def bar(now: int, top: int) -> Node:
    share = round(100 * min(now, top) / top) if top else 0
    return h.span(".bar", style=f"--share:{share}%")
