"""A tablet and a phone, each with storage of its own, by link and by camera."""

import pytest
from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe
from browser.cameras import camera_flags, film_codes
from browser.chromium import launch
from browser.steps import PHONE, expect_value, go, open_app, sees, tap
from store.full_characters import full
from wherewithal.schema import dump
from wherewithal.store.transfer.links import pack


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "codes.y4m"


@pytest.fixture(scope="module")
def filming(browser, film):
    """A Chromium whose camera plays the film, as it is when the camera starts."""
    film.write_bytes(b"")
    with launch(browser.browser_type, *camera_flags(film)) as launched:
        yield launched


def shown_link(page):
    return page.get_by_label("Share link").input_value()


def audit(page):
    size = page.viewport_size
    load_axe(page)
    assert axe_faults(page) + layout_faults(page) == []
    page.set_viewport_size(size)


def test_the_gms_damage_and_the_players_own_play_meet_by_link(page, new_context):
    phone, scripts = new_context(viewport=PHONE).new_page(), []
    phone.on("request", lambda request: scripts.append(request.url))
    tap(open_app(phone, "#demo=meteor"), "Menu", "Share")
    open_app(page, shown_link(phone).partition("#")[2])
    tap(page, "Seat at my table", "Lower HP")
    sees(page, "1 waiting")

    tap(phone, "Close", "Lower HP", "Lower HP", "Menu", "Share")
    go(page, shown_link(phone).partition("#")[2])
    tap(page, "To the table")
    expect_value(page, "HP", "1/4")
    tap(page, "Players' devices")
    audit(page)
    tap(page, "Code for the whole party")
    assert not [url for url in scripts if "scanner" in url]

    tap(phone, "Scan a code")
    sees(phone, "aste the link")
    phone.get_by_label("Or paste it").fill(f"From the GM: {shown_link(page)}")
    phone.keyboard.press("Enter")
    sees(phone, "From the table: HP −1")
    tap(phone, "To the sheet")
    expect_value(phone, "HP", "1/4")
    tap(phone, "The party")
    sees(phone, "HP 1/4")
    audit(phone)


def test_a_long_link_is_scanned_from_codes_in_turn_with_no_network(page, filming, film, site):
    value = dump(full("kodranni"), brief=True)
    open_app(page, f"share={pack({'id': 'a', 'value': value})}")
    tap(page, "Keep this character", "Menu", "Share", "Split into small codes")
    assert film_codes(page, film) > 1

    context = filming.new_context(base_url=site, has_touch=True, permissions=["camera"])
    tablet = open_app(context.new_page())
    expect(tablet.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    context.set_offline(True)
    tap(open_app(tablet, "#table"), "Seat a character", "Scan a code")
    video = tablet.locator("qr-scanner video").element_handle()
    expect(tablet.locator(".card h3")).to_have_text(value["name"], timeout=30_000)
    assert video.evaluate("(video) => video.srcObject.getTracks()[0].readyState") == "ended"
