"""Actions for the whole party. Each gives changes to commit together, and so to undo together."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from heapq import merge
from itertools import groupby, repeat

from wherewithal.dice import Dice, NeedsDiceError, RefusedError
from wherewithal.games import TITLES, NeedsChoiceError
from wherewithal.games.core import Event
from wherewithal.schema import Json
from wherewithal.table.changes import Change, run_on
from wherewithal.table.history import Entry
from wherewithal.table.party import Party
from wherewithal.table.prose import led
from wherewithal.table.record import Record
from wherewithal.words import listed


@contextmanager
def asking(name: str, seat: str) -> Iterator[None]:
    """Say whose die or choice is wanted."""
    try:
        yield
    except NeedsDiceError as need:
        raise NeedsDiceError(need.sides, f"{need.purpose} ({name})") from None
    except NeedsChoiceError as need:
        argument = f"choices.{seat}.{need.argument}"
        raise NeedsChoiceError(f"{name}: {need}", argument, need.options) from None


def retold(name: str, change: Change) -> Event:
    """A member's whole result as one part of the party's."""
    dice = tuple(die for event in change.events for die in event.dice)
    return led(f"{name}: {change.headline}.", " ".join(each.text for each in change.events), dice)


def _together(changes: Sequence[Change]) -> list[Event]:
    """A part for each member. Those with the same result and no dice share one."""
    alike: dict[object, list[Change]] = {}
    for change in changes:
        has_dice = any(event.dice for event in change.events)
        key = change.record.id if has_dice else (change.headline, *change.events)
        alike.setdefault(key, []).append(change)
    return [retold(listed(c.record.value.name for c in same), same[0]) for same in alike.values()]


def _skipped(names_by_reason: Mapping[str, Sequence[str]]) -> list[Event]:
    return [led(f"Skipped {listed(names)}.", why) for why, names in names_by_reason.items()]


def _member_change(member: Record, steps: Mapping[str, Json], choices: Json, dice: Dice) -> Change:
    """Run the step of each game that the member plays."""
    games = [game for game in steps if game in member.value.sheets]
    if not games:
        raise RefusedError(f"No {' or '.join(TITLES[game] for game in steps)} sheet.")
    character, outcomes = member.value, []
    for game in games:
        with asking(character.name, member.id):
            try:
                outcome = run_on(character, game, steps[game], dice)
            except NeedsChoiceError:
                if not choices:
                    raise
                outcome = run_on(character, game, {**steps[game], **choices}, dice)
        character = character.with_sheet(game, outcome.sheet)
        outcomes.append(outcome)
    events = [event for outcome in outcomes for event in outcome.events]
    headline = ". ".join(dict.fromkeys(outcome.headline for outcome in outcomes))
    return Change(member, character, headline, events, outcomes[0].tone)


def for_everyone(
    party: Record,
    members: Sequence[Record],
    title: str,
    steps: Mapping[str, Json],
    dice: Dice,
    choices: Mapping[str, Json],
) -> list[Change]:
    """Run a step, given for each game, on everyone who can take it."""
    changes: list[Change] = []
    refused: dict[str, list[str]] = {}
    for member in members:
        try:
            changes.append(_member_change(member, steps, choices.get(member.id, {}), dice))
        except RefusedError as refusal:
            refused.setdefault(str(refusal), []).append(member.value.name)
    if not changes:
        reasons = [f"{listed(names)}: {why}" for why, names in refused.items()]
        raise RefusedError(" ".join(["Nobody can.", *reasons]))
    return [Change(party, party.value, title, [*_together(changes), *_skipped(refused)]), *changes]


def turn_order(party: Party, members: Sequence[Record]) -> dict[str, str]:
    """The name at each seat that takes Meat Space Turns, from whoever is next."""
    names = {each.id: each.value.name for each in members if "meat-space" in each.value.sheets}
    names |= {each.id: each.name for each in party.opponents if each.game == "meat-space"}
    after = party.seats.index(party.turn) + 1 if party.turn in party.seats else 0
    seats = (*party.seats[after:], *party.seats[:after])
    return {seat: names[seat] for seat in seats if seat in names}


def next_turn(party: Record, members: Sequence[Record], dice: Dice) -> list[Change]:
    """One Turn ends for everyone, and the next seat's own Turn starts."""
    order = turn_order(party.value, members)
    if not order:
        raise RefusedError("Nobody at the table has a Meat Space sheet.")
    turn, *waiting = order
    changes, events = [], [Event("Every Ability is fresh again.")]
    for member in (each for each in members if each.id in order):
        step = {"do": "start_turn" if member.id == turn else "end_turn"}
        changes.append(_member_change(member, {"meat-space": step}, {}, dice))
        if member.id == turn and (stop := member.value.sheets["meat-space"].stopped_by):
            events.append(Event(f"{stop.title()} stops {order[turn]} from performing any."))
    if waiting:
        events.append(Event(f"Then {listed(order[seat] for seat in waiting)}."))
    if others := [each.value.name for each in members if each.id not in order]:
        events += _skipped({"No Meat Space sheet.": others})
    after = replace(party.value, turn=turn)
    return [Change(party, after, f"Turn: {order[turn]}", events), *changes]


def shared_log(party: Record, members: Sequence[Record]) -> Iterator[tuple[str, Entry]]:
    """Every log at the table as one, newest first. A group action shows once, as the party's."""
    logs = [zip(repeat(""), party.history.entries(), strict=False)]
    logs += [zip(repeat(each.value.name), each.history.entries(), strict=False) for each in members]
    merged = merge(*logs, key=lambda line: -line[1].at)
    return (next(lines) for _, lines in groupby(merged, key=lambda line: line[1].at))
