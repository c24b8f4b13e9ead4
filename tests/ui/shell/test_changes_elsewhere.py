"""What a page does when its subject has moved on: in another tab, on another sheet, or by undo."""

import pytest

from driver import (
    Tab,
    name_of,
    place_of,
    with_characters,
)
from wherewithal.store.histories import SAVED_STEPS
from wherewithal.ui.shell.sidebar.undo import redo

HURT = {"hp": 1, "hp_max": 4, "body": 20}


@pytest.fixture
def table():
    return with_characters("table", Ada=("meteor", HURT), Bo=("meteor", HURT))


def hp(table):
    return [table.sheet_of(name).hp for name in ("Ada", "Bo")]


def test_a_group_action_is_not_redone_for_only_some_of_the_group(table):
    table.tap("Short rest", "Undo").tap("Raise HP", who="Ada")
    for fragment in ("table", "character=Bo"):
        assert "Redo" not in map(name_of, table.at(fragment).buttons())
        assert table.tap(redo()).part("dock") == "There is nothing to redo."
    assert hp(table) == [2, 1]


def test_a_group_action_is_not_undone_for_only_some_of_the_group(table):
    table.tap("Short rest").tap(*["Lower Body", "Raise Body"] * (SAVED_STEPS // 2), who="Ada")
    table = table.reloaded().tap(*["Undo"] * SAVED_STEPS)
    assert "“Short rest” cannot be undone for Ada" in table.tap("Undo").part("dock")
    assert hp(table) == [4, 4]


def test_an_undo_that_no_longer_applies_is_refused_and_can_be_passed_over(table):
    table.tap("Lower Body", who="Ada").tap("Short rest").tap("Lower HP", who="Bo")
    table.at("character=Ada").tap("Undo")
    assert "“Short rest” cannot be undone: Bo has changed since" in table.part("dock")
    table.tap("Undo the one before: Body −1 by hand")
    assert (hp(table.at("table")), table.sheet_of("Ada").body) == ([4, 3], 20)
    assert hp(table.tap("Undo")) == [4, 4]
    assert hp(table.tap("Undo")) == [1, 1]


def test_a_group_action_is_undone_and_redone_whole_from_a_members_sheet(table):
    table.tap("Short rest").at("character=Ada")
    assert hp(table.tap("Undo")) == [1, 1]
    assert hp(table.at("character=Bo").reloaded().tap("Redo")) == [4, 4]
    assert table.at("table").log == ["Short rest"]


def test_what_a_member_did_since_is_kept_when_it_touches_nothing_of_the_group_action(table):
    table.tap("Short rest").tap("Lower Body", who="Bo").at("character=Ada").tap("Undo")
    assert (hp(table), table.sheet_of("Bo").body) == ([1, 1], 19)


def test_a_dialog_closes_with_a_reason_when_another_tab_removes_its_sheet(table):
    table.tap("Take damage", who="Ada")
    other = Tab("character=Ada", table.store).tap("Menu", "More", "Add a Kodranni sheet")
    other.tap("Meteor", "Menu", "More", "Remove the Meteor sheet")
    assert table.part("dock") == "There is no Meteor sheet."


def test_a_dialog_closes_with_a_reason_when_another_tab_deletes_its_character(table):
    table.tap("Take damage", who="Ada")
    Tab("character=Ada", table.store).tap("Menu", "Delete")
    assert table.part("dock") == "Ada was deleted."


def test_a_roll_is_followed_up_only_on_its_own_sheet():
    screen = Tab("demo=kodranni").tap("Menu", "More", "Add a Meteor sheet", "Kodranni", "Roll")
    assert "Opponent's Marks" not in screen.tap("Meteor").part("dock")
    assert "Opponent's Marks" in screen.tap("Kodranni").part("dock")


def test_a_new_item_is_not_held_because_the_last_one_was():
    screen = Tab("demo=meteor").tap("Add item").tap("Add", typed={"name": "Rope"})
    screen.tap("Rope", "Edit Rope", "Remove by hand", "Add item")
    assert "Add item" in screen.tap("Add", typed={"name": "Lamp"}).part("slots")


def test_the_builder_keeps_its_widget_when_the_chosen_character_is_gone(table):
    place = place_of(table.at("builder").front.css_first("select"))
    table.repo.erase("Ada")
    table.handle({"typed": "kind", "raw": '"Ada/character"'}, place)
    assert table.part("dock") == "That character is no longer on this device."
    assert "Stress Save" in table.part("widget")
