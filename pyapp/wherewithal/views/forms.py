"""Forms. A field's name is its path in the action: `values.body` fills {"values": {"body": …}}."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import htpy as h
from htpy import Node

from wherewithal.schema import Json
from wherewithal.table.formats import compact
from wherewithal.views.controls import button
from wherewithal.views.icons import icon


def form(*children: Node, live: bool = False, changes_only: bool = False) -> Node:
    """`live` redraws the dialog on each keystroke.

    `changes_only` sends just what the player touched, which leaves another tab's changes alone.
    """
    return h.form(data_live=live, data_changes=changes_only, autocomplete="off")[children]


def submit(label: Node, action: Json, look: str = "primary") -> Node:
    return button(label, action, look, type="submit")


def actions(*children: Node) -> Node:
    return h.div(".row.actions")[children]


def fields(*children: Node, look: str = "") -> Node:
    return h.div(class_=f"fields {look}".strip())[children]


def group(title: str, *children: Node) -> Node:
    return h.fieldset[h.legend[title], children]


def text(
    label: str, name: str, value: str = "", *, required: bool = True, limit: int = 120, **more: Any
) -> Node:
    box = h.input(type="text", name=name, value=value, required=required, maxlength=limit, **more)
    return h.label(".field")[h.span[label], box]


def paragraph(label: str, name: str, value: str, *, limit: int, rows: int = 3, **more: Any) -> Node:
    # HTML drops a line break that opens a textarea, so one is given for it to drop.
    box = h.textarea(name=name, maxlength=limit, rows=rows, **more)[f"\n{value}"]
    return h.label(".field")[h.span[label], box]


def lines(label: str, name: str, values: Sequence[str]) -> Node:
    """A list of names, one to a line."""
    listed = "\n".join(values)
    return paragraph(f"{label}, one to a line", name, listed, limit=25_000, rows=5, data_lines=True)


def number(
    label: str, name: str, value: int | None, low: int = 0, high: int = 99, *, blank: str = ""
) -> Node:
    """With `blank`, the field may be left empty, and says what that means."""

    def step(symbol: str, verb: str, by: int) -> Node:
        attributes = {"type": "button", "data-step": str(by), "aria-label": f"{verb} {label}"}
        return h.button(".round", attributes, tabindex=-1)[icon(symbol)]

    box = h.input(
        type="number",
        inputmode="numeric",
        name=name,
        value=value,
        min=low,
        # A file can hold more than the field offers, and that must not block the whole form.
        max=max(high, value or 0),
        required=not blank,
        placeholder=blank or None,
        aria_label=label,
    )
    return h.div(".field")[
        h.span(aria_hidden="true")[label],
        h.div(".stepper")[step("minus", "Lower", -1), box, step("plus", "Raise", 1)],
    ]


def check(label: Node, name: str, on: bool = False) -> Node:
    return h.label(".check")[h.input(type="checkbox", name=name, checked=on), h.span[label]]


def _options(options: Mapping[Any, str] | Iterable[Any]) -> Iterable[tuple[Any, str]]:
    if isinstance(options, Mapping):
        return options.items()
    return [(option, str(option).title()) for option in options]


def select(label: str, name: str, options: Mapping[Any, str] | Iterable[Any], value: Any) -> Node:
    listed = [h.option(value=compact(v), selected=v == value)[t] for v, t in _options(options)]
    return h.label(".field")[h.span[label], h.select(name=name, aria_label=label)[listed]]


def choice(label: Node, name: str, options: Mapping[Any, str] | Iterable[Any], value: Any) -> Node:
    """A few options, all in view."""
    return h.fieldset(".choice")[
        h.legend[label],
        [
            h.label[h.input(type="radio", name=name, value=compact(v), checked=v == value), t]
            for v, t in _options(options)
        ],
    ]


def hint(*children: Node) -> Node:
    return h.p(".hint")[children]
