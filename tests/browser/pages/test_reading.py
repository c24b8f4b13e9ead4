"""An open book in a real browser: its layout, its access, and that it fetches nothing."""

import json
import shutil

from playwright.sync_api import expect

from books.test_playing import BOOK, HOSTILE, at_table
from browser.audits import FOCUS, axe_faults, load_axe
from browser.pages.test_print import printed, squeezed
from browser.steps import (
    PHONE,
    button,
    control,
    expect_result,
    go,
    open_app,
    out_of_reach,
    reload,
    store,
    tap,
)


def add_book(page, text):
    """Leaves the app on its front page, and gives the book's id."""
    tab = at_table(text)
    store(page, tab.store.texts)
    open_app(page)
    texts = json.dumps(tab.store.database.texts)
    page.evaluate("(texts) => wherewithal.database('write', texts)", texts)
    return tab.repo.library.all()[0].id


def open_table(page, text):
    book = add_book(page, text)
    go(page, "table&page=book")
    page.locator("[data-place]").wait_for()
    return book


def press(page, *names):
    """Reaches each control with the Tab key alone, and presses Enter."""
    for name in names:
        wanted = control(page, name)
        for _ in range(150):
            page.keyboard.press("Tab")
            if wanted.evaluate("(each) => each === document.activeElement"):
                break
        expect(wanted).to_be_focused()
        page.keyboard.press("Enter")
        assert page.evaluate("document.activeElement !== document.body"), name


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
    faults += page.evaluate(FOCUS)
    assert faults == []


def test_offline_a_book_is_played_by_keyboard_and_printed(new_context, serve, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "site")
    page = new_context(base_url=serve(folder).url, service_workers="allow").new_page()
    add_book(page, BOOK.replace("for d6 damage.", "for d6 damage.\n\nd8 burns.  \nd10 falls."))
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    # A service worker may still reach the server, so the site is taken away too.
    shutil.rmtree(folder)
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    open_app(page, "table&page=book").locator("[data-place]").wait_for()
    press(page, "cargo bay", "Roll d8", "Reactor: box 2 of 4", "Give Vac suit", "Give to Bo")
    expect_result(page, "Bo gets Vac suit")
    assert page.evaluate(FOCUS) == []

    # A die has a wider target than its face, which must not cover the die in the line above.
    button(page, "Roll d8").evaluate("(die) => die.scrollIntoView({ block: 'center' })")
    assert out_of_reach(button(page, "Roll d8").or_(button(page, "Roll d10"))) == []
    face = button(page, "Roll d10").bounding_box()
    page.touchscreen.tap(face["x"] + face["width"] / 2, face["y"] + face["height"] / 2 + 20)
    expect_result(page, "d10 falls")

    # The browser's own printing would race with the PDF that is taken below.
    page.evaluate("window.print = () => void (window.hasPrinted = true), null")
    press(page, "Contents", "Print the whole book")
    page.wait_for_function("() => window.hasPrinted")
    load_axe(page)
    assert axe_faults(page) == []
    on_paper = printed(page)
    for text in ("Frost covers every crate.", "The mate lies", "3 HP, 6 STR", "Flees from light."):
        assert squeezed(text) in on_paper
    assert squeezed("Bring in") not in on_paper


def test_a_book_runs_nothing_and_fetches_nothing(page):
    """The fixtures fail it on any request to another origin, and on any script that is blocked."""
    open_table(page, HOSTILE)
    expect(page.locator(".book-text")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator('.book-text a[target="_blank"]')).to_have_count(2)


def test_a_page_stays_where_it_was_scrolled_to(page):
    room = "Dust lies thick on everything in here.\n\n" * 16
    open_table(page, f"# Ship\n\n## Dock\n\n{room}## Mess\n\n{room}## Orchard\n\n{room}")
    title, orchard = (page.locator(".book-text").get_by_text(each) for each in ("Ship", "Orchard"))
    for size in (page.viewport_size, PHONE):
        page.set_viewport_size(size)
        orchard.evaluate("(heading) => heading.scrollIntoView({ block: 'center' })")
        page.evaluate("new Promise(requestAnimationFrame)")  # The scroll event comes with a frame.
        # A real tap would first scroll a phone's tabs into view.
        for name in ("Table", "Book"):
            button(page, name).evaluate("(tab) => tab.click()")
            expect(button(page, name)).to_have_attribute("aria-pressed", "true")
        expect(orchard).to_be_in_viewport()
        reload(page)
        expect(orchard).to_be_in_viewport()
        tap(page, "Contents", "Ship")
        expect(title).to_be_in_viewport()
