"""A file leaves as a download or, in a Home Screen app, through the share sheet.

There a download may save nothing and says nothing, while the share sheet reports how it ended.
"""

from collections.abc import Callable
from typing import Any

from js import URL, File, document, navigator
from pyodide.ffi import JsException, to_js

from wherewithal.browser.device import is_home_screen_app
from wherewithal.browser.interop import later, plain
from wherewithal.ui.shell.host import Fate

_REJECTIONS: dict[str, Fate] = {"AbortError": "cancelled", "NotAllowedError": "untapped"}
_addresses: list[str] = []


def hand_over(
    name: str, text: str, heard: Callable[[Fate], None], draw: Callable[[], None]
) -> None:
    kind = "application/json" if name.endswith(".json") else "text/plain"
    # Bytes cross into JavaScript many times faster than text does.
    file = File.new(to_js([text.encode(errors="replace")]), name, plain(type=kind))
    shared = plain(files=[file])
    if not is_home_screen_app():
        _download(file)
        heard("saved")
    elif hasattr(navigator, "canShare") and navigator.canShare(shared):
        later(_await_sheet(navigator.share(shared), heard, draw))
    else:
        _download(file)
        heard("unknown")


async def _await_sheet(sheet: Any, heard: Callable[[Fate], None], draw: Callable[[], None]) -> None:
    try:
        await sheet
    except JsException as error:
        heard(_REJECTIONS.get(error.name, "refused"))
    else:
        heard("saved")
    draw()


def _download(file: Any) -> None:
    # Safari reads the address after the click returns, so each is freed by the next.
    while _addresses:
        URL.revokeObjectURL(_addresses.pop())
    _addresses.append(URL.createObjectURL(file))
    link = document.createElement("a")
    link.href, link.download = _addresses[-1], file.name
    link.click()
