"""Redraw the PNG icons from static/icons/icon.svg: .build/venv/bin/python -m tools.icons"""

from playwright.sync_api import sync_playwright

from tools.chromium import chromium
from tools.workspace import STATIC

FOLDER = STATIC / "icons"
# iOS and Android cut their own shapes from a full square, and Android keeps only the middle.
SQUARE = "body { background: #14171c }"
ICONS = {
    "icon-180": (180, SQUARE),
    "icon-192": (192, ""),
    "icon-512": (512, ""),
    "maskable-512": (512, SQUARE + "svg { scale: 0.85 }"),
}


def draw_icons() -> None:
    drawing = (FOLDER / "icon.svg").read_text()
    executable = chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        for name, (size, style) in ICONS.items():
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<style>* {{ margin: 0 }} {style}</style>{drawing}")
            page.screenshot(path=FOLDER / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    draw_icons()
