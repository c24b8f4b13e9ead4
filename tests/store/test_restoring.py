"""Restoring a backup onto a device that is in use, and work that is done in slices."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driver import LOSE_HP, SAVE, Store, Tab, with_characters
from store.test_backup_files import backup_of, defaults, someone
from wherewithal.engine.table_commands import characters, seats
from wherewithal.pages.backups import imports
from wherewithal.schema import InvalidError
from wherewithal.store import long_work
from wherewithal.store.database import MemoryDatabase
from wherewithal.store.storage import LOG, RECORD
from wherewithal.store.transfer import backups
from wherewithal.store.transfer.long_json import reading_json
from wherewithal.text import json_text
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell import notices
from wherewithal.ui.shell.sidebar.undo import undo


def entries(number, start=1):
    """Their words do not pack well, as real ones do not."""
    return [{"at": n, "headline": f"Roll {n**19:x}"} for n in range(start, start + number)]


def crowd(number, log=0):
    return backup_of(*(someone(f"c{n}", name=f"Cy {n}", log=entries(log)) for n in range(number)))


def sliced(tab):
    """From now on, work waits after its first step. Gives the list of waiting work."""
    waiting = []

    def in_slices(steps):
        waiting.append(steps)
        return next(steps, None) is not None

    tab.host.in_slices = in_slices
    return waiting


def by_link(tab):
    """Another device, which has the character but none of the log."""
    other = Tab(tab.link().partition("#")[2]).tap("Keep this character")
    assert "Body Save" not in " ".join(other.log)
    return other


def test_a_copy_that_is_the_same_still_brings_the_log_entries_that_only_it_has():
    tab = Tab().create(hp=6).tap(SAVE, LOSE_HP)
    other, log = by_link(tab), tab.log
    fragment = other.fragment
    assert "the same as yours, with 3 log entries" in other.pick_file(tab.backup()).shown
    assert Tab(fragment, other.tap("Import").store).log == log
    assert other.notice.text == "Added to the logs of 1 character."
    assert defaults(other.pick_file(tab.backup())) == ["skip"]


def test_an_older_copy_brings_its_log_and_leaves_our_values_and_our_undo():
    tab = Tab().create(hp=6).tap(SAVE)
    other = by_link(tab).tap(LOSE_HP)
    fragment, own = other.fragment, other.log
    after = Tab(fragment, other.pick_file(tab.backup()).tap("Import").store)
    assert (after.own_sheet.hp, after.log) == (5, own + tab.log)
    assert after.tap(undo()).own_sheet.hp == 6


def test_joining_long_logs_leaves_no_block_behind_and_no_entry_twice():
    tab = Tab().restore(backup_of(someone(log=entries(200, 8))))
    tab.pick_file(backup_of(someone(log=entries(100)))).tap("Import").go("character=a")
    assert tab.log == [each["headline"] for each in entries(207)][::-1]
    assert len([*tab.store.keys(LOG), *tab.store.database.texts]) == 5
    assert len(tab.repo.history("a").blocks) == 5


def test_a_restored_table_leaves_one_that_was_begun_meanwhile_alone():
    gm = with_characters("table", Ada=("meteor", {}), Bo=("meteor", {}), Cy=("meteor", {}))
    data = gm.tap(do(seats.unseat, "Cy")).backup()
    fresh = Tab().create("Dee")
    dee = fresh.record.id
    fresh.at("table").tap(do(seats.seat, dee)).pick_file(data).tap("Import")
    assert {each.value.seats for each in fresh.repo.campaigns()} == {("Ada", "Bo"), (dee,)}


def test_a_restored_campaign_never_takes_the_place_of_another_unasked():
    def campaign(name):
        party = {"id": "party", "value": {"name": name}, "lineage": [[name, 1]]}
        return {**backup_of(party), "format": 2}

    tab = Tab().restore(campaign("Ice")).pick_file(campaign("Fire")).tap("Import")
    assert sorted(each.value.name for each in tab.repo.campaigns()) == ["Fire", "Ice"]
    # Each is known again by its own history, and neither is offered as a version of the other.
    for name in ("Fire", "Ice"):
        assert "the same as yours" in tab.pick_file(campaign(name)).shown
    assert "not on this device" in tab.pick_file(campaign("Wind")).shown


def test_a_restore_counts_as_a_backup():
    assert "No backup made yet" not in Tab().restore(crowd(1)).text


def test_without_a_database_logs_that_do_not_fit_are_shortened_only_if_the_player_says():
    tab = Tab(store=Store(database=MemoryDatabase(is_available=False)))
    tab.restore(backup_of(someone("mine", log=entries(300))))
    tab.store.fill(room=20_000)
    before = dict(tab.store.texts)
    tab.pick_file(crowd(3, log=900)).tap("Import")
    assert ("The logs do not fit" in tab.shown, tab.store.texts) == (True, before)
    tab.tap("Import with shorter logs")
    assert tab.notice.text.startswith("Imported 3 characters. Each log keeps its newest 50 entries")
    assert tab.at("character=c2").log == [each["headline"] for each in entries(50, 851)][::-1]
    assert len(tab.at("character=mine").log) == 300


def test_an_import_shows_its_progress_and_stopping_it_leaves_nothing():
    tab = Tab().pick_file(crowd(30, log=70))
    waiting = sliced(tab)
    assert tab.tap("Import").front.css_first("progress")
    while len(tab.store.keys(RECORD)) < 10:
        done = next(waiting[0])
    assert 0.3 < done < 0.4
    tab.tap("Stop")
    assert (list(waiting[0]), tab.names) == ([], [])
    assert tab.notice.text == "Stopped. Nothing has changed."
    assert [key for key in tab.store.texts if ":setting:" not in key] == []
    assert tab.store.database.texts == {}


def test_a_long_export_returns_to_the_dialog_that_it_began_in():
    tab = Tab().restore(crowd(1, log=500)).at("character=c0").tap("Whole log")
    waiting = sliced(tab)
    assert "Exporting the log" in tab.tap("Export as Markdown").shown
    assert len(list(waiting[0])) >= 500 / long_work.BATCH - 1
    assert tab.host.files[-1].count("\n- ") == 500
    assert tab.shown.startswith("Whole log")


def test_a_large_file_is_previewed_a_page_at_a_time_and_keeps_each_pages_choices():
    tab = Tab().pick_file(crowd(45))
    assert len(defaults(tab)) == imports.PAGE
    tab.type({"choices.c0": "skip"}).tap("Next", "Next").type({"choices.c44": "skip"})
    assert "Add: 43, Skip: 2" in tab.shown
    assert tab.tap("Import").names == sorted(f"Cy {n}" for n in range(1, 44))


def test_a_long_log_is_written_and_read_in_small_steps():
    tab = Tab().restore(crowd(1, log=2_000))
    assert len(list(backups.writing(tab.repo, [tab.repo.get("c0")]))) >= 40
    steps = list(backups.reading(tab.backup()))
    assert (len(steps) >= 40, steps) == (True, sorted(steps))


JSON = st.recursive(
    st.none() | st.integers() | st.text('[]{}"\\ a', max_size=6),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('"\\a', max_size=3), inner),
)


def outcome(read, data):
    try:
        return read(data)
    except InvalidError as error:
        return error.kind


@given(JSON, st.integers(0, 60), st.sampled_from(["", "", ",", "]", '"', "[" * 40]))
def test_reading_in_steps_agrees_with_reading_at_once(value, place, damage):
    text = json.dumps(value, indent=1)
    data = (text[:place] + damage + text[place:]).encode()
    at_once = outcome(json_text.read_json, data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_text, "_CHUNK", 3)
        assert outcome(lambda data: long_work.finish(reading_json(data, 3)), data) == at_once


@pytest.fixture
def refused():
    """A tab with play that storage has refused, and a count of its updates."""
    tab = Tab(store=Store()).create()
    tab.updates = []
    tab.host.update = lambda: tab.updates.append(True)
    tab.store.fill()
    return tab


def test_an_update_waits_for_a_backup_of_play_that_storage_refused(refused):
    refused.write("mine" * 2_000).tap(notices.update())
    assert ("latest play of Ada" in refused.shown, refused.updates) == (True, [])
    assert "mine" * 2_000 in refused.tap("Download a backup").host.files[-1]
    assert refused.tap("Update").updates == [True]


def test_an_update_asks_again_after_more_refused_play(refused):
    refused.write("mine" * 2_000).backup()
    refused.tap(do(characters.rename, refused.record.id, "Bo"), notices.update())
    assert ("latest play of Bo" in refused.shown, refused.updates) == (True, [])


def test_an_update_first_stores_refused_play_if_there_is_room_by_now(refused):
    refused.write("mine" * 2_000).store.fill(room=50_000)
    assert refused.tap(notices.update()).updates == [True]
    assert refused.reloaded().record.value.notes == "mine" * 2_000


def test_an_update_waits_for_typed_text_that_storage_refused(refused):
    refused.tap("Menu", "Rename").type({"name": "Bo"}).tap("Close", notices.update())
    assert ("Text that you typed" in refused.shown, refused.updates) == (True, [])
