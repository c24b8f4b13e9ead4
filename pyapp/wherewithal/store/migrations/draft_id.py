"""The one migration that moves keys: a record whose id has changed is stored under the new one."""

from wherewithal.engine.model.ids import without_ids
from wherewithal.store import histories, migrations
from wherewithal.store.formats import FORMAT
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import HISTORY, RECORD, offer

_MOVED = "draft"


def move_old_draft(repo: Repository) -> None:
    """The old keys go last, and the new id is always the same, so this can stop anywhere.

    Where there is no room, the record plays on under its old id.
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
    if repo.get(new_id) or all(offer(storage, *each) for each in texts.items()):
        repo.erase(old.id)
    else:
        repo.erase(new_id)
