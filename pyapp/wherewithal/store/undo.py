"""Undo, redo and amending a roll. Each is a move, and covers every record of the original."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from wherewithal.dice import Dice, Faces, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.history import TapPart, UndoStep
from wherewithal.engine.outcome import STOPS
from wherewithal.engine.patch import Patch, fits, inverse
from wherewithal.engine.reducer import Move
from wherewithal.schema import Json, dump
from wherewithal.store.commit import commit
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.repository import Repository
from wherewithal.text.words import listed, phrase, sentence

# Each record's undo step for one move. It is None if that record's history no longer has it.
StepsByRecord = Mapping[str, UndoStep | None]


@phrase
def left_behind(headline: str, names: Iterable[str]) -> str:
    return f"“{headline}” cannot be undone for {listed(names)}, so nothing changes."


@phrase
def changed_since(headline: str, name: str) -> str:
    return f"“{headline}” cannot be undone: {name} has changed since."


class Scope(NamedTuple):
    """The records whose steps a page can undo. Steps made in other campaigns are excluded."""

    records: Collection[str]
    campaign: str = ""

    def steps(self, repo: Repository, record_id: str, *, back: bool) -> Iterator[UndoStep]:
        """Yields one record's steps, newest first."""
        for step in reversed(repo.history(record_id).stack(back=back)):
            if not self.campaign or step.move.campaign in ("", self.campaign):
                yield step


def _steps_of_move(
    repo: Repository, record_id: str, step: UndoStep, *, back: bool
) -> StepsByRecord:
    def part(key: str) -> UndoStep | None:
        return repo.history(key).step(step.move.id, back=back)

    if step.records:
        return {key: part(key) for key in step.records if repo.get(key)}
    # Format 1 did not list a step's records. It had only one campaign, so all of those are checked.
    party = repo.get(FIRST_CAMPAIGN)
    others = (FIRST_CAMPAIGN, *party.data.get("seats", ())) if party else ()
    return {key: found for key in (record_id, *others) if repo.get(key) and (found := part(key))}


def _in_order(step: UndoStep, *, back: bool) -> list[TapPart]:
    """A step's taps in the order that undo or redo takes them, each with the patch to apply."""
    if back:
        return [tap._replace(patch=inverse(tap.patch)) for tap in reversed(step.taps)]
    return list(step.taps)


def _fits(value: object, step: UndoStep, *, back: bool) -> bool:
    return fits(value, *(tap.patch for tap in _in_order(step, back=back)))


def _can_redo(repo: Repository, parts: StepsByRecord) -> bool:
    return all(
        step and (record := repo.get(key)) and _fits(record.value, step, back=False)
        for key, step in parts.items()
    )


def _newest_steps(
    repo: Repository, scope: Scope, *, back: bool, passed_over: Collection[str] = ()
) -> list[tuple[str, UndoStep]]:
    """Each record's newest step, the newest of all first."""
    found = []
    for key in scope.records:
        steps = (s for s in scope.steps(repo, key, back=back) if s.move.id not in passed_over)
        if step := next(steps, None):
            found.append((key, step))
    return sorted(found, key=lambda each: -each[1].order)


def next_step(
    repo: Repository, scope: Scope, *, back: bool, passed_over: Collection[str] = ()
) -> tuple[UndoStep, StepsByRecord] | None:
    """The step that undo or redo would take, and each record's part of it."""
    for key, step in _newest_steps(repo, scope, back=back, passed_over=passed_over):
        parts = _steps_of_move(repo, key, step, back=back)
        if back or _can_redo(repo, parts):
            return step, parts
    return None


def latest_step(repo: Repository, scope: Scope) -> UndoStep | None:
    found = _newest_steps(repo, scope, back=True)
    return found[0][1] if found else None


def is_from_another_tab(repo: Repository, step: UndoStep, record_ids: Iterable[str]) -> bool:
    return any(step.move.id in repo.history(key).from_other_tabs for key in record_ids)


def accept_from_another_tab(repo: Repository, step: UndoStep, record_ids: Iterable[str]) -> None:
    """The player has been told, so their next tap goes ahead."""
    for key in record_ids:
        repo.history(key).from_other_tabs.discard(step.move.id)


