"""Whatever is played can be undone, reloaded, backed up and shared, exactly."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driver import Store
from rules.strategies import steps
from store.full_characters import NAMES, full
from wherewithal.dice import RandomDice, RefusedError
from wherewithal.engine.character import sample
from wherewithal.games import NeedsChoiceError, rules
from wherewithal.store import backups, links, undo
from wherewithal.store.ledger import Ledger
from wherewithal.store.record import Record
from wherewithal.store.shelf import Shelf


@pytest.mark.parametrize("game", NAMES)
@given(seed=st.integers(), data=st.data())
def test_random_play_across_reloads_is_undone_and_redone_exactly(game, seed, data):
    chance, commands, store = Random(seed), rules(game).commands, Store()
    start, states, here = chance.choice([full, sample])(game), [], 0
    ledger = Ledger(Shelf(store))
    ledger.shelf.save([Record("a", start)])
    states.append(ledger.shelf.get("a").value)
    for _ in range(20):
        shelf, move = ledger.shelf, chance.choice(["play"] * 4 + ["undo", "undo", "redo"])
        if move == "play":
            step = data.draw(steps(commands, chance.choice(list(commands.by_name))))
            with suppress(RefusedError, NeedsChoiceError):
                ledger.play(ledger.move({**step, "game": game, "who": "a"}), RandomDice(chance))
                value, here = shelf.get("a").value, here + 1
                # A move that changes nothing leaves Redo alone.
                states[here:] = [value, *(states[here:] if value == states[here - 1] else [])]
        elif found := undo.next_step(shelf, undo.Scope(["a"]), back=move == "undo"):
            undo.undo_or_redo(ledger, *found, back=move == "undo")
            here += -1 if move == "undo" else 1
        reloaded = Shelf(store)
        assert reloaded.get("a").value == shelf.get("a").value == states[here]
        assert list(reloaded.entries("a")) == list(shelf.entries("a"))
        assert [s.move.id for s in reloaded.history("a").undo[-1:]] == [
            s.move.id for s in shelf.history("a").undo[-1:]
        ]
        assert bool(reloaded.history("a").redo) == bool(shelf.history("a").redo)
        if chance.random() < 0.2:
            ledger = Ledger(reloaded)

    record = ledger.shelf.get("a")
    [parcel] = backups.read_backup(backups.write_backup(ledger.shelf, [record]).text.encode())
    link = links.share_code(record, with_notes=True)
    assert parcel.value == links.read_link(link).value == states[here]
    assert parcel.log[::-1] == tuple(ledger.shelf.entries("a"))
