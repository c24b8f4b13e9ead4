"""Plays a move from the journal again, where another tab wrote over it or its own tab closed."""

from collections.abc import Callable, Sequence

from wherewithal.dice import SECURE, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.history import Receipt
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import STOPS, Event, Outcome
from wherewithal.engine.patch import inverse
from wherewithal.engine.reducer import Move, Played
from wherewithal.engine.watermarks import has_taken, is_missing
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
        """This runs before every tap, so each record's latest move speaks for the others."""
        repo = self._repo
        for key, (changed, logged) in self._journal.latest.items():
            if not (record := repo.get(key)):
                continue
            if not (
                has_taken(changed, record.moves) and has_taken(logged, repo.history(key).moves)
            ):
                return self._replay_all(self._journal.own())
        return False

    def replay_others(self) -> bool:
        return self._replay_all(self._journal.others())

    def _replay_all(self, receipts: Sequence[Receipt]) -> bool:
        replayed = [self._replay(receipt) for receipt in receipts]
        return any(replayed)

    def _replay(self, receipt: Receipt) -> bool:
        repo, move_id, lost, unlogged = self._repo, receipt.move.id, [], []
        for key, share in receipt.shares.items():
            if not (record := repo.get(key)):
                continue
            if share.patch and is_missing(move_id, share.after, record.moves):
                lost.append(key)
            elif is_missing(move_id, share.logged_after, repo.history(key).moves):
                unlogged.append(record)
        if lost:
            self._commit_again(receipt, lost)
        elif unlogged:
            for record in unlogged:
                repo.history(record.id).take(receipt, record.id)
            repo.save(unlogged)
        return bool(lost or unlogged)

    def _played_again(self, receipt: Receipt, lost: list[str]) -> tuple[Table, Move, Played]:
        """Its command if the rules still allow it, else its patches, else a line that says so."""
        move, shares = receipt.move, receipt.shares
        now = self._table_of(move.campaign)
        try:
            before = now.patched({k: inverse(shares[k].patch) for k in shares if k not in lost})
            move, outcome = reducer.play(before, move, SECURE)
        except STOPS:
            pass
        else:
            if move.is_undo_or_redo:
                taking_part = [key for key, share in shares.items() if share.takes_part]
                outcome = outcome.about(outcome.sheet, dict.fromkeys(taking_part, outcome))
            return before, move, outcome
        try:
            outcome = Outcome(now.patched({k: shares[k].patch for k in lost}), receipt.headline)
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
        records = [record for key in {*again.shares, *lost} if (record := repo.get(key))]
        for record in records:
            if record.id in lost:
                # It counts as taken even if it changed nothing this time.
                record.revise(record.value, record.data, move.id, record.changed)
        shares = dict(again.shares)
        for key in shares.keys() & receipt.shares.keys():
            # It still follows the moves that it followed the first time.
            first = receipt.shares[key]
            shares[key] = shares[key]._replace(after=first.after, logged_after=first.logged_after)
        self._journal.add(again._replace(shares=shares), repo.clock())
        repo.save(records)
