"""Campaigns in a browser: a prepared evening, and a crowded table."""

import pytest
from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe
from browser.seats import SAMPLES, card, open_with
from browser.steps import (
    PHONE,
    download,
    expect_result,
    expect_track,
    fill,
    go,
    open_app,
    out_of_reach,
    store,
    tap,
)
from driver import with_characters

NAMES = ["Ada", "Bo", "Cyrus", "Di", "Edda", "Flo"]


def crowded(page, game):
    tab = with_characters("table", **dict.fromkeys(NAMES, SAMPLES[game]))
    typed = {"values.name": "Security guard", "values.game": game, "copies": 8}
    store(page, tab.tap("Add someone", "Add an opponent", "Save", typed=typed).store.texts)
    return open_app(page, "table")


def test_a_gm_prepares_an_evening_runs_it_and_carries_on_from_the_front_page(page):
    open_with(page, "table", dict.fromkeys(["Ed", "Flo"], SAMPLES["meat-space"]))
    load_axe(page)
    tap(page, "Menu", "New campaign")
    fill(page, Name="Cold Harbour")
    page.keyboard.press("Enter")
    tap(page, "Seat a character", "Ed", "Flo", "Close", "Roster", "Prepare an opponent")
    fill(page, Name="Guard", Strain=1)
    tap(page, "Save", "Make a group")
    fill(page, Name="Patrol", Guard=3)
    tap(page, "Save", "Bring in Patrol")
    faults = layout_faults(page) + axe_faults(page)
    page.go_back()
    tap(page, "Options for Flo", "Absent this evening")
    tap(page, "Lower Strain", within=card(page, "Guard 1"))
    tap(page, "Next Turn", "Next Turn")
    expect_result(page, "Turn: Guard 2")
    expect_track(card(page, "Guard 1"), "Strain", "0/1")
    faults += layout_faults(page) + axe_faults(page)
    tap(page, "Menu", "Add a note")
    fill(page, What_happened="The <gate> falls")
    page.keyboard.press("Enter")
    tap(page, "Menu", "Recap an evening")
    tap(page, page.locator("dialog .menu button").text_content())
    faults += layout_faults(page) + axe_faults(page)
    assert r"- The \<gate\> falls." in download(page, "Save the recap").decode()
    tap(page, "Close")
    go(page, "")
    faults += layout_faults(page) + axe_faults(page)
    assert not faults, "\n".join(faults)
    open_app(page)
    tap(page, "Carry on where you left off")
    expect(page.get_by_role("heading", level=1)).to_have_text("Cold Harbour")
    expect(page.locator(".card")).to_have_count(5)


@pytest.mark.parametrize("game", SAMPLES)
def test_six_characters_and_eight_opponents_fit_the_tablet_with_the_result(page, game):
    crowded(page, game)
    tap(page, "Next Turn" if game == "meat-space" else "Short rest")
    expect(page.locator(".card")).to_have_count(14)
    assert not out_of_reach(page.locator(".card, .everyone .row button, .dock"))


def test_the_whole_turn_order_shows_on_a_phone_and_large_text_stays_in_its_button(page):
    page.set_viewport_size(PHONE)
    tap(crowded(page, "meat-space"), "Next Turn")
    expect(page.locator(".everyone .aside bdi").last).to_be_in_viewport(ratio=1)
    go(page, "character=Bo")
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    tap(page, "Downed")
    clear = page.get_by_role("button", name="Clear Downed")
    assert clear.evaluate("(button) => button.scrollWidth <= button.clientWidth")
    expect(clear).to_be_in_viewport(ratio=1)


def test_cards_that_are_not_drawn_again_still_follow_moves_and_undo(page):
    crowded(page, "meat-space")
    tap(page, "Options for Bo", "Move earlier", "Close", "Options for Di", "Leave the table")
    tap(page, "Lower Strain", within=card(page, "Bo"))
    expect(page.locator(".friends h3")).to_have_text(["Bo", "Ada", "Cyrus", "Edda", "Flo"])
    tap(page, "Undo", "Undo", "Undo", "Roster", "Table")
    expect(page.locator(".friends h3")).to_have_text(NAMES)
    expect(page.locator(".friends .value")).to_have_text(["11/11"] * 6)
