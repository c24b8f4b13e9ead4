"""A tablet and phones linked over WebRTC, with no server."""

from random import Random

from playwright.sync_api import expect

from browser.cameras import camera_flags, film_codes
from browser.steps import PHONE, button, expect_result, expect_value, fill, open_app, sees, tap
from engines.drivers import eventually, firefox
from serving import running
from tools import isolated
from tools.chromium import chromium
from wherewithal.site import SiteServer

SHOWN_LINK = '[aria-label="Share link"]'
FAKE_WAKE_LOCK = """navigator.wakeLock.request = async () => {
    window.isAwake = true;
    return { released: false, async release() { this.released = true; window.isAwake = false; } };
};"""


def paste(page, link):
    page.get_by_label("Or paste its link").fill(link)
    page.keyboard.press("Enter")


def invitation(tablet):
    tap(tablet, "Menu", "Players' phones", "Connect a phone")
    return tablet.locator(SHOWN_LINK).input_value()


def answer_of(phone, tablet):
    invited = invitation(tablet)
    tap(phone, "Menu", "Scan a QR code")
    paste(phone, invited)
    return phone.locator(SHOWN_LINK).input_value()


def link(tablet, phone):
    answer = answer_of(phone, tablet)
    tap(tablet, "Scan their answer")
    paste(tablet, answer)
    tap(tablet, "Done")
    tap(phone, "To the sheet")


def test_play_passes_live_and_catches_up_after_a_cut_and_a_reload(page, new_context, network):
    tablet = open_app(page, "#table")
    phone = open_app(new_context(viewport=PHONE).new_page(), "#demo=meteor")
    link(tablet, phone)
    tap(phone, "Body Save")
    expect_result(tablet, "Ines Okoro: Body Save")
    tap(tablet, "Lower HP")
    expect_result(phone, "From the GM: HP −1")
    tap(tablet, "Menu", "Players' phones", "Resolve Save")
    tap(phone, "Roll")
    expect_result(tablet, "Ines Okoro: Resolve Save")

    network(on=False)
    for each in (tablet, phone):
        expect(each.get_by_text("Not connected")).to_be_visible(timeout=15_000)
        tap(each, "Lower HP")
        expect_value(each, "HP", "2/4")
    network(on=True)
    link(tablet, open_app(phone, "#demo=meteor"))
    for each in (tablet, phone):
        expect_value(each, "HP", "1/4")
    phone.reload()
    sees(tablet, "Not connected")


def test_a_players_book_that_is_longer_than_one_message_reaches_the_phone(page, new_context):
    tablet = open_app(page, "#table")
    phone = open_app(new_context(viewport=PHONE).new_page(), "#demo=meteor")
    link(tablet, phone)
    # Random text cannot be compressed into one message.
    filler = Random(1).randbytes(100_000).hex(" ", 4)
    tap(tablet, "Library", "Paste a book")
    fill(tablet, The_book=f"# Gear\n\n{filler}\n\n## Last page\n\nA zither costs 9.")
    tap(tablet, "Preview")
    expect(button(tablet, "Add the book")).to_be_visible(timeout=30_000)
    tap(tablet, "Add the book", "Library", "More: Gear", "The players may read it")
    tap(phone, "Menu", "Search")
    fill(phone, Search_for="zither")
    expect(phone.locator("dialog summary").first).to_have_text("Last page Gear", timeout=15_000)


def test_after_a_phones_reload_one_code_links_it_again(page, new_context):
    tablet = open_app(page, "#table")
    phone = open_app(new_context(viewport=PHONE).new_page(), "#demo=meteor")
    link(tablet, phone)
    phone.wait_for_function(
        """() => Object.values(localStorage).join().includes('"reconnection"')"""
    )
    tap(open_app(phone, "#demo=meteor"), "Reconnect")
    sees(tablet, "Not connected")
    tap(tablet, "Lower HP", "Menu", "Players' phones", "Reconnect: Ines Okoro")
    paste(tablet, phone.locator(SHOWN_LINK).input_value())
    tap(phone, "To the sheet")
    expect_value(phone, "HP", "3/4")


def test_where_the_network_will_not_link_them_the_gm_is_told(page, new_context):
    tablet = open_app(page, "#table")
    phone = open_app(new_context().new_page(), "#demo=meteor")
    answer = answer_of(phone, tablet)
    phone.close()
    tap(tablet, "Scan their answer")
    paste(tablet, answer)
    # The tablet gives up after eight seconds.
    expect(tablet.get_by_text("You can still copy updates")).to_be_visible(timeout=15_000)


def test_screens_stay_on_while_they_are_linked_and_no_longer(page, new_context):
    phone = new_context().new_page()
    for each in (page, phone):
        each.add_init_script(FAKE_WAKE_LOCK)
    tablet = open_app(page, "#table")
    assert not tablet.evaluate("window.isAwake")
    link(tablet, open_app(phone, "#demo=meteor"))
    for each in (tablet, phone):
        each.wait_for_function("() => window.isAwake")
    phone.reload()
    tablet.wait_for_function("() => !window.isAwake", timeout=45_000)


def test_an_answer_that_has_expired_is_no_longer_shown(page, new_context):
    tablet = open_app(page, "#table")
    phone = open_app(new_context().new_page(), "#demo=meteor")
    answer_of(phone, tablet)
    # With nobody at the other end, it expires in seconds and not in minutes.
    tablet.close()
    expect(phone.locator(SHOWN_LINK)).to_have_count(0, timeout=60_000)
    sees(phone, "Not connected")


def test_two_scans_link_them(browser, site, tmp_path):
    film = tmp_path / "codes.y4m"
    film.write_bytes(b"")
    with browser.browser_type.launch(executable_path=chromium(), args=camera_flags(film)) as own:
        options = {"base_url": site, "has_touch": True, "service_workers": "block"}
        tablet, phone = (own.new_page(permissions=["camera"], **options) for _ in range(2))
        invitation(open_app(tablet, "#table"))
        film_codes(tablet, film)
        tap(open_app(phone, "#demo=meteor"), "Menu", "Scan a QR code")
        film_codes(phone, film)
        tap(tablet, "Scan their answer", "Done", "Lower HP")
        expect_value(phone, "HP", "3/4")


def test_firefox_links_to_chromium(page, built_site, tmp_path):
    tablet = open_app(page, "#table")
    # Firefox offers only the address by which it reached the page, so loopback will not do.
    server = SiteServer(built_site, host=isolated.ADDRESS.partition("/")[0])
    with running(server), firefox(tmp_path, {"network.proxy.type": 0}) as phone:
        phone.go(f"{server.url}#demo=meteor")
        eventually(lambda: phone.run("return document.documentElement.dataset.state") == "ready")
        phone.run("window.errors = []; addEventListener('error', (e) => errors.push(e.message))")
        phone.tap("Menu")
        eventually(
            lambda: phone.tap("Scan a QR code") or phone.text("dialog h2") == "Scan a QR code"
        )
        phone.type('[name="link"]', f"{invitation(tablet)}\ue007")
        tap(tablet, "Scan their answer")
        paste(tablet, phone.text(SHOWN_LINK))
        tap(tablet, "Done", "Lower HP")
        eventually(lambda: "From the GM" in phone.text(".dock"))
        phone.tap("To the sheet")
        eventually(lambda: phone.tap("Body Save") or "Body Save" in phone.text(".dock"))
        expect_result(tablet, "Ines Okoro: Body Save")
        assert phone.run("return window.errors") == []
