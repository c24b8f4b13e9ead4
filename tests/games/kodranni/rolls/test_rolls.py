"""Kodranni: the pool, Marks, the Omen and Practice."""

from collections import Counter

import pytest

from games.players import kodranni
from wherewithal.games.kodranni.lists import ARCHETYPES, FOUNDATIONS, RULING_FOUNDATION

OMEN = 10
HEAVY = [{"title": "Oath", "weight": 3}, {"title": "Kin", "weight": 3}, {"title": "Debt"}]


def roll(player, marks, failures, **arguments):
    """The right number of dice is part of every check: any other is not `done`."""
    faces = [5] * marks + [4] * failures
    return player.do("roll", *faces, OMEN, **{"foundation": "strength", **arguments})


def test_the_list_has_six_archetypes_of_twelve_skills_each_with_a_foundation():
    assert Counter(map(len, ARCHETYPES.values())) == {12: 6}
    assert len(RULING_FOUNDATION) == 72
    assert set(RULING_FOUNDATION.values()) == set(FOUNDATIONS)


def test_maximum_exertion_and_echo_capacity_use_the_ratings_before_harm():
    ratings = {"resolve": 1, "constitution": 3, "charisma": 4, "strength": 1, "dexterity": 3}
    harm = {"shock": 1, "fever": 2, "bleeding": 2, "fog": 1}
    player = kodranni(foundations={**ratings, "intellect": 4, "authority": 0}, harm=harm)
    assert player["exertion", "exertion_max", "echo_capacity"] == (8, 8, 7)


def test_the_pool_is_any_foundation_plus_any_skill_plus_exertion():
    player = kodranni(foundations={"guile": 3}, skills={"Slash": {"rating": 2}})
    assert roll(player, 6, 0, foundation="guile", skill="Slash", exertion=1)["pool"] == 6
    assert "Guile 3 + Slash 2 + Exertion 1 = 6d8" in player.message
    assert player["exertion"] == 5


@pytest.mark.parametrize(
    "pair",
    [
        "strength crushed", "dexterity bleeding", "constitution fever",
        "intellect fog", "perception disoriented", "resolve shock",
        "charisma tarnished", "guile exposed", "authority disgrace",
    ],
)  # fmt: skip
def test_harm_takes_dice_from_its_own_foundation(pair):
    foundation, track = pair.split()
    player = kodranni(foundations={foundation: 4}, harm={track: 2})
    assert roll(player, 2, 0, foundation=foundation)["pool"] == 2


def test_harm_takes_no_dice_from_the_skill():
    player = kodranni(
        foundations={"strength": 1}, harm={"crushed": 3}, skills={"Bash": {"rating": 2}}
    )
    assert roll(player, 2, 0, skill="Bash")["pool"] == 2


def test_an_empty_pool_of_exertion_takes_two_dice():
    assert roll(kodranni(foundations={"strength": 4}, exertion=0), 2, 0)["pool"] == 2


def test_the_last_point_of_exertion_buys_its_die_without_the_penalty():
    player = kodranni(exertion=1)
    assert roll(player, 3, 0, exertion=1)["pool"] == 3
    assert player["exertion", "dead"] == (0, False)


def test_decadence_takes_a_die_from_one_with_no_echo():
    assert roll(kodranni(foundations={"strength": 3}, echoes=[]), 2, 0)["pool"] == 2


def test_echoes_over_capacity_take_a_die_only_from_a_roll_that_invokes_one():
    assert roll(kodranni(echoes=HEAVY), 2, 0)["pool"] == 2
    assert roll(kodranni(echoes=HEAVY), 1, 0, echo="Oath")["pool"] == 1
    assert roll(kodranni(echoes=HEAVY[:2]), 2, 0, echo="Oath")["pool"] == 2


def test_at_least_one_die_is_always_rolled():
    player = kodranni(foundations={"strength": 0}, exertion=0, echoes=[])
    assert roll(player, 1, 0)["pool"] == 1


def test_a_roll_takes_one_exertion_or_two_with_a_carried_echo():
    player = kodranni()
    assert "Echo" in player.refusal("roll", foundation="strength", exertion=2)
    player.refusal("roll", foundation="strength", exertion=3, echo="Oath")
    assert "Feud" in player.refusal("roll", foundation="strength", exertion=2, echo="Feud")
    assert roll(player, 4, 0, exertion=2, echo="Oath")["pool"] == 4
    assert player["exertion"] == 4


def test_exertion_that_is_not_there_cannot_be_spent():
    player = kodranni(exertion=1)
    assert "holds 1" in player.refusal("roll", foundation="strength", exertion=2, echo="Oath")


@pytest.mark.parametrize("tier", [6, 8, 12])
def test_every_die_is_of_one_tier_and_the_omen_d20_comes_last(tier):
    player, arguments = kodranni(), {"foundation": "strength", "exertion": 1, "tier": tier}
    asked = [player.step("needs_dice", "roll", *[1] * n, **arguments)["sides"] for n in range(4)]
    assert asked == [tier, tier, tier, 20]


def test_a_die_showing_5_or_more_is_a_mark():
    player = kodranni(foundations={"strength": 1})
    marks = [
        player.do("roll", n, OMEN, foundation="strength", tier=12)["marks"] for n in range(1, 13)
    ]
    assert marks == [0] * 4 + [1] * 8


