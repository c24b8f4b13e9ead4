"""Play on two devices ends as the same moves would on one, or the player is asked."""

from collections import Counter

import pytest

from sync.evenings import Evening, pairs
from sync.scenario import Scene
from wherewithal.games import TITLES, rules
from wherewithal.sync import merging


def is_tiny(game):
    """In a game as small as the guide's, many random moves are edits by hand, which ask."""
    return len(rules(game).commands.by_name) <= 5


@pytest.mark.parametrize("game", TITLES)
def test_pairs_of_commands_end_right_and_few_ask(game):
    tally = sum((pairs(seed, game) for seed in range(10)), Counter())
    assert tally["right"] + tally["asked"] + tally["undecided"] == 100
    if not is_tiny(game):
        assert tally["asked"] < 8
    assert tally["undecided"] <= 2


@pytest.mark.parametrize("game", TITLES)
def test_evenings_end_right_through_lost_updates_closed_tabs_and_backups(game):
    tally = sum((Evening(seed, game).play_through() for seed in range(8)), Counter())
    assert tally["right"] >= (10 if is_tiny(game) else 20)
    assert all(tally[key] for key in ("tabs closed", "backups restored", "undone"))


def test_the_oracle_catches_typed_numbers_that_add(monkeypatch):
    merged = merging.Merge.of

    def numbers_add(merge, was, table, mine, path=()):
        if all(type(side) is int for side in (was, table, mine)):
            return mine + table - was
        return merged(merge, was, table, mine, path)

    def typing(evening, _table, who):
        values = {"money": evening.random.randint(100, 999)}
        return {"do": "edit", "values": values, "game": "meteor", "who": who}

    # Among all moves, both devices rarely type the same number, so here they do nothing else.
    monkeypatch.setattr(Evening, "_sheet_step", typing)
    monkeypatch.setattr(Evening, "_table_step", typing)
    pairs(0, "meteor")
    monkeypatch.setattr(merging.Merge, "of", numbers_add)
    with pytest.raises(AssertionError, match="One device never ends so"):
        pairs(0, "meteor")


def test_undoing_a_turn_keeps_the_earlier_turn_that_it_stood_for():
    scene = Scene("meat-space", {"Ada": {"performed": ["Dash"]}}, ["Ada"])
    for step in ("start_turn", "start_turn"):
        assert scene.play({"do": step, "who": "Ada"})
    scene.play({"do": "undo"})
    scene.sync()
    assert scene.phones["Ada"].own_sheet.performed == ()


def test_a_maximum_that_is_lowered_and_raised_leaves_the_value_low():
    scene = Scene("meat-space", {"Ada": {"strain": 9, "strain_max": 9}}, ["Ada"])
    for maximum in (3, 4):
        assert scene.play({"do": "edit", "who": "Ada", "values": {"strain_max": maximum}})
    scene.sync()
    assert scene.phones["Ada"].own_sheet.strain == 3
