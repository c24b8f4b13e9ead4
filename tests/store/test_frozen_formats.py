"""Format 1, as it was first written. Never edit these samples: add a folder for a new format."""

import json
from pathlib import Path

import pytest

from driver import Store, Tab
from store.full_characters import NAMES, NOTES, SHEETS
from wherewithal.dice import Die
from wherewithal.engine.log import Entry
from wherewithal.games.core import Event
from wherewithal.games.meat_space.ui.sheet import declare
from wherewithal.schema import dump
from wherewithal.store.storage import RECORD
from wherewithal.store.transfer import backups, links
from wherewithal.ui.shell.sidebar.undo import redo, undo

SAMPLES = Path(__file__).parent.parent / "samples" / "format-1"
BACKUP = (SAMPLES / "backup.json").read_bytes()
LINKS = dict(zip(NAMES, (SAMPLES / "links.txt").read_text().split(), strict=True))
IDS = {"meteor": "a1a1a1a1a1", "kodranni": "b2b2b2b2b2", "meat-space": "c3c3c3c3c3"}
CHANGED = {"meteor": 1800000008000, "kodranni": 1800000016000, "meat-space": 1800000024000}
WOLF = {"opponent": {"dice": 4, "tier": 6, "harm": 2}, "armour": "light", "donned": True}
PARTY = {
    "seats": ["a1a1a1a1a1", "wolf", "b2b2b2b2b2", "c3c3c3c3c3"],
    "opponents": {"wolf": {"name": "Wolf", "sheets": {"kodranni": WOLF}}},
    "shared": {
        "meat-space": {"turn": "c3c3c3c3c3"},
        "kodranni": {
            "omens": [{"face": 13, "meaning": "The ice gives"}],
            "tide": {"weight_a": 6, "weight_b": 9, "size": 2, "setback_a": 1, "setback_b": 2,
                     "name_a": "Ford", "name_b": "Raiders", "marker": 4},
        },
    },
}  # fmt: skip
_CHANGED = {each["id"]: each["changed"] for each in json.loads(BACKUP)["records"]}
DRAFT_ID = f"draft-{_CHANGED['draft']:x}"
_DRAFTED = {
    "birth_omen": 11,
    "guiding_hand": 17,
    "foundations": {"strength": 3, "guile": 2, "resolve": 1},
    "skills": {"Archery": 2},
    "words": [{"kind": "spread", "foundation": "resolve", "second": "charisma", "trait": "Proud"}],
    "echoes": [{"title": "Find the well", "weight": 2}],
}
DRAFT = {"name": "Torvald", "drafts": {"kodranni": _DRAFTED}}
PASSED = Entry(
    1800000004000,
    "Body Save passed",
    (Event("7 is at or under Body 11.", (Die(20, 7),)),),
    "good",
)


@pytest.fixture
def store():
    store = Store()
    store.texts = json.loads((SAMPLES / "storage.json").read_bytes())
    return store


def only(found, expected):
    """`found`, without the keys that `expected` does not speak of."""
    if isinstance(expected, dict):
        return {key: only(found[key], each) for key, each in expected.items()}
    if isinstance(expected, list):
        return [only(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("source", ["record", "spare", "backup", "link"])
@pytest.mark.parametrize("game", NAMES)
def test_a_character_reads_as_it_was_written(store, game, source):
    if source == "spare":
        store.set(RECORD + IDS[game], "")
    if source == "backup":
        [read] = [each for each in backups.read_backup(BACKUP) if each.id == IDS[game]]
    elif source == "link":
        read = links.read_link(LINKS[game])
    else:
        read = Tab("", store).repo.get(IDS[game])
    expected = {"name": NAMES[game], "notes": NOTES, "sheets": {game: SHEETS[game]}}
    assert only(dump(read.value), expected) == expected
    assert (read.id, read.changed) == (IDS[game], CHANGED[game])


@pytest.mark.parametrize(("record_id", "expected"), [("party", PARTY), (DRAFT_ID, DRAFT)])
def test_the_table_and_the_draft_read_as_they_were_written(store, record_id, expected):
    for tab in (Tab("", store), Tab().restore(BACKUP)):
        assert only(dump(tab.repo.get(record_id).value), expected) == expected


def test_a_log_reads_as_it_was_written(store):
    for tab in (Tab("", store), Tab().restore(BACKUP)):
        undone, save, *_ = tab.repo.entries(IDS["meteor"])
        assert (undone.headline, undone.undone, save) == ("HP −1 by hand", True, PASSED)


@pytest.mark.parametrize(
    ("game", "field", "redone"),
    [("meteor", "hp", 1), ("kodranni", "exertion", 1), ("meat-space", "strain", 3)],
)
def test_stored_steps_can_be_redone_and_undone(store, game, field, redone):
    tab = Tab(f"character={IDS[game]}", store)
    assert getattr(tab.tap(redo()).own_sheet, field) == redone
    assert tab.tap(undo()).tap(undo()).tap(undo()).record.value.notes == ""


def test_a_stored_roll_can_be_amended(store):
    tab = Tab(f"character={IDS['meat-space']}", store).tap(redo()).tap(declare("trauma"))
    assert (tab.own_sheet.strain, tab.own_sheet.conditions) == (3, ("flight", "trauma"))


def test_settings_and_deletion_read_as_they_were_written(store):
    expected = {
        "physical_dice": True,
        "odds": False,
        "awake": True,
        "told_to_install": True,
        "last_backup": 1800000033000,
        "recent_rolls": ("2d6+1", "d20 luck"),
        "samples": {"meteor": "a1a1a1a1a1"},
    }
    tab = Tab("", store)
    assert {name: getattr(tab.settings, name) for name in expected} == expected
    assert [each.name for each in tab.repo.summaries() if each.deleted] == ["Gone"]
