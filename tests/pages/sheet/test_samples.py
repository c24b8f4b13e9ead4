"""A sample is a character like any other from the moment that it is played or shared."""

from driver import LOSE_HP, Tab
from wherewithal.store.transfer.links import read_link


def test_an_unplayed_sample_is_shared_as_one_character_with_a_real_date():
    tab = Tab("demo=meteor")
    first, second = read_link(tab.link()), read_link(tab.reloaded().link())
    assert (first.id, first.changed) == (second.id, second.changed)
    assert first.changed >= 1_800_000_000_000


def test_a_sample_that_another_tab_deletes_does_not_become_someone_else():
    tab = Tab("demo=meteor").tap(LOSE_HP)
    played = tab.record.id
    tab.reloaded().tap("Menu", "Delete")
    assert "Ines Okoro was deleted" in tab.shown
    assert (tab.tap("Restore").record.id, tab.own_sheet.hp) == (played, 3)


def test_trying_a_game_again_after_deleting_its_sample_leaves_the_deleted_one_alone():
    tab = Tab("demo=meteor").tap(LOSE_HP, LOSE_HP)
    deleted = tab.record.id
    tab.tap("Menu", "Delete").at("demo=meteor").tap(LOSE_HP)
    assert tab.own_sheet.hp == 3
    assert tab.at("").tap("Restore").at(f"character={deleted}").own_sheet.hp == 2
