"""Imports a backup: it previews the records, asks what to do with each, and stores them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.books.entry import Entry
from wherewithal.books.ui import adding
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES
from wherewithal.pages.backups import books, foreign_files
from wherewithal.pages.backups.files import counted, dated
from wherewithal.pages.home.page import card
from wherewithal.pages.home.tools import import_dialog
from wherewithal.schema import InvalidError
from wherewithal.store import long_work
from wherewithal.store.formats import NewerFormatError, is_campaign
from wherewithal.store.long_work import Work, part
from wherewithal.store.repository import Repository
from wherewithal.store.transfer import backups, first_campaigns, imported_records, log_merge
from wherewithal.store.transfer.backup_import import QuotaError, import_backup
from wherewithal.store.transfer.books import from_backup
from wherewithal.store.transfer.imported_records import Choice, ImportedRecord
from wherewithal.text.json_text import check_size
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, harmless_action
from wherewithal.ui.shell import jobs
from wherewithal.ui.shell.app import App

PAGE = 20
_LABELS: dict[Choice, str] = {
    "add": "Add",
    "both": "Keep both",
    "replace": "Replace",
    "log": "Add its log",
    "skip": "Skip",
}


class _PreviewRow(NamedTuple):
    """One record of the file: how it compares with the stored one, and what can be done with it."""

    imported: ImportedRecord
    about: str
    options: tuple[Choice, ...]
    default: Choice
    needs_review: bool


@dataclass
class Picked:
    """A file that is being previewed."""

    rows: list[_PreviewRow]
    choices: dict[str, Choice]
    # For text that was pasted or carried over, this is the page to open afterwards.
    then: str | None = None
    page: int = 0
    book_offers: Sequence[books.BookOffer] = ()
    # A first campaign is given another id before it is offered. These are by the id in the file.
    offered_ids: Mapping[str, str] = field(default_factory=dict)

    @property
    def incoming(self) -> list[ImportedRecord]:
        return [each.imported for each in self.rows]


def _preview_row(repo: Repository, imported: ImportedRecord) -> Work[_PreviewRow]:
    standing, when = imported_records.standing(repo, imported), dated(imported)
    options: tuple[Choice, ...] = ("both", "replace", "skip")
    if standing == "new":
        return _PreviewRow(imported, "not on this device", ("add", "skip"), "add", False)
    if standing == "ahead":
        return _PreviewRow(imported, f"newer than yours{when}", options, "replace", True)
    if standing == "deleted":
        return _PreviewRow(
            imported, f"differs from the one you deleted{when}", options, "replace", True
        )
    if standing == "diverged":
        return _PreviewRow(imported, f"has changes that yours lacks{when}", options, "both", True)
    about = "the same as yours" if standing == "same" else f"older than yours{when}"
    entries = yield from part(backups.unknown_entries(repo, imported.id, imported), 0, 0.5)
    if lacking := (yield from part(log_merge.count_missing(repo, imported.id, entries), 0.5, 1)):
        about += f", with {count(lacking, 'log entry', 'log entries')} that yours lacks"
        others: tuple[Choice, ...] = ("replace", "skip") if standing == "same" else options
        return _PreviewRow(imported, about, ("log", *others), "log", True)
    return _PreviewRow(imported, about, options, "skip", standing == "behind")


def _refusal(name: str, data: bytes, error: InvalidError) -> RefusedError:
    """Says what is wrong with a file, and what to do next."""
    # Dropping the zero bytes lets the word be found in UTF-16 and UTF-32 too.
    ends = (data[:4096] + data[-4096:]).replace(b"\0", b"")
    if b'"wherewithal"' not in ends and not error.place:
        # The host leaves out the data of a file that is too large.
        if not data.strip():
            return RefusedError(f"“{name}” cannot be opened: {error}. Pick another file.")
        return RefusedError(
            f"“{name}” is not a Wherewithal backup. Pick a file made by Back up everything "
            "or Export to a file: its name starts with “wherewithal-” and ends in “.json”. "
            + foreign_files.what_else_opens()
        )
    advice = "" if isinstance(error, NewerFormatError) else " Correct that, or pick another backup."
    return RefusedError(f"“{name}” cannot be opened: {error}.{advice}")


def read_file(app: App, name: str, size: int, data: bytes, *, then: str | None = None) -> None:
    """Reads and previews a picked or dropped file. `data` is empty if the file is too large.

    With `then`, it is imported at once unless a record needs review, and that page opens after.
    """
    if app.host.abilities.is_framed:
        app.attempt(import_dialog())
        return

    def work() -> Work[None]:
        if adding.is_book(name, data):
            adding.open_file(app, name, size, data)
            return
        try:
            check_size(size, backups.MAX_BACKUP_BYTES)
            found, listed = yield from part(backups.reading(data), 0, 0.8)
            book_offers = [books.offer(app.repo.library, each) for each in from_backup(listed)]
        except InvalidError as error:
            if foreign_files.open_file(app, name, data):
                return
            raise _refusal(name, data, error) from None
        distinct = yield from part(first_campaigns.with_distinct_ids(app.repo, found), 0.8, 0.8)
        rows = yield from part(long_work.each(distinct, partial(_preview_row, app.repo)), 0.8, 1)
        rows.sort(key=lambda each: not each.needs_review)
        picked = Picked(rows, {each.imported.id: each.default for each in rows}, then)
        picked.book_offers = book_offers
        picked.offered_ids = {old.id: new.id for old, new in zip(found, distinct, strict=True)}
        needs_review = [each.needs_review for each in rows]
        needs_review += [each.needs_review for each in book_offers]
        if then is None or any(needs_review):
            app.attempt(preview())
            app.held = picked
        else:
            yield from _importing(app, picked, may_cut=False)

    app.notice = None
    jobs.start(app, "Reading the file", work(), staying=True)


def _picked(app: App) -> Picked:
    if not isinstance(app.held, Picked):
        raise RefusedError("Pick the file again.")
    return app.held


def _choice_field(form: Form, record: _PreviewRow, chosen: Choice) -> Field[Choice]:
    imported, title = record.imported, record.imported.value.title
    kinds = ["Campaign"] if is_campaign(imported.id) else imported.value.sheets
    about = " · ".join([*(TITLES.get(kind, kind) for kind in kinds), record.about])
    options = {choice: _LABELS[choice] for choice in record.options}
    legend: Node = [h.b[h.bdi[title]], " ", about]
    return form.choice(title, f"choices.{imported.id}", options, chosen, legend)


@harmless_action
def turn_page(app: App, page: int) -> None:
    _picked(app).page = page


def _pages(picked: Picked) -> Node:
    page, total = picked.page, len(picked.rows)
    if total <= PAGE:
        return None
    tally = Counter(picked.choices.values())
    plan = ", ".join(f"{label}: {tally[each]}" for each, label in _LABELS.items() if tally[each])
    last = min(total, (page + 1) * PAGE)
    before, after = (turn_page(page + by).staying().repeating() for by in (-1, 1))
    return [
        hint(f"{plan}. Any that need a look come first."),
        row(
            button("Previous", before, off="" if page else "This is the first page."),
            h.span[f"{page * PAGE + 1}–{last} of {total}"],
            button("Next", after, off="" if last < total else "This is the last page."),
            look="paging",
        ),
    ]


@dialog
def preview(app: App, form: Form) -> Dialog:
    picked = _picked(app)
    if not (picked.rows or picked.book_offers):
        return Dialog("Import", hint("This backup is empty."))
    form.is_transient = True
    shown = picked.rows[picked.page * PAGE :][:PAGE]
    fields = {
        each.imported.id: _choice_field(form, each, picked.choices[each.imported.id])
        for each in shown
    }
    picked.choices |= {key: each.value for key, each in fields.items()}
    holds = counted(picked.choices, (each.book.entry for each in picked.book_offers))
    about = hint(f"This file holds {holds}. Nothing changes until you tap Import.")
    submit = form.submit("Import", lambda: import_records(picked.choices))
    body = [
        about,
        _pages(picked),
        h.div(".import-list")[list(fields.values()), books.rows(form, picked.book_offers, _LABELS)],
        form.actions(submit),
    ]
    return Dialog("Import", body)


def _summary(taken: dict[str, Choice], taken_books: Sequence[Entry], cut_to: int | None) -> str:
    sentences = []
    whole = [key for key, choice in taken.items() if choice != "log"]
    if whole or taken_books:
        sentences.append(f"Imported {counted(whole, taken_books)}.")
    if logs := [key for key, choice in taken.items() if choice == "log"]:
        sentences.append(f"Added to the logs of {counted(logs)}.")
    if cut_to is not None:
        kept = count(cut_to, "entry", "entries")
        sentences.append(f"Each log keeps its newest {kept}. The file still has the rest.")
    return " ".join(sentences) or "Nothing imported."


def _importing(app: App, picked: Picked, *, may_cut: bool) -> Work[None]:
    def draw_ahead(record_id: str) -> None:
        """Fills the caches now, so that the front page does not draw hundreds of cards at once."""
        if not is_campaign(record_id) and (summary := app.repo.summary(record_id)):
            card(summary)

    books.check_room(app.repo.library, picked.book_offers)
    try:
        taken, cut_to = yield from import_backup(
            app.dispatcher, picked.incoming, picked.choices, draw_ahead, may_cut=may_cut
        )
    except QuotaError:
        app.run(no_room())
        app.held = picked
        return
    ids = {old: taken[new].id if new in taken else new for old, new in picked.offered_ids.items()}
    imported = [record.id for record in taken.values()]
    taken_books = yield from books.taking(app.repo.library, picked.book_offers, ids, imported)
    if not app.settings.last_backup and taken and picked.then is None:
        # The file itself is a backup, made no earlier than its last change.
        now = app.repo.clock()
        app.settings.last_backup = min(max(p.changed for p in picked.incoming) or now, now)
    app.go(picked.then or "")
    app.say(_summary({key: picked.choices[key] for key in taken}, taken_books, cut_to))


@action
def import_records(app: App, choices: dict[str, Choice], *, may_cut: bool = False) -> None:
    picked = _picked(app)
    picked.choices = choices
    jobs.start(app, "Importing", _importing(app, picked, may_cut=may_cut))


@dialog
def no_room(_app: App, _form: Form) -> Dialog:
    why = h.p[
        "This device has no room for all of the file with its logs, so nothing is imported yet. "
        "It can try with only the newest entries of each. The file keeps them all, and nothing "
        "that is already here is cut."
    ]
    buttons = row(button("Import with shorter logs", take_in_cut(), "primary"))
    return Dialog("The logs do not fit", [why, buttons])


@action
def take_in_cut(app: App) -> None:
    app.run(import_records(_picked(app).choices, may_cut=True))
