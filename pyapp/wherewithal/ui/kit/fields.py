"""A form's field, and how each kind is drawn."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

import htpy as h
from htpy import Node

from wherewithal.text.json_text import compact
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html

T = TypeVar("T")
Attributes = Mapping[str, str | int | bool | None]


class Typed(NamedTuple):
    """`raw` is the text that was typed in a field, and `base` is what it showed before that."""

    raw: str
    base: str | None = None


class Field(Generic[T]):
    """One field of a form. Put it in a dialog's body to draw it. `value` is its current value."""

    def __init__(self, label: str, name: str, value: T, shown: str, typed: Typed | None) -> None:
        self.label = label
        self.name = name
        self.value = value
        # The control's text if nothing is typed, which is usually the stored value.
        self.shown = shown
        self.typed = typed
        # The key for its typed text. It is the name, plus the subject inside `Form.scope`.
        self.key = name
        self.problem = ""
        self.is_live = True
        self.is_text = self.is_long = False
        self.is_sticky = self.is_suggested = False
        # If set, it saves each change at once. It is given the text before and the text now.
        self.autosave: Callable[[str, str], None] | None = None
        # Describes a raw value to the player, when it is shown in a conflict.
        self.in_words: Callable[[str], str] = lambda raw: raw
        self.draw: Callable[[Attributes], Node] = lambda _about: None
        # Returns the control's extra attributes, and the error or conflict to show under it.
        self.below: Callable[[], tuple[Attributes, Node]] = lambda: ({}, None)

    @property
    def raw(self) -> str:
        return self.typed.raw if self.typed else self.shown

    @property
    def is_changed(self) -> bool:
        return self.raw != self.shown

    @property
    def has_conflict(self) -> bool:
        """Whether something else has changed the stored value since the typing began."""
        return self.typed is not None and self.shown not in (self.typed.raw, self.typed.base)

    def sticky(self) -> "Field[T]":
        """Next time on this page, the form starts from what was chosen here."""
        self.is_sticky = True
        return self

    def suggested(self) -> "Field[T]":
        """Makes the field follow its given value as that changes, unless another one is typed."""
        self.is_suggested = True
        return self

    def live(self) -> "Field[T]":
        """Draws the form again at every key. Fields other than text always do."""
        self.is_live = True
        return self

    def __html__(self) -> str:
        about, note = self.below()
        drawn = self.draw({"name": self.name, **about})
        # The wrapper is always there, so that a note's appearing never replaces the control.
        return html(h.div(".entry")[drawn, note])


def text_box(label: str, raw: str, about: Attributes, *, is_bare: bool) -> Node:
    box = h.input({"type": "text", **about}, value=raw, aria_label=label if is_bare else None)
    return box if is_bare else h.label(".field")[h.span[label], box]


def text_area(label: str, raw: str, about: Attributes) -> Node:
    # HTML drops a line break that opens a textarea, so one is given for it to drop.
    return h.label(".field")[h.span[label], h.textarea(about)[f"\n{raw}"]]


def number_box(label: str, raw: str, about: Attributes) -> Node:
    def step(symbol: str, verb: str, by: int) -> Node:
        attributes = {"type": "button", "data-step": str(by), "aria-label": f"{verb} {label}"}
        return h.button(".round", attributes, tabindex=-1)[icon(symbol)]

    box = h.input(about, type="number", inputmode="numeric", value=raw, aria_label=label)
    return h.div(".field")[
        h.span(aria_hidden="true")[label],
        h.div(".stepper")[step("minus", "Lower", -1), box, step("plus", "Raise", 1)],
    ]


def check_box(label: str, about: Attributes, *, on: bool) -> Node:
    return h.label(".check")[h.input(about, type="checkbox", checked=on), h.span[label]]


def drop_down(label: str, options: Mapping[str, str], raw: str, about: Attributes) -> Node:
    listed = [h.option(value=key, selected=key == raw)[text] for key, text in options.items()]
    return h.label(".field")[h.span[label], h.select(about, aria_label=label)[listed]]


def radios(label: Node, options: Mapping[str, Node], raw: str, about: Attributes) -> Node:
    listed = [
        h.label[h.input(about, type="radio", value=key, checked=key == raw), text]
        for key, text in options.items()
    ]
    return h.fieldset(".choice")[h.legend[label], listed]


def titled(options: Iterable[T]) -> dict[T, str]:
    """Labels each option with its own text, in title case."""
    return {option: str(option).title() for option in options}


def encoded(options: Mapping[T, str]) -> dict[str, T]:
    return {compact(option): option for option in options}


def grid(*children: Node, look: str = "") -> Node:
    return h.div(class_=f"fields {look}".strip())[children]


def group(title: str, *children: Node) -> Node:
    return h.fieldset[h.legend[title], children]
