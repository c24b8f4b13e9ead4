"""Meteor: a new character, Advancement, and Cairn's attacks and damage."""

import pytest

from games.players import gear, meteor


def test_cairn_a_new_character_rolls_3d6_for_each_ability_and_a_d6_for_hp():
    player = meteor()
    player.do("roll_character", 1, 2, 3, 6, 6, 6, 4, 4, 1, 5)
    assert player["body", "resolve", "training", "hp"] == (6, 18, 9, 5)
    assert player["body_max", "resolve_max", "training_max", "hp_max"] == (6, 18, 9, 5)


def test_advancing_hp_lifts_the_maximum_and_by_ruling_the_current_value():
    player = meteor(hp=2, hp_max=11)
    player.do("advance", 1, 1, 1, choice="hp")
    assert player["hp", "hp_max", "undefined_skills"] == (3, 12, 0)


def test_ruling_hp_at_12_is_refused_before_any_die_is_rolled():
    assert "12" in meteor(hp=1, hp_max=12).refusal("advance", choice="hp")


def test_an_undefined_skill_is_named_later_and_once():
    player = meteor()
    player.do("advance", 1, 1, 1, choice="skill")
    assert player["undefined_skills", "hp_max"] == (1, 3)
    player.do("define_skill", name="Piloting")
    player.refusal("define_skill", name="Cooking")
    assert player["skills", "undefined_skills"] == (["Piloting"], 0)


def test_a_d20_above_an_ability_raises_it_in_the_order_body_resolve_training():
    player = meteor(body=10, resolve=12, training=14)
    assert player.do("advance", 11, 12, 15, choice="skill") == {"raised": ["body", "training"]}
    assert player["body_max", "resolve_max", "training_max"] == (11, 12, 15)


def test_no_ability_advances_past_18():
    player = meteor(body=17, resolve=18, training=19)
    assert player.do("advance", 20, 20, 20, choice="skill") == {"raised": ["body"]}


def test_ruling_advancement_is_rolled_against_the_maximum_and_lifts_the_current_value_too():
    player = meteor(body=3, body_max=10, resolve=3, resolve_max=10)
    player.do("advance", 10, 11, 1, choice="skill")
    assert player["body", "body_max", "resolve", "resolve_max"] == (3, 10, 4, 11)


@pytest.mark.parametrize(("amount", "hp"), [(0, 4), (1, 4), (2, 4), (5, 1), (6, 0)])
def test_cairn_armor_comes_off_first_and_then_hp_with_no_save(amount, hp):
    player = meteor(hp=4, armor=2)
    assert player.do("damage", amount=amount) == {"critical": False}
    assert player["hp", "body"] == (hp, 10)


@pytest.mark.parametrize(("face", "critical"), [(7, False), (8, True)])
def test_cairn_the_rest_comes_off_body_with_a_save_against_the_new_value(face, critical):
    player = meteor(hp=2)
    assert player.do("damage", face, amount=5) == {"critical": critical}
    assert player["hp", "body", "critical"] == (0, 7, critical)


def test_ruling_with_full_slots_damage_goes_straight_to_body():
    player = meteor(hp=5, items=gear(10))
    player.do("damage", 1, amount=3)
    assert player["hp", "body"] == (5, 7)


def test_cairn_critical_damage_lasts_until_body_is_treated():
    player = meteor(body=5, body_max=10, critical=True)
    player.do("rest", length="night")
    player.do("treat", ability="resolve", amount=1)
    player.do("damage", 1, amount=4)
    assert player["critical"]
    player.do("treat", ability="body", amount=1)
    assert not player["critical"]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("damage", {"amount": 50}),
        ("lose", {"ability": "body", "amount": 10}),
        ("adjust", {"track": "body", "amount": -10}),
        ("edit", {"values": {"body": 0}}),
    ],
)
def test_cairn_0_body_from_any_cause_is_death_with_no_save(command, arguments):
    player = meteor()
    player.do(command, **arguments)
    assert player["body", "dead"] == (0, True)


def test_the_dead_refuse_play_until_the_gm_edits_them_back():
    player = meteor(body=0, body_max=10)
    assert "dead" in player.refusal("rest", length="night")
    player.do("edit", values={"dead": False})
    assert "raise Body" in player.message
    player.do("edit", values={"dead": False, "body": 1})
    assert player.do("save", 1, ability="body")["success"]


@pytest.mark.parametrize(
    ("arguments", "sides"),
    [
        ({}, 4),
        ({"item": "Rifle"}, 8),
        ({"item": "Rifle", "edge": "impaired"}, 4),
        ({"item": "Rifle", "edge": "enhanced"}, 12),
    ],
)
def test_cairn_an_attack_rolls_the_weapons_die_or_a_d4_or_a_d12(arguments, sides):
    player = meteor(items=[{"name": "Rifle", "damage": 8}])
    assert player.step("needs_dice", "attack", **arguments) == {"sides": sides}
    assert player.do("attack", 3, **arguments) == {"damage": 3}


def test_cairn_of_several_dice_against_one_target_the_highest_counts():
    assert meteor().do("attack", 2, 7, 5, joined_by=[8, 6]) == {"damage": 7}


def test_an_edit_says_what_changed_and_a_lower_maximum_takes_the_value_along():
    player = meteor(hp=6)
    player.do("edit", values={"hp_max": 4})
    assert player.message == "Edited by hand. HP maximum: 6 → 4. HP: 6 → 4."
    refusal = player.refusal("edit", values={"hp": 5})
    assert refusal == "That does not fit: HP 5 is above its maximum of 4."
