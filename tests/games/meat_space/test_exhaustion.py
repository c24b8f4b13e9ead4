"""Meat Space: Turns, Abilities and Exhaustion."""

import pytest

from games.players import meat_space


def repeating(**sheet):
    """A character who has already Moved this Turn."""
    return meat_space(**{"strain": 50, "performed": ["Move"], **sheet})


def exhaust(player, times):
    return [player.do("perform", 1, ability="Move")["exhaustion_die"] for _ in range(times)]


def test_a_new_sheet_has_move_and_combat_and_counts_no_points():
    player = meat_space()
    assert [ability["name"] for ability in player["abilities"]] == ["Move", "Combat"]
    assert player["strain", "action_points", "quick_points"] == (10, None, None)


def test_differently_named_abilities_do_not_exhaust():
    player = meat_space()
    for ability in ("Move", "Sprint", "Combat"):
        result = player.do("perform", ability=ability)
        assert result == {"exhaustion_die": None, "strain_loss": 0, "resolved": True}


def test_a_repeated_name_costs_a_d4_of_strain_and_the_next_repeat_of_any_name_a_d6():
    player = meat_space(strain=11, performed=["Move", "Combat"])
    first = player.do("perform", 3, ability="Move")
    assert first == {"exhaustion_die": 4, "strain_loss": 3, "resolved": True}
    second = player.do("perform", 5, ability="Combat")
    assert second == {"exhaustion_die": 6, "strain_loss": 5, "resolved": True}
    assert player["strain"] == 3


@pytest.mark.parametrize("again", ["take cover", "  TAKE   Cover ", "Take\N{NO-BREAK SPACE}cover"])
def test_ruling_letter_case_and_spaces_do_not_make_a_name_different(again):
    player = meat_space()
    player.do("perform", ability="Take cover")
    assert player.do("perform", 1, ability=again)["exhaustion_die"] == 4


def test_ruling_the_ladder_stops_at_a_d12():
    assert exhaust(repeating(), 7) == [4, 6, 8, 10, 12, 12, 12]


def test_house_rule_a_d20_tops_the_ladder():
    player = repeating(house_d20=True)
    assert exhaust(player, 7) == [4, 6, 8, 10, 12, 20, 20]
    player.do("edit", values={"house_d20": False})
    assert player["next_exhaustion_die"] == 12


def test_ruling_the_end_of_a_turn_clears_the_names_and_the_count_but_keeps_the_die():
    player = repeating()
    exhaust(player, 2)
    player.do("end_turn")
    assert player.do("perform", ability="Move")["exhaustion_die"] is None
    assert exhaust(player, 2) == [6, 8]


def test_a_single_trigger_upgrades_nothing_for_the_turns_after():
    player = repeating()
    exhaust(player, 1)
    player.do("end_turn")
    assert player["next_exhaustion_die"] == 4


def test_the_start_of_the_characters_own_turn_resets_the_die_and_the_names():
    player = repeating()
    exhaust(player, 3)
    player.do("start_turn")
    player.do("perform", ability="Move")
    assert exhaust(player, 1) == [4]


def test_a_loss_that_brings_downed_stops_the_ability_and_its_points_stay_spent():
    player = repeating(strain=2, action_points=3, quick_points=1)
    result = player.do("perform", 4, ability="Move", action_points=2, quick_points=1)
    assert result == {"exhaustion_die": 4, "strain_loss": 4, "resolved": False}
    assert player["strain", "conditions", "action_points", "quick_points"] == (0, ["downed"], 1, 0)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [("adjust_strain", {"amount": -99}), ("edit", {"values": {"strain": 0}})],
)
def test_ruling_reaching_0_strain_from_any_cause_is_downed(command, arguments):
    player = meat_space()
    player.do(command, **arguments)
    assert player["strain", "conditions"] == (0, ["downed"])


def test_regained_strain_stops_at_the_maximum_and_does_not_clear_downed():
    player = meat_space(strain=0, strain_max=9, conditions=["downed"])
    player.do("adjust_strain", amount=20)
    assert player["strain", "conditions"] == (9, ["downed"])


@pytest.mark.parametrize("condition", ["flight", "trauma"])
def test_ruling_the_gm_declares_that_a_loss_caused_flight_or_trauma(condition):
    player = repeating()
    assert not player.do("perform", 1, ability="Move", causes=condition)["resolved"]
    assert player["conditions"] == [condition]


def test_a_cause_is_heeded_only_on_exhaustion():
    player = meat_space()
    assert player.do("perform", ability="Move", causes="trauma")["resolved"]
    assert player["conditions"] == []


@pytest.mark.parametrize("condition", ["downed", "trauma"])
def test_ruling_downed_or_trauma_stops_all_abilities_until_it_is_cleared(condition):
    player = meat_space()
    player.do("add_condition", condition=condition)
    player.do("start_turn")
    assert condition.title() in player.refusal("perform", ability="Move")
    player.do("clear_condition", condition=condition)
    assert player.do("perform", ability="Move")["resolved"]


def test_ruling_flight_is_only_shown():
    assert repeating(conditions=["flight"]).do("perform", 1, ability="Move")["resolved"]


@pytest.mark.parametrize("points", ["action_points", "quick_points"])
def test_ruling_an_ability_that_costs_too_much_is_refused_until_the_characters_turn(points):
    player = meat_space(**{points: 1, f"{points}_max": 2})
    player.do("end_turn")
    assert "1 left" in player.refusal("perform", ability="Move", **{points: 2})
    player.do("start_turn")
    player.do("perform", ability="Move", **{points: 2})
    assert player[points] == 0


def test_ruling_points_left_blank_are_not_counted():
    player = meat_space()
    assert player.do("perform", ability="Move", action_points=9, quick_points=9)["resolved"]
    assert player["action_points", "quick_points"] == (None, None)


def test_the_list_of_abilities_is_the_players_own_and_has_no_two_of_one_name():
    player = meat_space()
    player.do("add_ability", name="Dodge", quick_points=1)
    player.refusal("add_ability", name="dodge")
    player.refusal("edit_ability", ability="Move", values={"name": "Dodge"})
    player.do("remove_ability", ability="Combat")
    assert [ability["name"] for ability in player["abilities"]] == ["Move", "Dodge"]


def test_renaming_an_ability_does_not_hide_a_repeat():
    player = repeating()
    player.do("edit_ability", ability="Move", values={"name": "Dash"})
    assert player.do("perform", 1, ability="Dash")["exhaustion_die"] == 4