@pytest.mark.parametrize("against", [None, 0, 1, 3])
def test_a_roll_is_never_called_a_success_or_a_failure(against):
    player = kodranni()
    roll(player, 1, 2, skill="Bash", exertion=1, against=against)
    assert "success" not in player.message.lower()
    assert "fail" not in player.message.lower()


def test_an_omen_of_7_or_13_is_a_consequence_and_no_omen_touches_the_marks():
    results = [kodranni().do("roll", 5, 1, omen, foundation="guile") for omen in range(1, 21)]
    found = {each["omen"]: each["consequence"] for each in results if each["consequence"]}
    assert found == {7: "positive", 13: "negative"}
    assert {each["marks"] for each in results} == {1}


@pytest.mark.parametrize(("against", "margin"), [(None, None), (0, 2), (2, 0), (5, -3)])
def test_the_margin_is_own_marks_less_the_opponents(against, margin):
    assert roll(kodranni(), 2, 0, against=against)["margin"] == margin


@pytest.mark.parametrize(
    ("marks", "against", "without", "with_exertion"),
    [
        pytest.param(4, 1, 0, 3, id="opposed and won"),
        pytest.param(1, 4, 2, 5, id="opposed and lost"),
        pytest.param(1, 1, 0, 0, id="opposed and tied, with more failures than Marks"),
        pytest.param(0, None, 2, 2, id="unopposed with no Marks"),
        pytest.param(2, None, 2, 3, id="unopposed with more failures than Marks"),
        pytest.param(3, None, 0, 1, id="unopposed with as many failures as Marks"),
        pytest.param(5, None, 0, 2, id="unopposed with more Marks"),
    ],
)
def test_practice_is_earned_by_the_table(marks, against, without, with_exertion):
    for exertion, earned in enumerate([without, with_exertion]):
        player = kodranni(foundations={"strength": 4 - exertion}, skills={"Dodge": {"rating": 2}})
        result = roll(player, marks, 6 - marks, skill="Dodge", exertion=exertion, against=against)
        assert result["practice"] == player["skills"]["Dodge"]["practice"] == earned


def test_a_listed_skill_that_is_not_on_the_sheet_rolls_at_0_and_earns_practice():
    player = kodranni()
    roll(player, 0, 2, skill="animal handling")
    assert player["skills"] == {"Animal Handling": {"rating": 0, "practice": 2, "foundation": None}}


def test_a_primitive_roll_earns_no_practice():
    player = kodranni()
    assert roll(player, 0, 3, exertion=1)["practice"] == 0
    assert player["skills"] == {}


@pytest.mark.parametrize(
    ("ruling", "steps"),
    [
        (0, (48, 96, 144)),
        (1, (48, 96, 144)),
        (2, (24, 48, 72)),
        (3, (12, 24, 36)),
        (4, (12, 24, 36)),
    ],
)
def test_the_next_rating_depends_on_the_skills_own_foundation_not_the_one_rolled(ruling, steps):
    for rating, needed in enumerate(steps):
        for short, after in [(3, rating), (2, rating + 1)]:
            skills = {"Dodge": {"rating": rating, "practice": needed - short}}
            player = kodranni(foundations={"dexterity": ruling}, skills=skills)
            roll(player, 0, 2 + rating, skill="Dodge")
            assert player["skills"]["Dodge"]["rating"] == after


def test_ruling_the_ruling_foundation_counts_before_harm_and_spare_practice_carries_over():
    skills = {"Dodge": {"practice": 11}}
    player = kodranni(foundations={"dexterity": 3}, harm={"bleeding": 2}, skills=skills)
    roll(player, 0, 2, skill="Dodge")
    assert player["skills"]["Dodge"] == {"rating": 1, "practice": 1, "foundation": None}


def test_ruling_at_rating_3_practice_is_0_and_none_is_earned():
    player = kodranni(skills={"Dodge": {"rating": 2, "practice": 71}})
    roll(player, 0, 4, skill="Dodge")
    assert roll(player, 0, 5, skill="Dodge")["practice"] == 0
    assert player["skills"]["Dodge"] == {"rating": 3, "practice": 0, "foundation": None}


def test_a_table_may_add_a_skill_by_naming_its_ruling_foundation():
    player = kodranni(foundations={"guile": 3})
    player.refusal("roll", foundation="strength", skill="Juggling")
    assert "ruling Foundation" in player.refusal("set_skill", name="Juggling")
    player.do("set_skill", name="Juggling", practice=10, foundation="guile")
    roll(player, 0, 2, skill="juggling")
    assert player["skills"]["Juggling"]["rating"] == 1
    player.do("remove_skill", name="Juggling")
    assert player["skills"] == {}


def test_no_two_echoes_are_given_one_title():
    player = kodranni()
    player.do("add_echo", title="Kin", weight=2)
    player.refusal("add_echo", title="kin")
    player.refusal("edit_echo", echo="Kin", values={"title": "Oath"})
    player.do("edit_echo", echo="Kin", values={"title": "KIN", "weight": 3})
    player.do("remove_echo", echo="Oath")
    assert player["echoes"] == [{"title": "KIN", "weight": 3}]


def test_a_sheet_that_came_with_twin_echoes_can_still_be_tidied():
    player = kodranni(echoes=[{"title": "Oath"}] * 3)
    player.do("remove_echo", echo="Oath")
    assert len(player["echoes"]) == 2
