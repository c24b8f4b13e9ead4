"""Steps that the tests of storage, backups and sharing take."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parent.parent / "samples" / "format-1"
STORED = json.loads((SAMPLES / "storage.json").read_bytes())
ZOE = "a1a1a1a1a1"


def control(page, name):
    within = page.locator("dialog") if page.locator("dialog").count() else page
    button, link, switch = (
        within.get_by_role(role, name=name, exact=True) for role in ("button", "link", "switch")
    )
    return button.or_(link).or_(switch).first


def tap(page, *names):
    for name in names:
        control(page, name).tap()


def go(page, fragment):
    """Move within the app, which is quicker than loading it again."""
    page.evaluate(
        """(fragment) => new Promise((moved) => {
            addEventListener("hashchange", () => moved(), { once: true });
            location.hash = fragment;
        })""",
        fragment,
    )


def sees(page, text):
    within = page.locator("dialog") if page.locator("dialog").count() else page.locator("#app")
    expect(within.get_by_text(text).filter(visible=True).first).to_be_visible()


def expect_value(page, track, shown):
    expect(page.locator(f".stepper[aria-label='{track}']")).to_have_text(shown)


def cards(page):
    return page.locator(".saved a[href^='#character'] b")


def stored(page):
    return page.evaluate("({ ...localStorage })")


def store(page, texts):
    """Write to storage from a page of the site that does not run the app."""
    page.goto("licences.txt")
    page.evaluate("(texts) => void Object.assign(localStorage, texts)", texts)


def download(page, *names):
    with page.expect_download() as event:
        tap(page, *names)
    return event.value.path().read_bytes()


def pick(page, data):
    if not page.locator("input[type=file]").count():
        tap(page, "Import")
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Backup file").set_input_files(file)


def confirm_import(page):
    page.locator("dialog .parcels").wait_for()
    tap(page, "Import")


def add_item(page, name):
    tap(page, "Add item")
    page.locator("dialog").get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
