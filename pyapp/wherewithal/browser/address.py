"""The address bar and the Back button.

An open dialog has a history entry of its own, so Back closes it. The entry is left in place when
the dialog closes another way: going back from script is not instant, and races with the next tap.
"""

from contextlib import suppress

from js import history, location
from pyodide.ffi import JsException

from wherewithal.ui.shell.app import split_address

_DIALOG = "dialog"


class Address:
    def __init__(self) -> None:
        self._on_dialog_entry = history.state == _DIALOG

    @property
    def whole(self) -> str:
        return str(location.hash).removeprefix("#")

    @property
    def fragment(self) -> str:
        """The page's name, without the copy of a character that may follow it."""
        return split_address(self.whole)[0]

    def carry(self, code: str) -> None:
        """Puts a character's share code in the address, without adding to the history."""
        wanted = f"{self.fragment}&share={code}"
        if code and wanted != self.whole:
            # Safari throws if this is done too often. The next pause in play tries again.
            with suppress(JsException):
                history.replaceState(history.state, "", f"#{wanted}")

    def show(self, fragment: str, *, dialog_is_open: bool) -> None:
        if fragment != self.fragment:
            # Going back to an update that has been applied would only bring them here again.
            replaces = self._on_dialog_entry or self.fragment.startswith("share=")
            change = history.replaceState if replaces else history.pushState
            change("page", "", f"#{fragment}" if fragment else location.pathname + location.search)
            self._on_dialog_entry = False
        if dialog_is_open and not self._on_dialog_entry:
            history.pushState(_DIALOG, "")
            self._on_dialog_entry = True

    def moved(self, shown: str, *, dialog_is_open: bool) -> None:
        """Call this after Back or Forward.

        It skips the history entry of a dialog that has closed.
        """
        left_dialog_entry, self._on_dialog_entry = self._on_dialog_entry, history.state == _DIALOG
        if left_dialog_entry and not dialog_is_open and self.fragment == shown:
            history.back()
