"""Finds the effects that a move declares, and runs one on a character."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wherewithal.dice import Dice, Die, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import game_of, known_game, making_rules, rules
from wherewithal.engine.commands import Commands
from wherewithal.engine.effects import (
    Command,
    DiceByPurpose,
    Effect,
    Gift,
    Reader,
    effect_rules,
    sheet_effects,
)
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import STOPS, Call, Outcome
from wherewithal.schema import InvalidError, Json, dump
from wherewithal.sync import table_effects

_WHO = "who"
_ON_ONE_CHARACTER = Commands(table_effects.ON_ONE_CHARACTER)


def declared(calls: Iterable[Call]) -> Iterator[tuple[str, Effect] | tuple[Gift, str]]:
    """Each effect after the key of its character, and each gift before its game."""
    for call in calls:
        game = game_of(call.command.__module__)
        if call.command in table_effects.COMPOSITE:
            yield from declared(call.outcome.calls)
        elif call.who:
            yield from ((call.who, effect) for effect in sheet_effects(call))
        else:
            declarations = effect_rules(game).party if game else table_effects.DECLARATIONS
            for each in declarations[call.command](call):
                yield (each, game or "") if isinstance(each, Gift) else each


def _is_tables(step: Json) -> bool:
    return step.get("do") in _ON_ONE_CHARACTER


def game_of_step(step: Json) -> str:
    """Blank for a step that is no game's."""
    return "" if _is_tables(step) or "game" not in step else known_game(str(step["game"]))


def _subject(character: Character, step: Json) -> tuple[Any, Commands]:
    """What the step's command is given, and the commands that have it."""
    if not (game := game_of_step(step)):
        return character, _ON_ONE_CHARACTER
    only_effects, name = effect_rules(game).commands, step.get("do")
    if game in character.drafts and name in making_rules(game).commands:
        return character.drafts[game], making_rules(game).commands
    if name not in only_effects:
        return character.sheet(game), rules(game).commands
    is_draft = game in character.drafts and game not in character.sheets
    return character.drafts[game] if is_draft else character.sheet(game), only_effects


def command_of(character: Character, step: Json) -> Command:
    name, commands = step.get("do"), _subject(character, step)[1]
    if name not in commands:
        raise RefusedError("This version cannot apply that. Update the app, and try again.")
    command: Command = commands.by_name[name]
    return command


def run_effect(character: Character, step: Json, dice: Dice) -> Outcome[Character, Any]:
    command_of(character, step)
    if not (game := game_of_step(step)):
        played = reducer.run(Table({_WHO: character}.get), {**step, "who": _WHO}, dice)
        return played.about(played.sheet.character(_WHO))
    subject, commands = _subject(character, step)
    outcome = commands.run(subject, {k: v for k, v in step.items() if k != "game"}, dice)
    if subject is character.drafts.get(game):
        return outcome.about(character.with_draft(game, outcome.sheet))
    return outcome.about(character.with_sheet(game, outcome.sheet))


def _reader(character: Character, step: Json) -> Reader | None:
    game = game_of_step(step)
    return (effect_rules(game).sets if game else table_effects.SETS).get(
        command_of(character, step)
    )


def arguments_of(character: Character, step: Json) -> Json:
    """With the defaults that a step leaves out."""
    defaults: Json = dump(command_of(character, step).__dict__["arguments"].defaults, brief=True)
    return {**defaults, **step}


def present_values(character: Character, step: Json) -> Json:
    """For a step that sets values: what they are now, in the shape of its arguments."""
    if not (read := _reader(character, step)):
        return {}
    found: Json = dump(
        read(_subject(character, step)[0], arguments_of(character, step)), brief=True
    )
    return found


def fates(character: Character, game: str) -> set[str]:
    if game not in character.sheets:
        return set()
    return set(effect_rules(game).fates(character.sheets[game]))


def _vitals(character: Character, game: str) -> Json:
    if game not in character.sheets:
        return {}
    sheet = character.sheets[game]
    return {name: dump(getattr(sheet, name), brief=True) for name in effect_rules(game).vitals}


def _changed_vitals(before: Character, after: Character, game: str) -> Json:
    old, changed = _vitals(before, game), {}
    for name, new in _vitals(after, game).items():
        was = old.get(name)
        if isinstance(getattr(after.sheets[game], name), dict) and isinstance(was, dict):
            if part := {key: value for key, value in new.items() if value != was.get(key)}:
                changed[name] = part
        elif new != was:
            changed[name] = new
    return changed


def ready_to_send(character: Character, effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Adds to each effect what it met and what it left on the table's copy of the character."""
    ready = []
    for effect in effects:
        dice, was, left = DiceByPurpose(effect.rolls), {}, {}
        # An effect for everyone may be refused on the table's copy, and still apply on the phone.
        with suppress(*STOPS):
            was = present_values(character, effect.step)
            after = run_effect(character, effect.step, dice).sheet
            left, character = _changed_vitals(character, after, game_of_step(effect.step)), after
        ready.append(Effect(effect.step, tuple(dice.used), was, left))
    return tuple(ready)


def as_at_the_table(before: Character, after: Character, effect: Effect) -> Character:
    """The character after an effect, with the vitals that it left at the table instead."""
    game = game_of_step(effect.step)
    if game not in before.sheets or game not in after.sheets:
        return after
    sheet, vitals = before.sheets[game], effect_rules(game).vitals
    with suppress(InvalidError):
        sheet = replace(after.sheets[game], **{name: getattr(sheet, name) for name in vitals})
    for name in vitals:
        if name not in effect.left:
            continue
        now, value = getattr(sheet, name), effect.left[name]
        if isinstance(now, dict) and isinstance(value, dict):
            value = {**now, **value}
        # A value may be above a maximum that the player has lowered since.
        with suppress(InvalidError):
            sheet = replace(sheet, **{name: value})
    return after.with_sheet(game, sheet)


class ExtremeDice:
    """Dice that all fall lowest or all fall highest, to see what does not depend on them."""

    def __init__(self, *, highest: bool) -> None:
        self._highest = highest

    def roll(self, sides: int, purpose: str) -> Die:
        return Die(sides, sides if self._highest else 1)
