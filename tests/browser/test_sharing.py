"""Share links, from one device to another."""

import zlib
from base64 import urlsafe_b64encode
from random import Random

from playwright.sync_api import expect

from browser.steps import FROZEN, cards, expect_value, go, open_app, sees, stored, tap
from wherewithal.engine.log import LAST_TIME
from wherewithal.store.transfer.links import pack

LINKS = [link.partition("#")[2] for link in (FROZEN / "links.txt").read_text().split()]
# What a visitor must be able to read of each frozen link.
READABLE = [
    ["Panic: Freeze", "Critical Damage", "Deprived", "Freeze, then Fight", "Cryptography"],
    ["Dying", "Eel trapping", "Never kneel to the Reeve", "Oathbound", "Days of water"],
    ["Flight", "Suppressing fire", "Quick Action Points", "has told nobody yet"],
]
CUT_SHORT = """(sheet) => [...sheet.querySelectorAll("b, small, p, li")]
    .filter((each) => getComputedStyle(each).overflow !== "visible")
    .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)
    .map((each) => each.textContent)"""


def link_of(page):
    tap(page, "Menu", "Share")
    link = page.get_by_label("Share link").input_value()
    tap(page, "Close")
    return link


def paste(page, link):
    tap(page, "Import")
    page.get_by_label("Or paste a share link").fill(link)
    tap(page, "Open link")


def test_a_link_stores_nothing_until_asked_and_a_cut_one_says_it_is_incomplete(page):
    open_app(page, LINKS[0][:400])
    sees(page, "it is incomplete")
    go(page, LINKS[0])
    sees(page, "Nothing is stored until you keep it")
    page.goto("licences.txt")  # Leaving is when the page would keep a picture of itself.
    assert stored(page) == {}
    tap(open_app(page, LINKS[0]), "Keep this character", "All characters")
    expect(cards(page)).to_have_text(['Zoë’s "Ünit" 🚀'])


def test_a_visitor_can_read_the_whole_sheet_on_a_phone_and_a_tablet(page):
    open_app(page)
    for width, height in [(390, 844), (1180, 820)]:
        page.set_viewport_size({"width": width, "height": height})
        for link, texts in zip(LINKS, READABLE, strict=True):
            go(page, link)
            for text in texts:
                sees(page, text)
            assert page.locator(".shown").evaluate(CUT_SHORT) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_copied_link_is_pasted_on_another_device_and_a_newer_one_updates_it(page, new_context):
    player = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    player.add_init_script("navigator.share = async (data) => void (window.shared = data)")
    tap(open_app(player, "#demo=meteor"), "Menu", "Share", "Copy link", "Share…")
    link = player.evaluate("navigator.clipboard.readText()")
    assert player.evaluate("shared") == {"title": "Ines Okoro", "url": link}
    expect(player.locator(".qr svg")).to_be_visible()

    paste(open_app(page), f"Here she is: {link} ")
    tap(page, "Keep this character")
    tap(player, "Close", "Lower HP")
    go(page, link_of(player).partition("#")[2])
    tap(page, "Update mine")
    expect_value(page, "HP", "3/4")
    tap(page, "All characters")
    expect(cards(page)).to_have_text(["Ines Okoro"])


def test_a_character_too_long_for_a_message_is_told_so_and_offered_the_file(page):
    notes = Random(1).randbytes(2_000).hex()
    value = {"name": "Ada", "notes": notes, "sheets": {"meteor": {}}}
    open_app(page, f"share={pack({'id': 'a', 'changed': LAST_TIME, 'value': value})}")
    tap(page, "Keep this character", "Menu", "Share", "Include my notes")
    sees(page, "Too long for one message")
    with page.expect_download() as event:
        tap(page, "Export to a file")
    assert notes in event.value.path().read_text()
    tap(page, "All characters")
    sees(page, "3000")  # The latest date that a stranger can claim is drawn too.


def test_bombs_and_deep_nesting_are_refused_and_python_lives_on(page):
    open_app(page)
    for data, reason in [
        (b" " * 100_000_000, "too large"),
        (b"[" * 900_000, "nested too deeply"),
        (b"9" * 900_000, "too many digits"),
    ]:
        go(page, f"share=1.{urlsafe_b64encode(zlib.compress(data)).decode()}")
        sees(page, reason)
    go(page, LINKS[0])
    sees(page, "Shared with you")
