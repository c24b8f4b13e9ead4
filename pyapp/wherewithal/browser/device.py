"""Detects what the device can do, and asks it for persistent storage and a wake lock."""

import re
from collections.abc import Callable
from typing import Any, Literal

from js import document, navigator, window
from pyodide.ffi import JsException

from wherewithal.browser.interop import later, settled
from wherewithal.ui.shell.host import Abilities


def _is_ios() -> bool:
    agent = navigator.userAgent
    # An iPad calls itself a Macintosh, but no Macintosh has a touch screen.
    is_ipad = "iPad" in agent or ("Macintosh" in agent and navigator.maxTouchPoints > 1)
    return bool(is_ipad or "iPhone" in agent)


def is_home_screen_app() -> bool:
    """Whether this is an iOS Home Screen app, which can do less than a Safari tab can."""
    standalone = getattr(navigator, "standalone", False)
    return _is_ios() and bool(standalone or window.matchMedia("(display-mode: standalone)").matches)


def _is_wake_lock_ignored() -> bool:
    """Before iOS 18.4, a Home Screen app is granted a wake lock that does nothing."""
    if not is_home_screen_app():
        return False
    versions = re.findall(r"(?:Version/|(?:iPhone|CPU) OS )(\d+)[._](\d+)", navigator.userAgent)
    return max(((int(a), int(b)) for a, b in versions), default=(18, 4)) < (18, 4)


def _wake_fault(*, is_refused: bool) -> Literal["", "refused", "dead"]:
    if _is_wake_lock_ignored():
        return "dead"
    return "refused" if is_refused else ""


def abilities(*, is_lock_refused: bool = False) -> Abilities:
    root = document.documentElement
    return Abilities(
        offline=getattr(root.dataset, "offline", ""),
        update_waits=root.hasAttribute("data-update"),
        is_ios_tab=_is_ios() and not is_home_screen_app(),
        is_home_screen_app=is_home_screen_app(),
        is_framed=bool(window.wherewithal.ownTab.isFramed()),
        can_share=hasattr(navigator, "share"),
        can_stay_awake=hasattr(navigator, "wakeLock"),
        can_vibrate=hasattr(navigator, "vibrate"),
        wake_fault=_wake_fault(is_refused=is_lock_refused),
    )


def ask_to_persist() -> None:
    if hasattr(navigator, "storage") and hasattr(navigator.storage, "persist"):
        later(settled(navigator.storage.persist()))


class WakeLock:
    def __init__(self, on_change: Callable[[], None]) -> None:
        """`on_change` is called when `is_refused` changes."""
        self.is_refused = False
        self._on_change = on_change
        self._wanted = False
        self._is_changing = False
        self._lock: Any = None

    def hold(self, wanted: bool) -> None:
        """Call this often: a browser may refuse the lock before a tap, or release it later."""
        self._wanted = wanted and hasattr(navigator, "wakeLock") and not document.hidden
        if not self._is_changing and self._wanted != self._is_held():
            self._is_changing = True
            later(self._change())

    def _is_held(self) -> bool:
        return self._lock is not None and not self._lock.released

    async def _change(self) -> None:
        was_refused, self.is_refused = self.is_refused, False
        try:
            # The player may change their mind while the browser is answering.
            if self._wanted and not self._is_held():
                self._lock = await navigator.wakeLock.request("screen")
            if not self._wanted and self._is_held():
                await self._lock.release()
        except JsException:
            self.is_refused = self._wanted
        # `_is_changing` stays set during the callback, whose drawing would otherwise ask again.
        if self.is_refused != was_refused:
            self._on_change()
        self._is_changing = False
