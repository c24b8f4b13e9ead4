"""Editing a book as plain text, a section at a time. It is saved as it is typed."""

from dataclasses import replace
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.books.entry import MAX_CHARACTERS, BookId, Entry
from wherewithal.books.storing import GONE
from wherewithal.books.ui.addresses import address_of
from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError
from wherewithal.text.edits import edit_between, merged
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell import notes
from wherewithal.ui.shell.app import App

# The script that turns a pasted web page into Markdown. See static/js/books/pasting.js.
PASTING = "pasting"
NOT_SAVED = "Not saved: this browser is not storing the book. Download it before you leave."
_PRIVATE = "They leave this device only in a backup."


class _Part(NamedTuple):
    """Where the text in the box lies in the book's whole text."""

    whole: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    def within(self, whole: str) -> "_Part":
        """The same part, after another tab has changed the book."""
        if whole == self.whole:
            return self
        edit, growth = edit_between(self.whole, whole), len(whole) - len(self.whole)
        if edit.start > self.end:
            return _Part(whole, self.start, self.end)
        if edit.end < self.start:
            return _Part(whole, self.start + growth, self.end + growth)
        return _Part(whole, min(self.start, edit.start), max(self.end, edit.end) + growth)

    def replaced(self, text: str) -> "_Part":
        whole = self.whole[: self.start] + text + self.whole[self.end :]
        return _Part(whole, self.start, self.start + len(text))


def _lines_of(whole: str, line: int, last_line: int) -> _Part:
    """It leaves out the last line break, so that the next heading always keeps its own line."""
    if not line:
        return _Part(whole, 0, len(whole))
    lines = whole.split("\n")
    start = min(sum(len(each) + 1 for each in lines[: line - 1]), len(whole))
    return _Part(whole, start, start + len("\n".join(lines[line - 1 : last_line]).rstrip("\n")))


def living(app: App, book_id: str) -> Entry:
    entry = app.repo.library.get(book_id)
    if not entry or entry.deleted:
        raise RefusedError(GONE)
    return entry


@dialog
def edit_section(app: App, form: Form, book: BookId, line: int = 0, last_line: int = 0) -> Dialog:
    """The tap for a section's Edit button. With no lines, it edits the whole book."""
    library, entry = app.repo.library, living(app, book)
    if entry.is_notes:
        return Dialog(entry.title, notes.editor(app, form, entry.campaigns[0], _PRIVATE))
    if entry.starter_of:
        return Dialog(entry.title, _offer_copy(entry))
    if entry.sent_by:
        why = "This is your GM's book, and their next version would replace what you typed."
        return Dialog(entry.title, h.p[why])
    app.has(PASTING)
    if (whole := library.text(book)) is None:
        return Dialog(entry.title, h.p(role="status")["Opening…"])
    held = app.held
    part = held.within(whole) if isinstance(held, _Part) else _lines_of(whole, line, last_line)
    app.held, was_unsaved = part, book in library.stored.unsaved
    more: dict[str, str | bool] = {"autofocus": True, "data-markdown": "", "dir": "auto"}
    box = form.paragraph("Text", "text", part.text, limit=MAX_CHARACTERS, rows=16, **more)

    def autosave(before: str, typed: str) -> None:
        try:
            saved = _save(app, book, before, typed)
        except RefusedError as error:
            raise InvalidError(f"is not saved. {str(error).removesuffix('.')}") from error
        # The dialog is drawn again only if it has something new to show.
        if saved != typed or was_unsaved != (book in library.stored.unsaved):
            box.live()

    box.autosave = autosave
    done = finish(book, box.typed.base or "", box.typed.raw) if box.typed else close()
    status = NOT_SAVED if was_unsaved else "Saved as you type. It is Markdown: # starts a heading."
    body = [
        h.div(".book-editor")[box],
        hint(status),
        row(form.submit("Done", done), look="actions"),
    ]
    return Dialog(entry.title, body)


def _save(app: App, book_id: str, before: str, typed: str) -> str:
    """Stores what the typist changed since `before`. Returns what the box should now hold."""
    library, held = app.repo.library, app.held
    whole = library.text(living(app, book_id).id)
    if whole is None or not isinstance(held, _Part):
        raise RefusedError("Another tab is changing this book. Tap Done to try again.")
    part = held.within(whole)
    part = part.replaced(merged(before, part.text, typed))
    library.save(book_id, part.whole)
    app.held = part
    return part.text


@action
def finish(app: App, book: BookId, before: str, typed: str) -> None:
    """Closes the dialog, first saving text that could not be saved when it was typed."""
    _save(app, book, before, typed)


def _offer_copy(entry: Entry) -> Node:
    return [
        h.p["This book comes with the app. Your own copy can be edited, and takes its place."],
        row(button("Make my own copy", copy_starter(entry.id), "primary"), look="actions"),
    ]


@action
def copy_starter(app: App, book: BookId) -> None:
    library, entry = app.repo.library, living(app, book)
    campaign = app.page.campaign
    own = library.add(f"{entry.title} (our copy)", library.text(book) or "")
    library.change(replace(own, replaces=(entry.starter_of,)))
    if campaign:
        library.attach(own.id, campaign)
        library.detach(book, campaign)
    app.go(address_of(own.id, campaign))
