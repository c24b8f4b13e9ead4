"""The GM's table on a tablet."""

import pytest
from playwright.sync_api import expect

from browser.seats import SAMPLES, card, open_with
from browser.steps import (
    LANDSCAPE,
    PHONE,
    PORTRAIT,
    expect_result,
    expect_track,
    out_of_reach,
    reload,
    tap,
)

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
MIXED = dict(zip(NAMES, [*SAMPLES.values()] * 2, strict=True))


def test_a_gm_watches_six_characters_and_a_long_history_survives_a_reload(page):
    open_with(page, "table", dict.fromkeys(NAMES, SAMPLES["meteor"]))
    for name in NAMES:
        tap(page, "Lower HP", "Lower Body", "Lower Body", within=card(page, name))
        expect_track(card(page, name), "HP", "3/4")
    tap(page, "Stress Save", "Stress Save d4")
    expect(page.locator(".dock .part")).to_have_count(6)
    for size in (PORTRAIT, LANDSCAPE):
        page.set_viewport_size(size)
        assert not out_of_reach(page.locator(".card, .everyone .row button"))
    assert not out_of_reach(page.locator(".dock .part"))
    reload(page)
    tap(page, "Whole log")
    expect(page.locator("dialog li", has_text="HP −1 by hand")).to_have_count(6)
    expect(page.locator("dialog li", has_text="Body −2 by hand")).to_have_count(6)


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT], ids=["landscape", "portrait"])
def test_six_cards_of_three_games_and_a_running_tide_fit_one_screen(page, size):
    page.set_viewport_size(size)
    open_with(page, "table", MIXED)
    tap(page, "Start a Tide", "Start")
    expect(page.locator(".tide-bar")).to_be_in_viewport()
    tap(page, "More for everyone", "Night's rest")
    expect_result(page, "Skipped Cy and Flo.")
    assert not out_of_reach(page.locator(".card, .everyone .row button, .tide-bar"))
    tap(page, "Undo")
    expect_track(card(page, "Ada"), "Resolve", "7/9")
    expect(card(page, "Ed")).to_contain_text("Exertion 4 of 6")


def test_the_opposed_roll_fits_the_tablet_and_opens_as_it_was_left(page):
    open_with(page, "table", MIXED)
    tap(page, "Start a Tide", "Start", "Opposed roll")
    page.get_by_label("Skill", exact=True).first.select_option(label="Scouting 2")
    expect(page.locator("dialog")).to_contain_text("Perception 3 + Scouting 2 = 5d8")
    assert not out_of_reach(page.locator("dialog .actions button"))
    tap(page, "Roll both", "Opposed roll")
    expect(page.locator("dialog")).to_contain_text("Perception 3 + Scouting 2 = 5d8")


def test_a_character_joins_from_a_players_link(new_context):
    player = open_with(new_context().new_page(), "character=Ada", {"Ada": SAMPLES["meteor"]})
    tap(player, "Menu", "Share")
    link = player.locator("dialog").get_by_role("textbox").input_value()
    page = open_with(new_context().new_page(), "table", {"Bo": SAMPLES["kodranni"]})
    tap(page, "Add someone", "Seat a character")
    page.locator("dialog").get_by_role("textbox").fill(link)
    page.locator("dialog form [type=submit]").tap()
    expect_track(card(page, "Ada"), "HP", "4/4")


def test_the_toolbar_of_three_games_is_one_row_on_a_phone(page):
    page.set_viewport_size(PHONE)
    open_with(page, "table", MIXED)
    buttons = page.locator(".everyone .row button:visible")
    assert len({each.bounding_box()["y"] for each in buttons.all()}) == 1
    tap(page, "More for everyone", "Start a Meat Space fight")
    expect(buttons).to_have_text(["Next Turn", "End Meat Space fight", "", "More"])
    assert len({each.bounding_box()["y"] for each in buttons.all()}) == 1
