"""Two tabs on one store. Neither is told of the other's writes: each must look for itself."""

import pytest

from table.devices import ADD_ROPE, LOSE_HP, QUOTA, Tab
from wherewithal.table.storage import HISTORY


@pytest.fixture
def tabs():
    first = Tab().create(hp=6)
    return first, first.reloaded()


def test_each_builds_on_the_others_change(tabs):
    first, second = tabs
    first.tap(LOSE_HP).tap(LOSE_HP)
    second.tap(ADD_ROPE)
    assert (first.sheet.hp, first.sheet.items[0].name) == (4, "Rope")
    assert first.log == second.log
    assert len(first.log) == 4


def test_undo_asks_before_taking_back_the_other_tabs_change(tabs):
    first, second = tabs
    first.tap(LOSE_HP)
    second.tap(ADD_ROPE)
    assert "another tab" in first.tap("undo").notice.text
    assert first.sheet.items
    assert not first.tap("undo").sheet.items
    assert first.tap("undo").sheet.hp == 6


def test_a_history_that_arrives_after_its_record_is_not_written_over(tabs):
    first, second = tabs
    second.tap(ADD_ROPE)
    key = HISTORY + first.record.id
    earlier = first.store.get(key)
    later = first.tap(LOSE_HP).store.get(key)
    # A browser hands the first tab's writes to the second one at a time.
    first.store.set(key, earlier)
    assert second.sheet.hp == 5
    first.store.set(key, later)

    assert second.log == first.log
    assert "another tab" in second.tap("undo").notice.text
    assert second.tap("undo").tap("undo").sheet.items == ()


def test_undo_asks_before_taking_back_what_the_other_tab_added_to_a_roll():
    first = Tab().create(game="meat-space", strain=30, performed=["Move"])
    first.tap({"do": "perform", "ability": "Move", "game": "meat-space"})
    first.reloaded().tap("amend", causes="trauma")
    assert "another tab" in first.tap("undo").notice.text
    assert first.sheet.conditions == ("trauma",)


def test_two_tabs_on_one_sample_make_one_character():
    first = Tab(fragment="demo=meteor")
    second = first.reloaded()
    first.tap(LOSE_HP)
    second.tap(LOSE_HP)
    assert (first.sheet.hp, first.names) == (2, ["Ines Okoro"])


def test_changes_that_could_not_be_saved_become_a_copy_when_the_other_tab_saves(tabs):
    first, second = tabs
    first.store.fill()
    first.tap("write_notes", notes="n" * 5_000)
    first.store.quota = QUOTA
    second.tap(LOSE_HP)
    assert first.sheet.hp == 5
    [copy] = [each for each in second.shelf.summaries() if each.name == "Ada (copy)"]
    kept = Tab(first.store, f"character={copy.id}")
    assert kept.record.value.notes == "n" * 5_000
    assert kept.log[0].startswith("Kept as a copy")
    assert kept.log[1:] == ["Notes edited", "Made by hand"]


def test_a_dialog_about_a_character_that_the_other_tab_erased_closes(tabs):
    first, second = tabs
    first.tap("open", dialog="rename")
    erased = second.record.id
    second.tap("delete").tap("erase", id=erased)
    assert "no longer on this device" in first.text
    assert (first.dialog, first.store.texts) == (None, {})


def test_neither_tab_undoes_the_others_setting(tabs):
    first, second = tabs
    first.tap("toggle", setting="odds")
    second.tap("toggle", setting="physical_dice")
    assert [(tab.settings["odds"], tab.settings["physical_dice"]) for tab in tabs] == [
        (False, True)
    ] * 2
