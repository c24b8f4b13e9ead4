"""A run of taps on one − or + is one entry in the log and one step of undo.

Each tap is still a move of its own.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.engine import reducer
from wherewithal.engine.log import Entry, read_line
from wherewithal.engine.model.table import Sync, Table
from wherewithal.engine.outcome import STOPS
from wherewithal.engine.reducer import Move, Played
from wherewithal.store.commit import Report
from wherewithal.store.repository import Repository

if TYPE_CHECKING:
    from wherewithal.engine.model.table import Value

# A longer pause ends a run.
PAUSE_MS = 15_000
# Its undo step lists every tap and is written again at each, so a key that is held starts another.
_MOST_TAPS = 100


class Stepping(NamedTuple):
    """Identifies the − or + that was tapped."""

    control: str
    # The argument that adds up over the run, if one does.
    adds: str = ""


class _Run(NamedTuple):
    stepping: Stepping
    who: object
    last_move: str
    at: int
    # The values that it changes, as they were before its first tap.
    start: Mapping[str, "Value"]
    taps: int


class TapRuns:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._run: _Run | None = None

    def report(
        self, table: Table, move: Move, outcome: Played, stepping: Stepping | None
    ) -> Report:
        """Records a move, and returns what its log entry describes: the move, or its run so far."""
        alone = Report.of(table, move, outcome)
        if "sync" in move.step:
            # A live connection acknowledges each tap, which must not end the run.
            return alone
        last, self._run = self._run, None
        if not stepping or move.faces:
            return alone
        start = {key: value for key in outcome.parts if (value := table.get(key))}
        run = _Run(stepping, move.step.get("who"), move.id, self._repo.clock(), start, 1)
        self._run = run
        if not last or not self._continues(last, run):
            return alone
        # The whole run is played as one move from its start, to get an entry that describes it.
        step = dict(move.step)
        if stepping.adds in step:
            step[stepping.adds] *= last.taps + 1
        before = table.with_values(last.start)._replace(sync=Sync())
        try:
            _, whole = reducer.play(before, move._replace(step=step))
        except STOPS:
            return alone
        if any(_value_after(whole, key) != _value_after(outcome, key) for key in outcome.parts):
            return alone
        self._run = run._replace(start=last.start, taps=last.taps + 1)
        return Report(before, whole, last.last_move, is_run=True)

    def _continues(self, last: _Run, run: _Run) -> bool:
        is_same_button = (last.stepping, last.who) == (run.stepping, run.who)
        if not is_same_button or abs(run.at - last.at) > PAUSE_MS:
            return False
        if last.taps >= _MOST_TAPS or last.start.keys() != run.start.keys():
            return False
        return all(self._is_newest_entry(last.last_move, key) for key in run.start)

    def _is_newest_entry(self, move_id: str, record_id: str) -> bool:
        lines = self._repo.history(record_id).lines
        entry = read_line(lines[-1]) if lines else None
        return isinstance(entry, Entry) and entry.id == move_id and not entry.undone


def _value_after(outcome: Played, key: str) -> object:
    value = outcome.sheet.get(key)
    return value and value.without_sync()
