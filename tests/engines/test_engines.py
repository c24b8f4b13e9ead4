"""The app in real WebKit and Firefox: `build.py test-engines`."""

import pytest

from driver import Store, Tab
from engines import drivers
from engines.drivers import eventually
from serving import running
from store.test_backup_files import backup_of, someone
from store.test_restoring import entries
from wherewithal.site import SiteServer
from wherewithal.store.database import MemoryDatabase
from wherewithal.store.quota import LOCAL_BLOCKS
from wherewithal.store.transfer.links import read_link


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def browser(request, tmp_path_factory):
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as found:
        yield found


@pytest.fixture
def site(built_site):
    """A new port is a new origin, so each test starts with empty storage."""
    with running(SiteServer(built_site, prefix="/table/")) as server:
        yield server.url


def state(browser):
    return browser.run("return document.documentElement.dataset.state")


def wait_until_ready(browser):
    eventually(lambda: state(browser) != "loading")
    assert state(browser) == "ready", browser.text("#loader-text")


def visit(browser, url):
    browser.go("about:blank")
    browser.go(url)
    wait_until_ready(browser)


@pytest.mark.parametrize(
    ("title", "taps", "heard", "track", "value"),
    [
        ("Meteor", ["Lower HP", "Body Save"], "Body Save", "HP", "3/4"),
        ("Kodranni", ["Lower days of food", "Roll"], "Mark", "days of food", "2"),
        ("Meat Space", ["Lower Strain", "Move"], "Move resolves", "Strain", "10/11"),
    ],
)
def test_a_game_starts_rolls_saves_and_is_shared(
    browser, site, tmp_path, title, taps, heard, track, value
):
    shown = f'.stepper[aria-label="{track}"]'
    visit(browser, site)
    browser.tap(f"Try {title}")
    for name in taps:
        browser.tap(name)
    assert heard in browser.text(".result h2")
    eventually(lambda: browser.run("return !document.getAnimations().length"))
    browser.screenshot(tmp_path / "sheet.png")
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")

    browser.reload()
    wait_until_ready(browser)
    assert browser.text(shown) == value
    assert heard in browser.text(".log li")

    browser.tap("Menu")
    browser.tap("Share")
    link = browser.text('[aria-label="Share link"]')
    assert eventually(lambda: browser.run("return !!document.querySelector('.qr svg')"))
    browser.run("localStorage.clear()")
    visit(browser, link)
    assert browser.text(shown) == value
    browser.tap("Keep this character")
    assert "#character=" in browser.run("return location.href")


def test_forms_the_tray_and_its_odds_work(browser, site, tmp_path):
    visit(browser, f"{site}#demo=meteor")
    browser.tap("Add item")
    browser.type('dialog [name="name"]', "Zoë’s rope")
    browser.screenshot(tmp_path / "dialog.png")
    browser.tap("Add")
    assert browser.text(".result h2") == "Picked up Zoë’s rope"
    browser.tap("Dice tray")
    browser.type('dialog [name="text"]', "2d6+3")
    assert browser.text("dialog .chart + .hint") == "Average 10.0."


def test_it_says_when_it_is_ready_for_offline_use(browser, site):
    visit(browser, site)
    assert eventually(lambda: "Ready to use offline" in browser.text("main"))


@pytest.mark.parametrize(
    "snippet",
    [
        '<script src="{}embed.js"></script><wherewithal-widget game="meteor"></wherewithal-widget>',
        '<iframe sandbox="allow-scripts" src="{}embed.html#game=meteor" width=900 height=700>',
    ],
    ids=["element", "sandboxed frame"],
)
def test_a_widget_plays_on_another_origin(browser, site, tmp_path, snippet):
    (tmp_path / "index.html").write_text("<!doctype html>" + snippet.format(site))
    with running(SiteServer(tmp_path)) as wiki:
        browser.go(wiki.url)
        if "iframe" in snippet:
            browser.enter_frame()
        browser.tap("Body Save")
        assert "Body Save" in browser.text(".result h2")


def test_a_campaign_seats_a_character_who_strikes_and_takes_it_back(browser, site, tmp_path):
    hp = '.card.foe .stepper[aria-label="HP"]'
    visit(browser, f"{site}#demo=meteor")
    for name in ("Lower HP", "Menu", "The GM's table", "Seat a character"):
        browser.tap(name)
    browser.tap("Ines Okoro")
    browser.tap("Close")
    browser.tap("Add someone")
    browser.tap("Paste stat blocks")
    browser.type("dialog textarea", "Drone: 9 HP, 6 STR, 12 DEX, 8 WIL, cutters (d6)")
    assert "cutters (d6)" in browser.text("dialog .read li")
    for name in ("Add to the table", "Physical dice", "Strike with Ines Okoro"):
        browser.tap(name)
    for name in ("Target Drone", "Roll the strike", "5"):
        browser.tap(name)
    assert eventually(lambda: browser.text(hp) == "4/9")
    assert "Drone takes 5" in browser.text(".dock")
    browser.screenshot(tmp_path / "table.png")
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")

    browser.reload()
    wait_until_ready(browser)
    browser.tap("Undo")
    assert eventually(lambda: browser.text(hp) == "9/9")


def test_old_log_blocks_move_to_indexeddb_and_are_found_on_the_next_visit(browser, site):
    log = entries(600)
    earlier = Tab(store=Store(database=MemoryDatabase(is_available=False)))
    visit(browser, site)
    texts = earlier.restore(backup_of(someone(log=log))).store.texts
    browser.run("Object.assign(localStorage, arguments[0])", texts)
    visit(browser, f"{site}#character=a")
    left = "return Object.keys(localStorage).filter((key) => key.includes(':log:')).length"
    eventually(lambda: browser.run(left) == LOCAL_BLOCKS)
    visit(browser, f"{site}#character=a")
    browser.tap("Whole log")
    browser.type('dialog [name="search"]', log[40]["headline"])
    assert eventually(lambda: log[40]["headline"] in browser.text("dialog li"))


def test_an_address_brings_a_character_back_without_notes_after_storage_is_erased(browser, site):
    visit(browser, f"{site}#demo=meteor")
    browser.tap("Edit Notes")
    browser.type("dialog textarea", "A secret")
    browser.tap("Done")
    assert "A secret" in browser.text(".notes")
    browser.tap("Lower HP")
    carried = "return location.hash.includes('&share=') && location.href"
    address = eventually(
        lambda: (
            (now := browser.run(carried)) and read_link(now).value.sheets["meteor"].hp == 3 and now
        )
    )
    browser.run("localStorage.clear()")
    visit(browser, address)
    browser.tap("Keep this character")
    assert browser.text('.stepper[aria-label="HP"]') == "3/4"
    assert "A secret" not in browser.text(".notes")


def test_play_in_another_sites_frame_moves_to_the_apps_own_tab(browser, site, tmp_path):
    frame = f'<iframe src="{site}#demo=meteor" width=1100 height=760></iframe>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{frame}")
    with running(SiteServer(tmp_path)) as other:
        # Another host name makes it another site, whose frames have storage of their own.
        browser.go(other.url.replace("127.0.0.1", "localhost"))
        browser.enter_frame()
        wait_until_ready(browser)
        browser.tap("Lower HP")
        browser.tap("Move to its own tab")
        assert "gone ahead" in browser.text("dialog")
        browser.enter_other_tab()
        assert eventually(lambda: browser.text('.stepper[aria-label="HP"]') == "3/4")
        assert "Imported 1 character" in browser.text(".dock")
