"""What each Meat Space command does to a character, for their copy on another device."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wherewithal.engine.effects import (
    Effect,
    EffectRules,
    effect,
    itself,
    same_command,
    through_members,
    typed_values,
)
from wherewithal.engine.model.ids import Uid
from wherewithal.engine.outcome import Call
from wherewithal.games import meat_space
from wherewithal.games.core import Amount, Commands, NoResult, Outcome, command, name_key, sentence
from wherewithal.games.meat_space import party
from wherewithal.games.meat_space.abilities import ability_named, ability_with_id, listed_ability
from wherewithal.games.meat_space.exhaustion import with_exhaustion
from wherewithal.games.meat_space.sheet import POINTS, Sheet, stops_abilities
from wherewithal.schema import Json, Name


@command
def record_performed(
    sheet: Sheet,
    name: Name,
    *,
    uid: Uid = "",
    action_points: Amount = 0,
    quick_points: Amount = 0,
    exhausted: bool = False,
) -> Outcome[Sheet, NoResult]:
    """An Ability that was performed at the table: its points, its name and the die's step.

    It has already happened, so it is never refused: points stop at 0.
    """
    listed = ability_with_id(sheet, uid)
    if listed and name_key(listed.name) != name_key(name):
        # The player has renamed it since.
        name = listed.name
    changed: dict[str, Any] = {}
    for points, cost in {"action_points": action_points, "quick_points": quick_points}.items():
        if (held := getattr(sheet, points)) is not None:
            changed[points] = max(0, held - cost)
    if not sheet.would_exhaust(name):
        changed["performed"] = (*sheet.performed, name)
    after = replace(sheet, **changed)
    if exhausted:
        after = with_exhaustion(after)
    return Outcome(after, sentence("performed", f"Performed {name}", name=name))


def _perform(call: Call) -> Iterator[Effect]:
    name, loss = call.arguments["ability"], call.outcome.result["strain_loss"]
    listed = ability_named(call.before, name)
    yield effect(
        record_performed,
        name,
        uid=listed.uid if listed else "",
        action_points=call.arguments["action_points"],
        quick_points=call.arguments["quick_points"],
        exhausted=loss > 0,
    )
    if loss:
        yield effect(meat_space.adjust_strain, -loss)
        if call.arguments["causes"]:
            yield effect(meat_space.add_condition, call.arguments["causes"])


def _by_id(call: Call) -> list[Effect]:
    ability = listed_ability(call.before, call.arguments["ability"])
    return [same_command(call, ability=ability.uid or ability.name)]


def _ability_values(sheet: Sheet, arguments: Json) -> Json:
    return typed_values(listed_ability(sheet, arguments["ability"]), arguments)


def _fates(sheet: Sheet) -> list[str]:
    return [condition.title() for condition in sheet.conditions if stops_abilities(condition)]


EFFECTS = EffectRules(
    sheet={
        meat_space.perform: _perform,
        meat_space.start_turn: itself,
        meat_space.end_turn: itself,
        meat_space.adjust_points: itself,
        meat_space.adjust_strain: itself,
        meat_space.add_condition: itself,
        meat_space.clear_condition: itself,
        meat_space.add_ability: itself,
        meat_space.edit_ability: _by_id,
        meat_space.remove_ability: _by_id,
        meat_space.edit: itself,
    },
    party={
        party.next_turn: through_members,
        party.start_fight: through_members,
        party.end_fight: through_members,
    },
    commands=Commands([record_performed]),
    sets={meat_space.edit: typed_values, meat_space.edit_ability: _ability_values},
    adds={meat_space.adjust_strain: "amount", meat_space.adjust_points: "amount"},
    fates=_fates,
    vitals=("strain", "conditions"),
    turns=(meat_space.start_turn, meat_space.end_turn),
    turn_fields=("performed", "exhausted_this_turn", "exhaustion_die", *POINTS),
    announced=(party.start_fight, party.end_fight),
)
