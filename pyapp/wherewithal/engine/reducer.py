"""The reducer: plays a move on a table and returns the outcome. It stores nothing.

The app, widgets and scripts all play their moves here.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NamedTuple

from wherewithal.dice import Dice, Faces, RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey, making_rules, party_rules, rules
from wherewithal.engine.commands import Commands
from wherewithal.engine.model.ids import id_sequence, with_new_ids
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, NoResult, Outcome, S, about
from wherewithal.engine.patch import Patch
from wherewithal.schema import Json, Name, at, at_most, checker
from wherewithal.text.words import phrase

# A move's outcome. Its `sheet` is the new table, and its `parts` are each record's log entry.
Played = Outcome[Table, NoResult]

_game, _who = checker(GameKey), checker(Name)


@phrase
def faces_left_over(faces: Iterable[int]) -> str:
    return f"The rules had no use for these faces: {', '.join(map(str, faces))}."


class Move(NamedTuple):
    """A step with its dice and origin. On the same table it always gives the same outcome."""

    id: str
    # The command's name under `do`, its arguments, and optionally `who` and `game`.
    step: Json
    faces: Annotated[tuple[int, ...], at_most(10_000)] = ()
    # The device that made it.
    by: str = ""
    campaign: str = ""
    # The earlier move that this one undoes, redoes or amends.
    of: str = ""
    # Patches that are applied to these records before the command.
    first: Mapping[str, Patch] = {}
    # The time, for display only.
    at: int = 0

    @property
    def is_undo_or_redo(self) -> bool:
        return self.step.get("do") in ("undo", "redo")


def play(table: Table, move: Move, then: Dice | None = None) -> tuple[Move, Played]:
    """Plays a move, and returns it with every face that it used.

    Once the move's own faces run out, dice come from `then`.
    """
    dice = Faces(*move.faces, then=then)
    if "sync" in move.step:
        outcome = table.sync.run(table, move, dice)
    else:
        outcome = run(table.patched(move.first), move.step, dice)
        # Every record that changed gets a log entry.
        unlogged = outcome.sheet.changed_values(table).keys() - outcome.parts.keys()
        outcome = replace(outcome, parts={**outcome.parts, **dict.fromkeys(unlogged, outcome)})
    move = move._replace(faces=dice.used)
    if move.id:
        outcome = replace(outcome, sheet=_with_ids(table, outcome.sheet, move.id))
    return move, table.sync.after_move(table, move, outcome)


def _with_ids(before: Table, after: Table, move_id: str) -> Table:
    """Gives ids to new list entries. They derive from the move's id, so a replay gives the same."""
    uids = id_sequence(move_id)
    changed = sorted(after.changed.items())
    return after.with_values(
        {key: with_new_ids(value, before.get(key), uids) for key, value in changed}
    )


def run(table: Table, step: Mapping[str, Any], dice: Dice) -> Played:
    """Finds the step's command, and runs it on the draft, party, sheet or table that it takes."""
    name, who = step.get("do"), step.get("who")
    if step.get("game") is not None:
        game = at("game", _game, step["game"])
        own = _without(step, "game", "who")
        character = None if who is None else table.find(at("who", _who, who))
        if character and game in character.drafts and name in making_rules(game).commands:
            return _on_draft(table, step["who"], game, own, dice)
        sheet = character.sheets.get(game) if character else None
        if table.campaign_id and party_rules(game).handles(name, sheet):
            return _on_party(table, game, _without(step, "game"), dice)
        if name in rules(game).commands:
            return _on_sheet(table, at("who", _who, who), game, own, dice)
    return _on_table(table, step, dice)


@cache
def table_commands() -> Commands:
    """The commands that belong to no game. They load late, since a lone sheet rarely needs them."""
    found: Commands = import_module("wherewithal.engine.table_commands.registry").COMMANDS
    return found


def _without(step: Mapping[str, Any], *keys: str) -> Json:
    return {key: value for key, value in step.items() if key not in keys}


