"""Steps that most browser tests take."""

import re

from playwright.sync_api import expect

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


def control(page, name, within=None):
    """The first control whose accessible name is `name`, or starts with those words."""
    scope = within or in_front(page)
    named = re.compile(f"^{re.escape(str(name))}( |$)".replace("/", r"\/"))
    found = scope.get_by_role("button", name=named)
    for role in ("link", "switch", "radio", "checkbox"):
        found = found.or_(scope.get_by_role(role, name=named))
    return found.first


def tap(page, *names, within=None):
    """Touch each control in turn. A number is the face of a physical die."""
    for name in names:
        control(page, name, within).tap()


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
    assert locator.count()
    return locator.evaluate_all(
        """(elements) => elements.filter((element) => {
          const box = element.getBoundingClientRect();
          const hit = (y) => document.elementFromPoint(box.left + box.width / 2, y);
          return ![box.top + 6, box.bottom - 6].every((y) => element.contains(hit(y)));
        }).map((element) => element.ariaLabel ?? element.textContent)"""
    )
