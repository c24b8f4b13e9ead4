"""The tray's dialog. Every page has its button, so the tray itself is imported when it opens."""

from typing import TYPE_CHECKING

from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import dialog

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


@dialog
def tray_dialog(session: "Session", form: Form) -> Dialog:
    from wherewithal.ui.shell.tray.tray import tray

    return Dialog("Dice tray", tray(session, form))