def made_by(who: str, outcome: Outcome[S, NoResult]) -> Outcome[S, NoResult]:
    """Notes whose sheet or draft its commands were run on."""
    return replace(outcome, calls=tuple(call._replace(who=who) for call in outcome.calls))


def _private_unless_declared(outcome: Outcome[S, NoResult]) -> Outcome[S, NoResult]:
    if all(call.command.is_public for call in outcome.calls):
        return outcome
    return replace(outcome, is_private=True)


def _logged_for_one(table: Table, who: str, outcome: Outcome[Any, Any]) -> Played:
    """Logs one character's move. An opponent has no log, so theirs goes in the campaign's."""
    holder = table.holder(who)
    if holder == who:
        return replace(outcome.about(table, {who: outcome}), who=who)
    named = replace(outcome, headline=about(table.character(who).name, outcome.headline))
    return replace(outcome.about(table, {holder: named}), who=who, is_private=True)


def _logged_for_all(table: Table, outcome: Outcome[Any, Any]) -> Played:
    if not table.campaign_id:
        return outcome.about(table)
    parts = {who: part for who, part in outcome.parts.items() if table.holder(who) == who}
    return _private_unless_declared(outcome).about(table, {table.campaign_id: outcome, **parts})


def _on_sheet(table: Table, who: str, game: str, step: Json, dice: Dice) -> Played:
    if table.remote_state(who, game) is not None and party_rules(game).handles(step["do"], None):
        party = table.party_of_one(who, game)
        of_party = party_rules(game).commands.run(party, {**step, "who": who}, dice)
        outcome = of_party.about(of_party.sheet.members[who])
    else:
        outcome = rules(game).commands.run(table.character(who).sheet(game), step, dice)
        outcome = made_by(who, outcome)
    return _logged_for_one(table.with_sheet(who, game, outcome.sheet), who, outcome)


def _on_draft(table: Table, who: str, game: str, step: Json, dice: Dice) -> Played:
    outcome = making_rules(game).commands.run(table.character(who).drafts[game], step, dice)
    return _logged_for_one(table.with_draft(who, game, outcome.sheet), who, made_by(who, outcome))


def _on_party(table: Table, game: str, step: Json, dice: Dice) -> Played:
    party = table.party(game, *step.values())
    outcome = party_rules(game).commands.run(party, step, dice)
    after = table.with_party(game, outcome.sheet)
    if step["do"] in rules(game).commands and len(outcome.parts) == 1:
        return _logged_for_one(after, next(iter(outcome.parts)), _private_unless_declared(outcome))
    return _logged_for_all(after, outcome)


def _on_table(table: Table, step: Mapping[str, Any], dice: Dice) -> Played:
    outcome = table_commands().run(table, step, dice)
    if who := step.get("who"):
        return _logged_for_one(outcome.sheet, who, outcome)
    if table.campaign_id and set(table.campaign.seats) - set(outcome.sheet.campaign.seats):
        outcome = _after_leaving(table, outcome, dice)
    return _logged_for_all(outcome.sheet, outcome)


def _after_leaving(before: Table, outcome: Played, dice: Dice) -> Played:
    """Adds what each game does once someone has left, such as passing their turn on."""
    for game in before.campaign.shared.keys() & TITLES:
        rules_of_party, party = party_rules(game), outcome.sheet.party(game)
        if step := rules_of_party.after_leaving(before.campaign.state(game), party):
            then = rules_of_party.commands.run(party, step, dice)
            outcome = replace(
                outcome,
                sheet=outcome.sheet.with_party(game, then.sheet),
                events=[*outcome.events, Event(f"{then.headline}."), *then.events],
                parts={**outcome.parts, **then.parts},
                calls=(*outcome.calls, *then.calls),
            )
    return outcome


def refuse_left_over(unused: tuple[int, ...]) -> None:
    """Refuses unused faces. When a person has listed the faces, one too many is a mistake."""
    if unused:
        raise RefusedError(faces_left_over(unused))
