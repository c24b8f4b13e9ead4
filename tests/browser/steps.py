"""Steps that most browser tests take."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from paths import TESTS

FROZEN = TESTS / "samples" / "format-1"
STORED = json.loads((FROZEN / "storage.json").read_bytes())
ZOE = "a1a1a1a1a1"
PHONE = {"width": 390, "height": 844}
LANDSCAPE = {"width": 1180, "height": 820}
PORTRAIT = {"width": 820, "height": 1180}


def open_app(page, fragment=""):
    """Load the app afresh, at a fragment such as "#demo=meteor", and wait until it is ready."""
    if page.url != "about:blank":
        page.goto("about:blank")  # A change of fragment alone would not load anything.
    page.goto(f"./#{fragment.removeprefix('#')}" if fragment else "./")
    wait_until_ready(page)
    return page


def reload(page):
    """Waits for Python too, since until then the page shows cached HTML and only queues taps."""
    page.reload()
    wait_until_ready(page)


def wait_until_ready(page):
    assert final_state(page) == "ready", page.locator("#loader-text").text_content()


def final_state(page):
    """The value of data-state, once loading has ended."""
    ended = page.locator("html:not([data-state=loading])")
    return ended.get_attribute("data-state", timeout=60_000)


def loader_url(folder, site):
    """The address of python.js, for the site built in `folder` and served at `site`."""
    [loader] = folder.glob("assets/python-*.js")
    return f"{site}assets/{loader.name}"


def go(page, fragment):
    """Move to another page of the loaded app, as typing its address would."""
    page.evaluate(
        """(fragment) => new Promise((moved) => {
          if (location.hash.slice(1) === fragment) return moved();
          addEventListener("hashchange", () => moved(), { once: true });
          location.hash = fragment;
        })""",
        fragment,
    )


def in_front(page):
    """The open dialog, or else the page."""
    return page.locator("#app dialog, #app:not(:has(dialog))")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def control(page, name, within=None):
    """The first control whose accessible name is `name`, or starts with those words."""
    scope = within or in_front(page)

    def named(ending):
        pattern = re.compile(f"^{re.escape(str(name))}{ending}".replace("/", r"\/"))
        found = scope.get_by_role("button", name=pattern)
        for role in ("link", "switch", "radio", "checkbox"):
            found = found.or_(scope.get_by_role(role, name=pattern))
        return found.first

    return named("$") if named("$").count() else named("( |$)")


def tap(page, *names, within=None):
    """Touch each control in turn. A number is the face of a physical die."""
    for name in names:
        touch(control(page, name, within))


# A test taps faster than any player. This forgets the last tap, as a moment's pause does.
BEFORE_TAP = """(element) => {
  element.getRootNode().querySelector("#app, .drawn").dispatchEvent(new Event("input"));
  window.isTapOnItsWay = true;
  addEventListener("click", () => delete window.isTapOnItsWay, { capture: true, once: true });
}"""


def touch(locator):
    """One deliberate tap, which cannot be taken for the second half of a double tap.

    Playwright returns when the finger lifts, and the click comes after that. The app draws during
    the click, so once this returns a test may look at the page or at storage.
    """
    locator.evaluate(BEFORE_TAP)
    locator.tap()
    locator.page.wait_for_function("() => !window.isTapOnItsWay")


def fill(page, **values):
    """Type into the fields with these labels. An underscore stands for a space."""
    for label, value in values.items():
        in_front(page).get_by_label(label.replace("_", " "), exact=True).fill(str(value))


def expect_result(page, *texts):
    """The latest result says all this, and is on the screen."""
    for text in texts:
        expect(page.locator(".dock")).to_contain_text(text)
    expect(page.locator(".dock")).to_be_in_viewport(ratio=0.99)


def expect_track(scope, name, text):
    expect(scope.get_by_role("group", name=name, exact=True).locator(".value")).to_have_text(text)


def out_of_reach(locator):
    """The names of those elements that are off the screen, or under something else."""
    expect(locator.first).to_be_attached()
    return locator.evaluate_all(
        """(elements) => elements.filter((element) => {
          const box = element.getBoundingClientRect();
          const hit = (y) => element.getRootNode().elementFromPoint(box.left + box.width / 2, y);
          return ![box.top + 6, box.bottom - 6].every((y) => element.contains(hit(y)));
        }).map((element) => element.ariaLabel ?? element.textContent)"""
    )


def sees(page, text):
    expect(in_front(page).get_by_text(text).filter(visible=True).first).to_be_visible()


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
    """`data` is a file's bytes, or the path of one that is too large to send to the browser."""
    if not page.locator("input[type=file]").count():
        tap(page, "Import")
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Backup file").set_input_files(data if isinstance(data, Path) else file)


def confirm_import(page):
    page.locator("dialog .import-list").wait_for()
    tap(page, "Import")
    page.locator("dialog progress").wait_for(state="detached")


def add_item(page, name):
    tap(page, "Add item")
    page.locator("dialog").get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
