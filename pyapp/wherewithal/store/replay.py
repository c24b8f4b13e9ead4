"""Replays journal moves that another tab wrote over, or that a closed tab did not finish."""

from collections.abc import Callable, Sequence

from wherewithal.dice import SECURE, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.history import Receipt
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import STOPS, Event, Outcome
from wherewithal.engine.patch import inverse
from wherewithal.engine.reducer import Move, Played
from wherewithal.engine.watermarks import is_applied, is_missing
from wherewithal.store.commit import Report, commit
from wherewithal.store.journal import Journal
from wherewithal.store.repository import Repository
from wherewithal.text.words import phrase, sentence


@phrase
def not_applied(headline: str) -> str:
    return f"Not applied: {headline}"


class Replayer:
    def __init__(
        self, repo: Repository, journal: Journal, table_of: Callable[[str], Table]
    ) -> None:
        """`table_of` gives a campaign's table as it now stands."""
        self._repo, self._journal, self._table_of = repo, journal, table_of

    def replay_own(self) -> bool:
        """This runs before every tap, so it checks only the latest move of each record."""
        repo = self._repo
        for key, (changed, logged) in self._journal.latest.items():
            if not (record := repo.get(key)):
                continue
            if not (
                is_applied(changed, record.moves) and is_applied(logged, repo.history(key).moves)
            ):
                return self._replay_all(self._journal.own())
        return False

    def replay_others(self) -> bool:
        return self._replay_all(self._journal.others())

    def _replay_all(self, receipts: Sequence[Receipt]) -> bool:
        replayed = [self._replay(receipt) for receipt in receipts]
        return any(replayed)

    def _replay(self, receipt: Receipt) -> bool:
        repo, move_id = self._repo, receipt.move.id
        # These are the records that lack the move, and those where only the history lacks it.
        lost, unlogged = [], []
        for key, delta in receipt.deltas.items():
            if not (record := repo.get(key)):
                continue
            if delta.patch and is_missing(move_id, delta.after, record.moves):
                lost.append(key)
            elif is_missing(move_id, delta.logged_after, repo.history(key).moves):
                unlogged.append(record)
        if lost:
            self._commit_again(receipt, lost)
        elif unlogged:
            for record in unlogged:
                repo.history(record.id).add_move(receipt, record.id)
            repo.save(unlogged)
        return bool(lost or unlogged)

    def _played_again(self, receipt: Receipt, lost: list[str]) -> tuple[Table, Move, Played]:
        """Reruns the command, or else applies its patches, or else logs that it was lost."""
        move, deltas = receipt.move, receipt.deltas
        now = self._table_of(move.campaign)
        try:
            before = now.patched({k: inverse(deltas[k].patch) for k in deltas if k not in lost})
            move, outcome = reducer.play(before, move, SECURE)
        except STOPS:
            pass
        else:
            if move.is_undo_or_redo:
                taking_part = [key for key, delta in deltas.items() if delta.takes_part]
                outcome = outcome.about(outcome.sheet, dict.fromkeys(taking_part, outcome))
            return before, move, outcome
        try:
            outcome = Outcome(now.patched({k: deltas[k].patch for k in lost}), receipt.headline)
        except RefusedError:
            move = move._replace(step={"do": "note"})
            why = "Another tab changed this at the same moment, and the move no longer fits."
            outcome = Outcome(now, not_applied(receipt.headline), [Event(sentence("crossed", why))])
        parts = dict.fromkeys(lost, outcome)
        return now, move._replace(first={}), outcome.about(outcome.sheet, parts)

    def _commit_again(self, receipt: Receipt, lost: list[str]) -> None:
        repo = self._repo
        before, move, outcome = self._played_again(receipt, lost)
        report = None if move.is_undo_or_redo else Report.of(before, move, outcome)
        again = commit(repo, before, move, outcome, report, can_undo=receipt.can_undo)
        records = [record for key in {*again.deltas, *lost} if (record := repo.get(key))]
        for record in records:
            if record.id in lost:
                # The move counts as applied even if it changed nothing this time.
                record.revise(record.value, record.data, move.id, record.changed)
        deltas = dict(again.deltas)
        for key in deltas.keys() & receipt.deltas.keys():
            # It still follows the moves that it followed the first time.
            first = receipt.deltas[key]
            deltas[key] = deltas[key]._replace(after=first.after, logged_after=first.logged_after)
        self._journal.add(again._replace(deltas=deltas), repo.clock())
        repo.save(records)
