"""The log: its newest entries beside the sheet, and the whole of it by day."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.log import Entry
from wherewithal.engine.outcome import Event
from wherewithal.text.words import day, full_stop, name_key
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import html, remembered
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, harmless_action
from wherewithal.ui.shell.page import Logged
from wherewithal.ui.shell.sidebar import changes

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session

PAGE = 60
# Each key searches only this many of the newest lines, so that typing stays quick in a long log.
SEARCHED_AS_TYPED = 2_000


class _Asked(NamedTuple):
    """How many entries the dialog shows, and the words that it searches the whole log for."""

    entries: int = PAGE
    words: tuple[str, ...] = ()


def headline(line: Logged) -> Node:
    return [
        line.badge and emblem(line.badge),
        line.who and [h.bdi[line.who], ": "],
        line.entry.headline,
    ]


def _faces(*events: Event) -> Node:
    faces = " ".join(str(die.face) for event in events for die in event.dice)
    return faces and h.samp[faces]


def _details(entry: Entry, *, whole: bool) -> Node:
    """The text after the headline. In a group's entry, each member gets a line."""
    if not any(event.lead for event in entry.events):
        return [" ".join(event.text for event in entry.events), " ", _faces(*entry.events)]
    if whole:
        return [h.span[event.words, " ", _faces(event)] for event in entry.events]
    grave = (each for each in entry.changes if each.next and each.tone == "bad")
    points = [each for each in grave if not changes.is_in_a_lead(each, entry)]
    return [
        h.span[event.lead, " ", changes.chips(each for each in points if each.part == number)]
        for number, event in enumerate(entry.events, 1)
        if event.lead
    ]


@lru_cache(maxsize=4 * PAGE)
def _item(line: Logged, *, whole: bool = False) -> Markup:
    entry = line.entry
    when = datetime.fromtimestamp(entry.at / 1000)
    text: Node = [h.b[headline(line), full_stop(entry.headline)], " ", _details(entry, whole=whole)]
    item = h.li(id=None if whole else f"log-{entry.id}")[
        h.time[f"{when.hour:02}:{when.minute:02}"],
        h.p[[h.s[text], " (undone)"] if entry.undone else text],
    ]
    return html(item)


@remembered()
def _heading() -> Node:
    return h.header[h.h2["Log"], h.span(".aside"), button("Whole log", whole_log(), "quiet")]


def recent(lines: Iterable[Logged]) -> Node:
    items = Markup().join(map(_item, lines))
    return h.section(".panel.log", data_key="log")[
        _heading(), h.ol(tabindex=0, aria_label="Log")[items]
    ]


@action
def export_log(session: "Session") -> None:
    from wherewithal.ui.shell.downloads import save_log  # It is not needed to start.

    save_log(session)


@harmless_action
def show_earlier(session: "Session", entries: int, words: tuple[str, ...]) -> None:
    session.held = _Asked(entries, words)


def _has_lines_beyond(session: "Session", reach: int) -> bool:
    repo = session.repo
    logs = (repo.logs.lines(each.id, repo.history(each.id)) for each in session.page.records())
    return any(next(islice(lines, reach, None), None) for lines in logs)


def _older_entries_hint(session: "Session") -> Node:
    logs, ids = session.repo.logs, [record.id for record in session.page.records()]
    if any(map(logs.is_fetching, ids)):
        return hint("Fetching older entries…")
    if any(map(logs.has_failed, ids)):
        return hint("Older entries cannot be read just now. Reload to try again.")
    return None


@dialog
def whole_log(session: "Session", form: Form) -> Dialog:
    search = form.search("Search the log")
    words = tuple(name_key(search.value).split())
    asked = session.held if isinstance(session.held, _Asked) else _Asked()
    if asked.words != words:
        asked = _Asked()
    wanted, reach = asked.entries, None if asked.words == words else SEARCHED_AS_TYPED
    lines = list(islice(session.page.log(words, reach), wanted + 1))
    days = [
        [h.h3[title], h.ol[[_item(line, whole=True) for line in same]]]
        for title, same in groupby(lines[:wanted], lambda line: day(line.entry.at))
    ]
    nothing = "No entry has those words." if search.value.strip() else "Nothing has happened yet."
    more: Node = None
    if len(lines) > wanted:
        more = row(button("Show earlier", show_earlier(wanted + 4 * PAGE, words).staying()))
    elif reach and _has_lines_beyond(session, reach):
        nothing = "No recent entry has those words."
        more = row(button("Search older entries", show_earlier(wanted, words).staying()))
    export = row(button("Export as Markdown", export_log().staying()))
    older = _older_entries_hint(session)
    found = h.div(".log")[days or (None if older else hint(nothing))]
    return Dialog("Whole log", [search, export, found, older, more])
