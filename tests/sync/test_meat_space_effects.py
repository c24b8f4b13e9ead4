"""Meat Space's effects: what travels, and what it does to a sheet that has changed meanwhile."""

from dataclasses import replace

import pytest

from sync.test_declared_effects import check, table_of
from wherewithal.dice import Faces, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.effects import DiceByPurpose, effect_rules, sheet_effects
from wherewithal.engine.outcome import NothingToDoError
from wherewithal.games import meat_space
from wherewithal.sync.effects import run_effect

GAME = "meat-space"
ADA = {"strain": 9, "action_points": 3, "performed": ["Move"]}


@pytest.fixture
def table():
    return table_of(GAME, {"ada": ADA})


def effects_of(table, *faces, **step):
    (call,) = reducer.run(table, {**step, "game": GAME, "who": "ada"}, Faces(*faces)).calls
    return sheet_effects(call)


def on_phone(table, effects, **changed):
    """Ada's sheet after the effects, on a phone where these fields have changed meanwhile."""
    ada = table.character("ada")
    ada = ada.with_sheet(GAME, replace(ada.sheet(GAME), **changed))
    for each in effects:
        ada = run_effect(ada, each.step, DiceByPurpose(())).sheet
    return ada.sheet(GAME)


def abilities(table):
    return table.character("ada").sheet(GAME).abilities


def test_a_repeat_travels_as_what_it_cost(table):
    effects = effects_of(table, 3, do="perform", ability="Move", action_points=2, causes="flight")
    paid = {"name": "Move", "uid": abilities(table)[0].uid, "action_points": 2, "exhausted": True}
    assert [each.step for each in effects] == [
        {"do": "record_performed", **paid, "game": GAME},
        {"do": "adjust_strain", "amount": -3, "game": GAME},
        {"do": "add_condition", "condition": "flight", "game": GAME},
    ]


def test_what_was_fresh_at_the_table_costs_no_strain_on_the_phone(table):
    effects = effects_of(table, do="perform", ability="Combat", causes="trauma")
    sheet = on_phone(table, effects, performed=("Combat",))
    assert (sheet.strain, sheet.performed, sheet.conditions) == (9, ("Combat",), ())


def test_a_repeat_on_each_device_steps_the_die_twice_and_is_never_refused(table):
    effects = effects_of(table, 3, do="perform", ability="Move", action_points=2)
    sheet = on_phone(
        table, effects, strain=5, action_points=1, exhausted_this_turn=True, conditions=("trauma",)
    )
    assert (sheet.strain, sheet.action_points, sheet.next_exhaustion_die) == (2, 0, 8)


def test_effects_follow_an_ability_that_the_player_has_renamed(table):
    move, combat = abilities(table)
    renamed = (move, replace(combat, name="Brawl"))
    effects = [
        *effects_of(table, do="perform", ability="Combat"),
        *effects_of(table, do="edit_ability", ability="Combat", values={"quick_points": 1}),
    ]
    sheet = on_phone(table, effects, abilities=renamed)
    assert sheet.performed == ("Move", "Brawl")
    assert sheet.abilities[1] == replace(combat, name="Brawl", quick_points=1)


def test_removing_an_ability_spares_a_new_one_of_its_name(table):
    effects = effects_of(table, do="remove_ability", ability="Move")
    with pytest.raises(NothingToDoError):
        on_phone(table, effects, abilities=(meat_space.Ability("Move", uid="other"),))


def test_adding_an_ability_twice_is_a_question_only_if_its_cost_differs():
    with pytest.raises(NothingToDoError):
        meat_space.add_ability(meat_space.Sheet(), "move")
    with pytest.raises(RefusedError) as refusal:
        meat_space.add_ability(meat_space.Sheet(), "move", action_points=1)
    assert not isinstance(refusal.value, NothingToDoError)


def test_points_taken_off_on_both_devices_add_up(table):
    effects = effects_of(table, do="adjust_points", points="action_points", amount=-1)
    assert on_phone(table, effects, action_points=2).action_points == 1


def test_a_whole_fight_is_declared(table):
    for step in (
        {"do": "start_fight"},
        {"do": "perform", "who": "ada", "ability": "Move", "action_points": 1},
        {"do": "next_turn"},
        {"do": "end_fight"},
    ):
        table = check(GAME, table, step, Faces())
    assert table.character("ada").sheet(GAME).action_points == 3


def test_downed_and_trauma_are_fates_and_flight_is_not():
    sheet = meat_space.Sheet(conditions=("downed", "flight", "trauma"))
    assert effect_rules(GAME).fates(sheet) == ["Downed", "Trauma"]
