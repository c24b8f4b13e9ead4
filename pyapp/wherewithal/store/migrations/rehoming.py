"""The one migration that moves keys: a record whose id has changed is stored under the new one."""

from wherewithal.engine.ids import without_ids
from wherewithal.store import histories, migrations
from wherewithal.store.formats import FORMAT
from wherewithal.store.record import Record
from wherewithal.store.shelf import Shelf
from wherewithal.store.storage import HISTORY, RECORD, offer

_MOVED = "draft"


def rehome(shelf: Shelf) -> None:
    """The old keys go last, and the new id is always the same, so this can stop anywhere.

    Where there is no room, the record plays on under its old id.
    """
    old = shelf.get(_MOVED)
    if not old or old.format == FORMAT:
        return
    new_id, storage = old.id, shelf.storage
    for migration in migrations.since(old.format):
        new_id = migration.new_id(new_id, old.changed)
    # Its things' ids are derived anew, to match those of the same record in a backup.
    value = without_ids(old.value)
    texts = {
        HISTORY + new_id: histories.history_text(shelf.history(old.id)),
        RECORD + new_id: Record(new_id, value, old.changed, old.lineage).text,
    }
    if shelf.get(new_id) or all(offer(storage, *each) for each in texts.items()):
        shelf.erase(old.id)
    else:
        shelf.erase(new_id)
