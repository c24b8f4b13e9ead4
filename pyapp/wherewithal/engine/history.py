"""One record's history: the steps that undo and redo can take, and its newest lines of log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from wherewithal.engine.log import Entry, MoveId, Order, read_line, strike_line
from wherewithal.engine.patch import Patch
from wherewithal.engine.reducer import Move
from wherewithal.engine.watermarks import remembering
from wherewithal.schema import Json

UNDO_STEPS = 100


class Step(NamedTuple):
    """One record's share in a move that can be taken back."""

    move: Move
    # When it last went onto its stack, in the device's order.
    order: Order
    headline: str
    patch: Patch
    # Every record with a share. They move together or not at all. Empty where that is not known.
    records: tuple[str, ...] = ()
    result: Json = {}  # noqa: RUF012


class Share(NamedTuple):
    """What a move did to one record."""

    patch: Patch
    # Empty for an undo or a redo, which strike a line that is already there.
    line: str
    # The move that this one follows, in the record and in its history: see `watermarks.py`.
    after: MoveId
    logged_after: MoveId
    # The sheet commands that a party's move comes down to here, if its rules say.
    steps: tuple[Json, ...] = ()


class Receipt(NamedTuple):
    """A move with all that it did, which is enough to finish storing it or to play it again."""

    move: Move
    order: Order
    headline: str
    result: Json
    can_undo: bool
    shares: Mapping[str, Share]


class History:
    def __init__(self, lines: Sequence[str] = ()) -> None:
        self.lines = list(lines)
        self.undo: list[Step] = []
        self.redo: list[Step] = []
        self.moves: list[str] = []
        self.order = 0
        # Older lines, packed. Only the store looks inside.
        self.blocks: list[str] = []
        # Steps that another tab made, which this one must not take back unannounced.
        self.foreign: set[str] = set()

    def stack(self, *, back: bool) -> list[Step]:
        return self.undo if back else self.redo

    def step(self, move_id: str, *, back: bool) -> Step | None:
        return next((s for s in reversed(self.stack(back=back)) if s.move.id == move_id), None)

    def take(self, receipt: Receipt, record_id: str) -> None:
        """Take in a move. One that is taken again, having been played again, replaces itself."""
        move, share = receipt.move, receipt.shares[record_id]
        self.undo = [step for step in self.undo if step.move.id != move.id]
        self.moves, self.order = remembering(self.moves, move.id), max(self.order, receipt.order)
        if not share.line:
            return self._travel(move.of, receipt.order, back=move.step["do"] == "undo")
        self.lines.append(share.line)
        if receipt.can_undo:
            records = tuple(receipt.shares)
            step = Step(move, receipt.order, receipt.headline, share.patch, records, receipt.result)
            self.undo = [*self.undo, step][-UNDO_STEPS:]
        if share.patch:
            self.redo = []
        return None

    def _travel(self, move_id: str, order: int, *, back: bool) -> None:
        if not (step := self.step(move_id, back=back)):
            return
        self.stack(back=back).remove(step)
        self.stack(back=not back).append(step._replace(order=order))
        for index in reversed(range(len(self.lines))):
            entry = read_line(self.lines[index])
            if isinstance(entry, Entry) and entry.id == move_id:
                self.lines[index] = replace(entry, undone=back).line
                return
        self.lines.append(strike_line(move_id, undone=back))
