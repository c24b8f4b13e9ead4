"""Meteor: rest, treatment and Deprivation."""

import pytest

from games.players import fatigue, gear, meteor

TRACKS = ("hp", "body", "resolve", "training")
PANIC = {"response": "fight", "rounds": 2}


def worn(**sheet):
    tracks = dict.fromkeys(TRACKS, 2) | {f"{track}_max": 12 for track in TRACKS}
    return meteor(**{**tracks, "items": fatigue(3), "panic": PANIC, **sheet})


def test_a_moments_rest_restores_hp_and_nothing_else_and_warns_of_exposure():
    player = worn()
    player.do("rest", length="moment")
    assert player[*TRACKS, "fatigue", "panic"] == (12, 2, 2, 2, 3, PANIC)
    assert "exposed" in player.message


def test_a_night_clears_fatigue_and_restores_a_d6_of_resolve_and_1_body():
    player = worn()
    assert player.step("needs_dice", "rest", length="night") == {"sides": 6}
    player.do("rest", 4, length="night")
    assert player["body", "resolve", "training", "fatigue"] == (3, 6, 2, 0)


def test_ruling_a_night_also_restores_hp_and_ends_a_panic():
    player = worn()
    player.do("rest", 1, length="night")
    assert player["hp", "panic"] == (12, None)


def test_a_week_restores_training_and_by_ruling_counts_as_seven_nights():
    player = worn()
    player.do("rest", *[1] * 7, length="week")
    assert player[*TRACKS, "fatigue"] == (12, 9, 9, 12, 0)


def test_ruling_a_nights_d6_is_rolled_only_while_resolve_is_below_its_maximum():
    player = worn()
    player.do("rest", 6, 6, length="week")
    assert player["resolve"] == 12
    assert "no use" in player.refusal("rest", 3, length="night")


def test_nothing_rises_above_its_maximum():
    player = worn(body=12, resolve=11)
    player.do("rest", 6, length="night")
    player.do("treat", ability="training", amount=50)
    assert player[TRACKS] == (12, 12, 12, 12)


def test_a_rest_with_full_slots_leaves_hp_counting_as_0():
    player = worn(items=gear(10))
    player.do("rest", length="moment")
    assert player["hp_effective"] == 0


@pytest.mark.parametrize("ability", ["body", "resolve", "training"])
def test_treatment_restores_the_amount_that_the_gm_names(ability):
    player = worn()
    player.do("treat", ability=ability, amount=3)
    assert player[ability] == 5


@pytest.mark.parametrize("length", ["moment", "night"])
def test_the_deprived_recover_nothing_by_rest(length):
    player = worn(deprived=True)
    player.do("rest", length=length)
    assert player[TRACKS] == (2, 2, 2, 2)


def test_the_deprived_cannot_be_treated_until_the_need_is_met():
    player = worn()
    player.do("set_deprived", deprived=True)
    player.refusal("treat", ability="body", amount=1)
    player.do("set_deprived", deprived=False)
    player.do("treat", ability="body", amount=1)
    assert player["body"] == 3


@pytest.mark.parametrize("deprived", [True, False])
def test_a_day_adds_a_fatigue_only_while_deprived(deprived):
    player = meteor(deprived=deprived)
    assert player.do("pass_day") == {"fatigue_added": deprived}
    assert player["fatigue"] == deprived


def test_ruling_a_deprived_night_ends_a_panic_but_clears_no_fatigue():
    player = worn(deprived=True)
    player.do("rest", length="night")
    assert player["panic", "fatigue"] == (None, 3)


def test_house_rule_a_deprived_night_clears_fatigue_and_still_restores_nothing():
    player = worn(deprived=True, house_deprived_night_clears_fatigue=True)
    player.do("rest", length="night")
    assert player[*TRACKS, "fatigue"] == (2, 2, 2, 2, 0)


def test_ruling_a_deprived_week_is_refused():
    assert "day by day" in worn(deprived=True).refusal("rest", length="week")
