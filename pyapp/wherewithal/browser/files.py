"""Saves a file as a download or, in a Home Screen app, through the share sheet.

In such an app a download can fail silently, while the share sheet reports how it ended.
"""

from collections.abc import Callable
from typing import Any

from js import URL, File, document, navigator
from pyodide.ffi import JsException, to_js

from wherewithal.browser.device import is_home_screen_app
from wherewithal.browser.interop import later, plain
from wherewithal.ui.shell.host import SaveResult

_REJECTIONS: dict[str, SaveResult] = {"AbortError": "cancelled", "NotAllowedError": "untapped"}
_object_urls: list[str] = []


def save_file(
    name: str, text: str, on_result: Callable[[SaveResult], None], draw: Callable[[], None]
) -> None:
    kind = "application/json" if name.endswith(".json") else "text/plain"
    # Bytes cross into JavaScript many times faster than text does.
    file = File.new(to_js([text.encode(errors="replace")]), name, plain(type=kind))
    shared = plain(files=[file])
    if not is_home_screen_app():
        _download(file)
        on_result("saved")
    elif hasattr(navigator, "canShare") and navigator.canShare(shared):
        later(_await_sheet(navigator.share(shared), on_result, draw))
    else:
        _download(file)
        on_result("unknown")


async def _await_sheet(
    sheet: Any, on_result: Callable[[SaveResult], None], draw: Callable[[], None]
) -> None:
    try:
        await sheet
    except JsException as error:
        on_result(_REJECTIONS.get(error.name, "refused"))
    else:
        on_result("saved")
    draw()


def _download(file: Any) -> None:
    # Safari reads the URL after the click returns, so each one is revoked by the next download.
    while _object_urls:
        URL.revokeObjectURL(_object_urls.pop())
    _object_urls.append(URL.createObjectURL(file))
    link = document.createElement("a")
    link.href, link.download = _object_urls[-1], file.name
    link.click()
