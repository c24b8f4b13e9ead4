"""Stored fields that this version does not know."""

import json

from driver import Store, Tab
from wherewithal.engine.table_commands import characters, seats
from wherewithal.games import meat_space, meteor
from wherewithal.store.storage import HISTORY, RECORD
from wherewithal.store.transfer.backups import read_backup, write_backup
from wherewithal.store.unknown import MOST_FIELDS
from wherewithal.ui.kit.taps import do

ITEMS = [{"name": "Rope"}, {"name": "Flare", "uses": 3, "colour": "red"}]
SHEETS = {
    "meteor": {"hp": 4, "no_such_field": [1, {"b": None}], "items": ITEMS},
    # The first two are the default list, which a record leaves out.
    "meat-space": {"abilities": [{"name": "Move", "reach": 2}, {"name": "Combat"}]},
}
ADA = {"name": "Ada", "portrait": "owl", "sheets": SHEETS}


def opened(fragment, **values):
    records = {key: {"format": 2, "changed": 1, "pin": 7, "value": v} for key, v in values.items()}
    return Tab(fragment, Store({RECORD + key: json.dumps(each) for key, each in records.items()}))


def stored(tab, record_id):
    return json.loads(tab.store.get(RECORD + record_id))


def test_they_outlast_play_a_reload_and_undo_wherever_they_stand():
    tab = opened("character=ada", ada=ADA).tap(do(meteor.drop_item, "Rope")).reloaded()
    tab.tap(do(meteor.use_item, "Flare"), "Lower HP", "Undo", do(meat_space.adjust_strain, -1))
    record = stored(tab, "ada")
    sheet, other = record["value"]["sheets"].values()
    assert (record["pin"], record["value"]["portrait"]) == (7, "owl")
    assert (sheet["hp"], sheet["no_such_field"]) == (4, [1, {"b": None}])
    assert [(each["uses"], each["colour"]) for each in sheet["items"]] == [(2, "red")]
    assert [each.get("reach") for each in other["abilities"]] == [2, None]
    assert (tab.repo.corrupt_records(), Tab("", tab.store).names) == ([], ["Ada"])


def test_they_go_with_what_held_them_and_come_back_with_it():
    tab = opened("character=ada", ada=ADA).tap(do(meteor.drop_item, "Flare"))
    assert "colour" not in tab.store.get(RECORD + "ada")
    tab.tap(do(characters.remove_sheet, "ada", "meteor"))
    assert list(stored(tab, "ada")["value"]["sheets"]) == ["meat-space"]
    tab.tap("Undo", "Undo")
    assert stored(tab, "ada")["value"]["sheets"]["meteor"]["items"][1]["colour"] == "red"


def test_a_campaign_keeps_them_also_in_a_shared_state_that_is_otherwise_blank():
    party = {"season": "winter", "shared": {"meteor": {"fuel": 3}}}
    value = stored(opened("table", ada=ADA, party=party).tap(do(seats.seat, "ada")), "party")
    assert value["value"]["seats"] == ["ada"]
    assert (value["value"]["season"], value["value"]["shared"]["meteor"]["fuel"]) == ("winter", 3)


def test_a_backup_of_such_a_record_can_be_read_back():
    tab = opened("character=ada", ada=ADA)
    [imported] = read_backup(write_backup(tab.repo, [tab.record]).text.encode())
    assert imported.value == tab.record.value


def test_a_log_entry_with_one_is_still_shown():
    tab = opened("character=ada", ada=ADA).tap("Lower HP")
    history = tab.store.get(HISTORY + "ada")
    tab.store.set(HISTORY + "ada", history.replace('{"at":', '{"mood":1,"at":'))
    assert tab.reloaded().log == ["HP −1 by hand"]


def test_a_record_with_too_many_is_set_aside_whole():
    tab = opened("character=ada", ada={**ADA, **{f"x{n}": n for n in range(MOST_FIELDS)}})
    [corrupt] = tab.repo.corrupt_records()
    assert json.loads(tab.store.get(corrupt.key))["value"]["x0"] == 0


def test_a_link_and_a_backup_carry_them_to_another_device():
    tab = opened("character=ada", ada=ADA)
    by_link = Tab(tab.link().partition("#")[2]).tap("Keep this character")
    for other in (by_link, Tab().restore(tab.backup())):
        sheet = stored(other, "ada")["value"]["sheets"]["meteor"]
        assert (sheet["no_such_field"], sheet["items"][1]["colour"]) == ([1, {"b": None}], "red")
