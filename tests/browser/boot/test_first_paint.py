"""What is on screen, and what a tap does, before Python has started."""

import pytest
from playwright.sync_api import expect

from browser.steps import button, open_app, touch, wait_until_ready


def hp(page):
    return page.get_by_role("group", name="HP")


@pytest.fixture
def played(page):
    open_app(page, "#demo=meteor")
    touch(button(page, "Lower HP"))
    return page


def start_slowly(page, navigate):
    """Load the page with Python held back. Gives the function that lets it through."""
    held = []

    def hold(route):
        held.append(route)

    page.route("**/*.wasm.xz", hold)
    with page.expect_request("**/*.wasm.xz"):
        navigate()
    expect(page.locator("html")).to_have_attribute("data-state", "loading")

    def release():
        held[0].continue_()
        wait_until_ready(page)

    return release


def test_the_sheet_is_shown_before_python_and_is_what_python_then_draws(played):
    release = start_slowly(played, played.reload)
    expect(hp(played)).to_have_text("3/4")
    early = played.locator("#app").inner_html()
    release()
    assert played.locator("#app").inner_html() == early


def test_taps_made_while_loading_are_marked_and_each_played_once(played):
    release = start_slowly(played, played.reload)
    button(played, "Lower HP").tap()
    button(played, "Body Save").tap()
    expect(played.locator(".waiting")).to_have_count(2)
    release()
    expect(hp(played)).to_have_text("2/4")
    expect(played.locator(".log li")).to_have_count(3)
    expect(played.locator(".waiting")).to_have_count(0)


def test_a_newcomers_tap_on_the_front_page_is_kept(page):
    release = start_slowly(page, lambda: page.goto("./"))
    button(page, "New character: Kodranni").tap()
    release()
    expect(page.get_by_role("dialog", name="New Kodranni character")).to_be_visible()


def test_the_front_page_lists_the_characters_before_python(played):
    played.goto("about:blank")
    start_slowly(played, lambda: played.goto("./"))
    expect(played.get_by_role("link", name="Ines Okoro")).to_be_visible()


@pytest.mark.parametrize(
    ("key", "old", "new", "then"),
    [("record:", '"hp":3', '"hp":1', "1/4"), ("view", '{"of":"', '{"of":"another build', "3/4")],
)
def test_a_view_that_is_no_longer_true_is_not_shown(played, key, old, new, then):
    played.goto("licences.txt")
    changed = played.evaluate(
        """([part, old, next]) => {
            const key = Object.keys(localStorage).find((k) => k.startsWith(`wherewithal:${part}`));
            const text = localStorage[key];
            return text !== (localStorage[key] = text.replace(old, next));
        }""",
        [key, old, new],
    )
    assert changed
    release = start_slowly(played, lambda: played.goto("./#demo=meteor"))
    expect(played.locator("#app")).to_be_empty()
    expect(played.get_by_role("progressbar")).to_be_visible()
    release()
    expect(hp(played)).to_have_text(then)


def test_the_start_does_not_wait_for_icepool_and_play_goes_on_without_it(page):
    page.route("**/icepool-*", lambda route: route.abort())
    open_app(page, "#demo=kodranni")
    touch(button(page, "Roll"))
    expect(page.locator(".result h2")).to_contain_text("Mark")
    expect(page.locator(".chart")).to_have_count(0)
    page.unroute("**/icepool-*")
    touch(button(page, "Roll"))
    expect(page.locator(".chart")).to_have_count(2)
