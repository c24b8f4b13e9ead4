"""Notes that save as they are typed: a character's, and the GM's.

The first key plays a move, and later keys change that move's text. So one visit to the dialog is
one line in the log and one step to undo.
"""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.model.table import gone
from wherewithal.schema import InvalidError, checker, dump
from wherewithal.store.dispatcher import deleted
from wherewithal.store.formats import RecordId, is_campaign
from wherewithal.store.migrations.dialog_keys import FORMER_GM_NOTES, FORMER_KEYS
from wherewithal.store.record import Record
from wherewithal.store.storage import TYPED
from wherewithal.text.edits import merged
from wherewithal.text.json_text import compact, read_json
from wherewithal.ui.kit.controls import hint, row
from wherewithal.ui.kit.fields import Typed
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.taps import action

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session

_LIMIT = 20_000
_NOT_SAVED = "Not saved: this browser is not storing them. Tap Done, then download a backup."


class _OpenEdit(NamedTuple):
    """The move that the open dialog's typing goes into."""

    record: Record
    move_id: str


def _record(session: "Session", record_id: str) -> Record:
    record = session.repo.get(record_id)
    if not record:
        raise RefusedError(gone())
    if record.deleted:
        raise RefusedError(deleted(record.value.title))
    return record


def _amend(session: "Session", record: Record, text: str) -> bool:
    """Puts the text into the open edit's move, if nothing has happened to the record since."""
    edit, undo = session.held, session.repo.history(record.id).undo
    # A record is read anew, as another object, after another tab has written it.
    if not (isinstance(edit, _OpenEdit) and edit.record is record):
        return False
    if not undo or undo[-1].move.id != edit.move_id or len(undo[-1].patch) != 1:
        return False
    # Clearing the notes is a step of its own, so that Undo can bring back what was typed.
    if not (text and record.value.notes):
        return False
    value = replace(record.value, notes=text)
    undo[-1] = undo[-1]._replace(patch=(undo[-1].patch[0]._replace(new=(text,)),))
    record.revise(value, dump(value, brief=True), edit.move_id, session.repo.clock())
    session.repo.save([record])
    return True


def _save(session: "Session", record_id: str, before: str, typed: str) -> _OpenEdit | None:
    """Stores what the typist changed since `before`. Returns the move, if it had to play one."""
    session.dispatcher.catch_up()
    record = _record(session, record_id)
    stored = record.value.notes
    text = merged(before, stored, typed)
    if text == stored or _amend(session, record, text):
        return None
    if is_campaign(record_id):
        move = session.dispatcher.move({"do": "write_gm_notes", "notes": text}, record_id)
    else:
        step = {"do": "write_notes", "who": record_id, "notes": text, "was": stored}
        move = session.dispatcher.move(step)
    session.dispatcher.play(move)
    return _OpenEdit(record, move.id)


@action
def finish(session: "Session", record: RecordId, before: str = "", typed: str = "") -> None:
    """Closes the dialog, first saving any text that could not be saved when it was typed."""
    if typed != before:
        _save(session, record, before, typed)


def editor(session: "Session", form: Form, record_id: str, about: str = "") -> Node:
    record = _record(session, record_id)
    notes = form.paragraph(
        "Notes", "notes", record.value.notes, limit=_LIMIT, rows=10, autofocus=True
    )
    was_unsaved = record.id in session.repo.unsaved

    def autosave(before: str, typed: str) -> None:
        session.held = _save(session, record.id, before, typed) or session.held
        now = session.repo.get(record.id)
        # The dialog is drawn again only if it has something new to show.
        if not now or now.value.notes != typed or was_unsaved != (now.id in session.repo.unsaved):
            notes.live()

    notes.autosave = autosave
    done = finish(record.id)
    if notes.typed:
        done = finish(record.id, notes.typed.base or "", notes.typed.raw)
    status = _NOT_SAVED if was_unsaved else "Saved as you type."
    return [
        notes,
        hint(f"{status} {about}".strip()),
        row(form.submit("Done", done), look="actions"),
    ]


def save_old_drafts(session: "Session") -> bool:
    """Saves drafts of notes that an older release left in storage, where nothing shows them."""
    paths = (FORMER_KEYS["app:edit_notes"], FORMER_GM_NOTES)
    forms = {f"{crc32(compact([path, {}]).encode()):x}" for path in paths}
    storage, has_saved = session.repo.storage, False
    for key in sorted(storage.keys(TYPED)):
        record_id, _, rest = key.removeprefix(TYPED).partition(":")
        if rest.partition(":")[0] not in forms:
            continue
        with suppress(InvalidError, RefusedError, KeyError):
            draft = checker(dict[str, Typed])(read_json(storage.get(key) or ""))["notes"]
            _save(session, record_id, draft.base or "", draft.raw)
            if record_id not in session.repo.unsaved:
                storage.remove(key)
            has_saved = True
    return has_saved
