"""The only way to change a record: plays a move with the reducer, logs it and stores it."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import TYPE_CHECKING

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.history import Receipt
from wherewithal.engine.model.table import Sync, Table
from wherewithal.engine.patch import Patch
from wherewithal.engine.reducer import Move, Played
from wherewithal.schema import Json
from wherewithal.store.commit import Report, commit
from wherewithal.store.formats import new_id, new_move_id
from wherewithal.store.journal import Journal
from wherewithal.store.replay import Replayer
from wherewithal.store.repository import Repository
from wherewithal.store.tap_runs import Stepping, TapRuns
from wherewithal.text.words import phrase

if TYPE_CHECKING:
    from wherewithal.engine.model.table import Value


@phrase
def deleted(name: str) -> str:
    return f"{name} was deleted."


class Dispatcher:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.journal = Journal(repo.storage)
        self.sync = Sync()
        # Called with each move that this tab makes.
        self.on_move: Callable[[Receipt], None] = lambda _receipt: None
        self._runs = TapRuns(repo)
        self._replayer = Replayer(repo, self.journal, self._table_with_deleted)
        self._move_ids = map(f"{new_move_id()}{{:x}}".format, count(1))
        # Becomes the device's id with its first stored move.
        self._new_device = new_id()

    @property
    def device(self) -> str:
        """This device's id."""
        return str(self.repo.settings.device or self._new_device)

    def table(self, campaign: str = "", *, with_deleted: bool = False) -> Table:
        def read(record_id: str) -> "Value | None":
            record = self.repo.get(record_id)
            return record.value if record and (with_deleted or not record.deleted) else None

        def read_with_deleted(record_id: str) -> "Value | None":
            record = self.repo.get(record_id)
            return record.value if record else None

        return Table(read, campaign, sync=self.sync, read_with_deleted=read_with_deleted)

    def _table_with_deleted(self, campaign: str) -> Table:
        return self.table(campaign, with_deleted=True)

    def move(
        self,
        step: Json,
        campaign: str = "",
        *,
        faces: tuple[int, ...] = (),
        of: str = "",
        first: Mapping[str, Patch] | None = None,
    ) -> Move:
        """Makes a move from a step, with a new id. See `Move` for the arguments."""
        self.catch_up()
        move_id, now = next(self._move_ids), self.repo.clock()
        return Move(move_id, step, faces, self.device, campaign, of, first or {}, now)

    def play(
        self,
        move: Move,
        dice: Dice | None = SECURE,
        *,
        can_undo: bool = True,
        stepping: Stepping | None = None,
        reports_changes: bool = True,
        with_deleted: bool = False,
    ) -> Played:
        """Plays and stores a move. If this raises, nothing has changed.

        If `dice` is None, the move must bring exactly the faces that it needs.
        """
        table, given = self.table(move.campaign, with_deleted=with_deleted), move.faces
        who = move.step.get("who")
        if isinstance(who, str) and (record := self.repo.get(who)) and record.deleted:
            raise RefusedError(deleted(record.value.title))
        move, outcome = reducer.play(table, move, dice)
        if not dice:
            reducer.refuse_left_over(given[len(move.faces) :])
        report = self._runs.report(table, move, outcome, stepping)
        if report and not reports_changes:
            report = report._replace(before=outcome.sheet)
        self.store(commit(self.repo, table, move, outcome, report, can_undo=can_undo))
        return outcome

    def play_in_memory(self, move: Move) -> None:
        """Plays a move without storing it. An import stores its records later, all or none."""
        table = self.table(move.campaign)
        move, outcome = reducer.play(table, move)
        commit(self.repo, table, move, outcome, Report.of(table, move, outcome))

    def store(self, receipt: Receipt) -> None:
        """Writes a committed move to the journal, and then to its records."""
        repo = self.repo
        self.journal.add(receipt, repo.clock())
        if repo.save([record for key in receipt.deltas if (record := repo.get(key))]):
            self.keep_device_id()
        else:
            self.journal.withdraw(receipt.move.id)
        if not repo.unsaved:
            self.journal.trim()
        self.on_move(receipt)

    def keep_device_id(self) -> str:
        """Stores this device's id and returns it. Call it before another device gets the id."""
        if not self.repo.settings.device:
            self.repo.settings.device = self._new_device
        return self.device

    def catch_up(self) -> bool:
        """Plays again those of this tab's moves that another tab wrote over, if there are any."""
        return self._replayer.replay_own()

    def recover(self) -> bool:
        """Replays the lost moves of every tab. It runs at start-up and when idle."""
        replayed_own = self.catch_up()
        replayed_others = self._replayer.replay_others()
        if not self.repo.unsaved:
            self.journal.expire(self.repo.clock())
        return replayed_own or replayed_others
