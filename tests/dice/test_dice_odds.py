"""Exact odds of notation, and the limit on what they may cost."""

from fractions import Fraction

import pytest

from games.exact_odds import chances
from wherewithal.dice import odds
from wherewithal.dice.notation import parse
from wherewithal.dice.odds import TooCostlyError, distribution


@pytest.mark.parametrize(
    "text",
    [
        "d1", "d20+5", "3d6", "2d6-d4+2", "3-2d4", "2d20kh", "3d6kl", "4d6kh3", "4d4dl1", "4d4dh1",
        "4d4kl2", "2d6kh2", "{d6,d8}kh", "{d6,d8}", "{2d4,d6,d3}kh2", "{2d4,d6,d3}kl3", "4d6>=5",
        "3d8>5", "3d4<2", "3d4<=2", "3d4=2", "2d4>9", "2d4>=0", "{d4,2d6}>=4", "4d4kh2>=3",
        "4d4kl3<3", "3d4kh=2", "2d6>=5-2d8>=5", "d6!", "2d3!", "{d2!,d4!}kh", "3d2!kl2", "d4!-d2!",
        "d10*10", "d8*d2", "(2d4+1)*2", "4(d4+1)", "d6/2", "(d6-4)/d3", "d6/(-d3)", "d6*10+d6",
        "3-(d4-d6)*2", "d20+5 adv", "2d4r1", "d4r<=2", "d6r3", "d5r>3", "3d4ro1", "3d4ro<=2kh2",
        "2d3r1kh", "3d4ro4>=3", "{d3r2,2d4ro1,d4}kl2", "4dF", "1-3dF", "4dFkh2", "3dFkl",
        "2d4[fire]+(d4+1)[cold]", "2*3d4>=3", "d4!*d3",
    ],
)  # fmt: skip
def test_the_odds_are_those_of_rolling_every_face(text):
    expression = parse(text)
    assert distribution(text).chances == chances(lambda dice: expression.roll(dice).total)


@pytest.mark.parametrize("text", ["d20+5>=15", "2d6+1<7", "(2d6)=7", "d20+d4>15", "4dF<=-1"])
def test_the_chance_of_passing_is_that_of_rolling_every_face(text):
    expression = parse(text)
    rolled = chances(lambda dice: expression.roll(dice).passes)
    assert expression.chance_in(distribution(expression)) == rolled[(True,)]


def test_odds_are_of_one_results_total_and_only_a_test_can_pass():
    assert distribution("6x3d6").chances == distribution("(3d6)>=10").chances
    assert parse("5d8>=5").chance_in(distribution("5d8>=5")) is None


def test_totals_ascend_and_the_mean_and_tails_are_exact():
    two_dice = distribution("2d6")
    assert list(two_dice.chances) == list(range(2, 13))
    assert two_dice.mean == 7
    assert [two_dice.at_least(n) for n in (-5, 2, 10, 13)] == [1, 1, Fraction(1, 6), 0]
    assert distribution("4d6kh3").mean == Fraction(15869, 1296)


def test_a_total_that_cannot_be_rolled_is_left_out_but_has_a_tail():
    assert 6 not in distribution("d6!").chances
    assert distribution("d6!").at_least(6) == Fraction(1, 6)


@pytest.mark.parametrize(
    "text",
    ["d1000", "40d6", "3d100", "100d8>=5", "100d20kh", "10d20kh5", "6d6!", "{d4,d6,d8,d10,d12}kh3"],
)
def test_large_rolls_that_tables_really_make_have_odds(text):
    assert sum(distribution(text).chances.values()) == 1


@pytest.mark.parametrize(
    "text",
    [
        "100d6", "30d100", "d1000000", "d1000000>5", "100d1000000!", "100d6!", "d1000+d1000",
        "100d20kh50", "3d1000kh2", "2d100000kh", "{9d4!,9d6!,9d8!,9d10!}kl9", "d1000*d1000",
        "d100*d100*d100", "d100*1000+d100*10+d100*100000", "d1000000r1", "d1000000/1000000",
    ],
)  # fmt: skip
def test_costly_odds_are_declined_before_icepool_is_asked_anything(text, monkeypatch):
    monkeypatch.setattr(odds, "icepool", None)
    with pytest.raises(TooCostlyError, match="too long"):
        distribution(text)


def test_odds_are_cached_whatever_the_label_and_old_ones_are_let_go():
    first = distribution("3d6 Body")
    assert distribution(parse("3D6 Resolve")) is first
    for bonus in range(200):
        distribution(f"d4+{bonus}")
    assert distribution("3d6") is not first
