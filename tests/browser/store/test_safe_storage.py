"""Real IndexedDB, erased storage, a frame on another site, and the clipboard."""

import json

from playwright.sync_api import expect

from browser.steps import (
    button,
    cards,
    confirm_import,
    download,
    expect_value,
    go,
    open_app,
    pick,
    reload,
    sees,
    stored,
    tap,
    wait_until_ready,
)
from browser.store.test_storage import IPAD
from driver import Store, Tab
from store.test_backup_files import backup_of, someone
from store.test_restoring import entries
from wherewithal.store.database import MemoryDatabase
from wherewithal.store.quota import LOCAL_BLOCKS

BLOCKS_LEFT = "(n) => Object.keys(localStorage).filter((key) => key.includes(':log:')).length === n"


def test_old_blocks_move_to_indexeddb_and_a_later_visit_searches_and_backs_them_up(page):
    log = entries(600)
    earlier = Tab(store=Store(database=MemoryDatabase(is_available=False)))
    page.goto("licences.txt")
    texts = earlier.restore(backup_of(someone(log=log))).store.texts
    page.evaluate("(texts) => void Object.assign(localStorage, texts)", texts)
    open_app(page, "character=a").wait_for_function(BLOCKS_LEFT, arg=LOCAL_BLOCKS)

    tap(open_app(page, "character=a"), "Whole log")
    page.get_by_label("Search the log").fill(log[40]["headline"])
    expect(page.locator("dialog li")).to_have_count(1)
    backup = download(open_app(page), "Back up everything")
    assert len(json.loads(backup)["records"][0]["log"]) == 600

    page.evaluate("localStorage.clear()")
    pick(open_app(page), backup)
    confirm_import(page)
    expect(cards(page)).to_have_count(1)
    assert not [key for key in stored(page) if ":log:" in key]
    assert json.loads(download(open_app(page), "Back up everything")) == json.loads(backup)


def test_an_open_tab_brings_its_character_back_after_storage_is_erased(page):
    tap(open_app(page, "demo=meteor"), "Lower HP")
    page.wait_for_function("() => location.hash.includes('&share=')")
    old = page.url
    tap(page, "Lower HP", "Menu", "Close")
    page.wait_for_function("(old) => location.href !== old", arg=old)
    new = page.url
    open_app(page, old.partition("#")[2])
    expect_value(page, "HP", "2/4")

    page.goto("licences.txt")
    page.evaluate("localStorage.clear()")
    tap(open_app(page, new.partition("#")[2]), "Keep this character")
    reload(page)
    expect_value(page, "HP", "2/4")


def test_play_in_another_sites_frame_moves_to_the_apps_own_tab(
    page, context, site, serve, allowed_urls, tmp_path
):
    frame = f'<iframe src="{site}#demo=meteor" width="1100" height="780"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    allowed_urls.append(other_site := serve(tmp_path).url.replace("127.0.0.1", "table.test"))
    page.goto(other_site)
    app = page.frame_locator("iframe")
    expect(app.locator("html")).to_have_attribute("data-state", "ready", timeout=60_000)
    button(app, "Lower HP").tap()
    with context.expect_page() as opened:
        button(app, "Move to its own tab").tap()
    wait_until_ready(own := opened.value)
    expect_value(own, "HP", "3/4")
    expect(own.get_by_text("Inside another site")).to_have_count(0)
    go(own, "")
    expect(cards(own)).to_have_text(["Ines Okoro"])


def test_one_copy_in_safari_and_one_paste_in_the_home_screen_app(new_context):
    options = {"user_agent": IPAD, "permissions": ["clipboard-read", "clipboard-write"]}
    safari = open_app(new_context(**options).new_page(), "demo=meteor")
    tap(safari, "Lower HP", "All characters", "Move to the Home Screen", "Copy everything")
    sees(safari, "Copied")
    app = new_context(**options).new_page()
    app.add_init_script("navigator.standalone = true")
    tap(open_app(app), "Paste")
    expect(cards(app)).to_have_text(["Ines Okoro"])
