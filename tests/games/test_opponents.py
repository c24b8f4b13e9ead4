"""Sheets that belong to the GM's opponents."""

import pytest

from games.players import kodranni, meat_space, meteor
from wherewithal.games.meteor import Attack, Sheet
from wherewithal.games.meteor.odds import panic_chance
from wherewithal.schema import InvalidError

CLAWS = {"name": "Claws", "dice": [8, 6], "blast": True, "ignores_armor": True}


def test_a_named_attack_deals_its_highest_die():
    beast = meteor(opponent=True, attacks=[CLAWS])
    assert beast.do("roll_attack", 2, 5, attack="claws") == {"damage": 5}
    assert beast.message == (
        "Attack for 5. Claws, blast, ignores Armor: d8+d6. The highest of 2 dice counts."
    )
    assert "Bite" in beast.refusal("roll_attack", attack="Bite")


@pytest.mark.parametrize("dice", [(), (1,), (101,), (6,) * 21])
def test_an_attack_has_1_to_20_dice_of_2_to_100_sides(dice):
    with pytest.raises(InvalidError, match="dice"):
        Attack("Claws", dice)


def test_ruling_opponents_do_not_panic():
    beast = meteor(opponent=True, resolve=2)
    beast.do("stress_save", 20, 4, die=4)
    assert beast["resolve", "panic"] == (0, None)
    assert beast.refusal("start_panic") == "Opponents do not Panic."
    assert panic_chance(Sheet(resolve=2, opponent=True), 4) == 0


@pytest.mark.parametrize(
    ("command", "arguments"), [("add_fatigue", {}), ("pass_day", {}), ("act", {"kind": "other"})]
)
def test_ruling_opponents_gain_no_fatigue(command, arguments):
    beast = meteor(opponent=True, resolve=0, deprived=True)
    assert beast.do(command, **arguments) == {"fatigue_added": False}
    assert beast["fatigue"] == 0


@pytest.mark.parametrize(("face", "dead"), [(20, True), (1, False)])
def test_critical_damage_kills_an_opponent(face, dead):
    beast = meteor(opponent=True)
    beast.do("damage", face, amount=5)
    assert beast["dead"] is dead


def test_an_opponent_rolls_its_usual_pool_and_an_omen_for_no_practice():
    wolf = kodranni(opponent={"dice": 2, "tier": 10})
    before = wolf.sheet
    result = wolf.do("roll_pool", 10, 4, 13, against=3)
    assert (result["marks"], result["margin"], result["practice"]) == (1, -2, 0)
    assert wolf.message == "1 Mark against 3: lost by 2. 2d10. Omen 13: a negative Consequence."
    assert wolf.sheet == before


def test_an_opponents_harm_stops_at_0():
    wolf = kodranni(opponent={})
    wolf.do("adjust_harm", amount=4)
    assert wolf["opponent"] == {"dice": 3, "tier": 8, "harm": 4}
    wolf.do("adjust_harm", amount=-9)
    assert wolf["opponent"]["harm"] == 0


def test_a_character_has_no_usual_pool_or_count_of_harm():
    assert "Only an opponent" in kodranni().refusal("roll_pool")
    assert "Only an opponent" in kodranni().refusal("adjust_harm", amount=1)


def test_a_meat_space_opponent_is_exhausted_as_anyone_is():
    thug = meat_space(opponent=True, performed=["Move"])
    thug.do("perform", 3, ability="Move")
    assert thug["opponent", "strain"] == (True, 7)
