"""Imports a backup's records one at a time, and rolls them all back if any fails.

The first write that storage refuses ends the import.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from wherewithal.dice import RefusedError
from wherewithal.engine import log
from wherewithal.engine.history import History
from wherewithal.store import blocks, quota
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import is_campaign
from wherewithal.store.long_work import Work, each, finish, part
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import put_back
from wherewithal.store.transfer import imported_records, log_merge
from wherewithal.store.transfer.backups import packed_log, unknown_entries
from wherewithal.store.transfer.imported_records import Choice, ImportedRecord, not_imported

# Where the database is denied, the player may import only the newest entries of each log.
_SHORTER_LOGS = (1_000, 200, 50, 10, 0)


class QuotaError(Exception):
    """The file does not fit on this device with its whole logs."""


class Restored(NamedTuple):
    # The keys are the ids that the records had in the file.
    records: dict[str, Record]
    # The number of entries kept in each log, if they were shortened.
    cut_to: int | None = None


def _history_of(packed: Sequence[str]) -> History:
    """A history made of a file's blocks, of which only the newest has to be opened."""
    history = History(blocks.unpacked(packed[-1]))
    history.blocks = [blocks.INLINE + block for block in packed[:-1]]
    newest = islice(log.entries(reversed(history.lines)), blocks.OPEN_LINES)
    history.order = max((entry.place for entry in newest), default=0)
    return history


def _merged_log(
    repo: Repository, own_id: str, imported: ImportedRecord, kept: int | None
) -> Work[History]:
    if kept is None and packed_log(imported) and not repo.get(own_id):
        return _history_of(packed_log(imported))
    entries = yield from part(unknown_entries(repo, own_id, imported), 0, 0.2)
    if kept is not None:
        entries = entries[max(0, len(entries) - kept) :]
    return (yield from part(log_merge.merged_history(repo, own_id, entries), 0.2, 1))


class _Import:
    """One attempt. It remembers what it replaced, so that it can be taken back."""

    def __init__(self, dispatcher: Dispatcher, ids: Mapping[str, str], kept: int | None) -> None:
        self._dispatcher, self._repo = dispatcher, dispatcher.repo
        self._ids, self._kept = ids, kept
        self._order = self._repo.settings.order
        self._unsaved: list[tuple[Record, History]] = []
        # By record id, these are its texts in localStorage and its block names before and after.
        self._old_texts: dict[str, dict[str, str]] = {}
        self._old_blocks: dict[str, list[str]] = {}
        self._new_blocks: dict[str, list[str]] = {}

    def store(self, imported: ImportedRecord, choice: Choice) -> Work[Record]:
        repo, own_id = self._repo, self._ids.get(imported.id, imported.id)
        if repo.recovery.is_newer(own_id):
            raise RefusedError(not_imported(is_outdated=True))
        while True:
            ours = log_merge.copy_of(repo, own_id)
            history = yield from _merged_log(repo, own_id, imported, self._kept)
            blocks.pack(history, blocks.FEWEST_BLOCK_LINES)
            yield from part(repo.logs.store_in_database(own_id, history), 1, 1)
            now = log_merge.copy_of(repo, own_id)
            # If another tab has played on meanwhile, the logs are merged again.
            if (now.blocks, now.lines) == (ours.blocks, ours.lines):
                break
        self._old_texts[own_id] = repo.stored_texts(own_id)
        self._old_blocks[own_id], self._new_blocks[own_id] = ours.blocks, history.blocks
        if own_id in repo.unsaved:
            self._unsaved.append((copy(repo.unsaved[own_id]), ours))
        # The log is merged already, so nothing pauses between here and the save.
        without_log = replace(imported, log=())
        record = finish(
            imported_records.prepare_record(
                self._dispatcher, without_log, choice, self._ids, "a backup"
            )
        )
        taken = repo.history(own_id)
        taken.lines = history.lines + taken.lines[len(ours.lines) :]
        taken.blocks, taken.order = history.blocks, max(taken.order, history.order)
        repo.hold(record, taken)
        # If storage is denied altogether, the import succeeds in memory so that play can go on.
        if repo.save([record]) or not repo.storage.is_available:
            return record
        raise QuotaError

    def commit(self) -> None:
        for record_id, before in self._old_blocks.items():
            log_merge.drop_stale_blocks(self._repo, record_id, before)

    def roll_back(self) -> None:
        repo, before = self._repo, dict[str, str | None]()
        for record_id, texts in self._old_texts.items():
            before |= dict.fromkeys(repo.stored_texts(record_id))
            before |= texts
        put_back(repo.storage, before)
        repo.forget(self._old_texts)
        for record_id, names in self._new_blocks.items():
            repo.logs.remove_unused(record_id, names, self._old_blocks[record_id])
        for record, history in self._unsaved:
            repo.unsaved[record.id] = repo.hold(record, history)
        if repo.settings.order != self._order:
            repo.settings.order = self._order


def _attempt(
    dispatcher: Dispatcher,
    chosen: Sequence[ImportedRecord],
    choices: Mapping[str, Choice],
    kept: int | None,
    on_stored: Callable[[str], None],
) -> Work[dict[str, Record]]:
    repo = dispatcher.repo
    repo.retry()
    for imported in chosen:
        repo.get(imported.id)  # This finds out whether its key holds a text that cannot be read.
        yield 0
    attempt = _Import(dispatcher, imported_records.new_ids(repo, chosen, choices), kept)

    def store(imported: ImportedRecord) -> Work[Record]:
        record = yield from attempt.store(imported, choices[imported.id])
        on_stored(record.id)
        return record

    try:
        records = yield from each(chosen, store)
    except BaseException:  # This includes the player's Stop, which closes the generator.
        attempt.roll_back()
        raise
    attempt.commit()
    return {imported.id: record for imported, record in zip(chosen, records, strict=True)}


def import_backup(
    dispatcher: Dispatcher,
    found: Sequence[ImportedRecord],
    choices: Mapping[str, Choice],
    on_stored: Callable[[str], None],
    *,
    may_cut: bool,
) -> Work[Restored]:
    """Imports the chosen records. Raises `QuotaError` if shorter logs might fit.

    With `may_cut`, logs are shortened until the import fits.
    """
    chosen = [imported for imported in found if choices.get(imported.id, "skip") != "skip"]
    # If the tab is closed midway, no campaign is left without its members.
    chosen.sort(key=lambda imported: is_campaign(imported.id))
    lengths = (len(each.log) + len(packed_log(each)) * blocks.BLOCK_LINES for each in chosen)
    longest = max(lengths, default=0)
    if may_cut:
        for kept in _SHORTER_LOGS:
            if kept < longest:
                with suppress(QuotaError):
                    records = yield from _attempt(dispatcher, chosen, choices, kept, on_stored)
                    return Restored(records, kept)
    else:
        with suppress(QuotaError):
            return Restored((yield from _attempt(dispatcher, chosen, choices, None, on_stored)))
        if (yield from quota.free_space(dispatcher.repo, is_urgent=True).wait()):
            with suppress(QuotaError):
                return Restored((yield from _attempt(dispatcher, chosen, choices, None, on_stored)))
        if longest:
            raise QuotaError
    raise RefusedError(not_imported(is_outdated=False))