def _refuse_unless_it_applies(repo: Repository, step: UndoStep, parts: StepsByRecord) -> None:
    records = {key: record for key in parts if (record := repo.get(key))}
    if left := [records[key].value.title for key, part in parts.items() if not part]:
        raise RefusedError(left_behind(step.whole_headline, left))
    for key, part in parts.items():
        if part and not _fits(records[key].value, part, back=True):
            raise RefusedError(changed_since(step.whole_headline, records[key].value.title))


def _moves(
    dispatcher: Dispatcher, step: UndoStep, parts: StepsByRecord, *, back: bool
) -> Iterator[Move]:
    """A move for each tap of the step, since a phone was sent each and takes back each."""
    patches: dict[str, dict[str, Patch]] = {tap.move_id: {} for tap in step.taps}
    for key, part in parts.items():
        for tap in _in_order(part, back=back) if part else ():
            if tap.move_id in patches:
                patches[tap.move_id][key] = tap.patch
    for tap in _in_order(step, back=back):
        command = {"do": "undo" if back else "redo", "headline": tap.headline, "gifts": step.gifts}
        first = patches[tap.move_id]
        yield dispatcher.move(command, step.move.campaign, of=tap.move_id, first=first)


def can_undo(dispatcher: Dispatcher, step: UndoStep, parts: StepsByRecord) -> bool:
    try:
        _refuse_unless_it_applies(dispatcher.repo, step, parts)
        # A gift has no patch, so the only way to know is to try giving it back.
        for move in _moves(dispatcher, step, parts, back=True) if step.gifts else ():
            reducer.play(dispatcher.table(move.campaign, with_deleted=True), move)
    except RefusedError:
        return False
    return True


def undo_or_redo(
    dispatcher: Dispatcher, step: UndoStep, parts: StepsByRecord, *, back: bool
) -> None:
    if back:
        _refuse_unless_it_applies(dispatcher.repo, step, parts)
    for each in _moves(dispatcher, step, parts, back=back):
        table = dispatcher.table(each.campaign, with_deleted=True)
        move, outcome = reducer.play(table, each)
        outcome = outcome.about(outcome.sheet, dict.fromkeys(parts, outcome))
        dispatcher.store(commit(dispatcher.repo, table, move, outcome, None))


def _replay(dispatcher: Dispatcher, record_id: str, arguments: Json) -> tuple[UndoStep, Move]:
    """The last roll's step, and a move that takes it back and plays it with more arguments."""
    step = latest_step(dispatcher.repo, Scope([record_id]))
    if not step or not step.move.faces:
        raise RefusedError(sentence("no_roll", "There is no roll to add that to."))
    old, parts = step.move, _steps_of_move(dispatcher.repo, record_id, step, back=True)
    _refuse_unless_it_applies(dispatcher.repo, step, parts)
    first = {k: (*inverse(s.patch), *old.first.get(k, ())) for k, s in parts.items() if s}
    return step, old._replace(step={**old.step, **arguments}, of=old.id, first=first)


def amend(dispatcher: Dispatcher, record_id: str, arguments: Json, dice: Dice) -> reducer.Played:
    """Plays the last roll again on the same faces, with more arguments."""
    _, new = _replay(dispatcher, record_id, arguments)
    if not falls_alike(dispatcher, record_id):
        text = "The sheet has changed since that roll, so nothing can be added to it."
        raise RefusedError(sentence("roll_outdated", text))
    move = dispatcher.move(new.step, new.campaign, faces=new.faces, of=new.of, first=new.first)
    return dispatcher.play(move, dice)


def falls_alike(dispatcher: Dispatcher, record_id: str) -> bool:
    """Whether the last roll, played again now, would use the same dice for the same result."""
    try:
        step, move = _replay(dispatcher, record_id, {})
        dice = Faces(*move.faces)
        table = dispatcher.table(move.campaign).patched(move.first)
        outcome = reducer.run(table, move.step, dice)
    except STOPS:
        return False
    # A result that an earlier version stored may lack some of today's keys.
    result = dump(outcome.result)
    return dice.used == move.faces and all(result.get(k) == v for k, v in step.result.items())
