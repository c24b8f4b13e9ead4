"""Format 3, as it was first written. Never edit these samples: add a folder for a new format."""

import json

import pytest

from driver import Store, Tab
from paths import TESTS
from store.test_frozen_format_2 import assert_holds, logs, page_of, values
from sync.tables import exchange
from wherewithal.sync.ui.scanner import open_link

SAMPLES = TESTS / "samples" / "format-3"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


EXPECTED, LINKS = sample("expected"), sample("links")
ADA, CAMPAIGN = EXPECTED["ids"]["ada"], EXPECTED["ids"]["campaign"]


def device(name, fragment=""):
    store = Store(sample(name)["localStorage"])
    store.database.texts.update(sample(name)["database"])
    return Tab(fragment, store)


def books(tab):
    library = tab.repo.library
    return {entry.title: library.text(entry.id) for entry in library.all()}


@pytest.mark.parametrize("name", ["tablet", "phone"])
def test_storage_opens_whole_and_every_page_draws(name):
    tab, expected = device(name), EXPECTED[name]
    assert_holds(values(tab), expected["values"])
    assert (logs(tab), books(tab)) == (expected["logs"], expected["books"])
    for key in expected["values"]:
        assert tab.at(page_of(key)).repo.get(key).value.title in tab.shown


def test_a_backup_restores_every_log_and_book():
    tab, expected = Tab().restore((SAMPLES / "backup.json").read_bytes()), EXPECTED["tablet"]
    assert (logs(tab), books(tab)) == (expected["logs"], expected["books"])
    assert len(expected["books"]) == 2
    assert_holds(values(tab)[ADA]["sheets"], expected["values"][ADA]["sheets"])


@pytest.mark.parametrize("is_restored", [False, True])
def test_the_waiting_updates_apply_once(is_restored):
    tablet, phone = device("tablet"), device("phone", page_of(ADA))
    if is_restored:
        tablet = Tab().restore((SAMPLES / "backup.json").read_bytes())
    for _ in range(2):
        tablet.at(page_of(CAMPAIGN)).tap(open_link(LINKS["from the phone"]))
        phone.tap(open_link(LINKS["from the table"]), "Close")
    exchange(tablet, phone.tap("Skip"))
    for sheet in (phone.own_sheet, tablet.sheet_of(ADA)):
        assert (sheet.hp, sheet.training, sheet.money) == (4, 7, 15)
        assert [(item.name, item.uses) for item in sheet.items] == [
            ("Flare", 2),
            ("Flare", 1),
            ("Idol", None),
        ]
    shared = tablet.table.campaign.state("meteor")
    assert (shared.money, shared.stash[0].name, shared.given) == (5, "Rope", ("Zx81aQ",))


def test_an_invitation_opens():
    assert "Join Cold Orbit" in Tab(LINKS["invitation"].partition("#")[2]).shown
