"""Launches Chromium without the background work that only pays off in a long-lived browser."""

import re
from functools import cache

from tools.chromium import chromium

# Each new context would draw the address bar's two pop-ups, which nobody sees.
UNSEEN = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
# Optimising Python's interpreter takes as long as starting it, and most pages close before that
# pays. With this budget only a page that works hard does it. The benchmark keeps the default.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=2000000000"


@cache
def _disabled_by_playwright(browser_type):
    """Chromium reads only the last such switch, so ours has to repeat Playwright's."""
    with browser_type.launch(executable_path=chromium()) as browser:
        started_with = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    return re.search(r"--disable-features=\S+", started_with)[0]


def launch(browser_type, *arguments):
    disabled = f"{_disabled_by_playwright(browser_type)},{UNSEEN}"
    arguments = [disabled, OPTIMISE_LATE, "--no-proxy-server", *arguments]
    return browser_type.launch(executable_path=chromium(), args=arguments)
