"""The one path for every change: log it, remember what it replaced, save it. And the way back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wherewithal.dice import Dice, Faces, RefusedError
from wherewithal.games import Outcome, rules
from wherewithal.games.core import Event, NoResult, Tone
from wherewithal.reading import read_json
from wherewithal.schema import Json, dump
from wherewithal.table.character import Character
from wherewithal.table.formats import PARTY_ID, read_value
from wherewithal.table.history import Entry, Step, clipped_entry
from wherewithal.table.record import Record
from wherewithal.table.shelf import Shelf
from wherewithal.words import listed


class Change(NamedTuple):
    """A record's next value, and what its log should say."""

    record: Record
    value: Any
    headline: str
    events: Sequence[Event] = ()
    tone: Tone = ""
    roll: Json | None = None

    def entry(self, at: int) -> Entry:
        return clipped_entry(at, self.headline, self.events, self.tone)


def told(record: Record, value: Any, outcome: Outcome[Any, NoResult]) -> Change:
    return Change(record, value, outcome.headline, outcome.events, outcome.tone)


def run_on(character: Character, game: str, step: Json, dice: Dice) -> Outcome[Any, NoResult]:
    return rules(game).commands.run(character.sheet(game), step, dice)


def play(
    record: Record, game: str, step: Json, dice: Faces, start: Character | None = None
) -> Change:
    """One command on one of a character's sheets."""
    character = start or record.value
    outcome = run_on(character, game, step, dice)
    roll = {"game": game, "step": step, "faces": list(dice.used), "result": dump(outcome.result)}
    return told(record, character.with_sheet(game, outcome.sheet), outcome)._replace(roll=roll)


def in_scene(shelf: Shelf, change: Change) -> Change:
    """Add what a roll's Omen means in the scene at the GM's table, if the character sits there."""
    omen = change.roll and change.roll["result"].get("omen")
    party = shelf.get(PARTY_ID) if omen else None
    if not party or change.record.id not in party.value.seats:
        return change
    return change._replace(events=[*change.events, *party.value.omen_events([omen])])


def commit(shelf: Shelf, changes: Sequence[Change], *, can_undo: bool = True) -> None:
    """Apply changes as one: they share a time, and so one undo."""
    at = shelf.now()
    entries = [change.entry(at) for change in changes]
    for change, entry in zip(changes, entries, strict=True):
        record = change.record
        record.history.add(entry, record.value_text if can_undo else None, change.roll)
        record.change(change.value, at)
    shelf.save([change.record for change in changes])


def _value_of(record: Record, step: Step) -> Any:
    return read_value(record.id, read_json(step.value))


def last_roll(record: Record) -> Json | None:
    return record.history.undo[-1].roll if record.history.undo else None


def shown_step(record: Record) -> Step | None:
    """The last step, while it is also the latest result."""
    undo = record.history.undo
    latest = next((entry for entry in record.history.entries() if not entry.undone), None)
    return undo[-1] if undo and latest and latest.at == undo[-1].at else None


def amendable(record: Record) -> Step | None:
    """The last command, if nothing has changed since. The tray's rolls change nothing."""
    for step in reversed(record.history.undo):
        if step.roll:
            return step
        if step.value != record.value_text:
            break
    return None


def amend(shelf: Shelf, record: Record, facts: Json) -> None:
    """Run the last command again on the same faces, with facts that came after the roll."""
    step = amendable(record)
    if not step or not (roll := step.roll):
        raise RefusedError("There is no roll to add that to.")
    command = {**roll["step"], **facts}
    change = play(record, roll["game"], command, Faces(*roll["faces"]), _value_of(record, step))
    now = shelf.now()
    # It must be the latest result again, and logs are in order of time.
    entry = in_scene(shelf, change).entry(step.at if step is record.history.undo[-1] else now)
    record.history.amend(step, entry, change.roll or {}, now)
    record.change(change.value, now)
    shelf.save([record])


def _stack(record: Record, *, back: bool) -> list[Step]:
    return record.history.undo if back else record.history.redo


def next_step(records: Sequence[Record], *, back: bool) -> tuple[Step | None, list[Record]]:
    """The step that undo or redo would take among these records, and those that share it."""
    stacks = [(stack, record) for record in records if (stack := _stack(record, back=back))]
    if not stacks:
        return None, []
    # A shared step waits until it is on top for everyone who has it.
    buried = {step.at for stack, _ in stacks for step in stack[:-1]}
    step = max((stack[-1] for stack, _ in stacks), key=lambda s: (s.at not in buried, s.moved))
    sharing = [record for stack, record in stacks if stack[-1].at == step.at]
    if left := [r for r in records if r not in sharing and _is_left_behind(r, step, back=back)]:
        names = listed(getattr(record.value, "name", "the table") for record in left)
        verb = "undone" if back else "redone"
        raise RefusedError(f"“{step.headline}” cannot be {verb} for {names}, so nothing changes.")
    return step, sharing


def _is_left_behind(record: Record, step: Step, *, back: bool) -> bool:
    """Whether a record took part in a shared step, and can no longer move with the others."""
    entry = record.history.entry(step.at)
    if not entry or entry.undone == back:
        return False
    # One who went their own way before the others' undo is no part of the redo.
    return back or next(record.history.entries()).at > step.moved


def travel(shelf: Shelf, records: Sequence[Record], *, back: bool) -> None:
    """Undo or redo the top step of each record."""
    values = [_value_of(record, _stack(record, back=back)[-1]) for record in records]
    now = shelf.now()
    for record, value in zip(records, values, strict=True):
        record.history.travel(record.value_text, now, back=back)
        record.change(value, now)
    shelf.save(records)
