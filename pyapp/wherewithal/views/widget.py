"""What surrounds a sheet when it sits on someone else's page."""

import htpy as h
from htpy import Node

from wherewithal.games import TITLES
from wherewithal.table.history import Entry
from wherewithal.views.controls import button, row, ui
from wherewithal.views.dice import shape
from wherewithal.views.frame import undo_buttons
from wherewithal.views.game import about
from wherewithal.views.memo import remembered
from wherewithal.views.results import result


def widget(game: str | None, top: Node, content: Node, dialog: Node) -> Node:
    return h.div(".plate", data_skin=game, data_game=game)[
        h.div(".face", inert=bool(dialog))[top, content], dialog
    ]


def sheet(game: str, content: Node) -> Node:
    return h.div(class_=f"sheet {game}", data_key="sheet")[content]


def below(latest: Node, status: Node) -> Node:
    return h.div(".below", data_key="below")[status, latest]


@remembered(8)
def top(title: str, game: str, steps: tuple[bool, bool], link: str) -> Node:
    opener = h.a(".button", href=link, target="_blank", rel="noopener")["Open in the app"]
    return h.div(".masthead", data_key="top")[
        h.h2(dir="auto")[title, " ", h.small[game]],
        h.div(".row")[
            opener if link else None,
            undo_buttons(can_undo=steps[0], can_redo=steps[1]),
            button("Reset", ui("reset"), "quiet"),
        ],
    ]


def guide(position: int, steps: int, note: str | None, entry: Entry | None) -> Node:
    """The example's controls. With no `note` at all, the reader has taken over."""
    if note is None:
        where = "You have taken over."
        buttons: Node = button("Back to the example", ui("step_example", by=0))
    else:
        where = f"Step {position} of {steps}" if position else "The starting sheet"
        buttons = [
            button("Previous", ui("step_example", by=-1), enabled=position > 0),
            button("Next step", ui("step_example", by=1), "primary", enabled=position < steps),
        ]
    ended = note is not None and position == steps
    return h.div(".guide", data_key="guide")[
        row(h.b[where], buttons),
        h.p(".prose", dir="auto")[note] if note else None,
        result(("", entry), can_copy=False) if entry else None,
        h.p(".hint")["That is the whole example. Play on from here, or reset."] if ended else None,
    ]


def cover(game: str) -> Node:
    """For a widget whose own values have no preview. It shows no value at all."""
    die = shape(about(game).die if game else 20, "?", "mark")
    title = TITLES.get(game, "Live rules")
    start = button("Show it", ui("close"), "primary")
    return widget(game or None, None, h.div(".cover")[die, h.h2[title], start], None)
