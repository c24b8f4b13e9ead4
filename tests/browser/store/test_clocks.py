"""Two devices whose clocks differ by a year. Which copy is newer never depends on a clock."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from browser.steps import (
    confirm_import,
    download,
    expect_result,
    expect_value,
    go,
    open_app,
    pick,
    sees,
    tap,
)

YEAR = timedelta(days=365)
SET_CLOCK = """
const now = Date.now;
Date.now = () => now() + Number(sessionStorage.ahead ?? %d);
"""


def carry(source, target):
    """Pick one device's backup on the other."""
    go(source, "")
    backup = download(source, "Back up everything")
    go(target, "")
    pick(target, backup)
    return target.locator("dialog .import-list")


def test_the_latest_play_wins_and_is_shown_last_whichever_clock_is_ahead(page, new_context):
    ahead = new_context().new_page()
    ahead.add_init_script(SET_CLOCK % (YEAR.total_seconds() * 1000))
    tap(open_app(ahead, "#demo=meteor"), "Lower HP", "Whole log")
    sees(ahead, str((datetime.now() + YEAR).year))
    tap(ahead, "Close", "All characters")
    sheet = ahead.locator(".saved a[href^='#character']").get_attribute("href")[1:]
    carry(ahead, open_app(page))
    confirm_import(page)

    # A year "earlier", play goes on.
    go(page, sheet)
    tap(page, "Lower Body")
    expect_result(page, "Body")
    expect(carry(ahead, page)).to_contain_text("older than yours")
    tap(page, "Close")
    expect(carry(page, ahead)).to_contain_text("newer than yours")
    confirm_import(ahead)
    sees(ahead, "Imported 1 character")

    # The wrong clock is put right, and its old entries do not stay on top.
    ahead.evaluate("sessionStorage.ahead = 0")
    tap(open_app(ahead, sheet), "Lower HP")
    expect_result(ahead, "HP 3 → 2")
    expect(carry(ahead, page)).to_contain_text("newer than yours")
    confirm_import(page)
    sees(page, "Imported 1 character")
    go(page, sheet)
    expect_value(page, "HP", "2/4")
    tap(page, "Body Save")
    expect_result(page, "Body Save")
