"""Two tabs on one store. Neither is told of the other's writes: each must look for itself."""

import pytest

from driver import ADD_ROPE, LOSE_HP, Tab, with_characters
from wherewithal.games import meat_space
from wherewithal.games.meat_space.ui.sheet import declare
from wherewithal.pages.campaign import addresses, menu
from wherewithal.pages.home import deleted
from wherewithal.store.storage import CAPACITY, HISTORY
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell.sidebar.undo import undo
from wherewithal.ui.shell.switches import toggle


@pytest.fixture
def tabs():
    first = Tab().create(hp=6)
    return first, first.reloaded()


def test_each_builds_on_the_others_change(tabs):
    first, second = tabs
    first.tap(LOSE_HP).tap(LOSE_HP)
    second.tap(ADD_ROPE)
    assert (first.own_sheet.hp, first.own_sheet.items[0].name) == (4, "Rope")
    assert first.log == second.log
    assert len(first.log) == 4


def test_undo_asks_before_taking_back_the_other_tabs_change(tabs):
    first, second = tabs
    first.tap(LOSE_HP)
    second.tap(ADD_ROPE)
    assert "another tab" in first.tap(undo()).notice.text
    assert first.own_sheet.items
    assert not first.tap(undo()).own_sheet.items
    assert first.tap(undo()).own_sheet.hp == 6


def test_a_history_that_arrives_after_its_record_is_not_written_over(tabs):
    first, second = tabs
    second.tap(ADD_ROPE)
    key = HISTORY + first.record.id
    earlier = first.store.get(key)
    later = first.tap(LOSE_HP).store.get(key)
    # A browser hands the first tab's writes to the second one at a time.
    first.store.set(key, earlier)
    assert second.own_sheet.hp == 5
    first.store.set(key, later)

    assert second.log == first.log
    assert "another tab" in second.tap(undo()).notice.text
    assert second.tap(undo()).tap(undo()).own_sheet.items == ()


def test_undo_asks_before_taking_back_what_the_other_tab_added_to_a_roll():
    first = Tab().create(game="meat-space", strain=30, performed=["Move"])
    first.tap(do(meat_space.perform, "Move"))
    first.reloaded().tap(declare("trauma"))
    assert "another tab" in first.tap(undo()).notice.text
    assert first.own_sheet.conditions == ("trauma",)


def test_two_tabs_on_one_sample_make_one_character():
    first = Tab("demo=meteor")
    second = first.reloaded()
    first.tap(LOSE_HP)
    second.tap(LOSE_HP)
    assert (first.own_sheet.hp, first.names) == (2, ["Ines Okoro"])


def test_changes_that_could_not_be_saved_are_played_again_when_the_other_tab_saves(tabs):
    first, second = tabs
    first.store.fill()
    first.write("n" * 5_000)
    first.store.quota = CAPACITY
    second.tap(LOSE_HP)
    first.dispatcher.catch_up()
    for tab in tabs:
        assert (tab.own_sheet.hp, tab.record.value.notes, tab.names) == (5, "n" * 5_000, ["Ada"])
        assert tab.log == ["Notes edited", "HP −1 by hand", "Made by hand"]


def test_a_dialog_about_a_character_that_the_other_tab_erased_closes(tabs):
    first, second = tabs
    first.tap("Menu", "Rename")
    erased = second.record.id
    second.tap("Menu", "Delete").tap(deleted.erase(erased))
    assert "no longer on this device" in first.text
    assert (first.dialogs.opened, [key for key in first.store.texts if ":setting:" not in key]) == (
        None,
        [],
    )


def test_neither_tab_undoes_the_others_setting(tabs):
    first, second = tabs
    first.tap(toggle("odds"))
    second.tap(toggle("physical_dice"))
    assert [(tab.settings.odds, tab.settings.physical_dice) for tab in tabs] == [(False, True)] * 2


def test_a_sheet_goes_back_to_and_plays_in_the_campaign_that_it_came_from():
    first = with_characters("table", Ada=("meteor", {}))
    own, table = first.page.campaign, f"#{addresses.fragment_of(first.page.campaign)}"
    first.handle({"go": first.root.css_first('a[href^="#character"]').attributes["href"][1:]})
    second = Tab("table", first.store).tap(menu.make_copy("Other", with_characters=False))
    assert second.settings.campaign == second.page.campaign != own
    for tab in (first, first.reloaded()):
        assert (tab.root.css_first(".top a").attributes["href"], tab.page.campaign) == (table, own)


def test_with_one_tab_a_reopened_dialog_blames_no_other():
    tab = Tab().create(hp=6).tap("Menu", "Edit the sheet").type({"values.hp": 2})
    tab.tap("Close", LOSE_HP, "Menu", "Edit the sheet", "Save")
    assert "has changed to" in tab.shown
    assert "other tab" not in tab.shown
