"""Meat Space's opponents, and what its buttons say before they are tapped."""

from dataclasses import replace

import pytest

from driver import Tab, name_of, with_characters
from wherewithal.engine.table_commands.seats import set_opponent
from wherewithal.games.meat_space import Ability
from wherewithal.games.meat_space.ui.opponents import read_ability
from wherewithal.ui.kit.taps import do

THUG = {
    "values.name": "Thug",
    "values.points": 9,
    "values.action_points_max": 4,
    "abilities": ["Lunge (2 AP)", "Duck"],
}


@pytest.fixture
def table():
    tab = with_characters("table", Ed=("meat-space", {}), Flo=("meat-space", {}))
    return tab.tap("Add someone", "Add an opponent", "Save", typed=THUG)


def warnings(tab):
    marked = tab.front.css("button[data-warning]")
    return {name_of(each): each.attributes["data-warning"] for each in marked}


def turns(tab, number):
    return [tab.tap("Next Turn").log[0].removeprefix("Turn: ") for _ in range(number)]


@pytest.mark.parametrize(
    "line",
    [
        "Low blow (2 AP + 1 Quick)",
        "low blow, 2 action points, 1 quick action point".capitalize(),
        "- Low  blow: 1QAP 2ap",
        "Low blow\t2\u00a0AP [1 quick].",
    ],
)
def test_an_abilitys_cost_is_read_as_people_write_it(line):
    assert read_ability(line) == Ability("Low blow", 2, 1)


@pytest.mark.parametrize("name", ["Plan 9", "2 AP", "Mk2 AP", "Wait 1.5 AP", "Zap"])
def test_what_is_not_a_cost_stays_in_the_name(name):
    assert read_ability(name) == Ability(name)


def test_an_opponent_pays_for_abilities_and_is_exhausted_by_a_repeat(table):
    table.tap("Physical dice").tap("Perform…", "Lunge", "Perform…", "Lunge", who="foe-1").tap(3)
    thug = table.sheet_of("foe-1")
    assert (thug.strain, thug.strain_max, thug.action_points) == (6, 9, 0)
    assert table.tap("That caused Flight").sheet_of("foe-1").conditions == ("flight",)
    assert table.sheet_of("foe-1").strain == 6


def test_an_opponent_is_played_from_a_whole_sheet(table):
    table.tap("Options for Thug", "Open the sheet", "Strain −3", "Duck")
    table.tap("Edit Abilities", "Add an Ability", "Add", typed={"name": "Bite"})
    thug = table.reloaded().sheet_of("foe-1")
    assert (thug.strain, thug.performed, thug.abilities[-1].name) == (6, ("Duck",), "Bite")
    assert "Exhausts: d4" in table.reloaded().shown


def test_editing_an_opponent_changes_only_what_was_typed(table):
    table.tap("Perform…", "Lunge", "Lower Strain", who="foe-1")
    before = table.table.character("foe-1")
    table.tap("Options for Thug", "Edit", "Save", typed={"values.name": "Bruiser"})
    after = table.table.character("foe-1")
    assert (after.name, after.sheets, after.rolls) == ("Bruiser", before.sheets, before.rolls)


def test_an_opponent_takes_their_place_in_the_turn_order(table):
    table.tap("Options for Thug", "Move earlier", "Close")
    assert turns(table, 4) == ["Ed", "Thug", "Flo", "Ed"]


def test_ruling_a_downed_opponent_takes_no_turn_and_their_card_steps_back(table):
    table.tap("Options for Thug", "Downed", "Options for Ed", "Downed")
    assert turns(table, 3) == ["Ed", "Flo", "Ed"]
    assert [name_of(each) for each in table.root.css(".card.fallen")] == ["Ed", "Thug"]


def test_those_who_play_another_game_are_named_only_at_the_first_turn():
    tab = with_characters("table", Ed=("meat-space", {}), Ada=("meteor", {}))
    assert ["Skipped Ada" in tab.tap("Next Turn").part("dock") for _ in range(2)] == [True, False]


