"""Random play at a table of each game, through the dispatcher, with every command there is."""

from functools import lru_cache
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from driver import Store
from games.strategies import NAMES, steps
from wherewithal.dice import RandomDice, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import party_rules
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.reducer import Move
from wherewithal.games import TITLES, NeedsChoiceError, rules
from wherewithal.schema import checker
from wherewithal.store import undo
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record, read_record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import RECORD
from wherewithal.text.json_text import compact, read_json

# Named as the strategies name things, so that most steps are about somebody who is there.
MEMBERS = dict(zip("abcdef", NAMES[1:], strict=False))


def any_step(game, draw, chance):
    def one_of(commands):
        return draw(steps(commands, chance.choice(list(commands.by_name))))

    shared, kind = party_rules(game).commands, chance.choice(["own", "all", "party", "party"])
    if kind == "party" and shared.by_name:
        return one_of(shared)
    if kind == "all":
        return {"do": "everyone", "steps": [one_of(rules(game).commands)]}
    return {**one_of(rules(game).commands), "who": chance.choice(list(MEMBERS))}


@lru_cache(maxsize=32)
def value_in(key, text):
    return read_record(key, text).value


def values(store):
    """What storage holds. Most of it is unchanged from one step to the next."""
    return {key: value_in(key, store.get(RECORD + key)) for key in Repository(store).ids()}


@pytest.mark.parametrize("game", TITLES)
@settings(max_examples=20, phases=[Phase.generate])
@given(seed=st.integers(), data=st.data())
def test_a_refusal_changes_nobody_moves_replay_and_undoing_restores_everyone(game, seed, data):
    start = {key: Character(name, {game: rules(game).sample}) for key, name in MEMBERS.items()}
    start[FIRST_CAMPAIGN] = Campaign(tuple(MEMBERS))
    chance, store, recorded = Random(seed), Store(), []
    dispatcher = Dispatcher(Repository(store))
    dispatcher.repo.save([Record(*each) for each in start.items()])
    # Storing them gave their things ids.
    start = values(store)
    dispatcher.on_move = lambda receipt: recorded.append(compact(receipt.move))

    for _ in range(25):
        step, before = {**any_step(game, data.draw, chance), "game": game}, dict(store.texts)
        try:
            dispatcher.play(dispatcher.move(step, FIRST_CAMPAIGN), RandomDice(chance))
        except (RefusedError, NeedsChoiceError):
            assert store.texts == before
            assert {key: dispatcher.repo.get(key).value for key in start} == values(store)
    end = values(store)

    table = Table(start.get, FIRST_CAMPAIGN)
    for move in recorded:
        table = reducer.play(table, checker(Move)(read_json(move)))[1].sheet
    assert {key: table.get(key) for key in start} == end

    for back, expected in ((True, start), (False, end)):
        while found := undo.next_step(dispatcher.repo, undo.Scope(start), back=back):
            undo.undo_or_redo(dispatcher, *found, back=back)
        assert values(store) == expected
