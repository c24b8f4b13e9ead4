"""The interface to the browser, which tests and the build replace with stand-ins."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from wherewithal.store.storage import Storage

if TYPE_CHECKING:
    from wherewithal.sync.live import Channel

# How saving a file ended. "untapped" means that the share sheet needs another tap to open.
SaveResult = Literal["saved", "cancelled", "untapped", "refused", "unknown"]


class Abilities(NamedTuple):
    offline: str = ""
    update_waits: bool = False
    is_ios_tab: bool = False
    is_home_screen_app: bool = False
    # Whether the page is inside another site's frame.
    is_framed: bool = False
    can_share: bool = False
    can_stay_awake: bool = False
    can_vibrate: bool = False
    # Why the screen may sleep despite the wake lock: the browser refused, or it ignores the lock.
    wake_fault: Literal["", "refused", "dead"] = ""


class Host(Protocol):
    storage: Storage
    # The site's address, with no fragment.
    address: str
    abilities: Abilities

    def has(self, library: str) -> bool:
        """Whether a library can be imported yet. If not, it is fetched and the page redrawn."""

    def download(self, name: str, text: str, on_result: Callable[[SaveResult], None]) -> None:
        """Saves a file. Call `downloads.save`, which tells the player how that ended."""

    def in_slices(self, steps: Iterator[float]) -> bool:
        """Runs steps for a moment. Returns whether any are left, which then run between frames."""

    def connect(self, offer: str | None, on_message: Callable[[str], None]) -> "Channel":
        """Answer another device's offer or, with none, make one. Each change redraws the page."""

    def copy(self, text: str) -> None:
        """Copy to the clipboard. Where that is not allowed, the text is shown to copy by hand."""

    def paste(self) -> None:
        """Ask for the clipboard's text, and pass it to `safe_storage.transfer.pasted`."""

    def open_tab(self, fragment: str, text: str) -> bool:
        """Open the app in a new tab, which imports `text`. Returns False if that was blocked."""

    def share(self, title: str, link: str) -> None: ...

    def print(self) -> None: ...

    def update(self) -> None: ...
