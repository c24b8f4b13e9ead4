"""Meat Space's fights: their rounds, and who has the Turn when someone leaves."""

import pytest

import wherewithal
from driver import with_characters
from wherewithal.engine.player_view import Seen, Status
from wherewithal.games.meat_space import Sheet
from wherewithal.games.meat_space.party import Campaign
from wherewithal.games.meat_space.player_view import PLAYER_VIEW

NEXT, START, END = ({"do": name} for name in ("next_turn", "start_fight", "end_fight"))


def play(*steps, **members):
    members = members or {"Ada": {}, "Bo": {}}
    return wherewithal.run({"game": "meat-space", "members": members, "steps": list(steps)})


def test_a_fight_starts_with_the_first_seat_and_counts_a_round_when_it_comes_back():
    entries = play(NEXT, START, NEXT, NEXT, NEXT)[1:]
    assert [each["campaign"] for each in entries] == [
        {"turn": "Ada", "round": 1},
        {"turn": "Bo", "round": 1},
        {"turn": "Ada", "round": 2},
        {"turn": "Bo", "round": 2},
    ]
    assert entries[2]["message"].startswith("Turn: Ada. Round 2 starts.")


def test_turns_outside_a_fight_count_no_rounds():
    assert play(NEXT, NEXT, NEXT)[-1]["campaign"] == {"turn": "Ada"}


def test_a_round_is_counted_past_downed_opponents_at_both_ends():
    downed = {"opponent": True, "conditions": ["downed"]}
    entries = play(START, NEXT, NEXT, Rat=downed, Ada={}, Thug=downed)
    assert [each["campaign"]["round"] for each in entries] == [1, 2, 3]


def test_ruling_the_end_of_a_fight_resets_everyone_but_heals_nobody():
    tired = {"strain": 3, "strain_max": 9, "exhaustion_die": 8, "quick_points": 0}
    *_, ended, again = play(START, END, START, Ada={}, Bo={**tired, "quick_points_max": 2})
    bo = ended["members"]["Bo"]
    assert (bo["strain"], bo["exhaustion_die"], bo["quick_points"]) == (3, 4, 2)
    assert (ended["campaign"], again["campaign"]) == ({"turn": None}, {"turn": "Ada", "round": 1})


def test_a_fight_neither_starts_nor_ends_twice():
    statuses = [each["status"] for each in play(START, START, END, END)]
    assert statuses == ["done", "refused", "done", "refused"]


@pytest.fixture
def table():
    spent = ("meat-space", {"action_points": 0, "action_points_max": 3})
    return with_characters("table", Ed=spent, Flo=spent, Gil=spent)


def test_only_the_fight_button_that_can_matter_is_there(table):
    assert "End fight" not in table.part("everyone")
    fighting = table.tap("Start a fight").part("everyone")
    assert "Round 1. Turn: Ed." in fighting
    assert "Start a fight" not in fighting
    after = table.tap("End fight").part("everyone")
    assert "Start a fight" in after
    assert "Round" not in after
    assert "Turn:" not in after


@pytest.mark.parametrize(
    ("turns", "leaver", "then"),
    [
        (0, "Ed", "Round 1. Turn: Flo."),
        (1, "Flo", "Round 1. Turn: Gil."),
        (2, "Gil", "Round 2. Turn: Ed."),
        (1, "Ed", "Round 1. Turn: Flo."),
    ],
)
def test_the_turn_passes_on_only_when_whoever_has_it_leaves(table, turns, leaver, then):
    table.tap("Start a fight", *["Next Turn"] * turns)
    before = table.part("everyone")
    table.tap(f"Options for {leaver}", "Leave the table")
    assert then in table.part("everyone")
    assert table.tap("Undo").part("everyone") == before


def test_a_turn_that_is_passed_on_really_starts(table):
    table.tap("Start a fight", "Options for Ed", "Leave the table")
    assert [table.sheet_of(who).action_points for who in ("Flo", "Gil")] == [3, 0]


def test_the_turn_passes_over_several_who_leave_at_once():
    campaign = Campaign("b", round=2).without("b", "abcd").without("c", "acd")
    assert campaign == Campaign(None, 2, next_seat="d")


@pytest.mark.parametrize(
    ("campaign", "status"),
    [
        (Campaign("ada", 3), Status("Round 3 · Your Turn", waits_for_them=True)),
        (Campaign("foe-1", 3), Status("Round 3 · Turn: the GM")),
        (Campaign("bo"), Status("Turn: Bo")),
        (Campaign(), None),
    ],
)
def test_a_players_phone_shows_the_round(campaign, status):
    assert PLAYER_VIEW.status(Seen("ada", Sheet(), campaign, {"ada": "Ada", "bo": "Bo"})) == status


def test_the_order_goes_on_after_the_character_who_has_the_turn_is_deleted(table):
    table.tap("Start a fight", "Next Turn")
    record = table.repo.get("Flo")
    record.deleted = True
    table.repo.save([record])
    assert "Round 1. Turn: Gil." in table.reloaded().tap("Next Turn").part("everyone")


def test_at_a_table_of_two_games_the_buttons_say_whose_fight_it_is():
    tab = with_characters("table", Ed=("meat-space", {}), Ada=("meteor", {}))
    assert "End Meat Space fight" in tab.tap("Start a Meat Space fight").part("everyone")
