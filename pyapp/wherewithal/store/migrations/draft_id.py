"""Moves format 1's draft to its new id. This is the only migration that changes keys."""

from wherewithal.engine.model.ids import without_ids
from wherewithal.store import histories, migrations
from wherewithal.store.formats import FORMAT
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import HISTORY, RECORD, try_write

_MOVED = "draft"


def move_old_draft(repo: Repository) -> None:
    """This can be interrupted safely: the old keys go last, and the new id is always the same.

    If storage is full, the record keeps its old id.
    """
    old = repo.get(_MOVED)
    if not old or old.format == FORMAT:
        return
    new_id, storage = old.id, repo.storage
    for migration in migrations.since(old.format):
        new_id = migration.new_id(new_id, old.changed)
    # Its things' ids are derived anew, to match those of the same record in a backup.
    value = without_ids(old.value)
    texts = {
        HISTORY + new_id: histories.history_text(repo.history(old.id)),
        RECORD + new_id: Record(new_id, value, old.changed, old.lineage).text,
    }
    if repo.get(new_id) or all(try_write(storage, *each) for each in texts.items()):
        repo.erase(old.id)
    else:
        repo.erase(new_id)
