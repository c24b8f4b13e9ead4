"""Whatever is played can be undone, reloaded, backed up and shared, exactly."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.strategies import steps
from table.devices import Store
from table.full_characters import NAMES, full
from wherewithal.dice import Faces, RandomDice, RefusedError
from wherewithal.games import NeedsChoiceError, rules
from wherewithal.table import backups, changes, links
from wherewithal.table.character import sample
from wherewithal.table.record import Record
from wherewithal.table.shelf import Shelf


@pytest.mark.parametrize("game", NAMES)
@given(seed=st.integers(), data=st.data())
def test_random_play_across_reloads_is_undone_and_redone_exactly(game, seed, data):
    chance, commands, store = Random(seed), rules(game).commands, Store()
    shelf, start = Shelf(store), chance.choice([full, sample])(game)
    shelf.save([Record("a", start)])
    states, here = [start], 0
    for _ in range(20):
        record, move = shelf.get("a"), chance.choice(["play"] * 4 + ["undo", "undo", "redo"])
        if move == "play":
            step = data.draw(steps(commands, chance.choice(list(commands.by_name))))
            with suppress(RefusedError, NeedsChoiceError):
                change = changes.play(record, game, step, Faces(then=RandomDice(chance)))
                changes.commit(shelf, [change])
                states[here + 1 :], here = [change.value], here + 1
        elif changes.next_step([record], back=move == "undo")[0]:
            changes.travel(shelf, [record], back=move == "undo")
            here += -1 if move == "undo" else 1
        reloaded = Shelf(store).get("a")
        assert reloaded.value == record.value == states[here]
        assert list(reloaded.history.entries()) == list(record.history.entries())
        assert reloaded.history.undo[-1:] == record.history.undo[-1:]
        assert bool(reloaded.history.redo) == bool(record.history.redo)
        if chance.random() < 0.2:
            shelf = Shelf(store)

    [parcel] = backups.read_backup(backups.write_backup([record]).encode())
    assert parcel.value == links.read_link(links.share_code(record)).value == states[here]
    assert parcel.log[::-1] == tuple(record.history.entries())
