"""A return starts from a copy of Python's memory, and plainly whenever that is not safe."""

import pytest
from playwright.sync_api import expect

from browser.steps import expect_value, loader_url, open_app, sees, tap

IN_PYTHON = """async ([url, code]) => (await (await import(url)).startPython()).runPython(code)"""
CHANCE = """
import random
from wherewithal.dice import SECURE
from wherewithal.store.formats import new_id
f"{random.random()} {new_id()} {SECURE.roll(10**12, '').face}"
"""
SPOIL = """async () => {
    const cache = await caches.open(`wherewithal-snapshot:${location.pathname}`);
    const [key] = await cache.keys();
    await cache.put(key, new Response("x".repeat(64)));
}"""
IPAD = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""


def expect_flag(page, name, value):
    expect(page.locator("html")).to_have_attribute(f"data-{name}", value, timeout=60_000)


@pytest.fixture
def context(new_context):
    return new_context(service_workers="allow")


@pytest.fixture
def returning(page):
    tap(open_app(page, "demo=meteor"), "Lower HP")
    expect_flag(page, "snapshot", "made")
    return page


def test_a_return_plays_on_from_the_snapshot_with_fresh_chance(returning, built_site, site):
    def python(page, code):
        return page.evaluate(IN_PYTHON, [loader_url(built_site, site), code])

    returning.context.set_offline(True)
    tabs = [open_app(returning.context.new_page(), "demo=meteor") for _ in range(2)]
    for page in tabs:
        expect_flag(page, "snapshot", "used")
        expect_value(page, "HP", "3/4")
    first, second = (python(page, CHANCE).split() for page in tabs)
    assert not set(first) & set(second)
    assert not python(page, "import sys; any('.devices' in name for name in sys.modules)")

    # What the snapshot does not hold is still imported: a library, and our own late modules.
    tap(page, "Undo", "Menu", "Share")
    expect(page.locator(".qr svg")).to_be_visible()
    tap(page, "Close", "Dice tray")
    page.get_by_label("Dice notation").fill("3d6")
    sees(page, "Average 10.5")
    expect_value(tabs[0], "HP", "4/4")


@pytest.mark.parametrize("fault", [SPOIL, "sessionStorage.setItem('wherewithal:restoring', 'yes')"])
def test_a_snapshot_that_is_damaged_or_crashed_the_tab_is_given_up(returning, fault):
    returning.evaluate(fault)
    for page in (returning, returning.context.new_page()):
        expect_value(open_app(page, "demo=meteor"), "HP", "3/4")
        expect_flag(page, "snapshot", "refused")


def test_an_ipad_makes_none(page):
    page.add_init_script(IPAD)
    expect_flag(open_app(page), "offline", "ready")
    assert page.locator("html").get_attribute("data-snapshot") is None
