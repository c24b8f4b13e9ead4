"""Each game's odds, against playing the real commands over every face."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import wherewithal
from games.exact_odds import chances, mean
from wherewithal.games import kodranni, meat_space, meteor
from wherewithal.games.kodranni.odds import contest, expected_practice, marks
from wherewithal.games.meat_space.odds import exhaustion_odds
from wherewithal.games.meteor.odds import panic_chance, rise_chance, save_chance


@pytest.mark.parametrize("score", [0, 1, 11, 20, 25])
def test_the_chance_of_a_save_is_that_of_playing_it(score):
    sheet = meteor.Sheet(training=score, training_max=30)
    played = mean(lambda dice: meteor.save(sheet, "training", dice=dice).result["success"])
    assert save_chance(sheet, "training") == played


@pytest.mark.parametrize("die", [4, 6, 8, 10])
@pytest.mark.parametrize("resolve", [0, 4, 9])
def test_the_chance_of_panic_is_that_of_playing_the_stress_save(resolve, die):
    sheet = meteor.Sheet(resolve=resolve, resolve_max=12)
    played = mean(lambda dice: bool(meteor.stress_save(sheet, die, dice=dice).sheet.panic))
    assert panic_chance(sheet, die) == played


@pytest.mark.parametrize("maximum", [3, 17, 18, 19])
def test_the_chance_of_a_rise_is_that_of_playing_advancement(maximum):
    sheet = meteor.Sheet(body=2, body_max=maximum)

    def rises(dice):
        return "body" in meteor.advance(sheet, "skill", dice=dice).result["raised"]

    assert rise_chance(sheet, "body") == mean(rises, fixed=("raising Resolve", "raising Training"))


@pytest.mark.parametrize("die", [4, 8, 12])
@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("strain", [0, 1, 5, 30])
def test_the_odds_of_exhaustion_are_those_of_playing_it(strain, again, die):
    sheet = meat_space.Sheet(
        strain, performed=("Move",), exhaustion_die=die, exhausted_this_turn=again, house_d20=True
    )

    def played(measure):
        return mean(lambda dice: measure(meat_space.perform(sheet, "Move", dice=dice)))

    assert exhaustion_odds(sheet) == (
        played(lambda outcome: outcome.result["exhaustion_die"]),
        played(lambda outcome: strain - outcome.sheet.strain),
        played(lambda outcome: "downed" in outcome.sheet.conditions),
    )


def rolled(field, size, tier, *, exertion=0, against=None):
    """The chances of one field of a real roll's result."""
    sheet = kodranni.Sheet({"guile": size - exertion}, echoes=(kodranni.Echo("Oath"),))
    arguments = {"tier": tier, "exertion": exertion, "against": against}
    return chances(
        lambda dice: kodranni.roll(sheet, "guile", "Sneak", dice=dice, **arguments).result[field],
        fixed=("the Omen",),
    )


def opposed(field, size, tier, opponent, exertion=0):
    for against, their_chance in rolled("marks", *opponent).items():
        for value, chance in rolled(field, size, tier, exertion=exertion, against=against).items():
            yield value, chance * their_chance


@pytest.mark.parametrize(("size", "tier"), [(1, 6), (3, 6), (3, 8), (2, 12)])
def test_the_chances_of_marks_are_those_of_playing_the_roll(size, tier):
    assert marks(size, tier).chances == rolled("marks", size, tier)


@pytest.mark.parametrize(("own", "theirs"), [((2, 8), (2, 6)), ((1, 12), (3, 6))])
def test_a_contest_is_won_tied_and_lost_as_often_as_in_play(own, theirs):
    margins = list(opposed("margin", *own, theirs))
    assert contest(*own, *theirs) == tuple(
        sum(chance for margin, chance in margins if (margin > 0) - (margin < 0) == way)
        for way in (1, 0, -1)
    )


@pytest.mark.parametrize("exertion", [0, 1])
@pytest.mark.parametrize("opponent", [None, (2, 8)])
def test_expected_practice_is_the_mean_of_playing_the_roll(opponent, exertion):
    if opponent:
        played = opposed("practice", 3, 6, opponent, exertion)
    else:
        played = rolled("practice", 3, 6, exertion=exertion).items()
    expected = expected_practice(
        kodranni.Sheet(), "Sneak", 3, 6, exerted=bool(exertion), opponent=opponent
    )
    assert expected == sum(points * chance for points, chance in played)


@pytest.mark.parametrize("skill", [None, "Sneak"])
def test_a_primitive_roll_or_a_mastered_skill_expects_no_practice(skill):
    sheet = kodranni.Sheet(skills={"Sneak": kodranni.Skill(3)})
    assert expected_practice(sheet, skill, 5, 8, exerted=True) == 0


def test_pools_far_beyond_any_sheet_still_have_odds():
    assert contest(30, 12, 30, 12).win == contest(30, 12, 30, 12).loss < Fraction(1, 2)


def test_icepool_is_not_imported_until_kodrannis_odds_or_a_distribution_is_wanted():
    modules = [
        "cli",
        "dice.notation",
        "games.kodranni",
        "games.meteor.odds",
        "games.meat_space.odds",
    ]
    imports = ", ".join(f"wherewithal.{module}" for module in modules)
    code = f"import sys, {imports}; sys.exit('icepool' in sys.modules)"
    folder = Path(wherewithal.__file__).parents[1]
    assert subprocess.run([sys.executable, "-c", code], cwd=folder, check=False).returncode == 0
