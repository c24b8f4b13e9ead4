"""Merges an imported log with ours, so that neither loses an entry."""

from collections.abc import Sequence
from copy import copy
from operator import itemgetter
from typing import NamedTuple

from wherewithal.engine.history import History
from wherewithal.engine.log import Entry, read_line
from wherewithal.store import blocks
from wherewithal.store.long_work import BATCH, Work, gather, part
from wherewithal.store.repository import Repository

# Two devices can place one entry a little differently, so at least this many lines are compared.
_FEWEST_COMPARED = 400


class _Line(NamedTuple):
    text: str
    # A line that only strikes out an earlier entry has no id and no place.
    entry_id: str = ""
    place: int = 0


def _read(text: str) -> _Line:
    entry = read_line(text)
    return _Line(text, entry.id, entry.place) if isinstance(entry, Entry) else _Line(text)


def _own_lines(
    repo: Repository, record_id: str, history: History, entries: Sequence[Entry]
) -> Work[tuple[list[_Line], list[str]]]:
    """Our lines, newest first, as far back as the oldest of `entries`.

    Also returns the names of the older blocks, which were not opened.
    """
    oldest, names = min(entry.place for entry in entries), list(history.blocks)
    lines = [_read(text) for text in reversed(history.lines)]
    for block in repo.logs.pop_blocks(record_id, names):
        lines += map(_read, reversed(blocks.unpacked(block)))
        yield len(lines) / (len(lines) + len(entries))
        if len(lines) >= _FEWEST_COMPARED and 0 < lines[-1].place < oldest:
            break
    return lines, names


def count_missing(repo: Repository, record_id: str, entries: Sequence[Entry]) -> Work[int]:
    """Counts the entries that our log does not have. Load the log first, for an exact count."""
    if not entries:
        return 0
    own, _ = yield from _own_lines(repo, record_id, repo.history(record_id), entries)
    return len({entry.id for entry in entries} - {line.entry_id for line in own})


def copy_of(repo: Repository, record_id: str) -> History:
    """A copy of the record's history that is safe to change. It is empty for a new record."""
    history = copy(repo.history(record_id)) if repo.get(record_id) else History()
    history.undo, history.redo = list(history.undo), list(history.redo)
    history.lines, history.blocks = list(history.lines), list(history.blocks)
    return history


def merged_history(repo: Repository, record_id: str, entries: Sequence[Entry]) -> Work[History]:
    """A copy of our history, with the entries in their places. It never waits for the database."""
    while True:
        history = copy_of(repo, record_id)
        if entries:
            yield from _add(repo, record_id, history, entries)
        # If another tab has played on meanwhile, the copy is out of date.
        if copy_of(repo, record_id).moves == history.moves:
            return history


def _add(
    repo: Repository, record_id: str, history: History, entries: Sequence[Entry]
) -> Work[None]:
    own, unopened = yield from part(_own_lines(repo, record_id, history, entries), 0, 0.3)
    known = {line.entry_id for line in own}
    fresh = ((entry.place, entry.line) for entry in entries if entry.id not in known)
    new = yield from part(gather(fresh, len(entries)), 0.3, 0.9)
    if not new:
        return
    placed, place = [], 0
    for line in reversed(own):
        # A line that strikes an entry stays behind the one that it followed.
        place = max(place, line.place)
        placed.append((place, line.text))
    lines = [text for _, text in (sorted([*placed, *new], key=itemgetter(0)) if own else new)]
    history.lines, history.blocks = [], unopened
    history.order = max(history.order, *map(itemgetter(0), new))
    for start in range(0, len(lines), 4 * BATCH):
        history.lines += lines[start : start + 4 * BATCH]
        blocks.pack(history)
        yield 0.9 + 0.1 * start / len(lines)


def drop_stale_blocks(repo: Repository, record_id: str, before: Sequence[str]) -> None:
    """A merged log is packed anew. Once it is stored, the blocks that it had `before` can go."""
    if record_id not in repo.unsaved:
        repo.logs.remove_unused(record_id, before, repo.history(record_id).blocks)
