"""What a Kodranni result brings forward, and what it offers next."""

import pytest

from driver import Tab, text_of
from games.kodranni.community.communities import community
from wherewithal.games import kodranni
from wherewithal.games.kodranni import party
from wherewithal.ui.kit.taps import do

PAIR = {"Leif": {"echoes": [{"title": "Home"}]}, "Wolf": {"opponent": {"dice": 2}}}


def chips(tab, within=""):
    return [text_of(each) for each in tab.root.css(f".dock {within} .change")]


def keys(tab):
    return {each.title: key for key, each in tab.table.seated.items()}


@pytest.mark.parametrize(
    ("omen", "told"),
    [(7, ["Omen 7: a positive Consequence"]), (13, ["Omen 13: a negative Consequence"]), (8, [])],
)
def test_an_omen_that_means_something_has_a_chip(omen, told):
    tab = Tab().create(game="kodranni")
    tab.attempt(do(kodranni.roll, "guile"), (5, omen))
    assert chips(tab.reloaded()) == told


def test_in_an_opposed_roll_each_omen_stands_by_its_roller_and_the_tide_is_told_once():
    tab = community("table", PAIR).tap(
        do(party.set_omen, 3, "The ice cracks"), do(party.set_tide, {"weight_a": 5, "weight_b": 5})
    )
    leif, wolf = keys(tab).values()
    sides = {"who": leif, "foundation": "guile"}, {"who": wolf, "pool": "usual"}
    tab.attempt(do(party.oppose, *sides, linked=True), (5, 5, 3, 1, 1, 13))
    assert chips(tab, ".part:nth-child(3)") == ["Omen 3 in this scene: The ice cracks"]
    assert chips(tab, ".part:nth-child(4)") == ["Omen 13: a negative Consequence"]
    assert tab.part("dock").count("Tide 5 → 7") == 1
    assert tab.tap("A step for Side B").part("dock").count("Tide 7 → 6") == 1


def test_an_opponent_answers_a_roll_that_was_made_elsewhere_and_takes_its_harm():
    tab = community("table", PAIR)
    wolf = keys(tab)["Wolf"]
    tab.attempt(do(kodranni.roll_pool).by(wolf), (5, 1, 2))
    assert "Wolf: 1 Mark against 3: lost by 2" in tab.tap("Opponent's Marks", 3).part("dock")
    tab.tap("Take Harm…", "Bleeding +2")
    assert tab.table.party("kodranni").members[wolf].harm["bleeding"] == 2


def test_a_result_gives_each_value_once_and_the_log_keeps_it():
    tab = Tab().create(game="kodranni", food_days=3)
    tab.attempt(do(kodranni.roll, "guile", exertion=1), (5, 5, 7))
    assert tab.part("dock").count("6 → 5") == tab.part("dock").count("Consequence") == 1
    assert "Exertion 6 → 5" in tab.part("log")
    assert tab.tap("Rest", "Rest").part("dock").count("5 → 6") == 1
    assert tab.tap("Lower days of food").part("dock").count("2") == 1
