"""Prepared opponents, their groups, and the numbers that copies get."""

import pytest

from driver import with_characters
from wherewithal.engine.model.campaign import MAX_ROSTER, Group
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.table_commands import roster
from wherewithal.engine.table_commands.roster import add_opponents, bring_in, prepare
from wherewithal.ui.kit.taps import do


def thug(name):
    return Character(name, {"meat-space": {"opponent": True, "strain": 6}})


@pytest.fixture
def table():
    tab = with_characters("table", Ed=("meat-space", {}))
    return tab.tap(do(roster.prepare, {"guard": thug("Guard"), "boss": thug("Vale")}), "Roster")


def names(tab):
    return [each.title for each in tab.table.campaign.opponents.values()]


def test_one_who_comes_alone_has_no_number_until_another_follows(table):
    assert names(table.tap("Bring in Vale", "Bring in Guard")) == ["Vale", "Guard"]
    assert names(table.tap("Bring in Guard")) == ["Vale", "Guard 1", "Guard 2"]
    assert names(table.tap("Undo")) == ["Vale", "Guard"]


def test_copies_keep_their_numbers_and_none_is_given_twice_in_one_fight(table):
    table.tap(*["Bring in Guard"] * 3, "Table")
    table.tap("Options for Guard 1", "Leave the table", "Options for Guard 3", "Leave the table")
    table = table.reloaded().tap("Add someone", "From the roster", "Guard")
    assert names(table) == ["Guard 2", "Guard 4"]
    assert "At the table: Guard 2, Guard 4." in table.shown


def test_counting_starts_again_once_they_have_all_left(table):
    table.tap("Bring in Guard", "Bring in Guard", "Table")
    table.tap("Options for Guard 1", "Leave the table", "Options for Guard 2", "Leave the table")
    assert names(table.tap("Add someone", "From the roster", "Guard", "Guard")) == [
        "Guard 1",
        "Guard 2",
    ]


def test_a_number_that_was_typed_is_not_given_again(table):
    table.tap(do(roster.add_opponents, (thug("guard  7"),)), "Bring in Guard")
    assert names(table) == ["guard  7", "Guard 8"]


def test_the_longest_name_is_still_numbered(table):
    table.tap(*[do(roster.add_opponents, (thug("x" * 120),))] * 3)
    assert [name[109:] for name in names(table)] == ["x 1", "x 2", "x 3"]


def test_a_group_comes_in_one_tap_and_goes_in_one_undo(table):
    table.tap("Make a group", "Save", typed={"name": "Patrol", "copies.guard": 3, "copies.boss": 1})
    assert "3 × Guard, 1 × Vale" in table.part("groups")
    assert names(table.tap("Bring in Patrol")) == ["Guard 1", "Guard 2", "Guard 3", "Vale"]
    assert names(table.tap("Undo")) == []


def test_a_copy_is_fresh_whatever_happened_to_the_last(table):
    table.tap("Bring in Guard", "Table").tap("Lower Strain", who="foe-1")
    table.tap("Add someone", "From the roster", "Guard")
    assert [table.sheet_of(seat).strain for seat in ("foe-1", "foe-2")] == [5, 6]


def test_removing_a_prepared_opponent_takes_them_out_of_groups_and_leaves_their_copies(table):
    table.tap(do(roster.prepare_group, "patrol", Group("Patrol", {"guard": 2})), "Bring in Patrol")
    table.tap("Edit Guard", "Remove")
    assert (names(table), list(table.table.campaign.roster)) == (["Guard 1", "Guard 2"], ["boss"])
    assert "at least one opponent" in table.tap("Bring in Patrol").notice.text
    assert table.tap("Undo").table.campaign.groups["patrol"].copies == {"guard": 2}


def test_an_opponent_at_the_table_is_kept_in_the_roster_without_their_number(table):
    table.tap(
        "Table", "Add someone", "Add an opponent", "Save", typed={"values.name": "Rat", "copies": 2}
    )
    table.tap("Options for Rat 2", "Keep in the roster", "Add someone", "From the roster", "Rat")
    assert names(table) == ["Rat 1", "Rat 2", "Rat 3"]


def test_more_than_the_table_takes_are_refused_whole(table):
    table.tap(do(roster.add_opponents, (thug("Rat"),), 22))
    table.tap(do(roster.prepare_group, "patrol", Group("Patrol", {"guard": 3})), "Bring in Patrol")
    assert table.notice.text.startswith("There is room for 2 more opponents, not 3.")
    assert len(names(table)) == 22


def test_the_limits_of_a_roster_and_of_a_group_are_named(table):
    table.tap(do(roster.prepare, {f"k{n}": thug("Rat") for n in range(MAX_ROSTER - 1)}))
    assert table.notice.text.startswith("A roster holds up to 100 opponents.")
    table.tap("Make a group", "Save", typed={"name": "Host", "copies.guard": 24, "copies.boss": 1})
    assert "That group has 25 opponents, and a table takes 24." in table.shown


def test_choosing_another_game_keeps_what_was_typed_for_an_opponent(table):
    typed = {"values.name": "Rat", "values.points": 9}
    table.tap("Table", "Add someone", "Add an opponent").type(typed).type(
        {"values.game": "kodranni"}
    )
    table.type({"values.game": "meteor"}).tap("Save", typed={"values.game": "meat-space"})
    assert (table.table.character("foe-1").name, table.sheet_of("foe-1").strain) == ("Rat", 9)


def test_a_prepared_opponents_lowered_hp_is_their_maximum():
    tab = with_characters("table&page=roster", Ada=("meteor", {}))
    tab.tap("Prepare an opponent", "Save", typed={"values.name": "Drone", "values.points": 8})
    tab.tap("Edit Drone", "Save", typed={"values.points": 4})
    assert "4 HP" in tab.part("roster")
    [drone] = tab.tap("Bring in Drone").table.campaign.opponents.values()
    assert (drone.sheet("meteor").hp, drone.sheet("meteor").hp_max) == (4, 4)


@pytest.mark.parametrize(
    ("game", "whole", "hurt"),
    [
        ("meteor", {"opponent": True}, {"hp": 0, "hp_max": 3, "body": 0, "body_max": 10}),
        ("kodranni", {"opponent": {}}, {"opponent": {"harm": 4}, "dead": True}),
        (
            "meat-space",
            {"opponent": True, "strain_max": 6},
            {"strain": 0, "conditions": ["downed"]},
        ),
    ],
)
def test_one_who_fell_is_kept_and_brought_in_unharmed_under_the_name_that_was_typed(
    game, whole, hurt
):
    tab = with_characters("table", Ada=(game, {}))
    tab.tap(do(add_opponents, (Character("Drone 7", {game: whole | hurt}),)))
    tab.tap("Options for Drone 7", "Keep in the roster")
    [(key, kept)] = tab.table.campaign.roster.items()
    assert without_ids(kept) == Character("Drone 7", {game: whole})
    # An earlier version kept them as they were.
    tab.tap(do(prepare, {key: Character("Wreck", {game: whole | hurt})}), do(bring_in, key))
    *_, arrived = tab.table.campaign.opponents.values()
    assert without_ids(arrived) == Character("Wreck", {game: whole})
