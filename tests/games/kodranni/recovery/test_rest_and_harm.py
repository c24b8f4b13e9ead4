"""Kodranni: rest, supplies, Harm and Dying."""

import pytest

from games.players import kodranni
from wherewithal.games.kodranni import Sheet
from wherewithal.games.kodranni.wounds.harm import (
    armour_protection,
    reputation_protection,
    suggested_harm,
)


def dying(**sheet):
    return kodranni(harm={"bleeding": 3, "fog": 1}, dying=True, **sheet)


@pytest.mark.parametrize(
    ("length", "meal", "lacking", "award"),
    [
        ("short", False, False, 1), ("long", False, False, 2),
        ("short", True, False, 2), ("long", True, False, 3),
        ("short", False, True, 0), ("long", False, True, 1), ("long", True, True, 2),
    ],
)  # fmt: skip
def test_a_rest_suggests_its_award_from_its_length_a_meal_and_a_lack(length, meal, lacking, award):
    player = kodranni(exertion=0)
    result = player.do("rest", length=length, meal=meal, lacking=lacking)
    assert result == {"suggested": award, "restored": award}
    assert player["exertion"] == award


@pytest.mark.parametrize("award", [0, 5])
def test_the_storyteller_types_the_real_award(award):
    result = kodranni(exertion=0).do("rest", length="long", award=award)
    assert result == {"suggested": 2, "restored": award}


def test_the_pool_stops_at_its_maximum_and_rest_heals_no_harm():
    player = kodranni(exertion=5, harm={"fever": 2})
    assert player.do("rest", length="long") == {"suggested": 2, "restored": 1}
    player.do("restore", amount=4)
    assert (player["exertion"], player["harm"]["fever"]) == (6, 2)


@pytest.mark.parametrize(
    ("food", "water", "award"), [(0, 3, 1), (3, 0, 1), (0, 0, 1), (1, 1, 2), (None, None, 2)]
)
def test_ruling_the_lack_applies_once_when_food_or_water_is_at_0(food, water, award):
    player = kodranni(food_days=food, water_days=water)
    assert player.do("rest", length="long")["suggested"] == award
    assert player["food_days", "water_days"] == (food, water)


def test_ruling_the_storyteller_can_override_the_lack():
    assert kodranni(food_days=0).do("rest", length="long", lacking=False)["suggested"] == 2


def test_a_day_uses_counted_supplies_down_to_0_and_no_exertion():
    player = kodranni(food_days=1)
    player.do("pass_day")
    player.do("pass_day")
    assert player["food_days", "water_days", "exertion"] == (0, None, 6)


def test_gaining_a_supply_starts_counting_it():
    player = kodranni()
    player.do("adjust_supply", supply="water", amount=2)
    assert player["food_days", "water_days"] == (None, 2)


def test_a_drain_stops_at_0_and_an_empty_pool_can_still_act():
    player = kodranni(exertion=2)
    player.do("drain", amount=5)
    assert player["exertion", "dying", "dead"] == (0, False, False)
    assert player.do("roll", 8, 1, foundation="strength")["marks"] == 1


def test_lowering_a_foundation_by_hand_takes_exertion_down_to_its_new_maximum():
    player = kodranni(foundations={"guile": 4})
    player.do("edit", values={"foundations": {"resolve": 1}})
    assert (player["exertion"], player["foundations"]["guile"]) == (5, 4)


@pytest.mark.parametrize(
    ("faces", "against", "points"),
    [((1, 1, 1, 5), None, 2), ((1, 5, 5, 5), None, 0), ((1, 1, 1, 5), 4, 3), ((1, 1, 1, 5), 0, 0)],
)
def test_harm_is_the_opponents_margin_or_failures_less_marks(faces, against, points):
    player = kodranni(foundations={"strength": 4})
    assert player.do("roll", *faces, 1, foundation="strength", against=against)["harm"] == points
    assert not any(player["harm"].values())


def test_protection_divides_harm_rounding_down():
    assert [suggested_harm(5, protection) for protection in (1, 2, 3)] == [5, 2, 1]
    assert suggested_harm(-2, 1) == 0


@pytest.mark.parametrize(("armour", "protection"), [("none", 1), ("light", 2), ("heavy", 3)])
def test_armour_protects_only_when_donned(armour, protection):
    assert armour_protection(Sheet(armour=armour, donned=True)) == protection
    assert armour_protection(Sheet(armour=armour)) == 1


def test_a_reputation_lead_protects_up_to_two_tiers():
    assert [reputation_protection(lead) for lead in (-1, 0, 1, 2, 3)] == [1, 1, 2, 3, 3]


def test_harm_that_leaves_a_track_at_3_is_dying():
    player = kodranni()
    player.do("harm", track="shock", points=2)
    assert not player["dying"]
    player.do("harm", track="shock", points=5)
    assert (player["harm"]["shock"], player["dying"]) == (3, True)


def test_while_dying_every_roll_needs_exertion():
    player = dying()
    assert "Dying" in player.refusal("roll", foundation="strength")
    player.do("roll", 1, 1, 1, 1, foundation="strength", exertion=1)
    assert player["exertion", "dead"] == (5, False)


def test_spending_the_last_exertion_while_dying_is_death_and_that_roll_counts():
    player = dying(exertion=1)
    assert player.do("roll", 5, 5, 5, 1, foundation="strength", exertion=1)["marks"] == 3
    assert player["dead"]
    assert "dead" in player.refusal("stabilise")


def test_a_drain_to_0_while_dying_is_death():
    player = dying(exertion=2)
    player.do("drain", amount=3)
    assert player["dead"]


def test_ruling_one_who_becomes_dying_with_an_empty_pool_lives_but_cannot_roll():
    player = kodranni(exertion=0)
    player.do("harm", track="fever", points=3)
    player.do("drain", amount=1)
    assert player["dying", "dead"] == (True, False)
    assert "Storyteller" in player.refusal("roll", foundation="strength")


def test_stabilising_ends_dying_and_leaves_the_track_at_3():
    player = dying()
    player.do("stabilise")
    assert (player["dying"], player["harm"]["bleeding"]) == (False, 3)
    player.refusal("stabilise")


def test_more_harm_on_a_stabilised_track_is_dying_again_and_on_another_track_is_not():
    player = kodranni(harm={"bleeding": 3})
    player.do("harm", track="fog", points=1)
    player.do("harm", track="bleeding", points=0)
    assert not player["dying"]
    player.do("harm", track="bleeding", points=1)
    assert player["dying"]


def test_only_a_track_at_3_cannot_be_healed_while_dying():
    player = dying()
    player.refusal("heal", track="bleeding", points=1)
    player.do("heal", track="fog", points=2)
    player.do("stabilise")
    player.do("heal", track="bleeding", points=1)
    assert (player["harm"]["bleeding"], player["harm"]["fog"]) == (2, 0)


def test_the_dead_can_still_be_edited():
    player = dying(dead=True, exertion=0)
    player.do("edit", values={"dead": False, "exertion": 1})
    assert player["dead", "exertion"] == (False, 1)
