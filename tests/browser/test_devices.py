"""A tablet and a phone, each with storage of its own, by link and by camera."""

import re

import pytest
from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe
from browser.cameras import camera_flags, film_codes
from browser.chromium import launch
from browser.steps import LANDSCAPE, PHONE, go, open_app, sees, tap, touch
from store.full_characters import full
from wherewithal.games import TITLES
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


def expect_level(page, track, level):
    """Exertion is drawn as pips, whose name has the numbers."""
    stepper = page.locator(f".stepper[aria-label='{track}']")
    pips = stepper.get_by_role("img", name=f"{track} {level.replace('/', ' of ')}")
    expect(stepper.filter(has_text=level).or_(pips)).to_be_visible()


def pass_update(sender, receiver):
    """Three actions in the app: Copy update, Paste, and Enter."""
    tap(sender, "Copy update")
    link = sender.evaluate("navigator.clipboard.readText()")
    assert len(link) <= 2_000
    touch(receiver.get_by_role("button", name=re.compile("^Paste .* update")))
    receiver.get_by_label("Paste the link").fill(f"Here you are: {link}")
    receiver.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("game", "name", "track", "before", "after"),
    [
        ("meteor", "Ines Okoro", "HP", "3/4", "2/4"),
        ("kodranni", "Sunniva of the Ford", "Exertion", "3/6", "2/6"),
        ("meat-space", "Dez Marrow", "Strain", "10/11", "9/11"),
    ],
)
def test_an_invited_players_changes_and_the_gms_meet_by_link(
    new_context, game, name, track, before, after
):
    tablet, phone = (
        new_context(viewport=size, permissions=["clipboard-read", "clipboard-write"]).new_page()
        for size in (LANDSCAPE, PHONE)
    )
    scripts = []
    phone.on("request", lambda request: scripts.append(request.url))
    tap(open_app(tablet, "#table"), "Invite players", TITLES[game])
    tap(open_app(phone, f"#demo={game}"), f"Lower {track}", f"Raise {track}")
    go(phone, shown_link(tablet).partition("#")[2])
    tap(phone, name)
    sees(phone, "Send this to your GM")
    go(tablet, shown_link(phone).partition("#")[2])
    tap(tablet, "Seat them", f"Lower {track}")
    sees(tablet, "1 change to send")
    audit(tablet)

    tap(phone, "Close", f"Lower {track}")
    expect_level(phone, track, before)
    pass_update(phone, tablet)
    expect_level(tablet, track, after)
    pass_update(tablet, phone)
    sees(phone, "From the GM")
    tap(phone, "To the sheet")
    expect_level(phone, track, after)
    audit(phone)
    tap(phone, "The party")
    sees(phone, f"{track} {after}")
    audit(phone)
    assert not [url for url in scripts if "scanner" in url]


def test_a_long_link_is_scanned_from_codes_in_turn_with_no_network(page, filming, film, site):
    value = dump(full("kodranni"), brief=True)
    open_app(page, f"share={pack({'id': 'a', 'value': value})}")
    tap(page, "Keep this character", "Menu", "Share", "Split into small codes")
    assert film_codes(page, film) > 1

    context = filming.new_context(base_url=site, has_touch=True, permissions=["camera"])
    tablet = open_app(context.new_page())
    expect(tablet.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    context.set_offline(True)
    tap(open_app(tablet, "#table"), "Seat a character", "Scan a QR code")
    video = tablet.locator("qr-scanner video").element_handle()
    expect(tablet.locator(".card h3")).to_have_text(value["name"], timeout=30_000)
    assert video.evaluate("(video) => video.srcObject.getTracks()[0].readyState") == "ended"
