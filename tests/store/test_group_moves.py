"""A move that touches several characters is one move."""

from contextlib import suppress

import pytest

from driver import ADD_ROPE, LOSE_HP, SAVE, Store, Tab, with_characters
from store.closing import Closed, ClosingStore
from wherewithal.games import meteor
from wherewithal.store.storage import RECORD
from wherewithal.ui.kit.game import for_everyone
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell.sidebar.undo import redo, undo

NAMES = ("Ada", "Bo", "Cy")
ROPE_FOR_ALL = for_everyone("Rope for all", ADD_ROPE)


@pytest.fixture
def table():
    return with_characters("table", **dict.fromkeys(NAMES, ("meteor", {"hp": 2, "hp_max": 5})))


def items(store):
    tab = Tab("table", Store(store.texts))
    return [len(tab.sheet_of(name).items) for name in NAMES]


def test_it_is_one_line_at_the_table_and_one_on_each_sheet(table):
    assert table.tap(ROPE_FOR_ALL).log == ["Rope for all"]
    assert table.at("character=Bo").log == ["Picked up Rope"]


@pytest.mark.parametrize("undone_on", ["table", "character=Ada"])
@pytest.mark.parametrize("redone_on", ["table", "character=Cy"])
def test_it_is_undone_and_redone_whole_from_any_screen(table, undone_on, redone_on):
    store = table.tap(ROPE_FOR_ALL).store
    Tab(undone_on, store).tap(undo())
    assert items(store) == [0, 0, 0]
    Tab(redone_on, store).tap(redo())
    assert items(store) == [1, 1, 1]


def test_it_is_stored_whole_or_not_at_all_however_little_room_there_is(table):
    found = set()
    for room in range(0, 12_000, 300):
        store = Store({key: table.store.get(key) for key in table.store.keys(RECORD)})
        store.fill(room=room)
        tab = Tab("table", store).tap(for_everyone("Load", do(meteor.add_item, "x" * 120)))
        assert items(store) == [not tab.repo.unsaved] * 3
        found.add(items(store)[0])
    assert found == {0, 1}


def test_it_is_whole_or_absent_after_a_tab_closes_between_any_two_writes(table):
    whole = ClosingStore(table.store.texts)
    Tab("table", whole).tap(ROPE_FOR_ALL)
    for writes in range(whole.writes):
        store = ClosingStore(table.store.texts, closes_after=writes)
        with suppress(Closed):
            Tab("table", store).tap(ROPE_FOR_ALL)
        assert items(store) in ([0] * 3, [1] * 3)
        assert Tab("table", Store(store.texts)).log == ["Rope for all"] * items(store)[0]


@pytest.mark.parametrize("nothing", ["a Save", "the tray"])
def test_a_move_that_changes_nothing_is_no_revision_and_leaves_redo_alone(table, nothing):
    tab = table.at("character=Ada").tap(LOSE_HP, undo())
    before = tab.record.lineage, tab.record.changed
    tab.tap(*([SAVE] if nothing == "a Save" else ["Dice tray", "Roll d6", "Close"]))
    assert len(tab.log) == 2
    assert (tab.record.lineage, tab.record.changed) == before
    assert tab.tap(redo()).own_sheet.hp == 1
