"""Play on two devices ends as the same moves would on one, or the player is asked."""

from collections import Counter

import pytest

from sync.evenings import Evening, pairs
from sync.scenario import Scene
from sync.tables import code_for, down
from wherewithal.games import TITLES, kodranni, rules
from wherewithal.sync import merging
from wherewithal.ui.kit.taps import do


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


def after_undo(game, sheet, on_phone, at_table, when):
    """Ada's sheet, once the GM has undone the last of their taps and the devices agree."""
    scene = Scene(game, {"Ada": sheet}, ["Ada"])
    phone = scene.phones["Ada"]
    assert scene.play({"on": "Ada", **on_phone})
    scene.table.tap(*at_table, who=scene.ids["Ada"])
    if when == "lost":
        code_for(scene.table, phone)
    elif when == "applied":
        down(scene.table, phone)
    assert scene.play({"do": "undo"})
    scene.sync()
    assert scene.table.sheet_of(scene.ids["Ada"]) == phone.own_sheet
    return phone.own_sheet


@pytest.mark.parametrize("when", ["unsent", "lost", "applied"])
def test_a_merged_loss_is_undone_though_it_took_nothing_at_the_table(when):
    typed = {"do": "edit", "values": {"exertion": 3}}
    drains = [do(kodranni.drain, amount) for amount in (2, 3)]
    assert after_undo("kodranni", {"exertion": 2}, typed, drains, when).exertion == 1


@pytest.mark.parametrize("when", ["unsent", "lost", "applied"])
def test_undoing_a_run_of_taps_gives_back_no_more_than_the_phone_had_to_lose(when):
    taps = ["Lower HP"] * 3
    assert after_undo("meteor", {"hp": 6}, {"do": "damage", "amount": 4}, taps, when).hp == 2


@pytest.mark.parametrize("then", [[], [{"do": "end_turn", "who": "Ada"}]])
@pytest.mark.parametrize("is_sent", [False, True])
def test_undoing_a_turn_that_the_phone_passed_by_brings_back_no_earlier_turn(is_sent, then):
    scene = Scene("meat-space", {"Ada": {"performed": ["Dash"]}}, ["Ada"])
    assert scene.play({"on": "Ada", "do": "start_turn"})
    assert scene.play({"do": "end_turn", "who": "Ada"})
    if is_sent:
        down(scene.table, scene.phones["Ada"])
    for step in ({"do": "undo"}, *then):
        assert scene.play(step)
    scene.sync()
    assert scene.phones["Ada"].own_sheet.performed == ()
