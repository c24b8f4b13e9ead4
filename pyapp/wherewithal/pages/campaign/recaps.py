"""Finds the evenings in a campaign's log, and shows, copies and saves the recap of one."""

from collections.abc import Iterable, Iterator
from datetime import date
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.log import Time
from wherewithal.engine.visibility import Audience
from wherewithal.pages.campaign import recap_text
from wherewithal.pages.campaign.recap_closing import closing
from wherewithal.pages.campaign.recap_story import story
from wherewithal.store import log_text
from wherewithal.store.long_work import finish
from wherewithal.text.words import count, day, moment
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, harmless_action
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.downloads import File, refuse_unless_logs_are_whole, save
from wherewithal.ui.shell.page import Logged

# A longer pause ends an evening. Midnight does not.
_PAUSE_MS = 6 * 3_600_000
_GONE = "That evening is no longer in the log."
_AT_FIRST = 4
# An entry that arrived late is moved back by at most this many entries.
_LATE_ENTRIES = 600


def _latest_first(log: Iterable[Logged]) -> Iterator[Logged]:
    """Sorts by time, since a phone's entries are logged only when its update arrives."""
    waiting: list[tuple[int, int, Logged]] = []
    for number, line in enumerate(log):
        heappush(waiting, (-line.entry.at, number, line))
        if len(waiting) > _LATE_ENTRIES:
            yield heappop(waiting)[-1]
    while waiting:
        yield heappop(waiting)[-1]


def evenings(log: Iterable[Logged], audience: Audience = "everyone") -> Iterator[list[Logged]]:
    """The latest first, each in the order that it happened, without what is undone or secret."""
    evening: list[Logged] = []
    for whole in _latest_first(log):
        if whole.entry.undone or not (line := whole.for_audience(audience)):
            continue
        if evening and abs(evening[-1].entry.at - line.entry.at) > _PAUSE_MS:
            yield evening[::-1]
            evening = []
        evening.append(line)
    if evening:
        yield evening[::-1]


class _Evening(NamedTuple):
    lines: list[Logged]
    is_latest: bool


def _find(app: App, began: Time, audience: Audience) -> _Evening | None:
    """The evening that was going on at that time, whoever the audience."""
    for number, lines in enumerate(evenings(app.page.log(), audience)):
        if lines[0].entry.at - _PAUSE_MS <= began:
            is_found = began <= lines[-1].entry.at + _PAUSE_MS
            return _Evening(lines, is_latest=number == 0) if is_found else None
    return None


def _whole(app: App, began: Time, audience: Audience) -> _Evening:
    evening = _find(app, began, audience)
    refuse_unless_logs_are_whole(app)
    if not evening:
        raise RefusedError(_GONE)
    return evening


def _title(app: App, began: Time) -> str:
    return f"{app.table.campaign.title}: {day(began)}"


def _recap(app: App, began: Time, evening: _Evening) -> recap_text.Recap:
    items = story(evening.lines)
    ending = list(closing(app.table)) if evening.is_latest else []
    return recap_text.Recap(_title(app, began), items, ending)


def _save(app: App, began: Time, kind: str, audience: Audience, text: str) -> None:
    whose = "GM " if audience == "gm" else ""
    stem = f"{app.table.campaign.title[:30]} {whose}{kind} {date.fromtimestamp(began / 1000)}"
    name = log_text.file_name(stem, "md")
    save(app, File(name, text, lambda: app.say(f"Saved as {name}.")))


@action
def export(app: App, began: Time, audience: Audience = "everyone") -> None:
    text = recap_text.markdown(_recap(app, began, _whole(app, began, audience)))
    _save(app, began, "recap", audience, text)


@action
def export_entries(app: App, began: Time, audience: Audience = "everyone") -> None:
    """Saves every entry of the evening, with its dice and reasons."""
    lines = reversed(_whole(app, began, audience).lines)
    work = log_text.writing_markdown(_title(app, began), [line.for_export for line in lines])
    _save(app, began, "log", audience, finish(work))


@action
def copy(app: App, began: Time, audience: Audience = "everyone") -> None:
    app.host.copy(recap_text.for_chat(_recap(app, began, _whole(app, began, audience))))
    app.say("Copied. Paste it in your group's chat.")


def preview(app: App, form: Form, began: Time, *, is_next: bool = True) -> list[Node]:
    """The recap and its buttons. They come first, where no long recap or notice hides them."""
    form.is_transient = True
    secrets = form.check("For my eyes only", "secrets")
    audience: Audience = "gm" if secrets.value else "everyone"
    if not (evening := _find(app, began, audience)):
        return [hint(_GONE)]
    shown = _recap(app, began, evening)
    advice = not shown.story and hint(
        "Nothing stood out. A recap has the fights, turning points and loot, the passages that you "
        "show and the notes that you add."
    )
    whole = button("Save every entry", export_entries(began, audience).staying(), "quiet")
    actions = row(
        button("Copy for chat", copy(began, audience).staying(), "primary" if is_next else ""),
        button("Save the recap", export(began, audience).staying()),
        look="actions",
    )
    return [actions, recap_text.drawn(shown), advice, row(secrets, whole, look="recap-options")]


@dialog
def show(app: App, form: Form, began: Time) -> Dialog:
    return Dialog("Recap", preview(app, form, began))


@harmless_action
def show_earlier(app: App, number: int) -> None:
    app.held = number


@dialog
def choose(app: App, _form: Form) -> Dialog:
    wanted = app.held if isinstance(app.held, int) else _AT_FIRST
    found = list(islice(evenings(app.page.log()), wanted + 1))
    if not found:
        return Dialog("Recap an evening", hint("Play, or add a note, and come back."))
    listed = [
        button(
            [moment(each[0].entry.at), " ", h.small[count(len(each), "entry", "entries")]],
            show(each[0].entry.at),
        )
        for each in found[:wanted]
    ]
    more = len(found) > wanted and row(button("Show earlier", show_earlier(3 * wanted).staying()))
    about = "What mattered, in a few lines. Your secrets and what was undone stay out."
    return Dialog("Recap an evening", [hint(about), menu(listed), more])
