"""A campaign from Kodranni's own automation."""

from copy import deepcopy

import pytest

from driver import Tab
from wherewithal.games.kodranni import Sheet
from wherewithal.games.kodranni.importing import read
from wherewithal.schema import InvalidError, dump

EIRA = {
    "id": "e1",
    "name": "Eira",
    "kind": "pc",
    "status": "active",
    "whoWeSee": "Salt in her hair.",
    "player": {"platform": "discord", "displayName": "Sam", "accountId": "secret-77"},
    "foundations": {name.title(): 2 for name in Sheet().foundations} | {"Guile": 3},
    "skills": [
        {"name": "Swimming", "rating": 2, "practice": 5, "threshold": 48},
        {"name": "Net-mending", "rating": 1, "practice": 0, "foundation": "Dexterity"},
    ],
    "traits": [{"name": "Web-toed", "note": "From birth."}],
    "exertion": {"current": 3, "max": 6},
    "echoes": [
        {"title": "Find the bell", "weight": 2, "invokeWhen": "Under water."},
        {"title": "Bury her father", "weight": 1, "resolved": {"narrative": "At low tide."}},
    ],
    "harm": {"Fever": 1},
    "hierarchy": [{"axis": "Nets", "tier": "Trusted"}],
    "armour": {"kind": "light", "donned": True},
    "inventory": {"foodDays": 0, "waterDays": 4, "items": [{"name": "Gaff", "tags": ["long"]}]},
}
BELL = {
    "title": "The drowned bell",
    "summary": "It rings before a storm.",
    "effects": [
        {"kind": "advantage", "label": "Better at sea"},
        {"kind": "omen_faces", "label": "It rings", "faces": [3, 4]},
        {"kind": "practice_mod", "label": "Quick to learn", "amount": 2},
        {"kind": "tide_mod", "label": "A step at the harbour"},
    ],
}
SKERRY = {
    "schemaVersion": 2,
    "community": {
        "name": "Skerry",
        "fortunes": {"vitality": 0, "cohesion": 3, "surplus": 1, "standing": 2, "tradition": 2},
        "myths": [BELL],
        "hierarchyAxes": ["Nets", "Faith"],
        "ruler": "Old Unn",
        "placements": [{"name": "Old Unn", "axis": "Faith", "tier": "Honoured", "note": "Blind."}],
        "outsiders": [{"name": "The toll-man", "faction": "Mainland"}],
    },
    "characters": [
        EIRA,
        {**EIRA, "name": "Orm", "status": "dead", "hierarchy": []},
        {**EIRA, "name": "Old Unn", "kind": "notable", "hierarchy": []},
    ],
}


def with_community(**changes):
    return read({**SKERRY, "community": {**SKERRY["community"], **changes}}).campaign


def test_import_stores_a_campaign_that_seats_its_player_characters():
    tab = Tab().pick_file(SKERRY)
    assert "3 characters and 1 campaign" in tab.shown
    assert tab.names == []
    repo = tab.tap("Import").reloaded().repo
    (summary,) = repo.summaries(campaigns=True)
    campaign = repo.get(summary.id).value
    seated = [repo.get(seat).value for seat in campaign.seats]
    assert campaign.name == "Skerry"
    assert [(each.name, each.sheet("kodranni").dead) for each in seated] == [
        ("Eira", False),
        ("Orm", True),
    ]
    assert sorted(tab.names) == ["Eira", "Old Unn", "Orm"]
    assert "secret-77" not in str(tab.store.texts)


def test_a_sheet_has_the_files_values_and_no_resolved_echo():
    eira = read(SKERRY).characters[0].character
    sheet = dump(eira.sheet("kodranni"), brief=True)
    assert sheet["skills"] == {
        "Swimming": {"rating": 2, "practice": 5},
        "Net-mending": {"rating": 1, "foundation": "dexterity"},
    }
    assert sheet["echoes"] == [{"title": "Find the bell", "weight": 2}]
    assert (sheet["foundations"]["guile"], sheet["harm"]["fever"], sheet["exertion"]) == (3, 1, 3)
    assert (sheet["food_days"], sheet["water_days"]) == (0, 4)
    assert (sheet["armour"], sheet["donned"]) == ("light", True)
    assert (sheet["traits"], sheet["items"]) == (["Web-toed"], ["Gaff"])
    for kept in ("Salt in her hair.", "From birth.", "Under water.", "At low tide.", "Tags: long"):
        assert kept in eira.notes


def test_the_community_has_its_fortunes_diagram_and_myths():
    campaign = with_community()
    state = dump(campaign.shared, brief=True)
    assert state["fortunes"] == SKERRY["community"]["fortunes"]
    assert state["ranks"] == {"Old Unn": {"Faith": "honoured"}, "Eira": {"Nets": "trusted"}}
    assert (state["ruler"], state["outsiders"]) == ("Old Unn", ["The toll-man"])
    (myth,) = campaign.shared.myths
    assert (myth.tier_step, myth.practice, myth.tide_steps) == (1, 2, 0)
    assert (myth.meaning(4), myth.tale) == ("It rings", "It rings before a storm.")
    for kept in ("Old Unn: Blind.", "Faction: Mainland", "by hand: A step at the harbour"):
        assert kept in campaign.notes


def test_a_place_that_the_diagram_cannot_hold_goes_to_the_notes():
    campaign = with_community(
        hierarchyAxes=["A", "B", "C", "D", "Nets", "Song"],
        placements=[{"name": "Tove", "axis": "Song", "tier": "Trusted"}],
    )
    assert list(dump(campaign.shared)["ranks"]) == ["Eira"]
    assert "Tove: Trusted in Song" in campaign.notes


def test_a_myth_that_helps_and_hinders_is_left_to_the_storyteller():
    effects = [{"kind": "advantage", "label": "By day"}, {"kind": "disadvantage", "label": "Dark"}]
    campaign = with_community(myths=[{"title": "Moon", "effects": effects}])
    assert campaign.shared.myths[0].tier_step == 0
    assert campaign.notes.count("Moon, to apply by hand") == 2


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from objects_in(each)


def test_an_unknown_field_anywhere_in_the_file_reaches_the_notes():
    data = deepcopy({**SKERRY, "characters": [EIRA]})
    objects = list(objects_in(data))
    for number, each in enumerate(objects):
        each["laterField"] = f"marker-{number}."
    found = read(data)
    notes = found.campaign.notes + found.characters[0].character.notes
    assert len(objects) > 20
    assert [each for each in objects if each["laterField"] not in notes] == []


def test_a_value_out_of_range_is_refused_with_its_place():
    with pytest.raises(InvalidError, match=r"characters\[0\]\.harm\.Fever"):
        read({**SKERRY, "characters": [{**EIRA, "harm": {"Fever": 9}}]})


@pytest.mark.parametrize(
    "wrong", [None, "", pytest.param("x" * 130, id="long"), -1, 2.5, True, [1], {"a": 1}]
)
def test_any_value_in_any_place_is_read_or_refused(wrong):
    data = deepcopy({**SKERRY, "characters": [EIRA]})
    refused = 0
    for each in list(objects_in(data)):
        for key, right in list(each.items()):
            each[key] = wrong
            try:
                read(data)
            except InvalidError:
                refused += 1
            each[key] = right
    assert refused > 0
