"""The browser's side of `Host`: files, the clipboard, sharing, and libraries fetched late."""

import gc
from asyncio import sleep
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

import wherewithal_host
from js import Event, document, navigator, window
from pyodide.ffi import JsException

from wherewithal.browser.interop import later, plain, settled
from wherewithal.dice import RefusedError
from wherewithal.store.storage import Storage
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.host import Abilities, SaveResult

if TYPE_CHECKING:
    from wherewithal.browser.data_channel import DataChannel
    from wherewithal.sync.live import Channel

# A job runs for this long, and then lets the page paint and handle taps.
_SLICE_SECONDS = 0.04
# Pyodide would run a shorter pause as a message instead of a timer, ahead of painting.
_PAUSE_SECONDS = 0.004


def _slice(steps: Iterator[float], is_waiting: Callable[[], bool]) -> float | None:
    """Runs steps for one slice. Returns the fraction done, or None if the work has ended."""
    end = monotonic() + _SLICE_SECONDS
    # A full collection would pause to walk every object that a large file has created.
    gc.disable()
    try:
        return next((done for done in steps if monotonic() > end or is_waiting()), None)
    finally:
        gc.collect(0)
        gc.enable()


class BrowserHost:
    def __init__(
        self,
        storage: Storage,
        address: str,
        send: Callable[[Tap | None], None],
        is_waiting: Callable[[], bool] = lambda: False,
    ) -> None:
        """`send` takes a tap to run, or None to redraw. A job pauses while `is_waiting`."""
        self._is_waiting = is_waiting
        self.storage = storage
        self.address = address
        self.abilities = Abilities()
        self.fetching: set[str] = set()
        self._send = send
        self.is_working = False
        self._channels: list[DataChannel] = []

    def has(self, library: str) -> bool:
        is_here = bool(wherewithal_host.has(library))
        if not is_here and library not in self.fetching:
            self.fetching.add(library)
            later(self._fetch(library))
        return is_here

    async def load(self, library: str) -> None:
        with suppress(JsException):
            await wherewithal_host.load(library)

    async def _fetch(self, library: str) -> None:
        await self.load(library)
        self._send(None)
        # After a failure play goes on without it, and the next tap tries again.
        self.fetching.discard(library)

    def download(self, name: str, text: str, on_result: Callable[[SaveResult], None]) -> None:
        from wherewithal.browser.files import save_file  # Not needed to start.

        save_file(name, text, on_result, lambda: self._send(None))

    def in_slices(self, steps: Iterator[float]) -> bool:
        if _slice(steps, self._is_waiting) is None:
            return False
        later(self._run_remaining(steps))
        return True

    async def _run_remaining(self, steps: Iterator[float]) -> None:
        while True:
            self.is_working = True
            await sleep(_PAUSE_SECONDS)
            if (done := _slice(steps, self._is_waiting)) is None:
                break
            # Only the bar is updated, since drawing a page of hundreds would cost more than the
            # work.
            for bar in document.querySelectorAll("#job"):
                bar.value = done
        self.is_working = False
        await sleep(_PAUSE_SECONDS)
        self._send(None)

    def connect(self, offer: str | None, on_message: Callable[[str], None]) -> "Channel":
        if not hasattr(window, "RTCPeerConnection"):
            raise RefusedError("Live links are switched off in this browser. Codes still work.")
        from wherewithal.browser.data_channel import DataChannel  # Not needed to start.

        self._channels.append(DataChannel(offer, on_message, lambda: self._send(None)))
        return self._channels[-1]

    @property
    def is_connected(self) -> bool:
        return any(channel.is_in_use for channel in self._channels)

    def copy(self, text: str) -> None:
        # Started now, while the tap still counts as the player's permission.
        writing = navigator.clipboard.writeText(text) if hasattr(navigator, "clipboard") else None

        async def finish() -> None:
            with suppress(JsException):
                if writing is not None:
                    await writing
                    return
            from wherewithal.ui.shell.clipboard import copy_by_hand

            self._send(copy_by_hand(text))

        later(finish())

    def paste(self) -> None:
        from wherewithal.pages.home.tools import import_dialog
        from wherewithal.pages.safe_storage.transfer import pasted

        # Started now, while the tap still counts as the player's permission.
        can_read = hasattr(navigator, "clipboard") and hasattr(navigator.clipboard, "readText")
        reading = navigator.clipboard.readText() if can_read else None

        async def finish() -> None:
            # Where the clipboard may not be read, that dialog has a box to paste into.
            tap = import_dialog()
            with suppress(JsException):
                if reading is not None:
                    tap = pasted(await reading)
            self._send(tap)

        later(finish())

    def open_tab(self, fragment: str, text: str) -> bool:
        return bool(window.wherewithal.ownTab.open(f"{self.address}#{fragment}", text))

    def share(self, title: str, link: str) -> None:
        later(settled(navigator.share(plain(title=title, url=link))))

    def print(self) -> None:
        # Printing blocks, so it waits until the menu has closed.
        window.setTimeout(window.print.bind(window), 100)

    def update(self) -> None:
        window.dispatchEvent(Event.new("wherewithal:update"))
