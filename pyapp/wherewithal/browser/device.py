"""What this device can do, and asking it to keep our data and its screen on."""

from contextlib import suppress
from typing import Any

from js import document, navigator, window
from pyodide.ffi import JsException

from wherewithal.app.host import Abilities
from wherewithal.browser.host import later, settled


def abilities() -> Abilities:
    agent, root = navigator.userAgent, document.documentElement
    # An iPad calls itself a Macintosh, but no Macintosh has a touch screen.
    is_ios = "iPhone" in agent or "iPad" in agent
    is_ios = is_ios or ("Macintosh" in agent and navigator.maxTouchPoints > 1)
    installed = getattr(navigator, "standalone", False)
    installed = installed or window.matchMedia("(display-mode: standalone)").matches
    return Abilities(
        offline=getattr(root.dataset, "offline", ""),
        update_waits=root.hasAttribute("data-update"),
        is_ios_tab=is_ios and not installed,
        can_share=hasattr(navigator, "share"),
        can_stay_awake=hasattr(navigator, "wakeLock"),
    )


def ask_to_persist() -> None:
    if hasattr(navigator, "storage") and hasattr(navigator.storage, "persist"):
        later(settled(navigator.storage.persist()))


class WakeLock:
    def __init__(self) -> None:
        self._wanted = False
        self._lock: Any = None

    def hold(self, wanted: bool) -> None:
        """The browser lets go whenever the page is hidden, so call this on each return too."""
        wanted = wanted and hasattr(navigator, "wakeLock") and not document.hidden
        if wanted != self._wanted:
            self._wanted = wanted
            later(self._change())

    async def _change(self) -> None:
        with suppress(JsException):
            if self._lock:
                lock, self._lock = self._lock, None
                await lock.release()
            if self._wanted:
                self._lock = await navigator.wakeLock.request("screen")
