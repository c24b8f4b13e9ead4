"""Keeps localStorage from filling up, by moving old log blocks to the database.

A block leaves localStorage only after the database has said that it is stored. So a failed write or
a closed tab can leave a block in both places, but never in neither.
"""

from collections.abc import Mapping
from contextlib import suppress

from wherewithal.schema import InvalidError
from wherewithal.store import blocks, histories
from wherewithal.store.database import Request
from wherewithal.store.repository import Repository
from wherewithal.store.storage import CAPACITY, HISTORY, LOG

# This many of each log's newest blocks stay in localStorage while there is space.
LOCAL_BLOCKS = 5
_SPACE_IS_SHORT = CAPACITY // 2
_WARN_AT = CAPACITY * 4 // 5
_WARN_AGAIN_AFTER = CAPACITY // 20


def tidy(repo: Repository) -> None:
    """Frees space if that is due. It is for a moment when nobody is tapping."""
    if repo.needs_tidying:
        repo.needs_tidying = False
        free_space(repo, is_urgent=bool(repo.unsaved))


def free_space(repo: Repository, *, is_urgent: bool = False) -> Request[bool]:
    """Moves old blocks, saves whatever was waiting for space, and warns if little is left."""
    is_short = is_urgent or repo.storage.size() > _SPACE_IS_SHORT
    texts = _old_blocks(repo, keep=0 if is_short else LOCAL_BLOCKS)
    repacked = _pack_open_lines(repo) if is_short else []
    for record_id in repacked:
        texts |= _inline_blocks(record_id, repo.history(record_id).blocks)

    def finish(is_stored: bool | None) -> None:
        if is_stored:
            for key in texts:
                repo.storage.remove(key)
            for record_id in repacked:
                _name_stored_blocks(repo, record_id, texts)
        # A retry that fails must not ask for another round, which would fail in the same way.
        was_due = repo.needs_tidying
        repo.retry()
        repo.needs_tidying = was_due
        _warn_if_nearly_full(repo)

    if texts:
        return repo.database.write(texts).then(finish)
    nothing_moved: Request[bool] = Request()
    nothing_moved.finish(False)
    return nothing_moved.then(finish)


def _old_blocks(repo: Repository, keep: int) -> dict[str, str]:
    """The blocks in localStorage, by key, without the newest `keep` of each log."""
    by_record: dict[str, list[str]] = {}
    for key in repo.storage.keys(LOG):
        by_record.setdefault(key.split(":")[2], []).append(key)
    old: list[str] = []
    for record_id, keys in by_record.items():
        if len(keys) > keep and _is_ours(repo, record_id):
            newest = repo.history(record_id).blocks[-keep:] if keep else []
            old += set(keys) - {blocks.key_of(record_id, name) for name in newest}
    return {key: block for key in sorted(old) if (block := repo.storage.get(key))}


def _is_ours(repo: Repository, record_id: str) -> bool:
    """A history that is corrupt, or that a later version wrote, must be left as it is."""
    with suppress(InvalidError):
        histories.format_of(repo.storage.get(HISTORY + record_id) or "")
        return True
    return False


def _pack_open_lines(repo: Repository) -> list[str]:
    """Packs all but the newest lines of each long history, in memory. Returns the records' ids."""
    packed = []
    for record_id in repo.ids():
        lines = (repo.storage.get(HISTORY + record_id) or "").count("\n")
        is_long = lines >= blocks.OPEN_LINES + blocks.FEWEST_BLOCK_LINES
        if (is_long or record_id in repo.unsaved) and _is_ours(repo, record_id):
            blocks.pack(repo.history(record_id), blocks.FEWEST_BLOCK_LINES)
            packed.append(record_id)
    return packed


def _inline_blocks(record_id: str, names: list[str]) -> dict[str, str]:
    inline = [name.removeprefix(blocks.INLINE) for name in names if blocks.is_inline(name)]
    return {blocks.key_of(record_id, blocks.name_of(block)): block for block in inline}


def _name_stored_blocks(repo: Repository, record_id: str, stored: Mapping[str, str]) -> None:
    """Play may have gone on meanwhile, so this looks at the history as it is now."""
    history = repo.history(record_id)
    names = blocks.assign_keys(
        history.blocks, lambda name, _block: blocks.key_of(record_id, name) in stored
    )
    if names != history.blocks:
        history.blocks = names
        # An unsaved record's history is stored together with the record.
        if record_id not in repo.unsaved:
            repo.save_history(record_id)


def _warn_if_nearly_full(repo: Repository) -> None:
    size, settings = repo.storage.size(), repo.settings
    if size > max(_WARN_AT, settings.warned_at_size + _WARN_AGAIN_AFTER):
        settings.crowded, settings.warned_at_size = True, size
    elif size <= _WARN_AT and settings.warned_at_size:
        settings.crowded, settings.warned_at_size = False, 0
