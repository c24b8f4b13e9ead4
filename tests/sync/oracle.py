"""What two devices' moves would have done on one device, in each possible order.

It plays the commands themselves, and knows nothing of effects, queues or merging.
"""

import json
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import NamedTuple

from wherewithal.dice import RandomDice
from wherewithal.engine import reducer
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.outcome import STOPS
from wherewithal.engine.patch import difference, inverse
from wherewithal.engine.visibility import view
from wherewithal.schema import dump

TURN_COMMANDS = ("start_turn", "end_turn", "next_turn", "start_fight", "end_fight")


class Made(NamedTuple):
    """A move as it was really made."""

    move: reducer.Move
    # What its dice decided, and whom a group action reached. None if there is neither.
    verdict: object
    # For a hand edit: the sheet that the form showed, as JSON.
    shown: dict | None = None
    # A character whom it leaves as they are.
    passes_by: str = ""
    # Whether this stands for taking that move back.
    is_undo: bool = False


def verdict_of(move, outcome):
    # A group action skips those for whom it is refused, and has a verdict for each of the rest.
    calls = outcome.calls[0].outcome.calls if move.step["do"] == "everyone" else ()
    each = {call.who: call.outcome.headline for call in calls}
    if not move.faces:
        return list(each) or None
    dice = [(die.sides, die.face) for event in outcome.events for die in event.dice]
    return dice, outcome.tone, outcome.headline, each


def orders(first, second):
    """Every way to interleave two lists, keeping the order of each."""
    places = range(len(first) + len(second))
    for chosen in combinations(places, len(first)):
        one, other = iter(first), iter(second)
        yield [next(one if place in chosen else other) for place in places]


def ways_turns_may_pass_by(moves, who):
    """The table's turns do not end or reset a Turn that this player has played in meanwhile."""
    ways = [[]]
    for made in moves:
        steps = made.move.step.get("steps", [made.move.step])
        is_turn = any(step["do"] in TURN_COMMANDS for step in steps)
        choices = [made, made._replace(passes_by=who)] if is_turn and not made.is_undo else [made]
        ways = [[*way, choice] for way in ways for choice in choices]
    return ways


# Only a phone keeps a record of its rolls, so one device cannot say what that should hold.
_IGNORED = ("id", "sent_rolls")


def comparable(value):
    """What players see of a value. The order of a list and the numbers of things may differ."""
    return _unordered(view(without_ids(value), "everyone"))


def _unordered(data):
    if isinstance(data, dict):
        return {key: _unordered(part) for key, part in data.items() if key not in _IGNORED}
    if isinstance(data, list):
        return sorted(map(_unordered, data), key=lambda each: json.dumps(each, sort_keys=True))
    return data


def _without(entries, others):
    """Each of the others takes away one entry that equals it."""
    kept = list(entries)
    for each in others:
        if each in kept:
            kept.remove(each)
    return kept


def _as_edited(shown, typed, now):
    """A form changes only what was changed in it: entries added to a list, or taken out of it."""
    if typed == shown:
        return now
    if now == shown:
        return typed
    if all(isinstance(each, list) for each in (shown, typed, now)):
        added, removed = _without(typed, shown), _without(shown, typed)
        return _without(now, removed) + _without(added, _without(now, shown))
    if all(isinstance(each, dict) for each in (shown, typed, now)):
        kept = {key: part for key, part in now.items() if key in typed or key not in shown}
        edited = {
            key: _as_edited(shown.get(key), part, now.get(key)) for key, part in typed.items()
        }
        return {key: part for key, part in (kept | edited).items() if part is not None}
    return typed


def _on(table, made):
    move = made.move
    if made.shown is None:
        return move
    now = dump(table.character(move.step["who"]).sheet(move.step["game"]))
    values = {}
    for name, typed in move.step["values"].items():
        is_an_order = name == "panic_order"
        values[name] = typed if is_an_order else _as_edited(made.shown[name], typed, now[name])
    return move._replace(step={**move.step, "values": values})


def _inverse(before, outcome):
    """What Undo does on one device: a typed value goes back, and a gain or loss is reversed."""
    adds = not any(call.command.is_by_hand for call in outcome.calls)
    changed = outcome.sheet.changed_values(before).items()
    return {key: inverse(difference(before.get(key), new, adds=adds)) for key, new in changed}


def played_in_order(table, moves):
    """The table afterwards, and whether every move was allowed and rolled as it really was."""
    keeps_the_facts, inverses = True, {}
    for made in moves:
        before, verdict = table, "refused"
        with suppress(*STOPS):
            if made.is_undo:
                table, verdict = table.patched(inverses.get(made.move.id, {})), None
            else:
                there = table._replace(campaign_id=made.move.campaign)
                move, outcome = reducer.play(there, _on(table, made), RandomDice(Random(0)))
                table = outcome.sheet._replace(campaign_id=table.campaign_id)
                verdict = verdict_of(move, outcome)
                if made.passes_by:
                    table = table.with_character(made.passes_by, before.character(made.passes_by))
                inverses[move.id] = _inverse(before, outcome.about(table))
        keeps_the_facts &= verdict == (None if made.is_undo else made.verdict)
    return table, keeps_the_facts
