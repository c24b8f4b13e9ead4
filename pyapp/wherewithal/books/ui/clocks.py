"""A clock's boxes, and the strip beside the cards with the pinned clocks and the shown passage."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.engine.model.clock import Clock
from wherewithal.engine.table_commands import book_play
from wherewithal.ui.kit.controls import button, icon_button, row
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.taps import do


class Pin(NamedTuple):
    key: str
    clock: Clock
    # The HTML of the buttons for the tables that go with it.
    tables: Node = ""


def fixed_boxes(clock: Clock) -> Node:
    """For paper, and for anyone who cannot tick them."""
    state = f"{clock.label}: {clock.filled} of {clock.size}"
    boxes = [h.i(class_="box on" if n < clock.filled else "box") for n in range(clock.size)]
    return h.span(".boxes", role="img", aria_label=state)[boxes]


def boxes(key: str, clock: Clock) -> Node:
    """A tap fills the clock up to that box. A tap on the last filled box clears it."""

    def box(number: int) -> Node:
        filled = number - 1 if number == clock.filled else number
        name = f"{clock.label}: box {number} of {clock.size}" if clock.size > 1 else clock.label
        tap = do(book_play.tick_clock, key, clock, filled).holding()
        return button("", tap, "box", name=name, pressed=number <= clock.filled)

    return h.span(".boxes")[[box(number) for number in range(1, clock.size + 1)]]


def pin_button(key: str, clock: Clock) -> Node:
    tap = do(book_play.pin_clock, key, clock, on=not clock.pinned)
    name = f"Pin {clock.label} beside the cards"
    return button(icon("pin"), tap, "round quiet", name=name, pressed=clock.pinned)


def _pinned(key: str, clock: Clock, tables: Node) -> Node:
    show = do(book_play.show_clock, key, clock, on=not clock.shown)
    shown_name = f"Show {clock.label} to the players"
    unpin = do(book_play.pin_clock, key, clock, on=False)
    return h.div(class_="pin full" if clock.is_full else "pin", data_key=key)[
        h.b(dir="auto")[clock.label],
        boxes(key, clock),
        h.span(".tools")[
            button(icon("eye"), show, "round quiet", name=shown_name, pressed=clock.shown),
            icon_button("close", f"Unpin {clock.label}", unpin),
        ],
        tables,
    ]


@remembered()
def strip(pins: Sequence[Pin], passage: str) -> Node:
    shown = (
        passage
        and h.div(".pin.passage", data_key="passage")[
            icon("eye"),
            h.p[h.b["The players see: "], h.bdi[passage[:200]]],
            button("Hide", do(book_play.hide_passage), name="Hide the passage from the players"),
        ]
    )
    # The element is always there, so that the cards after it keep their place in the HTML.
    return h.div(".pins", data_key="pins")[[_pinned(*each) for each in pins], shown]


def for_players(clocks: Sequence[Clock]) -> Node:
    """The clocks that the GM is showing, on a player's phone."""
    if not clocks:
        return None
    return h.div(".from-book", role="group", aria_label="From the GM")[
        [row(h.b(dir="auto")[clock.label], fixed_boxes(clock)) for clock in clocks],
    ]
