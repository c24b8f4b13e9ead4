"""Runs one effect on one character."""

from typing import Any

from wherewithal.dice import Dice
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import known_game
from wherewithal.engine.character import Character
from wherewithal.engine.effects import effect_rules
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.table import Table
from wherewithal.schema import Json

_WHO = "who"


def run_effect(character: Character, step: Json, dice: Dice) -> Outcome[Character, Any]:
    game = step.get("game")
    if game and step.get("do") in (own := effect_rules(known_game(game)).commands):
        arguments = {key: value for key, value in step.items() if key != "game"}
        if game in character.drafts and game not in character.sheets:
            outcome = own.run(character.drafts[game], arguments, dice)
            return outcome.about(character.with_draft(game, outcome.sheet))
        outcome = own.run(character.sheet(game), arguments, dice)
        return outcome.about(character.with_sheet(game, outcome.sheet))
    played = reducer.run(Table({_WHO: character}.get), {**step, "who": _WHO}, dice)
    return played.about(played.sheet.character(_WHO))
