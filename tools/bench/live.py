"""How long a tap takes to show on another device, with six phones linked to one tablet.

It needs a network of its own, so it has a command of its own: `build.py bench-live`.
"""

import argparse
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from playwright.sync_api import Browser, Page, sync_playwright

from tools import isolated
from tools.bench.rig import NEVER_PROFILE, Rig, Rows
from tools.bench.timing import spread
from tools.chromium import chromium

PHONES = 6
# A player's pace. Whatever the last tap sent has arrived by then.
_PAUSE_MS = 1_200
# Pages on one machine agree on `Date.now()`, and not on `performance.now()`.
_PROBES = """
addEventListener("pointerup", (event) => {
  globalThis.lifted = Date.now() - (performance.now() - event.timeStamp);
}, true);
globalThis.watch = (words) => {
  const result = () => document.querySelector(".dock .result");
  const before = result()?.id;
  globalThis.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (result()?.id === before || !result()?.textContent.includes(words)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
};
"""


def _device(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height}, has_touch=True, service_workers="block"
    )
    page.set_default_timeout(120_000)
    page.add_init_script(_PROBES)
    page.goto(url)
    page.wait_for_selector("html[data-state=ready]", state="attached")
    return page


def _tap(page: Page, *names: str) -> None:
    for name in names:
        # Longer than a double tap, whose second half would not count.
        page.wait_for_timeout(400)
        front = page.locator("#app dialog, #app:not(:has(dialog))")
        front.get_by_role("button", name=name, exact=True).first.tap()


def _pass_code(showing: Page, reading: Page) -> None:
    reading.get_by_label("Or paste its link").fill(showing.get_by_label("Share link").input_value())
    reading.keyboard.press("Enter")


def _link(tablet: Page, phone: Page) -> float:
    """Seconds from the GM's first tap until both are back at play."""
    started = monotonic()
    _tap(tablet, "Menu", "Players' phones", "Connect a phone")
    _tap(phone, "Menu", "Scan a QR code")
    _pass_code(tablet, phone)
    _tap(tablet, "Scan their answer")
    _pass_code(phone, tablet)
    _tap(tablet, "Done")
    _tap(phone, "To the sheet")
    return monotonic() - started


def _time_to_other_device(tapped: Page, name: str, nth: int, other: Page, words: str) -> float:
    """Milliseconds from the lift of the finger on one device to the paint on the other."""
    button = tapped.get_by_role("button", name=name).nth(nth)
    button.scroll_into_view_if_needed()
    other.evaluate("words => watch(words)", words)
    tapped.wait_for_timeout(_PAUSE_MS)
    button.tap()
    return float(other.evaluate("shown") - tapped.evaluate("lifted"))


def _summary(times: list[float]) -> str:
    return f"{spread(times)}, at most {max(times):.0f} ms, of {len(times)}"


def _rounds(tablet: Page, phones: list[Page], rounds: int) -> Iterator[tuple[float, float]]:
    for number in range(rounds):
        for place, phone in enumerate(phones):
            change = "Raise HP" if number % 2 else "Lower HP"
            yield (
                _time_to_other_device(phone, "Body Save", 0, tablet, "Body Save"),
                _time_to_other_device(tablet, change, place, phone, "From the GM"),
            )


def measure(browser: Browser, url: str, rounds: int) -> Rows:
    tablet = _device(browser, f"{url}#table", 1180, 820)
    phones = [_device(browser, f"{url}#demo=meteor", 390, 844) for _ in range(PHONES)]
    joins = [_link(tablet, phone) for phone in phones]
    yield "Joining, with the codes pasted", f"at most {max(joins):.1f} s, of {PHONES}"
    up, down = zip(*_rounds(tablet, phones, rounds), strict=True)
    yield "A phone's roll, until the tablet shows it", _summary(list(up))
    yield "The GM's tap, until that phone shows it", _summary(list(down))


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench-live")
    parser.add_argument("--rounds", type=int, default=4, help="taps each way for each phone")
    rounds = max(1, parser.parse_args().rounds)
    if isolated.DEVICE not in {name for _, name in socket.if_nameindex()}:
        parser.error("it runs only in the network that this command makes")
    print("| Figure | Measured |\n| --- | --- |")
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        rig = Rig(stack, playwright, Path(os.environ["WHEREWITHAL_SITE"]), None)
        flags = ["--no-proxy-server", NEVER_PROFILE]
        with playwright.chromium.launch(executable_path=chromium(), args=flags) as browser:
            for figure, value in measure(browser, rig.ours.url, rounds):
                print(f"| {figure} | {value} |", flush=True)


if __name__ == "__main__":
    main()
