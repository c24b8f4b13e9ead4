"""The widget builder and the embed page, held to the same checks as the app's own pages."""

from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe
from browser.steps import open_app


def faults(page):
    return axe_faults(page) + layout_faults(page)


def test_the_builder_is_accessible_for_every_widget_and_while_recording(page):
    open_app(page, "#builder")
    load_axe(page)
    page.get_by_role("button", name="Record an example from here").tap()
    page.get_by_role("button", name="Body Save").tap()
    page.get_by_label("DokuWiki").check()
    found = faults(page)
    page.get_by_role("button", name="Add item").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    found += faults(page)
    kinds = page.get_by_label("Widget", exact=True)
    for index in range(1, kinds.locator("option").count()):
        kinds.select_option(index=index)
        found += faults(page)
    assert found == []


def test_the_embed_page_is_accessible_before_and_after_a_touch(page):
    page.goto("embed.html#game=kodranni")
    roll = page.get_by_role("button", name="Roll with Exertion")
    expect(roll).to_be_visible()
    load_axe(page)
    found = axe_faults(page)
    roll.tap()
    page.get_by_role("button", name="Opponent's Marks").tap(timeout=30_000)
    assert found + axe_faults(page) == []
