"""Old log blocks move to the database, and nothing is lost on the way."""

import json
from contextlib import suppress

import pytest

from driver import LOSE_HP, SAVE, Store, Tab, message_of, with_characters
from store.closing import Closed, ClosingStore
from store.test_backup_files import backup_of, defaults, someone
from store.test_restoring import entries, sliced
from wherewithal.engine.table_commands import characters
from wherewithal.pages.backups import files
from wherewithal.pages.home import deleted
from wherewithal.store import blocks, quota
from wherewithal.store.database import MemoryDatabase, Request
from wherewithal.store.storage import CAPACITY, HISTORY, LOG
from wherewithal.store.transfer import backups
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell import notices


class SlowDatabase(MemoryDatabase):
    """It does nothing until told to, as IndexedDB does nothing during a tap."""

    def __init__(self, texts=()):
        super().__init__()
        self.texts, self.waiting = dict(texts), []

    def _request(self, run):
        self.waiting.append((run, request := Request()))
        return request

    def answer(self):
        while self.waiting:
            run, request = self.waiting.pop(0)
            request.finish(run() if self.is_available else None)


def headlines(number):
    return [each["headline"] for each in entries(number)][::-1]


def denied():
    return MemoryDatabase(is_available=False)


@pytest.fixture(scope="module")
def texts():
    """What localStorage holds of a character with 600 entries, none of them moved yet."""
    tab = Tab(store=Store(database=denied()))
    return tab.restore(backup_of(someone(log=entries(600)))).store.texts


@pytest.fixture
def moved(texts):
    """A new visit, on which the old blocks are in a database that has not answered yet."""
    store = Tab("", Store(texts)).idle().store
    return Tab("character=a", Store(store.texts, database=SlowDatabase(store.database.texts)))


def finish(tab, work):
    for _ in work:
        tab.store.database.answer()


def test_the_newest_blocks_stay_and_the_rest_move(texts):
    tab = Tab("character=a", Store(texts)).idle()
    assert (len(tab.store.keys(LOG)), len(tab.store.database.texts)) == (quota.LOCAL_BLOCKS, 10)
    assert tab.reloaded().log == headlines(600)


def test_a_full_storage_makes_room_by_moving_and_then_saves(texts):
    tab = Tab("character=a", Store(texts))
    tab.store.fill()
    assert "Not saved" in tab.write("n" * 2_000).text
    assert "Not saved" not in tab.idle().text
    assert tab.reloaded().log == ["Notes edited", *headlines(600)]
    assert tab.reloaded().record.value.notes == "n" * 2_000


def test_with_no_database_a_full_storage_says_not_saved_and_deletes_nothing(texts):
    tab = Tab("character=a", Store(texts, database=denied()))
    tab.store.fill()
    assert "Not saved" in tab.write("n" * 2_000).idle().text
    assert tab.store.texts == texts
    assert not tab.repo.needs_tidying
    [imported] = backups.read_backup(tab.tap("Download a backup").host.files[-1].encode())
    assert (len(imported.log), imported.value.notes) == (601, "n" * 2_000)


class FailingStore(ClosingStore):
    """One write is refused, and the tab lives on."""

    def set(self, key, text):
        quota_before = self.quota
        if self.writes == self.closes_after:
            self.closes_after, self.quota = None, -1
        try:
            super().set(key, text)
        finally:
            self.quota = quota_before

    def remove(self, key):
        Store.remove(self, key)


@pytest.mark.parametrize("kind", [ClosingStore, FailingStore])
def test_a_closed_tab_or_a_failed_write_at_each_step_of_a_move_loses_nothing(texts, kind):
    start = Tab("character=a", Store(texts, database=denied())).tap(*[SAVE] * 39).store.texts
    before = Tab("character=a", Store(start)).log

    def play(store):
        """The tap packs a new block, and the pause moves all of them."""
        with suppress(Closed):
            tab = Tab("character=a", store).tap(LOSE_HP, *[SAVE] * 12)
            quota.free_space(tab.repo, is_urgent=True)
        return store

    whole = play(kind(start))
    assert (whole.keys(LOG), len(whole.database.texts)) == ([], 17)
    # The saves in the middle are all alike.
    for step in (*range(12), *range(whole.writes - 25, whole.writes)):
        store = play(kind(start, step))
        log = Tab("character=a", Store(store.texts, database=store.database)).idle().log
        assert log[-len(before) :] == before, step


@pytest.mark.parametrize("ending", ["closed before the write", "closed after it", "write fails"])
def test_a_block_leaves_local_storage_only_once_the_database_has_it(texts, ending):
    database = SlowDatabase()
    tab = Tab("character=a", Store(texts, database=database)).idle()
    [(write, request)] = database.waiting
    if ending == "closed after it":
        write()
    elif ending == "write fails":
        request.finish(None)
    assert tab.store.texts == texts
    (kept := MemoryDatabase()).texts = database.texts
    assert Tab("character=a", Store(texts, database=kept)).idle().reloaded().log == headlines(600)


def test_play_while_the_database_is_writing_is_kept(texts):
    tab = Tab("character=a", Store(texts, database=SlowDatabase())).tap(*[SAVE] * 15)
    quota.free_space(tab.repo, is_urgent=True)
    log = tab.reloaded().tap(LOSE_HP).log
    tab.store.database.answer()
    again = tab.reloaded()
    again.log  # noqa: B018
    tab.store.database.answer()
    assert (again.log, len(log)) == (log, 616)


def test_a_start_and_a_tap_ask_the_database_nothing(moved):
    assert moved.tap(SAVE).idle().store.database.waiting == []


