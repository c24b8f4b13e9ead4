"""Buttons, and the small things that stand beside them."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.text.json_text import compact
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.taps import Tap


def button(
    label: Node,
    tap: Tap,
    look: str = "",
    *,
    name: str | None = None,
    pressed: bool | None = None,
    off: str = "",
    warning: str = "",
    **attributes: str,
) -> Node:
    """`look` is its CSS class. `name` is for screen readers, where the label would not do.

    `off` disables it, and is the reason shown. `warning` is a badge for a grave outcome: "Kills".
    """
    states = {
        "type": "button",
        "class": look or None,
        "data-do": tap.text,
        "aria-label": name,
        "aria-pressed": None if pressed is None else compact(pressed),
        # A `disabled` button would lose the keyboard's focus, and could not say why when tapped.
        "aria-disabled": "true" if off else None,
        "title": off or warning or None,
        "data-warning": None if off else warning or None,
        **{key.replace("_", "-"): value for key, value in attributes.items()},
    }
    if isinstance(label, str):
        # Most buttons are the same from one tap to the next, so their HTML is cached.
        return _text_button(label, tuple(states.items()))
    return h.button(states)[label]


@lru_cache(maxsize=512, typed=True)
def _text_button(label: str, states: tuple[tuple[str, str | None], ...]) -> Markup:
    return html(h.button(dict(states))[label])


def icon_button(symbol: str, name: str, tap: Tap, *, off: str = "", warning: str = "") -> Node:
    return button(icon(symbol), tap, "round", name=name, off=off, warning=warning)


def jump(label: Node, key: str) -> Node:
    """Scrolls to the panel with this key. It is no link, since the fragment names the page."""
    return h.button(type="button", data_jump=key)[label]


def switch(label: str, on: bool, tap: Tap) -> Node:
    return button(label, tap, "switch", role="switch", aria_checked=compact(on))


def row(*children: Node, look: str = "") -> Node:
    return h.div(class_=f"row {look}".strip())[children]


def hint(*children: Node) -> Node:
    return h.p(".hint")[children]


def menu(*children: Node) -> Node:
    return h.div(".menu")[children]


def at_hand(*children: Node) -> Node:
    """Wraps a dialog's fields that need no keyboard. A phone shows them low, near the thumb."""
    return h.div(".at-hand")[children]


def out_of(now: int, top: int | None) -> Node:
    return h.span(".value")[h.b[now], top is not None and h.small[f"/{top}"]]


def stepper(
    what: str,
    shown: Node,
    down: Tap,
    up: Tap,
    *,
    now: int,
    top: int | None,
    adds: str = "amount",
    warnings: tuple[str, str] = ("", ""),
) -> Node:
    """A value between a minus and a plus. `adds` is the argument that a run of taps sums."""
    lower, higher = f"Lower {what}", f"Raise {what}"
    floor = "" if now > 0 else "It cannot go any lower."
    ceiling = "" if top is None or now < top else "It is at its maximum."
    return h.div(".stepper", role="group", aria_label=what)[
        icon_button("minus", lower, down.stepping(lower, adds), off=floor, warning=warnings[0]),
        shown,
        icon_button("plus", higher, up.stepping(higher, adds), off=ceiling, warning=warnings[1]),
    ]


def number_pad(
    numbers: range,
    tap: Callable[[int], Tap],
    naming: str = "{}",
    look: str = "",
    warning: Callable[[int], str] = lambda _number: "",
) -> Node:
    """One big button for each number. The number keys press them too."""
    return h.div(class_=f"pad {look}".strip())[
        [button(str(n), tap(n), name=naming.format(n), warning=warning(n)) for n in numbers]
    ]


@lru_cache(maxsize=128)
def pips(filled: int, total: int, name: str, look: str = "") -> Markup:
    dots = [h.i(class_="on" if index < filled else None) for index in range(total)]
    label = f"{name} {filled} of {total}"
    return html(h.span(class_=f"pips {look}".strip(), role="img", aria_label=label)[dots])


def _fill_style(now: int, top: int) -> str:
    return f"--share:{round(100 * min(now, top) / top) if top else 0}%"


def bar(now: int, top: int) -> Node:
    return h.span(".bar", style=_fill_style(now, top))


def meter(name: str, control: Node, now: int, top: int) -> Node:
    """A labelled stepper on a card, whose background is filled in proportion to its value."""
    return h.div(class_="meter low" if 3 * now <= top else "meter", style=_fill_style(now, top))[
        h.small[name], control
    ]
