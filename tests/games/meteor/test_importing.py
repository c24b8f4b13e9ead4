"""A Kettlewright character, opened as a Meteor one."""

import json

import pytest

from driver import Tab
from wherewithal.games.meteor.importing import read

WREN = {
    "name": "Wren",
    "background": "Ferrier",
    "strength": 9, "strength_max": 12,
    "dexterity": 14, "dexterity_max": 14,
    "willpower": 7, "willpower_max": 8,
    "hp": 2, "hp_max": 5,
    "gold": 31,
    "bonds": "Owes the lock-keeper <b>twice</b>.",
    "image_url": "wren.webp",
    "containers": [{"id": 0, "name": "Main", "slots": 10}],
    "items": [],
}  # fmt: skip


def thing(name, *tags, **more):
    return {"id": name, "name": name, "tags": list(tags), "location": 0, **more}


def opened(**changes):
    (found,) = read({**WREN, **changes}).characters
    return found.character.sheet("meteor"), found.character.notes


def test_the_preview_changes_nothing_and_import_stores_the_character():
    tab = Tab().pick_file(WREN)
    for shown in ("STR as Body 9/12", "Bonds: Owes the lock-keeper <b>twice</b>.", "The portrait"):
        assert shown in tab.shown
    assert tab.names == []
    assert tab.tap("Import").notice.text == "Imported 1 character."
    (summary,) = tab.repo.summaries()
    sheet = tab.at(f"character={summary.id}").reloaded().own_sheet
    assert (sheet.body, sheet.body_max, sheet.resolve, sheet.training) == (9, 12, 7, 14)
    assert (sheet.hp, sheet.hp_max, sheet.money, sheet.background) == (2, 5, 31, "Ferrier")
    assert not tab.settings.last_backup


def test_a_second_import_is_told_that_it_adds():
    assert "You already have Wren" in Tab().pick_file(WREN).tap("Import").pick_file(WREN).shown


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        (thing("Oar", "d8", "bulky"), {"damage": 8, "bulky": True, "paired": False}),
        (thing("Hooks", "d6 + d6"), {"damage": 6, "paired": True}),
        (thing("Flail", "d6 + d8"), {"damage": None, "notes": "d6 + d8"}),
        (thing("Keg", "d12", "blast", "uses", uses="2"), {"blast": True, "uses": 2}),
        (thing("Rod", "charges", charges=1, max_charges=3), {"uses": 1, "notes": "max charges: 3"}),
        (
            thing("Chalk", "petty", description="-", uses=0),
            {"petty": True, "uses": None, "notes": ""},
        ),
        (thing("Cap", "1 Armor", "petty"), {"armor": 1, "petty": False}),
        (thing("Tarp", "1 Armor", armor_active=False), {"protects": False}),
        (thing("Fatigue", editable=False), {"kind": "fatigue", "notes": ""}),
    ],
)
def test_an_items_tags_become_its_fields(given, wanted):
    (item,) = opened(items=[given])[0].items
    assert {key: getattr(item, key) for key in wanted} == wanted


def test_armor_counts_once_and_fatigue_stays_however_full_the_pack_is():
    stones = [thing(f"Stone {number}") for number in range(1, 10)]
    sheet, notes = opened(armor="2", items=[*stones, thing("Mail", "2 Armor"), thing("Fatigue")])
    assert (sheet.armor, sheet.armor_effective, sheet.fatigue, sheet.slots_used) == (0, 2, 1, 10)
    assert notes.endswith("No room for: Stone 9")


def test_what_has_no_field_goes_to_the_notes():
    sheet, notes = opened(
        containers=[*WREN["containers"], {"id": 1, "name": "Mule", "slots": 6}],
        items=[thing("Pike", "d10", location="1")],
        armor=3,
        hp=6,
        panicked=True,
        pets=[{"name": "Tib", "hp": 1}],
    )
    assert (sheet.items, sheet.hp) == ((), 5)
    for kept in (
        "Container: Mule (slots: 6)",
        "In Mule: Pike (damage: d10)",
        "Armor: 3 in Kettlewright",
        "HP: 6, which is above",
        "Panicked: yes",
        "Pets: Tib (hp: 1)",
    ):
        assert kept in notes


def test_a_typed_name_takes_the_place_of_custom():
    (found,) = read({**WREN, "name": "Custom", "custom_name": "Zoë"}).characters
    assert found.character.name == "Zoë"


def test_a_file_saved_as_utf_16_gives_the_same_preview():
    assert Tab().pick_file(json.dumps(WREN).encode("utf-16")).shown == Tab().pick_file(WREN).shown


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({**WREN, "strength": "strong"}, "strength"),
        ({**WREN, "items": [{"tags": []}]}, "items[0].name"),
        ({**WREN, "items": [thing("Pin")] * 501}, "500"),
        ({**WREN, "notes": "x" * 20_000}, "20,000 fit"),
        (json.dumps(WREN).encode()[:-9], "not valid JSON"),
    ],
    ids=["word", "nameless", "many", "long", "cut"],
)
def test_a_damaged_file_is_refused_with_its_cause(data, cause):
    tab = Tab().pick_file(data)
    assert "looks like a character from Kettlewright" in tab.notice.text
    assert cause in tab.notice.text
    assert tab.names == []


def test_any_other_file_is_told_what_can_be_imported():
    said = Tab().pick_file({"hello": 1}).notice.text
    assert all(kind in said for kind in ("Back up everything", "Kettlewright", "export-json"))
