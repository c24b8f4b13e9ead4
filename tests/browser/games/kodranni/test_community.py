"""A long Kodranni campaign: six members, thirty people on the Diagram and twenty Myths."""

import re

import pytest
from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe
from browser.steps import (
    LANDSCAPE,
    PHONE,
    PORTRAIT,
    control,
    expect_result,
    go,
    open_app,
    out_of_reach,
    tap,
)
from games.kodranni.community.communities import large


@pytest.fixture
def page(page):
    open_app(page, "nowhere")
    page.evaluate("(texts) => Object.assign(localStorage, texts)", large().store.texts)
    go(page, "table&page=community")
    return page


def test_the_community_fits_a_tablet_prints_on_one_page_and_is_usable_on_a_phone(page):
    expect(page.locator(".drawing .person")).to_have_count(30)
    for size in (PORTRAIT, LANDSCAPE):
        page.set_viewport_size(size)
        assert not out_of_reach(page.locator(".seals button, .drawing .person, .myth"))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    load_axe(page)
    assert axe_faults(page) + layout_faults(page) == []
    page.set_viewport_size(PHONE)
    tap(page, "Leif, Honoured in Arms")
    assert axe_faults(page) + layout_faults(page) == []
    page.set_viewport_size(PHONE)
    tap(page, "Move Leif: Outcast in Blood")
    expect_result(page, "Leif is Outcast in Blood")
    tap(page, "Find the drowned bell", "Resolve", "Quick study")
    assert axe_faults(page) + layout_faults(page) == []
    tap(page, "Resolve")
    expect(page.locator(".myth").first).to_contain_text("Quick study in any Skill")
    expect(page.locator(".faded")).to_contain_text("The ford held")


def test_on_a_phone_harm_is_one_tap_after_an_opposed_roll_and_a_myth_one_before_a_roll(page):
    go(page, "table")
    tap(page, "Start a Tide", "Start", "Physical dice", "Opposed roll", "Mental")
    expect(page.locator(".chances")).to_contain_text("risk of Harm")
    load_axe(page)
    assert axe_faults(page) + layout_faults(page) == []
    page.set_viewport_size(PHONE)
    tap(page, "Roll both", 1, 1, 9, 8, 8, 1, 1, 9)
    expect_result(page, "Raiders wins by 2", "Suggested Harm for Leif: 2 mental.")
    assert not out_of_reach(page.locator(".dock h2, .harm-tracks button"))
    assert layout_faults(page) == []
    page.set_viewport_size(PHONE)
    tap(page, "Shock +2")
    expect_result(page, "Shock 0 → 2")
    go(page, "character=Mara")
    tap(page, "Scouting", "Myth: Break the slavers")
    expect(control(page, "Myth: Break the slavers")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".pool")).to_contain_text("free Exertion 1 = 6d8")
    assert not out_of_reach(page.locator(".myth-tags button, .option > button"))
    assert layout_faults(page) == []