def test_the_absent_take_no_turn(table):
    table.tap("Next Turn", "Options for Ed", "Absent this evening")
    assert turns(table, 3) == ["Flo", "Thug", "Flo"]
    assert "Skipped" not in table.part("dock")


@pytest.mark.parametrize(
    ("strain", "marked"),
    [
        (5, {}),
        (4, {"Move": "May Down"}),
        (3, {"Move": "May Down", "Strain −3": "Downs"}),
        (1, {"Move": "Downs", "Strain −3": "Downs", "Lower Strain": "Downs"}),
    ],
)
def test_a_tap_that_can_down_is_marked_before_it_is_made(strain, marked):
    tab = Tab().create("Ed", "meat-space", strain=strain, strain_max=9, performed=["Move"])
    assert warnings(tab) == marked
    typed = tab.tap("Perform another…").type({"ability": "move"})
    assert warnings(typed).get("Perform") == marked.get("Move")


def test_at_0_strain_the_sheet_says_what_a_repeat_would_do():
    tab = Tab().create("Ed", "meat-space", strain=0, strain_max=9, performed=["Move"])
    assert "No Strain left. Any Exhaustion means Downed." in tab.shown
    assert "0.0" not in tab.shown


def test_a_listed_ability_costs_the_same_when_its_name_is_typed():
    lunge = {"name": "Lunge", "action_points": 2}
    tab = Tab().create("Ed", "meat-space", action_points=3, abilities=[lunge])
    tab.tap("Perform another…", "Perform", typed={"action_points": 0, "ability": " lunge"})
    assert tab.own_sheet.action_points == 1


def test_an_opponents_ability_keeps_its_id_when_its_cost_is_retyped(table):
    before = [each.uid for each in table.sheet_of("foe-1").abilities]
    table.tap("Options for Thug", "Edit", "Save", typed={"abilities": ["Lunge (3 AP)", "Duck"]})
    after = table.sheet_of("foe-1").abilities
    assert all(before)
    assert ([each.uid for each in after], after[0].action_points) == (before, 3)


def test_a_run_of_taps_on_points_is_one_entry_with_their_sum():
    tab = Tab().create("Ed", "meat-space", action_points=3)
    tab.tap("Lower Action Points", "Lower Action Points")
    assert (tab.own_sheet.action_points, tab.log[0]) == (1, "Action Points −2")


JAB = {"name": "Jab", "text": "Someone loses d4 Strain."}


def test_an_abilitys_result_offers_its_dice_and_the_roll_names_it():
    tab = with_characters("table", Ed=("meat-space", {"abilities": [JAB]}))
    tab.tap("Physical dice", "Perform…", "Jab", "Roll d4", 3)
    assert "Ed: Jab (d4): 3" in tab.part("dock")


def test_an_ability_that_does_not_resolve_offers_no_dice():
    tab = Tab().create("Ed", "meat-space", abilities=[JAB], performed=["Jab"])
    assert "Roll d4" in tab.tap("Jab").part("dock")
    assert "Roll d4" not in tab.tap("That caused Flight").part("dock")


def test_any_amount_of_strain_is_taken_from_a_card_in_two_taps(table):
    table.tap("Lose or regain Strain", who="foe-1")
    assert list(warnings(table)) == ["Lose 9", "Lose 10", "Lose 11", "Lose 12", "Lose"]
    assert table.tap("Lose 7").sheet_of("foe-1").strain == 2
    table.tap("Lose or regain Strain", who="foe-1").tap("Regain 3", typed={"way": "Regain"})
    assert table.sheet_of("foe-1").strain == 5
    assert table.tap("Lose or regain Strain", "Lose 5", who="foe-1").sheet_of("foe-1").is_downed


def test_an_opponent_who_has_a_roll_keeps_it_until_it_is_unticked(table):
    thug = replace(table.table.character("foe-1"), rolls=("1d8",))
    table.tap(do(set_opponent, "foe-1", thug), "Options for Thug", "Edit")
    assert "Roll 1d8" in table.tap("Save", typed={"values.points": 5}).part("foes")
    table.tap("Options for Thug", "Edit", "Save", typed={"keeps_rolls": False})
    assert "Roll 1d8" not in table.part("foes")
