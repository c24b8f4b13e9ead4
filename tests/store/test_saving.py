"""Damaged, newer, full and denied storage."""

import pytest

from driver import ADD_ROPE, LOSE_HP, SAVE, Store, Tab
from store.full_characters import NAMES, store_full
from wherewithal.dice import Die
from wherewithal.engine.log import LAST_TIME, Entry
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.table_commands import characters, seats
from wherewithal.games.core import Event
from wherewithal.games.kodranni import party as kodranni_party
from wherewithal.pages.sheet.menu import duplicate
from wherewithal.store.commit import Report, commit
from wherewithal.store.storage import CAPACITY, DAMAGED, FALLBACK, HISTORY, RECORD, VIEW
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell import notices
from wherewithal.ui.shell.sidebar.undo import available, redo, undo
from wherewithal.ui.shell.switches import toggle


def tell(tab, record_id, headline, events=()):
    """Log a move that says this, and changes nothing."""
    table, move = tab.dispatcher.table(), tab.dispatcher.move({"do": "note"})
    outcome = Outcome(table, headline, events)
    outcome = outcome.about(table, {record_id: outcome})
    tab.dispatcher.store(commit(tab.repo, table, move, outcome, Report.of(table, move, outcome)))


@pytest.fixture
def tab():
    return Tab().create(hp=6).tap(LOSE_HP)


def damage(tab, *prefixes):
    """Cut the open character's texts short, and give what is left of one."""
    record = tab.record
    tab.store.texts.update({prefix + record.id: record.stored[:50] for prefix in prefixes})
    return record.stored[:50]


def test_a_damaged_record_goes_back_to_its_spare_and_its_text_is_kept(tab):
    text = damage(tab, RECORD)
    tab = tab.reloaded()
    assert tab.own_sheet.hp == 5
    assert "Ada is back at the last good state" in tab.text
    [corrupt] = tab.repo.corrupt_records()
    assert tab.tap(notices.download_stored(corrupt.key)).host.files == [text]
    assert tab.tap(undo()).own_sheet.hp == 6


def test_a_record_with_no_good_copy_harms_no_other(tab):
    Tab("", tab.store).create("Bo")
    text = damage(tab, RECORD, FALLBACK)
    front = Tab("", tab.store)
    assert front.names == ["Bo"]
    assert "no good copy" in front.text
    assert [tab.store.get(key) for key in tab.store.keys(DAMAGED)] == [text]


def test_once_the_damaged_text_is_discarded_a_tap_scans_no_keys(tab):
    damage(tab, RECORD)
    tab = tab.reloaded()
    tab.tap(notices.discard_stored(tab.repo.corrupt_records()[0].key))
    tab.store.scans = 0
    assert "damaged" not in tab.tap(LOSE_HP).text
    assert tab.store.scans == 0


@pytest.fixture
def stuck(tab):
    """A damaged record in a store with no room to set it aside."""
    damage(tab, RECORD)
    tab.store.quota = 0
    return tab.reloaded()


def test_with_no_room_a_damaged_record_costs_neither_its_text_nor_its_spare(tab):
    damage(tab, RECORD)
    tab.store.quota, before = 0, dict(tab.store.texts)
    assert tab.reloaded().own_sheet.hp == 5
    assert tab.store.texts == before


def test_discarding_a_damaged_text_that_could_not_be_moved_keeps_the_character(stuck):
    [corrupt] = stuck.repo.corrupt_records()
    assert corrupt.restored == "Ada"
    stuck.store.quota = CAPACITY
    assert stuck.tap(notices.discard_stored(corrupt.key)).reloaded().own_sheet.hp == 5


def test_a_damaged_text_is_set_aside_once_there_is_room(stuck):
    assert "Not saved" in stuck.tap(LOSE_HP).text
    stuck.store.quota = CAPACITY
    assert "Not saved" not in stuck.tap(LOSE_HP).text
    assert stuck.reloaded().own_sheet.hp == 3
    assert len(stuck.store.keys(DAMAGED)) == 1


@pytest.mark.parametrize(("record_id", "fragment"), [("x", "character=x"), ("party", "table")])
def test_a_newer_versions_record_is_named_and_left_alone(record_id, fragment):
    store = Store()
    store.set(RECORD + record_id, '{"format":99,"shape":"unknown"}')
    assert "A newer version saved a record here" in Tab(fragment, store).text
    assert store.texts == {RECORD + record_id: '{"format":99,"shape":"unknown"}'}


def test_play_beside_a_newer_versions_table_goes_on_in_a_new_campaign():
    store = Store()
    store.set(RECORD + "party", '{"format":99}')
    tab = Tab("table", store).tap(do(kodranni_party.set_omen, 3, "Rain"))
    assert tab.record.value.state("kodranni").omens[0].meaning == "Rain"
    assert "A newer version saved a record here" in tab.text
    assert tab.reloaded().record.value == tab.record.value
    assert store.get(RECORD + "party") == '{"format":99}'


def test_the_cached_view_gives_way_to_a_character(tab):
    tab.store.set(VIEW, "x" * 9_000)
    tab.store.fill()
    assert tab.write("n" * 1_000).reloaded().record.value.notes == "n" * 1_000
    assert not tab.store.get(VIEW)


