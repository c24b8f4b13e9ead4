"""One record's history: the steps that undo and redo can take, and its newest lines of log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from wherewithal.engine.log import Entry, MoveId, Order, Strike, read_line
from wherewithal.engine.patch import Patch
from wherewithal.engine.reducer import Move
from wherewithal.engine.watermarks import remembering
from wherewithal.schema import Json

UNDO_STEPS = 100


class UndoStep(NamedTuple):
    """One record's share in a move that can be taken back."""

    move: Move
    # When it last went onto its stack, in the device's order.
    order: Order
    headline: str
    patch: Patch
    # Every record with a share. They move together or not at all. Empty where that is not known.
    records: tuple[str, ...] = ()
    result: Json = {}  # noqa: RUF012
    # Gifts between devices, which undo gives back instead of applying a patch.
    gifts: tuple[Json, ...] = ()


class Share(NamedTuple):
    """What a move did to one record."""

    patch: Patch
    # For its log. An undo or a redo adds no entry: it strikes one out that is already there.
    lines: tuple[str, ...]
    # The move that this one follows, in the record and in its history: see `watermarks.py`.
    after: MoveId
    logged_after: MoveId
    # False where the record only hears of the move, as a campaign does of a member's own.
    takes_part: bool = True


class Receipt(NamedTuple):
    """A move with all that it did, which is enough to finish storing it or to play it again."""

    move: Move
    order: Order
    headline: str
    result: Json
    can_undo: bool
    shares: Mapping[str, Share]
    gifts: tuple[Json, ...] = ()


class History:
    def __init__(self, lines: Sequence[str] = ()) -> None:
        self.lines = list(lines)
        self.undo: list[UndoStep] = []
        self.redo: list[UndoStep] = []
        self.moves: list[str] = []
        self.order = 0
        # Older lines, packed. Only the store looks inside.
        self.blocks: list[str] = []
        # Steps that another tab made, which this one must not take back unannounced.
        self.foreign: set[str] = set()

    def stack(self, *, back: bool) -> list[UndoStep]:
        return self.undo if back else self.redo

    def step(self, move_id: str, *, back: bool) -> UndoStep | None:
        return next((s for s in reversed(self.stack(back=back)) if s.move.id == move_id), None)

    def take(self, receipt: Receipt, record_id: str) -> None:
        """Take in a move. One that is taken again, having been played again, replaces itself."""
        move, share = receipt.move, receipt.shares[record_id]
        self.undo = [step for step in self.undo if step.move.id != move.id]
        self.moves, self.order = remembering(self.moves, move.id), max(self.order, receipt.order)
        self.lines += share.lines
        if move.is_undo_or_redo:
            self._mark_undone(move.of, receipt.order, undone=move.step["do"] == "undo")
            return
        if not (receipt.can_undo and share.takes_part):
            return
        records = tuple(key for key, each in receipt.shares.items() if each.takes_part)
        patch = _undoable(share.patch, move, record_id)
        if receipt.gifts:
            patch = ()
        step = UndoStep(
            move, receipt.order, receipt.headline, patch, records, receipt.result, receipt.gifts
        )
        self.undo = [*self.undo, step][-UNDO_STEPS:]
        if patch or receipt.gifts:
            self.redo = []

    def _mark_undone(self, move_id: str, order: int, *, undone: bool) -> None:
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
    """What was queued for a phone stays queued. Only an import's undo puts the queue back."""
    if changes_sync(move.first.get(record_id, ())):
        return patch
    return tuple(edit for edit in patch if edit.path[0] != "sync")
