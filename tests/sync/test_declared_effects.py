"""Every command declares its effects, and they do to a character what the command did."""

from collections import Counter
from contextlib import suppress
from dataclasses import fields, is_dataclass
from importlib.util import find_spec
from random import Random
from typing import get_args

import pytest

from sync.choosing import names_in, step_for
from wherewithal.dice import NeedsDiceError, RandomDice, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import making_rules, package_of, party_rules
from wherewithal.engine.effects import DiceByPurpose, Gift, effect_rules, sheet_effects
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import with_derived_ids, without_ids
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.engine.visibility import view
from wherewithal.games import TITLES, rules
from wherewithal.schema import InvalidError, dump
from wherewithal.sync import table_effects
from wherewithal.sync.effects import run_effect

GAMES = [game for game in TITLES if find_spec(f"{package_of(game)}.effects")]
STOPS = (RefusedError, InvalidError, NeedsDiceError, NeedsChoiceError)
# What only play on a phone puts on a sheet.
ON_A_PHONE = {"kodranni": {"sent_rolls": [{"number": 1, "pool": 4, "marks": 1, "omen": 9}]}}
MEMBERS = ["ada", "bo", "cy"]


def own_commands(game):
    drafts = making_rules(game).commands.by_name if rules(game).has_making else {}
    return [*rules(game).commands.by_name.values(), *drafts.values()]


@pytest.mark.parametrize("game", GAMES)
def test_every_command_is_declared(game):
    declared = effect_rules(game)
    assert set(declared.sheet) == set(own_commands(game))
    assert set(declared.party) == set(party_rules(game).commands.by_name.values())


def after_effects(game, before, declared):
    """The members, once the effects are applied to each of them alone."""
    members = {key: before.character(key) for key in before.campaign.members}
    for each in declared:
        if isinstance(each, Gift):
            gifts = effect_rules(game).gifts
            if each.giver in members:
                sheet, _ = gifts.take(members[each.giver].sheet(game), each.thing)
                members[each.giver] = members[each.giver].with_sheet(game, sheet)
            if each.taker in members:
                sheet = gifts.put(members[each.taker].sheet(game), each.thing)
                members[each.taker] = members[each.taker].with_sheet(game, sheet)
        elif each[0] in members:
            who, effect = each
            members[who] = run_effect(members[who], effect.step, DiceByPurpose(effect.rolls)).sheet
    return members


def check(game, before, step, dice):
    """Plays a step with no ids for new things, and gives the table afterwards."""
    after = reducer.run(before, {**step, "game": game}, dice)
    (call,) = after.calls
    if call.who:
        declared = [(call.who, effect) for effect in sheet_effects(call)]
    else:
        declared = list(effect_rules(game).party[call.command](call))
    try:
        members = after_effects(game, before, declared)
    except STOPS as stop:
        raise AssertionError(f"The effects of {step} do not apply: {stop}") from stop
    for who, character in members.items():
        wanted = after.sheet.character(who)
        if character == wanted:
            continue
        # What the GM hides from the player is in no effect.
        seen = [view(without_ids(each), "player") for each in (character, wanted)]
        assert seen[0] == seen[1], (step, declared)
    return after.sheet


def table_of(game, sheets=None, shared=None):
    """`sheets` and `shared` are JSON. Members have the sample's sheet unless `sheets` has one."""
    sheets = dict.fromkeys([*MEMBERS, "foe"], rules(game).sample) | (sheets or {})
    values = {who: Character(who, {game: sheet}) for who, sheet in sheets.items()}
    if rules(game).has_making:
        values["new"] = Character("new", drafts={game: {}})
    foe = values.pop("foe")
    values["table"] = Campaign(tuple(values), {"foe": foe}, {game: shared or {}})
    return Table({key: with_derived_ids(each, key) for key, each in values.items()}.get, "table")


def random_step(game, table, random):
    command = random.choice([*own_commands(game), *party_rules(game).commands.by_name.values()])
    seated = list(table.seated)
    who = random.choice(seated)
    if rules(game).has_making and command.__name__ in making_rules(game).commands:
        # Only this member has a draft.
        who = "new"
    things = names_in([dump(table.character(who).sheets), dump(table.campaign.shared)]) or ["Rope"]
    step = step_for(command, rules(game).sheet, random, seated, things)
    return {**step, "who": who} if command in own_commands(game) else step


@pytest.mark.parametrize("game", GAMES)
def test_the_effects_do_what_the_command_did(game):
    played = Counter()
    for seed in range(80):
        random, table = (
            Random(seed),
            table_of(game, {"ada": rules(game).sample | ON_A_PHONE.get(game, {})}),
        )
        for number in range(60):
            step = random_step(game, table, random)
            with suppress(*STOPS):
                table = check(game, table, step, RandomDice(random))
                changed = table.changed.items()
                table = table.with_values({k: with_derived_ids(v, f"{number}") for k, v in changed})
                played[step["do"]] += 1
    # The rest need a rarer state, and each game's own tests give `check` one.
    assert len(played) > 0.6 * len({*effect_rules(game).sheet, *effect_rules(game).party})


def classes_in(kind):
    if is_dataclass(kind):
        return {kind}.union(*(classes_in(each.type) for each in fields(kind)))
    return set().union(*map(classes_in, get_args(kind)))


@pytest.mark.parametrize("game", GAMES)
def test_every_field_of_a_sheet_has_an_audience(game):
    """A sheet's field that was left as the GM's would never reach the table from a phone."""
    drafts = classes_in(making_rules(game).draft) if rules(game).has_making else set()
    for cls in classes_in(rules(game).sheet) | drafts:
        assert {each.name for each in fields(cls)} == {*cls.public, *cls.player_only}, cls


def test_every_command_of_no_game_is_declared():
    declared = {*table_effects.DECLARATIONS, *table_effects.COMPOSITE}
    assert declared == set(reducer.table_commands().by_name.values())
