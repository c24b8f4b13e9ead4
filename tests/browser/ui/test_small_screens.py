"""Results and banners on phones, upright and on their side."""

from playwright.sync_api import expect

from browser.seats import LOADED, open_with
from browser.steps import PHONE, go, out_of_reach, tap

SIDEWAYS, SMALL = {"width": 740, "height": 340}, {"width": 320, "height": 560}
NOTCH = 47
HIDDEN = "(dock) => dock.scrollHeight - dock.clientHeight"


def test_the_result_and_the_first_banner_show_whole_and_leave_half_the_screen(page):
    open_with(page, "character=Ada", {"Ada": ("meteor", LOADED["meteor"])})
    for size in (PHONE, SMALL, SIDEWAYS):
        page.set_viewport_size(size)
        tap(page, "Body Save")
        banners = page.locator(".docked .banner")
        expect(banners).to_have_count(3)
        expect(banners.first).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".dock")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".dock").evaluate(HIDDEN) <= 1, size
        assert out_of_reach(banners.first.locator("button")) == []
        if size is not SIDEWAYS:
            assert page.locator(".docked").bounding_box()["height"] <= size["height"] / 2
        banners.last.locator("button").last.focus()
        assert out_of_reach(banners.last.locator("button")) == []
        banners.first.locator("button").first.focus()


def test_a_whole_partys_result_shows_its_last_line_on_a_phone(page):
    page.set_viewport_size(PHONE)
    hurt = {"Ada": 1, "Bo": 2, "Cy": 3, "Dee": 4}
    open_with(page, "table", {n: ("meteor", {"hp": hp, "hp_max": 6}) for n, hp in hurt.items()})
    tap(page, "More for everyone", "Night's rest")
    expect(page.locator(".dock .part")).to_have_count(4)
    assert page.locator(".dock").evaluate(HIDDEN) <= 1


def test_no_control_lies_under_the_notch_of_a_phone_on_its_side(page):
    page.set_viewport_size({"width": 640, "height": 340})
    insets = {"insets": {"left": NOTCH, "right": NOTCH}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    open_with(page, "", {"Ada": ("meteor", {})})
    go(page, "character=Ada")
    tap(page, "Menu")
    left, right = page.locator("#app :is(a, button, dialog):visible").evaluate_all(
        """(all) => {
          const boxes = all.map((each) => each.getBoundingClientRect());
          return [Math.min(...boxes.map((b) => b.left)), Math.max(...boxes.map((b) => b.right))];
        }"""
    )
    assert NOTCH <= left < right <= 640 - NOTCH
