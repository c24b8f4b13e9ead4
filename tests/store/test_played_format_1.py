"""What release 266baa3 stored after real play opens whole, whatever happens on the way."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from driver import Store, Tab
from store.closing import Closed, ClosingStore
from wherewithal.engine.model.ids import without_ids
from wherewithal.games import kodranni
from wherewithal.schema import dump
from wherewithal.store.formats import read_value
from wherewithal.store.migrations import from_1
from wherewithal.store.storage import DAMAGED, RECORD
from wherewithal.store.transfer import backups, links
from wherewithal.ui.kit.game import for_everyone
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell.sidebar.undo import available, redo, undo

PLAYED = Path(__file__).parent.parent / "samples" / "format-1" / "played"
STORED = json.loads((PLAYED / "storage.json").read_bytes())
EXPECTED = json.loads((PLAYED / "expected.json").read_bytes())
LIVING = [key for key, each in EXPECTED.items() if not each["deleted"]]
CHARACTERS = [key for key in EXPECTED if key not in ("party", "draft")]
ASH, BEX = "4bb9f233eb", "de101da0a3"
PASS_A_DAY = for_everyone("Pass a day", do(kodranni.pass_day))


def new_id(key):
    return from_1.new_id(key, json.loads(STORED[RECORD + key])["changed"])


def as_now(key, value):
    return read_value(new_id(key), from_1.value(key, value))


def only(found, expected):
    """`found`, without the fields that later releases have added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: only(found.get(key), each) for key, each in expected.items()}
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return [only(*pair) for pair in zip(found, expected, strict=True)]
    return found


def everything(store):
    """Each record's value, log and steps, as a new tab finds them."""
    repo = Tab("", Store(store.texts)).repo
    assert not repo.corrupt_records()
    return {
        key: (
            repo.get(key).value,
            [(entry.headline, entry.undone) for entry in repo.entries(key)],
            [step.headline for step in repo.history(key).undo[-3:]],
        )
        for key in repo.ids()
    }


def open_page(key, store=None):
    fragment = f"make={new_id(key)}" if key == "draft" else EXPECTED[key]["fragment"]
    return Tab(fragment, store or Store(STORED))


@pytest.mark.parametrize("key", CHARACTERS)
def test_a_character_has_the_values_that_the_release_showed(key):
    record, expected = Tab("", Store(STORED)).repo.get(key), EXPECTED[key]
    assert only(dump(record.value), expected["value"]) == expected["value"]
    assert record.deleted == expected["deleted"]


def test_the_table_keeps_its_seats_opponents_turn_omens_and_tide():
    campaign, old = open_page("party").record.value, EXPECTED["party"]["value"]
    drone, raiders, stalker = campaign.opponents.values()
    assert list(campaign.seats) == old["seats"]
    assert (drone.name, drone.sheet("meteor").hp) == ("Drone", 4)
    assert (raiders.name, raiders.sheet("kodranni").opponent.dice) == ("Raiders", 2)
    assert (stalker.name, stalker.sheet("meat-space").strain) == ("Stalker", 5)
    assert campaign.state("meat-space").turn == old["turn"]
    scene = {key: old[key] for key in ("omens", "tide")}
    assert only(dump(campaign.state("kodranni")), scene) == scene


@pytest.mark.parametrize("key", LIVING)
def test_a_page_shows_the_log_that_the_release_showed(key):
    shown = [line.entry for line in open_page(key).page.log()]
    assert [each.undone for each in shown] == [each["undone"] for each in EXPECTED[key]["log"]]
    for entry, old in zip(shown, EXPECTED[key]["log"], strict=True):
        assert old["headline"].endswith(entry.headline)


def travel(tab, steps, *, back):
    for step in steps:
        tab.tap(undo() if back else redo())
        assert not (tab.notice and tab.notice.is_problem), step["said"]
        for key, value in step["values"].items():
            now = without_ids(tab.repo.get(new_id(key)).value)
            now = replace(now, earlier_members=()) if key == "party" else now
            assert now == as_now(key, value), step["said"]


def test_a_stored_step_that_was_shared_waits_for_the_others_later_steps():
    steps = EXPECTED[BEX]["undo"]["steps"]
    travel(tab := open_page(BEX), steps[:1], back=True)
    assert "Ash has changed since" in tab.tap(undo()).notice.text
    tab.at(f"character={ASH}").tap(undo())
    travel(tab.at(f"character={BEX}"), steps[1:], back=True)


@pytest.mark.parametrize("key", [key for key in LIVING if key != BEX])
def test_every_stored_step_is_undone_and_redone_as_the_release_did_it(key):
    tab, expected = open_page(key), EXPECTED[key]
    travel(tab, expected["undo"]["steps"], back=True)
    assert not available(tab)[0]
    travel(tab, expected["redo_after_undo"]["steps"], back=False)
    travel(open_page(key), expected["redo"]["steps"], back=False)


def test_the_backup_and_the_links_hold_what_storage_does():
    repo = Tab("", Store(STORED)).repo
    incoming = backups.read_backup((PLAYED / "backup.json").read_bytes())
    shared = map(links.read_link, (PLAYED / "links.txt").read_text().split())
    assert {imported.id for imported in incoming} == set(map(new_id, LIVING))
    for imported in (*incoming, *shared):
        assert without_ids(imported.value) == without_ids(repo.get(imported.id).value)
    for imported in incoming:
        assert imported.log[::-1] == tuple(repo.entries(imported.id))


@pytest.mark.parametrize("room", [0, 300, 3_000])
def test_it_opens_whole_in_a_storage_that_is_nearly_full(room):
    store = Store(STORED)
    store.fill(room=room)
    repo = Tab("table", store).repo
    assert not repo.corrupt_records()
    assert everything(store) == everything(Store(STORED))


@pytest.mark.parametrize("room", [0, 300, 3_000])
def test_the_first_move_in_a_nearly_full_storage_loses_nothing(room):
    roomy, store = Store(STORED), Store(STORED)
    store.fill(room=room)
    for each in (roomy, store):
        assert not Tab("table", each).tap(PASS_A_DAY).idle().repo.unsaved
    assert everything(store) == everything(roomy)


def test_a_tab_that_closes_after_any_write_of_its_start_and_first_move_loses_nothing():
    before, whole = everything(Store(STORED)), ClosingStore(STORED)
    Tab("table", whole).tap(PASS_A_DAY)
    after = everything(whole)
    assert after != before
    for writes in range(whole.writes):
        store = ClosingStore(STORED, closes_after=writes)
        with suppress(Closed):
            Tab("table", store).tap(PASS_A_DAY)
        assert everything(store) in (before, after), f"after {writes} writes"


def test_a_draft_that_an_older_tab_goes_on_with_is_kept_beside_the_one_that_moved():
    store = Tab("", Store(STORED)).store
    older = json.loads(STORED[RECORD + "draft"])
    older["changed"] += 1
    older["value"]["name"] = "Sigrún the younger"
    store.set(RECORD + "draft", json.dumps(older))
    assert {"Sigrún", "Sigrún the younger"} <= set(Tab("", store).names)


def test_a_character_of_an_unknown_game_is_kept_and_backed_up():
    value = {"name": "Wick", "sheets": {"candle": {"wax": 3}}}
    store = Store({RECORD + "w": json.dumps({"format": 2, "changed": 1, "value": value})})
    tab = Tab("", store)
    assert "Wick" in tab.shown
    assert "damaged" not in tab.at("character=w").shown
    assert not store.keys(DAMAGED)
    assert Tab().restore(tab.at("").backup()).repo.get("w").data == value
