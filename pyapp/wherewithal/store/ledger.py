"""The one way into storage: play a move with the reducer, log it, and store it whole."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.dice import SECURE, Dice, NeedsDiceError, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.history import Receipt, Share
from wherewithal.engine.log import entry_of
from wherewithal.engine.outcome import Event, NeedsChoiceError, Outcome
from wherewithal.engine.patch import Patch, difference, inverse
from wherewithal.engine.reducer import Move, Played
from wherewithal.engine.table import Afar, Table, nowhere
from wherewithal.engine.telling import changes_in
from wherewithal.engine.watermarks import has_taken, is_missing, preceding
from wherewithal.schema import Checked, InvalidError, Json, dump
from wherewithal.store import wording as say
from wherewithal.store.formats import new_id, new_move_id
from wherewithal.store.journal import Journal
from wherewithal.store.shelf import Shelf

if TYPE_CHECKING:
    from wherewithal.engine.table import Value

# A pause longer than this ends a run of taps.
_RUN_MS = 15_000
_STOPS = (RefusedError, InvalidError, NeedsDiceError, NeedsChoiceError)


class Stepping(NamedTuple):
    """Marks a tap on a − or +. A run of them is one entry in the log."""

    control: str
    # The argument that adds up over the run, if one does.
    adds: str = ""


class _Run(NamedTuple):
    of: tuple[Stepping, object]
    last_move: str
    at: int
    start: Mapping[str, "Value"]
    taps: int


class Ledger:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.journal = Journal(shelf.storage)
        # Hears each move that this tab makes.
        self.on_move: Callable[[Receipt], None] = lambda _receipt: None
        # Hears a move on a record with ties, before it is stored, and may add to those records.
        self.on_tied: Callable[[Receipt], None] = lambda _receipt: None
        self.afar: Afar = nowhere
        self._run: _Run | None = None
        self._move_ids = map(f"{new_move_id()}{{:x}}".format, count(1))
        # Becomes the device's id with its first stored move.
        self._new_device = new_id()

    def table(self, campaign: str = "", *, with_deleted: bool = False) -> Table:
        def read(record_id: str) -> "Value | None":
            record = self.shelf.get(record_id)
            return record.value if record and (with_deleted or not record.deleted) else None

        return Table(read, campaign, afar=self.afar)

    def move(
        self,
        step: Json,
        campaign: str = "",
        *,
        faces: tuple[int, ...] = (),
        of: str = "",
        first: Mapping[str, Patch] | None = None,
    ) -> Move:
        self.catch_up()
        device = self.shelf.settings["device"] or self._new_device
        return Move(next(self._move_ids), step, faces, device, campaign, of, first or {})

    def play(
        self,
        move: Move,
        dice: Dice | None = SECURE,
        *,
        can_undo: bool = True,
        stepping: Stepping | None = None,
        with_deleted: bool = False,
    ) -> Played:
        """With no `dice`, the move's faces must be just enough. If this raises, nothing changed."""
        table, given = self.table(move.campaign, with_deleted=with_deleted), move.faces
        who = move.step.get("who")
        if isinstance(who, str) and (record := self.shelf.get(who)) and record.deleted:
            raise RefusedError(say.deleted(record.value.title))
        move, outcome = reducer.play(table, move, dice)
        reducer.refuse_left_over(() if dice else given[len(move.faces) :])
        shown, replaces = self._as_run(table, move, outcome, stepping)
        start = table.with_values(self._run.start) if replaces and self._run else None
        receipt = self.take(
            table, move, shown, outcome.headline, replaces or move.of, can_undo, start
        )
        self.store(receipt)
        return outcome

    def _as_run(
        self, table: Table, move: Move, outcome: Played, stepping: Stepping | None
    ) -> tuple[Played, str]:
        """The whole run so far as one outcome, and the entry that it replaces."""
        last, self._run, now = self._run, None, self.shelf.clock()
        if not stepping or move.faces:
            return outcome, ""
        changes = outcome.sheet.changes_from(table)
        start = {key: value for key in changes if (value := table.get(key))}
        self._run = _Run((stepping, move.step.get("who")), move.id, now, start, 1)
        if not last or last.of != self._run.of or abs(now - last.at) > _RUN_MS:
            return outcome, ""
        if any(self.shelf.history(key).moves[-1:] != [last.last_move] for key in outcome.parts):
            return outcome, ""
        total = {key: move.step[key] * (last.taps + 1) for key in move.step if key == stepping.adds}
        with suppress(*_STOPS):
            at_once = move._replace(step={**move.step, **total})
            _, whole = reducer.play(table.with_values(last.start), at_once)
            if whole.sheet.changes_from(table) == changes:
                self._run = self._run._replace(start=last.start, taps=last.taps + 1)
                return whole, last.last_move
        return outcome, ""

    def take(
        self,
        before: Table,
        move: Move,
        outcome: Played,
        headline: str,
        replaces: str = "",
        can_undo: bool = True,
        start: Table | None = None,
    ) -> Receipt:
        """Put a played move into its records and their histories, in memory.

        `start` is where a run of taps began, whose one entry tells of all their changes.
        """
        shelf, shares, now = self.shelf, {}, self.shelf.clock()
        records = {key: record for key in outcome.parts if (record := shelf.get(key))}
        histories = {key: shelf.history(key) for key in records}
        order, is_travel = shelf.next_order(now), move.step["do"] in ("undo", "redo")
        lines = dict.fromkeys(outcome.parts, "")
        if not is_travel:
            start = start or before.patched(move.first)
            for key, part in outcome.parts.items():
                changes = changes_in(key, start, outcome.sheet, part.events)
                lines[key] = entry_of(part, move.id, now, order, replaces, changes).line
        for key, record in records.items():
            old, new = before.get(key), outcome.sheet.get(key) or record.value
            was, data = (
                record.data if v is record.value else dump(v, brief=True) for v in (old, new)
            )
            after, logged = (preceding(each.moves, move.id) for each in (record, histories[key]))
            steps = tuple(
                {"do": call.command.__name__, **dump(call.arguments)}
                | {"dice": [roll.face for roll in call.rolls]}
                for call in outcome.parts[key].calls
                if isinstance(call.before, Checked) and not call.who
            )
            shares[key] = Share(difference(was, data), lines[key], after, logged, steps)
            if shares[key].patch or data != record.data:
                record.revise(new, data, move.id, now)
        receipt = Receipt(move, order, headline, dump(outcome.result), can_undo, shares)
        for key, history in histories.items():
            history.take(receipt, key)
        return receipt

    def store(self, receipt: Receipt) -> None:
        shelf = self.shelf
        self.journal.add(receipt, shelf.clock())
        if self._save(receipt):
            if not shelf.settings["device"]:
                shelf.settings["device"] = receipt.move.by
        else:
            self.journal.withdraw(receipt.move.id)
        if not shelf.unsaved:
            self.journal.trim()
        self.on_move(receipt)

    def _save(self, receipt: Receipt) -> bool:
        records = [record for key in receipt.shares if (record := self.shelf.get(key))]
        if any(record.ties for record in records):
            self.on_tied(receipt)
        return self.shelf.save(records)

    def catch_up(self) -> bool:
        """Play again those of this tab's moves that another tab wrote over, if there are any."""
        # This runs before every tap, so the latest move on each record speaks for the others.
        for key, (changed, logged) in self.journal.latest.items():
            if (record := self.shelf.get(key)) and not (
                has_taken(changed, record.moves)
                and has_taken(logged, self.shelf.history(key).moves)
            ):
                return self._mend_all(self.journal.own())
        return False

    def settle(self) -> bool:
        """For the start and for quiet moments: do the same for tabs that may have closed."""
        mended = self.catch_up() | self._mend_all(self.journal.others())
        if not self.shelf.unsaved:
            self.journal.expire(self.shelf.clock())
        return mended

    def _mend_all(self, receipts: list[Receipt]) -> bool:
        return bool(sum(map(self._mend, receipts)))

    def _mend(self, receipt: Receipt) -> bool:
        shelf, move_id, lost, unlogged = self.shelf, receipt.move.id, [], []
        for key, share in receipt.shares.items():
            if not (record := shelf.get(key)):
                continue
            if share.patch and is_missing(move_id, share.after, record.moves):
                lost.append(key)
            elif is_missing(move_id, share.logged_after, shelf.history(key).moves):
                unlogged.append(record)
        if lost:
            self._play_again(receipt, lost)
        elif unlogged:
            for record in unlogged:
                shelf.history(record.id).take(receipt, record.id)
            shelf.save(unlogged)
        return bool(lost or unlogged)

    def _play_again(self, receipt: Receipt, lost: list[str]) -> None:
        """Its command if the rules still allow it, else its patches, else a line that says so."""
        move, shares = receipt.move, receipt.shares
        before = now = self.table(move.campaign, with_deleted=True)
        everywhere = dict.fromkeys(shares)
        try:
            before = now.patched({k: inverse(shares[k].patch) for k in shares if k not in lost})
            move, outcome = reducer.play(before, move, SECURE)
        except _STOPS:
            before = now
            try:
                outcome = Outcome(now.patched({k: shares[k].patch for k in lost}), receipt.headline)
            except RefusedError:
                move = move._replace(step={"do": "note"}, first={})
                outcome = Outcome(now, say.not_applied(receipt.headline), [Event(say.crossed())])
            everywhere = dict.fromkeys(lost)
        outcome = outcome.about(
            outcome.sheet,
            {k: outcome.parts.get(k, outcome) for k in {**everywhere, **outcome.parts}},
        )
        again = self.take(before, move, outcome, receipt.headline, move.of, receipt.can_undo)
        for key in lost:
            if record := self.shelf.get(key):
                record.revise(record.value, record.data, move.id, record.changed)
        # It still follows the moves that it first did.
        first = {key: shares[key] for key in shares.keys() & again.shares.keys()}
        kept = {
            key: again.shares[key]._replace(after=old.after, logged_after=old.logged_after)
            for key, old in first.items()
        }
        self.journal.add(again._replace(shares={**again.shares, **kept}), self.shelf.clock())
        self._save(again)