def test_a_search_finds_old_entries_once_they_have_come(moved):
    oldest = headlines(3)[0]
    assert "Fetching older entries" in moved.tap("Whole log").type({"search": oldest}).shown
    moved.store.database.answer()
    assert oldest in moved.shown
    assert "Fetching" not in moved.shown


def test_an_export_and_a_backup_wait_for_the_database(moved):
    waiting = sliced(moved)
    moved.tap("Whole log", "Export as Markdown")
    finish(moved, waiting.pop())
    assert moved.host.files[-1].count("\n- ") == 600
    waiting = sliced(tab := moved.reloaded())
    tab.tap(notices.back_up())
    finish(tab, waiting.pop())
    assert len(json.loads(tab.host.files[-1])["records"][0]["log"]) == 600


def test_a_recap_is_never_written_without_the_entries_that_are_still_to_come():
    gm = with_characters("table", Ada=("meteor", {}))
    gm.tap(*(do(characters.note, f"Line {number}") for number in range(70)))
    quota.free_space(gm.repo, is_urgent=True)
    gm = Tab("table", Store(gm.store.texts, database=SlowDatabase(gm.store.database.texts)))
    gm.tap("Menu", "Recap an evening")
    gm.handle(*message_of(gm.front.css_first(".menu button")))
    gm.tap("Save the recap")
    assert ("still being fetched" in gm.shown, gm.host.files) == (True, [])
    gm.store.database.answer()
    assert gm.tap("Save the recap").host.files[-1].count("- Line ") == 70


def test_a_backup_says_so_if_the_database_cannot_be_read(moved):
    moved.store.database.is_available, waiting = False, sliced(moved)
    moved.tap(notices.back_up())
    finish(moved, waiting.pop())
    assert moved.notice.is_problem
    assert "Old log entries could not be read" in moved.notice.text
    assert "Older entries cannot be read" in moved.tap("Whole log").shown


def test_a_block_that_another_tab_moves_later_is_still_found(texts):
    tab = Tab("character=a", Store(texts)).idle()
    assert len(tab.log) == 600
    quota.free_space(tab.reloaded().tap(*[SAVE] * 50).repo, is_urgent=True)
    assert len(tab.log) == 650


def test_blocks_that_an_earlier_release_deleted_are_passed_over(texts):
    store = Store(texts)
    store.remove(store.keys(LOG)[3])
    tab = Tab("character=a", store)
    assert (len(tab.log), tab.log[-1]) == (560, headlines(1)[0])
    assert len(backups.read_backup(tab.backup())[0].log) == 560
    assert not tab.notice.is_problem


def test_erasing_clears_the_database_and_undo_brings_the_whole_log_back(texts):
    store = Tab("", Store(texts)).idle().store
    tab = Tab("", store).tap(deleted.delete("a"), deleted.erase("a"))
    assert (store.database.texts, store.keys(LOG)) == ({}, [])
    tab.tap("Undo", deleted.restore("a"))
    assert Tab("character=a", store).log == headlines(600)


def test_the_warning_counts_other_sites_on_the_origin_and_is_given_once():
    store = Tab().create().store
    store.set("another project", "x" * int(0.85 * CAPACITY))
    tab = Tab("", store).idle()
    assert "Storage is filling up" in tab.text
    assert "Storage is filling up" not in tab.tap("Got it").reloaded().idle().text


def test_ten_years_of_weekly_play_cost_a_tap_nothing_and_return_from_a_backup():
    """The log has 300 entries for each of 520 evenings."""
    tab = Tab().restore(backup_of(someone())).at("character=a")
    history, number = tab.repo.history("a"), 0
    for _ in range(52):
        history.lines += [
            f'{{"at":{n},"headline":"Roll {n}"}}' for n in range(number + 1, number + 3_001)
        ]
        number += 3_000
        tab.repo.save([tab.record])
        tab.idle()
    assert len(tab.store.get(HISTORY + "a")) < 4_000
    assert tab.store.used < 10_000

    data = tab.reloaded().backup()
    other = Tab().restore(data).at("character=a").reloaded()
    lines = other.repo.logs.lines("a", other.repo.history("a"))
    assert [json.loads(line)["at"] for line in lines] == list(range(number, 0, -1))
    assert other.store.used < 10_000
    assert defaults(other.pick_file(data)) == ["skip"]


def test_a_packed_backup_joins_a_log_that_has_gone_another_way(texts, monkeypatch):
    monkeypatch.setattr(backups, "MOST_READABLE_BLOCKS", 3)
    here, there = (Tab("character=a", Store(texts)).idle() for _ in range(2))
    theirs = there.tap(*[SAVE] * 70).log[:70]
    ours = here.tap(LOSE_HP).log[:1]
    data = there.backup()
    assert b'"blocks"' in data
    assert "with 70 log entries that yours lacks" in here.pick_file(data).shown
    assert Tab("character=a", here.tap("Import").store).log == [*ours, *theirs, *headlines(600)]


def test_a_characters_long_log_is_exported_whole_as_blocks(texts, monkeypatch):
    monkeypatch.setattr(backups, "MOST_READABLE_BLOCKS", 3)
    data = Tab("character=a", Store(texts)).idle().tap(files.export()).host.files[-1].encode()
    assert len(json.loads(data)["records"][0]["blocks"]) == 15
    assert Tab().restore(data).at("character=a").log == headlines(600)


def test_an_index_is_not_made_over_a_block_that_has_no_key():
    names = [blocks.INLINE + blocks.packed([str(number)]) for number in range(50)]
    refused = blocks.name_of(blocks.packed(["0"]))
    assert len(blocks.assign_keys(names, lambda name, _block: name != refused)) == 50
    assert len(blocks.assign_keys(names, lambda _name, _block: True)) == 19
