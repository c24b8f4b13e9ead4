"""End the evening: the players' recap and the GM's backup file, together."""

from dataclasses import dataclass

import htpy as h
from htpy import Node

from wherewithal.pages.backups import files
from wherewithal.pages.campaign import recaps
from wherewithal.store.long_work import Work
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell import downloads, jobs
from wherewithal.ui.shell.app import App


@dataclass
class _Evening:
    backup: downloads.File
    # This is when the evening began, or None if the log has nothing for the players.
    began: int | None
    is_backed_up: bool = False


@action
def end(app: App) -> None:
    def work() -> Work[None]:
        # This also fetches the old entries, so the recap is whole.
        backup = yield from files.campaign_file(app)
        lines = next(recaps.evenings(app.page.log()), [])
        app.run(ended())
        app.held = _Evening(backup, lines[0].entry.at if lines else None)
        # In a Home Screen app a file leaves through the share sheet, which needs a fresh tap.
        if not app.host.abilities.is_home_screen_app:
            app.run(save_backup())

    jobs.start(app, "Writing the backup", work())


@action
def save_backup(app: App) -> None:
    evening = app.held
    if not isinstance(evening, _Evening):
        return

    def saved() -> None:
        evening.backup.when_saved()
        evening.is_backed_up = True

    downloads.save(app, evening.backup._replace(when_saved=saved), is_second_try=True)


@dialog
def ended(app: App, form: Form) -> Dialog:
    evening = app.held
    assert isinstance(evening, _Evening)
    is_saved = evening.is_backed_up
    label, look = ("Save it again", "") if is_saved else ("Save the backup", "primary")
    backup: list[Node] = [
        h.h3["Your backup is saved" if is_saved else "Your backup"],
        hint("It brings back the campaign, its characters and your notes. Keep it to yourself."),
        row(button(label, save_backup().staying(), look)),
    ]
    if evening.began is None:
        return Dialog("End the evening", [backup, hint("The log has nothing to recap yet.")])
    recap = recaps.preview(app, form, evening.began, is_next=is_saved)
    return Dialog("End the evening", [backup, h.h3["The players' recap"], recap])
