"""The latest result, the log beneath it, and the questions that a roll can stop to ask."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.dice import Die, NeedsDiceError
from wherewithal.games import NeedsChoiceError
from wherewithal.games.core import Event
from wherewithal.schema import Json
from wherewithal.table.history import Entry
from wherewithal.table.prose import lead_of
from wherewithal.views.controls import button, icon_button, number_pad, opens, row, switch, ui
from wherewithal.views.dice import rolled, shape
from wherewithal.views.icons import icon
from wherewithal.views.memo import html, remembered
from wherewithal.views.panels import Dialog

RECENT = 12
Line = tuple[str, Entry]


class Notice(NamedTuple):
    """A message that is not part of the log. It stays until the next tap."""

    text: str
    is_problem: bool = False
    offer: tuple[str, Json] | None = None


def notice(shown: Notice) -> Node:
    return h.div(class_="result notice bad" if shown.is_problem else "result notice")[
        h.p[icon("warning" if shown.is_problem else "check"), " ", shown.text],
        row(button(*shown.offer)) if shown.offer else None,
    ]


def _headline(who: str, entry: Entry) -> str:
    return f"{who}: {entry.headline}" if who else entry.headline


def _part(event: Event) -> Node:
    lead, details = lead_of(event)
    return h.div(".part")[rolled(event.dice), h.p[lead and [h.b[lead], " "], details]]


def result(
    line: Line | None, follow_up: Node = None, *, apart: bool = False, can_copy: bool = True
) -> Node:
    """`apart` gives each event its own line and dice, as a group's results need."""
    if not line:
        return h.div(".result.empty")[shape(20, "?"), h.p["Rolls and their reasons appear here."]]
    who, entry = line
    if apart and (len(entry.events) > 1 or any(lead_of(each)[0] for each in entry.events)):
        body: Node = [_part(each) for each in entry.events]
    else:
        dice = rolled(die for event in entry.events for die in event.dice)
        body = h.div(".whole")[dice, h.p[[[h.span[each.text], " "] for each in entry.events]]]
    return h.div(class_=["result", entry.tone], id=f"result-{entry.at}")[
        h.header[
            h.h2[_headline(who, entry)],
            icon_button("copy", "Copy for chat", ui("copy_result", at=entry.at))
            if can_copy
            else None,
        ],
        body,
        row(follow_up) if follow_up else None,
    ]


def for_earlier(headline: str, buttons: Node) -> Node:
    """Buttons that stand on one result and belong to the roll before it."""
    return [h.small(".earlier")[f"Before that: {headline}"], buttons]


def dock(content: Node) -> Node:
    return h.section(".dock", data_key="dock", aria_label="Result", tabindex=0)[content]


def docked(content: Node, status: Node = None) -> Node:
    """The result and any banners. They stay in view, and move nothing on the sheet."""
    return h.div(".docked", data_key="docked")[dock(content), status]


def _told(entry: Entry, *, whole: bool) -> Node:
    """What follows the headline. Where several took part, each gets a line."""
    parts = [lead_of(event) for event in entry.events]
    if not any(lead for lead, _ in parts):
        faces = " ".join(str(die.face) for event in entry.events for die in event.dice)
        return [" ".join(text for _, text in parts), " ", faces and h.samp[faces]]
    if whole:
        return [h.span[event.text, " ", _faces(event)] for event in entry.events]
    return [h.span[lead, " "] for lead, _ in parts if lead]


def _faces(event: Event) -> Node:
    return h.samp[" ".join(str(die.face) for die in event.dice)] if event.dice else None


@lru_cache(maxsize=4 * RECENT)
def log_line(who: str, entry: Entry, *, whole: bool = False) -> Markup:
    when = datetime.fromtimestamp(entry.at / 1000)
    text: Node = [h.b[f"{_headline(who, entry)}."], " ", _told(entry, whole=whole)]
    return html(
        h.li(id=None if whole else f"log-{entry.at}")[
            h.time[f"{when.hour:02}:{when.minute:02}"],
            h.p[[h.s[text], " (undone)"] if entry.undone else text],
        ]
    )


def log(lines: Iterable[Line]) -> Node:
    recent = Markup().join([log_line(*line) for line in islice(lines, RECENT)])
    return h.section(".panel.log", data_key="log")[
        _log_heading(), h.ol(tabindex=0, aria_label="Log")[recent]
    ]


@remembered()
def _log_heading() -> Node:
    whole = button("Whole log", opens("log"), "quiet")
    return h.header[h.h2["Log"], h.span(".aside"), whole]


def whole_log(lines: Iterable[Line]) -> Dialog:
    listed = [log_line(*line, whole=True) for line in lines]
    export = row(button("Export as Markdown", ui("export_log")))
    return Dialog("Whole log", [export, h.div(".log")[h.ol[listed]]])


@remembered()
def switches(*, physical_dice: bool, odds: bool) -> Node:
    return h.div(".row.switches", data_key="switches")[
        switch("Physical dice", physical_dice, ui("toggle", setting="physical_dice")),
        switch("Odds", odds, ui("toggle", setting="odds")),
    ]


def ask_face(need: NeedsDiceError, so_far: Iterable[Die]) -> Dialog:
    earlier = list(so_far)
    body = [
        # Above the pad, one row that scrolls: the pad must not move between taps.
        h.div(".so-far")[rolled(earlier[-5:]), shape(need.sides, "?", "next")],
        h.p(".asking", role="status")[f"For {need.purpose}."],
        number_pad(range(1, need.sides + 1), ui("answer"), "face", look="faces"),
        row(
            button("Take back a die", ui("take_back_face"), enabled=bool(earlier)),
            button("Roll the rest for me", ui("roll_rest")),
        ),
    ]
    return Dialog(f"Roll a d{need.sides}", body)


def ask_choice(need: NeedsChoiceError) -> Dialog:
    options = [button(name, ui("choose", value=value)) for value, name in need.options.items()]
    return Dialog("Choose", [h.p[str(need)], h.div(".menu")[options]])
