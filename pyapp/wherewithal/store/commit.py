"""Applies a played move to its records and their histories, in memory."""

from dataclasses import replace
from typing import NamedTuple

from wherewithal.engine.changes import MOST_CHANGES
from wherewithal.engine.history import Receipt, RecordDelta
from wherewithal.engine.log import Entry, Strike, new_entry
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Call
from wherewithal.engine.patch import difference
from wherewithal.engine.reducer import Move, Played
from wherewithal.engine.summary import changes_in
from wherewithal.engine.watermarks import preceding
from wherewithal.schema import dump
from wherewithal.store.repository import Repository


class Report(NamedTuple):
    """The source of a move's log entries. For a run of taps on − or +, it covers the whole run."""

    before: Table
    outcome: Played
    # The id of the earlier entry that they replace.
    replaces: str
    is_run: bool = False

    @classmethod
    def of(cls, table: Table, move: Move, outcome: Played) -> "Report":
        """The report of one move by itself."""
        return cls(table.patched(move.first), outcome, move.of)


def commit(
    repo: Repository,
    before: Table,
    move: Move,
    outcome: Played,
    report: Report | None,
    *,
    can_undo: bool = True,
) -> Receipt:
    """Updates every record that the move touched, and returns a receipt for the journal.

    An undo or a redo has no `report`, since it adds no log entry.
    """
    after, now = outcome.sheet, move.at or repo.clock()
    logs: dict[str, list[Entry | Strike]] = {key: [] for key in (*outcome.parts, *after.changed)}
    if report:
        for key, entry in _entries(move, report).items():
            logs.setdefault(key, []).append(entry)
    elif move.campaign:
        logs.setdefault(move.campaign, [])
    for key, line in after.log:
        logs.setdefault(key, []).append(line)
    changed = after.changed_values(before)
    records = {
        key: record
        for key, lines in logs.items()
        if (lines or key in changed or key in outcome.parts or not report)
        and (record := repo.get(key))
    }
    histories = {key: repo.history(key) for key in records}
    # The clock may have been put back, and a move must still come after those before it.
    order = repo.next_order(max([now, *(history.order + 1 for history in histories.values())]))
    adds = not _is_typed(outcome.calls)
    deltas = {}
    for key, record in records.items():
        new = after.get(key) or record.value
        patch = difference(before.get(key) or record.value, new, adds=adds)
        deltas[key] = RecordDelta(
            patch,
            tuple(_stamped(line, move, now, order, n).line for n, line in enumerate(logs[key])),
            preceding(record.moves, move.id),
            preceding(histories[key].moves, move.id),
            takes_part=key in outcome.parts,
        )
        if patch or new != record.value:
            record.revise(new, dump(new, brief=True), move.id, now)
    result = dump(outcome.result)
    receipt = Receipt(move, order, outcome.headline, result, can_undo, deltas, after.gifts)
    if outcome.who and (mover := after.find(outcome.who)):
        receipt = receipt._replace(name=mover.title)
    if report and report.is_run:
        receipt = receipt._replace(continues=report.replaces, run_headline=report.outcome.headline)
    for key, history in histories.items():
        history.add_move(receipt, key)
    return receipt


def _is_typed(calls: tuple[Call, ...]) -> bool:
    """Whether its values were set by hand. A command that is made of others is judged by those."""
    return any(
        _is_typed(call.outcome.calls) if call.outcome.calls else call.command.is_by_hand
        for call in calls
    )


def _stamped(line: Entry | Strike, move: Move, now: int, order: int, number: int) -> Entry | Strike:
    """Gives an entry its time, id and order. One from another device keeps its time and id."""
    if isinstance(line, Strike):
        return line
    time = line.at or now
    entry_id = line.id or f"{move.id}.{number}"
    return replace(line, at=time, id=entry_id, order=0 if order == time else order)


def _entries(move: Move, report: Report) -> dict[str, Entry]:
    """The move's own entry in each log."""
    before, outcome, replaces, is_run = report
    after, entries = outcome.sheet, {}
    for key, part in outcome.parts.items():
        value = after.get(key)
        remote = value.remote_campaign if isinstance(value, Character) else ""
        entries[key] = new_entry(
            part.headline,
            part.events,
            part.tone,
            changes_in(key, before, after, part.events),
            # Only a campaign has recaps.
            highlights=part.highlights if move.campaign or remote else (),
            id=move.id,
            replaces=replaces,
            is_run=is_run,
            private=outcome.is_private or part.is_private,
            campaign=move.campaign or remote,
            who=outcome.who if key == move.campaign else "",
        )
    if move.campaign and outcome.who in entries:
        entries[move.campaign] = _for_campaign(entries, outcome.who, move.campaign, after)
    return entries


def _for_campaign(entries: dict[str, Entry], who: str, campaign: str, after: Table) -> Entry:
    """A campaign keeps its own copy of a member's entry, which stays when they leave."""
    own, name = entries[who], after.character(who).title
    others = entries[campaign].changes if campaign in entries else ()
    changes = [*own.changes, *(c for c in others if c.name != name and c not in own.changes)]
    return replace(own, who=who, name=name, changes=tuple(changes[:MOST_CHANGES]))
