"""Sharing a character as a link or a QR code."""

from wherewithal.engine.model.character import Character
from wherewithal.pages.backups.files import export
from wherewithal.sync import sending
from wherewithal.sync.ui.codes import code_for, link_box, link_to
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App


def _has_own_notes(character: Character) -> bool:
    """On the tablet, the notes on a character who is played on a phone are the GM's."""
    return not character.is_played_on_a_phone


def _link(app: App, *, with_notes: bool) -> str:
    with_notes = with_notes and _has_own_notes(app.character())
    # A sample is stored first, so that its next link is of the same character.
    app.page.keep()
    return link_to(
        app, sending.share_code(app.dispatcher, app.page.subject(), with_notes=with_notes)
    )


@action
def copy_link(app: App, *, with_notes: bool) -> None:
    app.host.copy(_link(app, with_notes=with_notes))
    app.say("Link copied.")


@action
def share_link(app: App, *, with_notes: bool) -> None:
    app.host.share(app.character().title, _link(app, with_notes=with_notes))


@dialog
def share(app: App, form: Form) -> Dialog:
    character = app.character()
    has_notes = character.notes and _has_own_notes(character)
    notes = form.check("Include my notes", "notes") if has_notes else None
    with_notes = bool(notes and notes.value)
    link = _link(app, with_notes=with_notes)
    left_out = "its log or your notes" if notes and not with_notes else "its log"
    about = hint(
        f"The link holds the character as it is now, without {left_out}. "
        "Send it to a GM to be seated, or open it on another device of yours."
    )
    buttons = row(
        button("Copy link", copy_link(with_notes=with_notes).staying(), "primary"),
        app.host.abilities.can_share
        and button("Share…", share_link(with_notes=with_notes).staying()),
        button("Export to a file", export(with_notes=with_notes)),
    )
    body = [
        about,
        notes,
        code_for(app, form, link, "Send the file instead."),
        link_box(link),
        buttons,
    ]
    return Dialog(f"Share {character.title}", body)
