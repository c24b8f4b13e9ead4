"""Backups out and in."""

import json
import re

import pytest

from driver import LOSE_HP, SAVE, Store, Tab
from store.full_characters import NAMES, full, store_full
from wherewithal.engine.model.ids import without_ids
from wherewithal.pages.backups import files, imports
from wherewithal.store.formats import FORMAT
from wherewithal.store.storage import RECORD
from wherewithal.store.transfer import backups, imported_records
from wherewithal.ui.shell.sidebar.undo import undo


@pytest.fixture
def tab():
    return Tab().create(hp=6)


def backup_of(*records):
    return {"wherewithal": "backup", "format": 1, "records": list(records)}


def someone(record_id="a", *, log=(), changed=0, **fields):
    value = {"name": "Cy", "sheets": {"meteor": {}}, **fields}
    return {"id": record_id, "changed": changed, "value": value, "log": list(log)}


def defaults(tab):
    return re.findall(r'value=""(\w+)"" checked', tab.text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("game", NAMES)
def test_a_backup_reads_the_same_however_an_editor_saved_it(game, encoding):
    text = store_full(Tab(), game).backup().decode().replace("\n", "\r\n")
    [imported] = backups.read_backup(text.encode(encoding))
    assert without_ids(imported.value) == full(game)


@pytest.mark.parametrize("fence", ["```json\n{}```\n", "\r\n```\r\n{}\r\n```"])
def test_a_backup_reads_the_same_in_the_fence_that_chat_puts_around_it(tab, fence):
    data = tab.write("```").backup()
    assert backups.read_backup(fence.encode().replace(b"{}", data)) == backups.read_backup(data)


def test_a_preview_stores_nothing(tab):
    other = Tab().pick_file(tab.backup())
    assert (defaults(other), other.store.texts) == (["add"], {})


def test_only_a_newer_copy_replaces_by_default(tab):
    old = tab.backup()
    other = Tab().restore(old)
    assert defaults(other.pick_file(old)) == ["skip"]
    new = tab.tap(LOSE_HP).backup()
    assert defaults(other.pick_file(new)) == ["replace"]
    assert defaults(tab.pick_file(old)) == ["skip"]


def test_play_on_a_copy_from_a_fast_clock_is_still_the_newer():
    data = backup_of(someone(changed=4_000_000_000_000))
    tab = Tab().restore(data)
    tab.go("character=a")
    assert "older than yours" in tab.tap(LOSE_HP).pick_file(data).text


@pytest.mark.parametrize(
    ("choice", "names", "hp"),
    [("skip", ["Ada"], 5), ("both", ["Ada", "Ada (copy)"], 5), ("replace", ["Ada"], 6)],
)
def test_each_choice_does_what_it_says(tab, choice, names, hp):
    data, fragment = tab.backup(), tab.fragment
    tab.tap(LOSE_HP).restore(data, choice)
    after = Tab(fragment, tab.store)
    assert (after.names, after.own_sheet.hp) == (names, hp)


def test_a_replacement_keeps_the_log_and_can_be_undone(tab):
    data, fragment = tab.backup(), tab.fragment
    log = tab.tap(LOSE_HP).log
    after = Tab(fragment, tab.restore(data, "replace").store)
    assert after.log == ["Replaced from a backup", *log]
    assert after.tap(undo()).own_sheet.hp == 5


def test_a_backup_brings_back_a_character_that_was_played_and_then_deleted(tab):
    data = tab.backup()
    tab.tap(LOSE_HP).tap("Menu", "Delete").pick_file(data)
    assert "the one you deleted" in tab.text
    assert tab.restore(data, *defaults(tab)).names == ["Ada"]


def test_a_table_follows_the_copies_of_its_characters():
    data = backup_of(someone(), {"id": "party", "value": {"seats": ["a"], "turn": "a"}})
    tab = (
        Tab()
        .restore(data)
        .pick_file(data)
        .tap(imports.import_records(choices={"a": "both", "party": "replace"}))
    )
    party = tab.repo.get("party").value
    turn = party.state("meat-space").turn
    assert tab.repo.get(turn).value.name == "Cy (copy)"
    assert party.seats == (turn,)


def test_an_import_that_does_not_fit_leaves_every_key_as_it_was(tab):
    for _ in range(20):
        tab.tap(SAVE)
    tab.store.fill(room=3_000)
    before = dict(tab.store.texts)
    crowd = [someone(name, notes="n" * 9_000) for name in (tab.record.id, "b", "c", "d")]
    tab.restore(backup_of(*crowd), "replace")
    assert tab.notice.text == "Storage is full, so nothing was imported."
    assert (tab.store.texts, tab.names) == (before, ["Ada"])
    assert "Not saved" not in tab.text


def test_a_refused_import_keeps_changes_that_were_waiting_to_be_saved(tab):
    tab.store.fill()
    tab.write("mine" * 2_000)
    tab.restore(backup_of(someone(tab.record.id, notes="n" * 9_000)), "replace")
    assert tab.record.value.notes == "mine" * 2_000


def test_an_import_never_writes_over_a_newer_versions_record():
    store = Store()
    store.texts = {RECORD + "a": '{"format":99}', RECORD + "party": '{"format":99}'}
    tab = Tab("", store).restore(backup_of(someone(), {"id": "party", "value": {}}))
    assert tab.notice.text.startswith("A newer version saved")
    assert tab.restore(backup_of(someone())).names == ["Cy (copy)"]
    assert store.get(RECORD + "a") == store.get(RECORD + "party") == '{"format":99}'


def logged(*events):
    return backup_of(someone(log=[{"at": 1, "headline": "h", "events": list(events)}]))


REFUSED = {
    "records[1].value.sheets.meteor.hp: must be a whole number": backup_of(
        someone(), someone("b", sheets={"meteor": {"hp": "four"}})
    ),
    "records[0].value.name: has 121 characters": backup_of(someone(name="n" * 121)),
    "records[0].value.notes: has 20,001 characters": backup_of(someone(notes="n" * 20_001)),
    "records[0].id: must be 1 to 40 letters": backup_of(someone("../x")),
    "two records have the same id": backup_of(someone(), someone()),
    "records: has 5,001 entries": backup_of(*[None] * 5_001),
    "records[0].log: has 100,001 entries": backup_of(someone(log=[None] * 100_001)),
    "records[0].log[0].events: is too long": logged(["x" * 20_001, []]),
    "records[0].log[0].events: has 2,001 dice": logged(["x", [[6, 1, ""]] * 2_001]),
    "records[0].log[0].events: holds a die that cannot": logged(["x", [[6, 7, ""]]]),
    "made by a newer version": {"wherewithal": "backup", "format": 99},
    "not a Wherewithal backup": {"game": "meteor"},
    "not valid JSON at line 1": b'{"wherewithal": "backup", ',
    "it is empty": b" \n",
    "line 2, column 1 (JSON has no comments)": b'```json\n// Mine\n{"wherewithal": 1}\n```',
    "comma": b'{"wherewithal": "backup",\n}',
    "save it as UTF-8": '{"wherewithal": "Zoë"}'.encode("cp1252"),
    "nested too deeply": b'{"wherewithal":' + b"[" * 100_000,
    "records[0].blocks[0]: is damaged": {
        **backup_of({**someone(), "blocks": ["AAAA"]}),
        "format": FORMAT,
    },
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_file_is_refused_whole_with_its_reason(reason):
    tab = Tab().pick_file(REFUSED[reason])
    assert reason in tab.notice.text
    assert (tab.dialogs.opened, tab.store.texts) == (None, {})


def test_a_file_too_large_is_refused_unread():
    imports.read_file(tab := Tab(), "film.mp4", backups.MAX_BACKUP_BYTES + 1, b"")
    assert "the limit is 200,000,000 bytes" in tab.notice.text


@pytest.mark.parametrize("data", [b"# Notes", b'{"game": 1}', b"\x89PNG\xff", b"[1,]"])
def test_a_file_that_is_no_backup_is_told_which_file_to_pick(data):
    said = Tab().pick_file(data).notice.text
    assert said.startswith("“backup.json” is not a Wherewithal backup")
    assert "Pick a file made by Back up everything" in said


def test_imports_cannot_add_up_to_more_than_one_backup_holds(tab, monkeypatch):
    monkeypatch.setattr(imported_records, "MAX_RECORDS", 2)
    assert tab.restore(backup_of(someone(), someone("b"))).names == ["Ada"]
    assert "Nothing was imported" in tab.notice.text


def test_an_export_holds_one_character_and_is_not_called_a_backup(tab):
    [record] = json.loads(tab.create("Bo").tap(files.export()).host.files[-1])["records"]
    assert record["value"]["name"] == "Bo"
    assert "No backup made yet" in Tab("", tab.store).text
    tab.backup()
    assert "Last backup: 1" in Tab("", tab.store).text
