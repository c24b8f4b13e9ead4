"""Meteor: Saves, Stress Saves and Panic."""

import pytest

from games.players import gear, meteor

FREEZING = {"response": "freeze", "rounds": 2}


@pytest.mark.parametrize("ability", ["body", "resolve", "training"])
def test_a_save_passes_at_or_under_the_current_value(ability):
    player = meteor(**{ability: 7, f"{ability}_max": 15})
    passed = [n for n in range(1, 21) if player.do("save", n, ability=ability)["success"]]
    assert passed == [1, 2, 3, 4, 5, 6, 7]


def test_there_is_no_natural_1_or_20():
    assert not meteor(training=0).do("save", 1, ability="training")["success"]
    assert meteor(training=20).do("save", 20, ability="training")["success"]


def test_a_passed_stress_save_costs_nothing():
    player = meteor(resolve=9)
    assert player.do("stress_save", 9, die=10) == {"success": True, "loss": 0}
    assert player["resolve"] == 9


@pytest.mark.parametrize("die", [4, 6, 8, 10])
def test_a_failed_stress_save_costs_its_die(die):
    player = meteor(resolve=12)
    assert player.step("needs_dice", "stress_save", 13, die=die) == {"sides": die}
    assert player.do("stress_save", 13, die, die=die) == {"success": False, "loss": die}
    assert player["resolve", "panic"] == (12 - die, None)


def test_resolve_stops_at_0_and_the_loss_is_what_was_really_lost():
    player = meteor(resolve=2)
    assert player.do("stress_save", 20, 9, 1, 1, die=10)["loss"] == 2
    assert player["resolve"] == 0


@pytest.mark.parametrize(
    ("face", "response"),
    [(1, "freeze"), (2, "freeze"), (3, "freeze"), (4, "fight"), (5, "fight"), (6, "flight")],
)
def test_panics_d6_picks_from_the_characters_own_order(face, response):
    player = meteor(resolve=1, panic_order=["freeze", "fight", "flight"])
    player.do("lose", face, 3, ability="resolve", amount=1)
    assert player["panic"] == {"response": response, "rounds": 3}


def test_panic_asks_for_a_d6_and_then_a_d3():
    player = meteor(resolve=1)
    assert player.step("needs_dice", "stress_save", 20, 1, die=4) == {"sides": 6}
    assert player.step("needs_dice", "stress_save", 20, 1, 6, die=4) == {"sides": 3}
    assert "d3 has no 4" in player.refusal("stress_save", 20, 1, 6, 4, die=4)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("lose", {"ability": "resolve", "amount": 9}),
        ("adjust", {"track": "resolve", "amount": -3}),
        ("edit", {"values": {"resolve": 0}}),
    ],
)
def test_resolve_falling_to_0_from_any_cause_starts_a_panic(command, arguments):
    player = meteor(resolve=3)
    player.do(command, 6, 2, **arguments)
    assert player["panic"] == FREEZING


def test_losing_all_training_starts_no_panic():
    player = meteor()
    player.do("lose", ability="training", amount=99)
    assert player["training", "panic", "dead"] == (0, None, False)


def test_panic_counts_down_by_rounds():
    player = meteor(panic=FREEZING)
    player.do("end_round")
    assert player["panic"]["rounds"] == 1
    player.do("end_round")
    assert player["panic"] is None


def test_panic_ends_early_when_its_source_is_gone():
    player = meteor(resolve=0, panic=FREEZING)
    player.do("end_panic")
    assert player["panic", "resolve"] == (None, 0)


@pytest.mark.parametrize("command", ["end_round", "end_panic"])
def test_with_no_panic_a_round_or_an_ending_is_done_and_changes_nothing(command):
    player = meteor()
    player.do(command)
    assert player.sheet == meteor().sheet


@pytest.mark.parametrize("panic", [FREEZING, None])
def test_at_0_resolve_any_other_action_adds_a_fatigue_during_and_after_panic(panic):
    player = meteor(resolve=0, panic=panic)
    assert player.do("act", kind="other") == {"fatigue_added": True}
    assert player["fatigue"] == 1


@pytest.mark.parametrize("kind", ["fight", "flight", "freeze"])
def test_all_three_responses_are_free_whichever_the_panic_is(kind):
    assert meteor(resolve=0, panic=FREEZING).do("act", kind=kind) == {"fatigue_added": False}


def test_above_0_resolve_actions_are_free_even_in_a_panic():
    assert meteor(resolve=1, panic=FREEZING).do("act", kind="other") == {"fatigue_added": False}


def test_ruling_a_save_is_not_an_action():
    player = meteor(resolve=0, items=gear(1))
    player.do("save", 5, ability="body")
    assert player["fatigue"] == 0


def test_ruling_at_0_resolve_a_stress_save_fails_with_no_loss_die_and_no_new_panic():
    player = meteor(resolve=0, resolve_max=9)
    assert player.do("stress_save", 1, die=6) == {"success": False, "loss": 0}
    player.do("lose", ability="resolve", amount=2)
    assert player["panic", "fatigue"] == (None, 0)


def test_ruling_the_gm_can_start_a_panic_by_hand():
    player = meteor()
    player.do("start_panic", 6, 2)
    assert player["panic", "resolve"] == (FREEZING, 10)


def test_ruling_regaining_resolve_does_not_end_a_panic():
    player = meteor(resolve=0, resolve_max=9, panic=FREEZING)
    player.do("treat", ability="resolve", amount=4)
    assert player["resolve", "panic"] == (4, FREEZING)
