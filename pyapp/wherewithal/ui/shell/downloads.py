"""Saves files on the device. A file is reported as saved only if the device confirms it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from wherewithal.dice import RefusedError
from wherewithal.store import log_text
from wherewithal.store.long_work import Work
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell import jobs
from wherewithal.ui.shell.host import SaveResult

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


class File(NamedTuple):
    name: str
    text: str
    when_saved: Callable[[], None] = lambda: None


def save(session: "Session", file: File, *, is_second_try: bool = False) -> None:
    def on_result(result: SaveResult) -> None:
        if result == "saved":
            file.when_saved()
        elif result == "untapped" and not is_second_try:
            session.run(ready())
            session.held = file
        elif result == "unknown":
            session.say(f"Look for {file.name} in Files: this device cannot say if it was saved.")
        else:
            why = "the share sheet was closed" if result == "cancelled" else "the device refused it"
            session.complain(RefusedError(f"The file was not saved: {why}"))

    session.host.download(file.name, file.text, on_result)


def refuse_unless_logs_are_whole(session: "Session") -> None:
    """Call this after reading the page's logs for a file, which must not lack old entries."""
    logs, ids = session.repo.logs, [record.id for record in session.page.records()]
    if any(map(logs.is_fetching, ids)):
        raise RefusedError("Old log entries are still being fetched. Try again in a moment.")
    if any(map(logs.has_failed, ids)):
        raise RefusedError("Old log entries cannot be read just now. Reload and try again.")


def save_log(session: "Session") -> None:
    """Exports the page's whole log as Markdown."""

    def work() -> Work[None]:
        for record in session.page.records():
            yield from session.repo.logs.load(record.id, session.repo.history(record.id))
        title, entries = session.page.subject().value.title, session.page.log()
        # The GM's secrets are left out. The GM's own recap or a backup has them.
        shown = filter(None, (line.for_audience("player") for line in entries))
        text = yield from log_text.writing_markdown(title, (line.for_export for line in shown))
        refuse_unless_logs_are_whole(session)
        save(session, File(log_text.file_name(f"{title} log", "md"), text))

    jobs.start(session, "Exporting the log", work(), staying=True)


@action
def save_ready(session: "Session") -> None:
    if isinstance(file := session.held, File):
        save(session, file, is_second_try=True)


@dialog
def ready(_session: "Session", _form: Form) -> Dialog:
    """A share sheet opens only just after a tap, and a large file takes longer to write."""
    how = h.p["Choose “Save to Files” in the share sheet, or send it to yourself."]
    return Dialog("The file is ready", [how, row(button("Save the file", save_ready(), "primary"))])
