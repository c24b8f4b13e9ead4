"""What a page does when its subject has moved on: in another tab, on another sheet, or by undo."""

import pytest

from app.tapping import Screen, with_characters
from wherewithal.table.history import SAVED_STEPS

HURT = {"hp": 1, "hp_max": 4, "body": 20}


@pytest.fixture
def table():
    return with_characters("table", Ada=("meteor", HURT), Bo=("meteor", HURT))


def hp(table):
    return [table.sheet(name).hp for name in ("Ada", "Bo")]


def test_a_group_action_is_not_redone_for_only_some_of_the_group(table):
    table.tap("Short rest", "Undo").tap("Raise HP", who="Ada")
    assert "“Short rest” cannot be redone for Ada" in table.tap("Redo").part("dock")
    assert hp(table) == [2, 1]


def test_a_group_action_is_not_undone_for_only_some_of_the_group(table):
    table.tap("Short rest").tap(*["Lower Body"] * SAVED_STEPS, who="Ada")
    table = table.reloaded().tap(*["Undo"] * SAVED_STEPS)
    assert "“Short rest” cannot be undone for Ada" in table.tap("Undo").part("dock")
    assert hp(table) == [4, 4]


def test_a_group_action_waits_for_what_a_member_did_after_it(table):
    table.tap("Short rest").tap("Lower HP", who="Bo").app.go("character=Ada")
    table.tap("Undo", "Redo").app.go("table")
    assert hp(table.tap("Undo")) == [4, 4]
    assert hp(table.tap("Undo")) == [1, 1]


def test_a_member_who_took_their_part_back_does_not_hold_the_others_up(table):
    table.tap("Short rest").app.go("character=Ada")
    table.tap("Undo", "Raise HP").app.go("table")
    assert hp(table.tap("Undo", "Undo")) == [1, 1]
    assert hp(table.tap("Redo", "Redo")) == [2, 4]


def test_a_dialog_closes_with_a_reason_when_another_tab_removes_its_sheet(table):
    table.tap("Take damage", who="Ada")
    other = Screen("character=Ada", table.host).tap("Menu", "Add a Kodranni sheet")
    other.tap("Meteor", "Menu", "Remove the Meteor sheet")
    assert table.part("dock") == "There is no Meteor sheet."


def test_a_dialog_closes_with_a_reason_when_another_tab_deletes_its_character(table):
    table.tap("Take damage", who="Ada")
    Screen("character=Ada", table.host).tap("Menu", "Delete")
    assert table.part("dock") == "Ada was deleted."


def test_a_roll_is_followed_up_only_on_its_own_sheet():
    screen = Screen("demo=kodranni").tap("Menu", "Add a Meteor sheet", "Kodranni", "Roll")
    assert "Opponent's Marks" not in screen.tap("Meteor").part("dock")
    assert "Opponent's Marks" in screen.tap("Kodranni").part("dock")


def test_a_new_item_is_not_held_because_the_last_one_was():
    screen = Screen("demo=meteor").tap("Add item").tap("Add", typed={"name": "Rope"})
    screen.tap("Rope", "Edit Rope", "Remove by hand", "Add item")
    assert "Install Augmentation" in screen.tap("Add", typed={"name": "Lamp"}).part("slots")


def test_the_builder_keeps_its_widget_when_the_chosen_character_is_gone(table):
    table.app.go("builder")
    table.app.shelf.erase("Ada")
    table.app.handle({"ui": "revise"}, [("kind", "Ada/character")])
    assert table.part("dock") == "That character is no longer on this device."
    assert "Stress Save" in table.part("widget")
