"""One evening's log as a recap in Markdown, fit to give to the players."""

from collections.abc import Iterable, Iterator
from datetime import date
from heapq import heappop, heappush
from itertools import islice

import htpy as h

from wherewithal.dice import RefusedError
from wherewithal.engine.log import Time
from wherewithal.engine.visibility import Audience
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
PAUSE_HOURS = 6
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
        if evening and abs(evening[-1].entry.at - line.entry.at) > PAUSE_HOURS * 3_600_000:
            yield evening[::-1]
            evening = []
        evening.append(line)
    if evening:
        yield evening[::-1]


@action
def export(app: App, began: Time, audience: Audience = "everyone") -> None:
    found = (each for each in evenings(app.page.log(), audience) if each[0].entry.at == began)
    evening = next(found, None)
    refuse_unless_logs_are_whole(app)
    if not evening:
        raise RefusedError("That evening is no longer in the log.")
    title, kind = app.table.campaign.title, "GM recap" if audience == "gm" else "recap"
    name = log_text.file_name(f"{title[:40]} {kind} {date.fromtimestamp(began / 1000)}", "md")
    text = finish(
        log_text.writing_markdown(
            f"{title}: {day(began)}", [line.for_export for line in reversed(evening)]
        )
    )
    save(app, File(name, text, lambda: app.say(f"Exported as {name}.")))


@harmless_action
def show_earlier(app: App, number: int) -> None:
    app.held = number


@dialog
def choose(app: App, form: Form) -> Dialog:
    wanted = app.held if isinstance(app.held, int) else _AT_FIRST
    secrets = form.check("For my eyes only, with the opponents' numbers", "secrets")
    audience: Audience = "gm" if secrets.value else "everyone"
    found = list(islice(evenings(app.page.log(), audience), wanted + 1))
    if not found:
        return Dialog("Recap an evening", hint("Play, or add a note, and come back."))
    listed = [
        button(
            [moment(each[0].entry.at), " ", h.small[count(len(each), "entry", "entries")]],
            export(each[0].entry.at, audience),
        )
        for each in found[:wanted]
    ]
    more = len(found) > wanted and row(button("Show earlier", show_earlier(3 * wanted).staying()))
    about = "A Markdown file for the players. Your secrets and what was undone stay out."
    return Dialog("Recap an evening", [hint(about), menu(listed), more, secrets])
