"""Sheets on paper."""

import re

from playwright.sync_api import expect

from browser.driving import go
from browser.seating import LOADED, NOTES, open_with


def test_each_fully_loaded_sheet_prints_on_one_page_of_a4_and_of_letter(page):
    open_with(page, "", {game: (game, sheet) for game, sheet in LOADED.items()}, notes=NOTES)
    page.emulate_media(media="print")
    for game in LOADED:
        go(page, f"character={game}")
        expect(page.locator(".banner.grave").first).to_be_visible()
        expect(page.locator(".notes")).to_be_visible()
        expect(page.locator(".dock")).to_be_hidden()
        for paper in ("A4", "Letter"):
            pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
            assert len(pages) == 1, (game, paper)
