"""Format 2, as it was first written. Never edit these samples: add a folder for a new format."""

import json
from pathlib import Path

import pytest

from driver import Store, Tab
from store.test_frozen_formats import only
from wherewithal.pages.campaign.addresses import fragment_of
from wherewithal.schema import dump
from wherewithal.store.formats import is_campaign
from wherewithal.sync.protocol import LiveAnswer, LiveOffer, read_message
from wherewithal.sync.ui.codes import Gathering
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.shell.sidebar.undo import redo, undo

SAMPLES = Path(__file__).parent.parent / "samples" / "format-2"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


def device(name, fragment=""):
    return Tab(fragment, Store(sample(name)))


def page_of(record_id):
    return fragment_of(record_id) if is_campaign(record_id) else f"character={record_id}"


def values(tab, ids=None):
    found = {key: tab.repo.get(key) for key in ids or sorted(tab.repo.ids())}
    return {key: dump(each.value) for key, each in found.items() if not each.deleted}


def logs(tab):
    def line(entry):
        faces = [die.face for event in entry.events for die in event.dice]
        return [entry.message, faces, entry.undone, [list(each[:7]) for each in entry.changes]]

    return {key: [line(each) for each in tab.repo.entries(key)] for key in values(tab)}


def assert_holds(found, expected):
    """A later version may add fields to a value. It may not lose or change one."""
    assert only(found, expected) == expected


EXPECTED = sample("expected")


@pytest.mark.parametrize("name", ["tablet", "phone-1", "phone-2"])
def test_storage_opens_whole_and_every_page_draws(name):
    tab, expected = device(name), EXPECTED[name]
    assert_holds(values(tab), expected["values"])
    assert logs(tab) == expected["logs"]
    # No log is ever cut now, so there is nothing to tell of that.
    settings = {key: value for key, value in expected["settings"].items() if key != "logs_cut"}
    assert {key: dump(getattr(tab.settings, key)) for key in settings} == settings
    assert sorted(tab.repo.ids()) == expected["ids"]
    for key in expected["values"]:
        assert tab.at(page_of(key)).repo.get(key).value.title in tab.shown
    assert tab.repo.corrupt_records() == []


@pytest.mark.parametrize("step", EXPECTED["steps"], ids=lambda step: step["tap"])
def test_stored_steps_can_be_undone_and_redone(step):
    tab = device(step["device"], page_of(step["page"]))
    tab.tap({"undo": undo, "redo": redo}[step["tap"]]())
    assert_holds(values(tab, step["values"]), step["values"])


def test_a_save_that_a_phone_had_yet_to_roll_is_still_asked_for():
    texts = sample("phone-1")
    [key] = [key for key, text in texts.items() if ":record:" in key and '"visits"' in text]
    record = json.loads(texts[key])
    [(seat, visit)] = record["ties"]["visits"].items()
    save = {"do": "save", "ability": "body", "game": "meteor"}
    call = [9, "asked", "Body Save", [save], [], "call"]
    record["ties"]["visits"][seat] = [visit[0], [call], *visit[2:]]
    record["ties"]["dealt"][seat][:2] = [9, [9]]
    phone = Tab(page_of(key.rpartition(":")[2]), Store(texts | {key: json.dumps(record)}))
    assert "The GM asks for: Body Save" in phone.part("docked")


def test_typed_text_is_still_there():
    typed = EXPECTED["typed"]
    assert (
        device("phone-1", page_of(typed["page"])).tap("Edit Notes").field("notes") == typed["text"]
    )


def test_a_backup_restores_every_value_and_log():
    tab, expected = Tab().restore((SAMPLES / "backup.json").read_bytes()), EXPECTED["tablet"]
    assert_holds(values(tab), expected["values"])
    assert logs(tab) == expected["logs"]


@pytest.mark.parametrize("each", sample("hand-overs"), ids=lambda each: each["what"])
def test_a_link_or_a_hand_over_does_what_it_did(each):
    tab = device(each["device"], each["page"]) if each["device"] else Tab("table")
    assert_holds(values(tab.tap(open_link(each["link"])), each["values"]), each["values"])


@pytest.mark.parametrize("each", sample("live"), ids=lambda each: each["kind"])
def test_the_codes_of_a_live_link_read_as_they_were_written(each):
    message = read_message(each["link"])
    assert type(message) is {"Invitation": LiveOffer, "Acceptance": LiveAnswer}[each["kind"]]
    assert_holds(dump(message), each["holds"])


def test_a_code_that_is_shown_in_parts_is_put_together():
    *_, whole = map(Gathering().add, EXPECTED["parts"]["parts"])
    assert whole[1:] == EXPECTED["parts"]["link"].partition("#")[2]


def test_a_stat_blocks_link_adds_the_same_opponent():
    expected = EXPECTED["opponent"]
    tab = Tab(expected["fragment"]).tap("Add to a new campaign")
    [campaign] = tab.repo.campaigns()
    assert_holds([dump(each) for each in campaign.value.roster.values()], [expected["value"]])
