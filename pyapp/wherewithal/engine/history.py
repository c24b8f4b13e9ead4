"""One record's undo and redo stacks, and the newest lines of its log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from wherewithal.engine.log import Entry, MoveId, Order, Strike, read_line
from wherewithal.engine.patch import Patch
from wherewithal.engine.reducer import Move
from wherewithal.engine.watermarks import with_move
from wherewithal.schema import Json

UNDO_STEPS = 100


class TapPart(NamedTuple):
    """One record's part of one tap, in a step that may be a run of taps on − or +."""

    move_id: MoveId
    headline: str
    patch: Patch


class UndoStep(NamedTuple):
    """One record's part of a move that can be undone."""

    move: Move
    # When it was last pushed onto its stack, in this device's order of moves.
    order: Order
    headline: str
    patch: Patch
    # Every record that the move changed. They are undone together. Format 1 did not store this.
    records: tuple[str, ...] = ()
    result: Json = {}  # noqa: RUF012
    # Gifts between devices, which undo gives back instead of applying a patch.
    gifts: tuple[Json, ...] = ()
    # The character or opponent whose move it was, if it was one's alone.
    name: str = ""
    # If the move ends a run of taps: the taps before it, oldest first, and the run's headline.
    earlier_taps: tuple[TapPart, ...] = ()
    run_headline: str = ""

    @property
    def whole_headline(self) -> str:
        return self.run_headline or self.headline

    @property
    def taps(self) -> tuple[TapPart, ...]:
        return (*self.earlier_taps, TapPart(self.move.id, self.headline, self.patch))


class RecordDelta(NamedTuple):
    """What one move did to one record."""

    patch: Patch
    # New lines for its log. An undo or a redo adds none, and strikes out an existing entry.
    lines: tuple[str, ...]
    # The previous move in the record, and the previous one in its history. See `watermarks.py`.
    after: MoveId
    logged_after: MoveId
    # This is False if the record only logs the move, as a campaign logs a member's own move.
    takes_part: bool = True


class Receipt(NamedTuple):
    """A move and everything that it did. This is enough to finish storing it, or to replay it."""

    move: Move
    order: Order
    headline: str
    result: Json
    can_undo: bool
    deltas: Mapping[str, RecordDelta]
    gifts: tuple[Json, ...] = ()
    name: str = ""
    # If the move continues a run of taps: the tap before it, and the whole run's headline.
    continues: MoveId = ""
    run_headline: str = ""


class History:
    def __init__(self, lines: Sequence[str] = ()) -> None:
        self.lines = list(lines)
        self.undo: list[UndoStep] = []
        self.redo: list[UndoStep] = []
        # The latest move of each tab. See `watermarks.py`.
        self.moves: list[str] = []
        self.order = 0
        # The names of the compressed blocks that hold older lines. See `store/blocks.py`.
        self.blocks: list[str] = []
        # The ids of moves made in another tab. The player is warned before one of them is undone.
        self.from_other_tabs: set[str] = set()

    def stack(self, *, back: bool) -> list[UndoStep]:
        """The undo stack if `back` is true, and otherwise the redo stack."""
        return self.undo if back else self.redo

    def step(self, move_id: str, *, back: bool) -> UndoStep | None:
        return next((s for s in reversed(self.stack(back=back)) if s.move.id == move_id), None)

    def add_move(self, receipt: Receipt, record_id: str) -> None:
        """Adds a move to the log and the stacks. A replayed move replaces its earlier undo step."""
        move, delta = receipt.move, receipt.deltas[record_id]
        self.undo = [step for step in self.undo if step.move.id != move.id]
        self.moves, self.order = with_move(self.moves, move.id), max(self.order, receipt.order)
        self.lines += delta.lines
        if move.is_undo_or_redo:
            self._set_undone(move.of, receipt.order, undone=move.step["do"] == "undo")
            return
        if not (receipt.can_undo and delta.takes_part):
            return
        records = tuple(key for key, each in receipt.deltas.items() if each.takes_part)
        patch = _undoable(delta.patch, move, record_id)
        if receipt.gifts:
            patch = ()
        step = UndoStep(
            move, receipt.order, receipt.headline, patch, records, receipt.result, receipt.gifts
        )
        step = step._replace(name=receipt.name)
        if receipt.continues and (run := self.step(receipt.continues, back=True)):
            self.undo.remove(run)
            step = step._replace(earlier_taps=run.taps, run_headline=receipt.run_headline)
        self.undo = [*self.undo, step][-UNDO_STEPS:]
        if patch or receipt.gifts:
            self.redo = []

    def _set_undone(self, move_id: str, order: int, *, undone: bool) -> None:
        if step := self.step(move_id, back=undone):
            self.stack(back=undone).remove(step)
            self.stack(back=not undone).append(step._replace(order=order))
        for index in reversed(range(len(self.lines))):
            entry = read_line(self.lines[index])
            if isinstance(entry, Entry) and entry.id == move_id:
                self.lines[index] = replace(entry, undone=undone).line
                return
        self.lines.append(Strike(move_id, undone).line)


def changes_sync(patch: Patch) -> bool:
    return any(edit.path[0] == "sync" for edit in patch)


def _undoable(patch: Patch, move: Move, record_id: str) -> Patch:
    """Leaves sync state out of a patch, so that undo does not empty a phone's queue.

    The exception is an import, which replaced the queue. Its undo restores it.
    """
    if changes_sync(move.first.get(record_id, ())):
        return patch
    return tuple(edit for edit in patch if edit.path[0] != "sync")