def test_a_save_that_cannot_fit_changes_nothing_and_is_made_once_there_is_room(tab):
    tab.store.fill()
    before = dict(tab.store.texts)
    assert "storage is full" in tab.write("n" * 9_000).text
    assert tab.store.texts == before
    assert b"n" * 9_000 in tab.backup()
    tab.store.quota = CAPACITY
    assert "Not saved" not in tab.create("Bo").text
    assert b"n" * 9_000 in Tab("", tab.store).backup()


def test_a_setting_makes_room_for_itself(tab):
    tab.store.set(VIEW, "x" * 100)
    tab.store.fill()
    assert tab.tap(toggle("physical_dice")).reloaded().settings.physical_dice


@pytest.mark.parametrize("room", [CAPACITY, 0])
def test_a_tap_scans_no_keys_and_encodes_one_log_line(tab, monkeypatch, room):
    tab.store.fill(room=room)
    tab.tap(SAVE).tap(SAVE)
    lines, encode = [], Entry.line.fget
    monkeypatch.setattr(Entry, "line", property(lambda entry: lines.append(entry) or encode(entry)))
    tab.store.scans = 0
    tab.tap(SAVE)
    assert (tab.store.scans, len(lines)) == (0, 1)


def test_with_storage_denied_play_undo_export_and_import_go_on():
    store = Store()
    store.is_available = False
    tab = Tab("demo=meteor", store).tap(LOSE_HP).tap(ADD_ROPE).tap(undo())
    assert (tab.own_sheet.hp, len(tab.own_sheet.items)) == (3, 5)
    assert "does not let the app store anything" in tab.text
    assert Tab("", store).restore(tab.backup()).names == ["Ines Okoro"]


def test_ten_undo_steps_and_their_redo_survive_a_reload():
    tab = Tab().create(hp=20)
    for _ in range(15):
        tab.tap(LOSE_HP)
    tab = tab.reloaded()
    for _ in range(11):
        tab.tap(undo())
    assert (tab.own_sheet.hp, tab.notice.text) == (15, "There is nothing to undo.")
    assert tab.reloaded().tap(redo()).own_sheet.hp == 14


def test_a_damaged_undo_step_is_dropped_and_the_log_stays(tab):
    key = HISTORY + tab.record.id
    tab.store.texts[key] = tab.store.texts[key].replace('"meteor"', '"meteer"')
    again = tab.reloaded()
    assert (available(again), again.log) == ((False, False), tab.log)


def test_undo_is_bounded_and_the_log_is_whole(tab):
    for number in range(250):
        tell(tab, tab.record.id, f"Roll {number}")
    assert len(tab.repo.history(tab.record.id).undo) == 100
    assert tab.reloaded().log[:-2] == [f"Roll {number}" for number in reversed(range(250))]


def test_a_story_too_long_for_the_log_is_clipped_and_can_be_read_back(tab):
    events = [Event("e" * 900, (Die(6, 1),) * 90)] * 600
    tell(tab, tab.record.id, "h" * 5_000, events)
    entry = Tab().pick_file(tab.backup()).held.incoming[0].log[-1]
    assert (len(entry.headline), entry.events[-1].text[-2:]) == (1_000, "e…")
    assert sum(len(event.dice) for event in entry.events) == 2_000


def test_a_stamp_from_the_end_of_time_does_not_stop_play(tab):
    record = tab.record
    record.changed = tab.settings.order = LAST_TIME
    tab.store.set(RECORD + record.id, record.text)
    again = tab.reloaded().tap(LOSE_HP).reloaded()
    assert (again.own_sheet.hp, again.repo.corrupt_records()) == (4, [])


def test_a_table_cannot_be_filled_beyond_what_can_be_read_back():
    tab = Tab("table")
    crowd = {"id": "party", "value": {"seats": [f"seat{number}" for number in range(48)]}}
    tab.restore({"wherewithal": "backup", "format": 1, "records": [crowd]}).go("table")
    tab.tap("Add an opponent", "Save", typed={"values.name": "Wolf"})
    assert tab.notice.is_problem
    assert tab.reloaded().repo.corrupt_records() == []


@pytest.mark.slow
def test_a_hundred_well_played_characters_fit_and_return_from_one_backup():
    tab = Tab()
    veterans = [store_full(tab, game).record for game in NAMES]
    story = [
        Event("Strength 2 + Riding 1 + Exertion 1 − Decadence 1 = 3d8. " * 3, (Die(8, 5),) * 4)
    ]
    for record in veterans:
        for _ in range(200):
            tell(tab, record.id, "A roll", story)
    for number in range(97):
        model = veterans[number % 3]
        tab.go(f"character={model.id}")
        tab.handle(duplicate().data)
        tab.repo.history(tab.record.id).lines = [each.line for each in tab.repo.entries(model.id)]
        tab.handle(do(characters.rename, tab.record.id, f"Veteran {number}").data)
        tab.idle()
    tab.go("table")
    tab.tap(do(seats.seat, veterans[1].id))
    tab.tap(do(kodranni_party.set_tide, {"weight_a": 6, "weight_b": 9}))

    def everything(store):
        repo = Tab("", store).repo
        assert min(len(list(repo.entries(each.id))) for each in repo.summaries()) >= 200
        return {each: repo.get(each).value for each in repo.ids()}

    assert not tab.repo.unsaved
    assert len(stored := everything(tab.store)) == 101
    assert everything(Tab().restore(Tab("", tab.store).backup()).store) == stored
    assert stored[tab.page.campaign].state("kodranni").tide.end == 14
