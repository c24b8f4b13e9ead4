"""Taking an update. It reloads the page, which would lose whatever storage has refused."""

import htpy as h

from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell import notices
from wherewithal.ui.shell.app import App


def _unsaved(app: App) -> list[str]:
    """The names of those whose latest play is neither stored nor in a backup."""
    waiting = app.repo.unsaved.values()
    return [each.value.title for each in waiting if app.backed_up.get(each.id) != each.data]


def ask_or_update(app: App) -> None:
    app.repo.retry()
    if _unsaved(app) or not app.dialogs.is_typed_stored:
        app.run(before_updating())
    else:
        app.host.update()


@action
def update_anyway(app: App) -> None:
    app.host.update()


@dialog
def before_updating(app: App, _form: Form) -> Dialog:
    names, is_typed_safe = _unsaved(app), app.dialogs.is_typed_stored
    play = [
        "Storage has refused the latest play of ",
        ", ".join(names[:6]) + " and others" * (len(names) > 6),
        ", and updating would lose it. Download a backup first, and import it afterwards.",
    ]
    typed = "Text that you typed in a dialog could not be stored. Open that dialog and save it."
    if names or not is_typed_safe:
        body = [h.p[play] if names else None, not is_typed_safe and h.p[typed]]
        backup = button("Download a backup", notices.back_up().staying(), "primary")
        buttons = [backup, button("Update anyway", update_anyway(), warning="Loses it")]
    else:
        body = [h.p["Your backup holds the play that is not saved. Import it after the update."]]
        buttons = [button("Update", update_anyway(), "primary")]
    return Dialog("Before you update", [body, row(buttons)])
