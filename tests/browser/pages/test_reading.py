"""An open book in a real browser: its layout, its access, and that it fetches nothing."""

import json

from playwright.sync_api import expect

from books.test_playing import BOOK, HOSTILE, at_table
from browser.audits import axe_faults, load_axe
from browser.steps import PHONE, button, expect_result, go, open_app, store, tap


def open_table(page, text):
    """Gives the book's id."""
    tab = at_table(text)
    store(page, tab.store.texts)
    open_app(page)
    texts = json.dumps(tab.store.database.texts)
    page.evaluate("(texts) => wherewithal.database('write', texts)", texts)
    go(page, "table&page=book")
    page.locator("[data-place]").wait_for()
    return tab.repo.library.all()[0].id


def test_a_room_is_played_beside_the_cards_and_has_no_fault_of_access(page):
    book = open_table(page, BOOK)
    load_axe(page)
    faults = axe_faults(page)
    button(page, "cargo bay").press("Enter")
    expect(page.locator(".book-text")).to_be_focused()
    tap(page, "Show the players", "Pin Reactor beside the cards", "Bring in d4 Vent rat")
    expect_result(page, "Vent rat")
    expect(page.locator(".card", has_text="Vent rat").first).to_be_in_viewport()
    expect(page.locator(".book")).to_be_in_viewport(ratio=0.9)
    tap(page, "Give Flare gun")
    faults += axe_faults(page)
    tap(page, "Give to Ada")
    faults += axe_faults(page)
    tap(page, "Next page")
    assert page.locator(".book-text").evaluate("(text) => text.scrollTop") == 0
    go(page, f"book={book}")
    tap(page, "Roll d4: Rumours")
    faults += axe_faults(page)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert faults == []


def test_a_book_runs_nothing_and_fetches_nothing(page):
    """The fixtures fail it on any request to another origin, and on any script that is blocked."""
    open_table(page, HOSTILE)
    expect(page.locator(".book-text")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator(".book-text a")).to_have_attribute("target", "_blank")
