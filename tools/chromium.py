"""Find a Chromium for the browser tests, or install one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools import debian
from tools.workspace import BuildError, locked, run, say

SETTING = "WHEREWITHAL_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def chromium(python: str | Path = sys.executable) -> str:
    """The path of a Chromium. `python` is one that has Playwright."""
    if chosen := os.environ.get(SETTING):
        if path := shutil.which(chosen):
            return path
        raise BuildError(f"{SETTING} is set to {chosen}, which is not a program.")
    with locked("chromium"):
        found = _on_path() or _from_playwright(python) or _from_debian()
    if not found:
        raise BuildError(f"The browser tests need Chromium. Put it on PATH or set {SETTING}.")
    return found


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _from_playwright(python: str | Path) -> str | None:
    path = Path(run(python, "-c", ASK_PLAYWRIGHT, doing="start Playwright").decode().strip())
    if not path.exists():
        say("No Chromium on PATH. Installing Playwright's…")
        install = ("-m", "playwright", "install", "--no-shell", "chromium")
        subprocess.run([python, *install], check=False)
    return str(path) if path.exists() else None


def _from_debian() -> str | None:
    if debian.can_install():
        say("That download failed.")
        debian.install("chromium")
    return _on_path()
