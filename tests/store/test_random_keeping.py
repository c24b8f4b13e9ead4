"""Whatever is played can be undone, reloaded, backed up and shared, exactly."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driver import Store
from games.strategies import steps
from store.full_characters import NAMES, full
from wherewithal.dice import RandomDice, RefusedError
from wherewithal.engine.model.character import sample
from wherewithal.engine.visibility import view
from wherewithal.games import NeedsChoiceError, rules
from wherewithal.store import undo
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.transfer import backups, links


@pytest.mark.parametrize("game", NAMES)
@given(seed=st.integers(), data=st.data())
def test_random_play_across_reloads_is_undone_and_redone_exactly(game, seed, data):
    chance, commands, store = Random(seed), rules(game).commands, Store()
    start, states, here = chance.choice([full, sample])(game), [], 0
    dispatcher = Dispatcher(Repository(store))
    dispatcher.repo.save([Record("a", start)])
    states.append(dispatcher.repo.get("a").value)
    for _ in range(20):
        repo, move = dispatcher.repo, chance.choice(["play"] * 4 + ["undo", "undo", "redo"])
        if move == "play":
            step = data.draw(steps(commands, chance.choice(list(commands.by_name))))
            with suppress(RefusedError, NeedsChoiceError):
                dispatcher.play(
                    dispatcher.move({**step, "game": game, "who": "a"}), RandomDice(chance)
                )
                value, here = repo.get("a").value, here + 1
                # A move that changes nothing leaves Redo alone.
                states[here:] = [value, *(states[here:] if value == states[here - 1] else [])]
        elif found := undo.next_step(repo, undo.Scope(["a"]), back=move == "undo"):
            undo.undo_or_redo(dispatcher, *found, back=move == "undo")
            here += -1 if move == "undo" else 1
        reloaded = Repository(store)
        assert reloaded.get("a").value == repo.get("a").value == states[here]
        assert list(reloaded.entries("a")) == list(repo.entries("a"))
        assert [s.move.id for s in reloaded.history("a").undo[-1:]] == [
            s.move.id for s in repo.history("a").undo[-1:]
        ]
        assert bool(reloaded.history("a").redo) == bool(repo.history("a").redo)
        if chance.random() < 0.2:
            dispatcher = Dispatcher(reloaded)

    record = dispatcher.repo.get("a")
    [imported] = backups.read_backup(backups.write_backup(dispatcher.repo, [record]).text.encode())
    link = links.share_code(record, with_notes=True)
    assert imported.value == states[here]
    # Only a backup holds what the GM has hidden from the player.
    assert view(links.read_link(link).value, "gm") == view(states[here], "player")
    assert imported.log[::-1] == tuple(dispatcher.repo.entries("a"))
