"""When a morale Save is due, however the opponents fell and wherever they now are."""

import pytest

from driver import with_characters
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.seats import set_opponent, unseat
from wherewithal.games import meteor
from wherewithal.games.meteor.party import damage, end_fight, stand_firm, start_fight
from wherewithal.ui.kit.taps import do


def table_with(*seats):
    tab = with_characters("table", Ada=("meteor", {}))
    return bring(tab, *seats)


def bring(tab, *seats):
    sheets = {"meteor": {"opponent": True, "hp": 1, "body": 1}}
    return tab.tap(*(do(set_opponent, seat, Character(seat, sheets)) for seat in seats))


def cause(tab):
    """Why the last move made a Save due, if it did."""
    shown = tab.part("dock")
    tab.tap(do(stand_firm))
    causes = ("A first casualty", "Half are down", "Alone, and at 0 HP")
    return next((each for each in causes if each in shown), None)


def test_the_dead_still_count_once_they_are_off_the_table():
    tab, causes = table_with(*"abcdef"), []
    for seat in "abcde":
        causes.append(cause(tab.tap(do(damage, seat, 9))))
        tab.tap(do(unseat, seat))
    assert causes == ["A first casualty", None, "Half are down", None, None]
    assert cause(tab.tap("Lower HP", who="f")) is None


@pytest.mark.parametrize("is_started", [True, False])
def test_the_next_fight_counts_afresh(is_started):
    tab = table_with("a", "b")
    if is_started:
        tab.tap(do(start_fight, ()))
    tab.tap(do(damage, "a", 9), do(unseat, "a"), do(damage, "b", 9))
    tab.tap(do(end_fight) if is_started else do(unseat, "b"))
    assert cause(bring(tab, *"cde").tap(do(damage, "c", 9))) == "A first casualty"


def test_one_who_was_added_by_mistake_is_not_counted():
    tab = table_with("a", "b").tap(do(unseat, "b"))
    assert cause(tab.tap("Lower HP", who="a")) == "Alone, and at 0 HP"


@pytest.mark.parametrize(
    "tap",
    [do(meteor.adjust, "body", -1), do(meteor.lose, "body", 1), do(meteor.edit, {"dead": True})],
)
def test_a_death_by_hand_is_a_casualty(tap):
    assert cause(table_with(*"abc").tap(tap.by("a"))) == "A first casualty"
