"""A book on its way out: as a file, as a link, and as a link for the players' phones."""

from collections.abc import Collection
from functools import lru_cache

import htpy as h
from htpy import Node

from wherewithal.books.entry import BookId, Entry
from wherewithal.books.ui.editing import living
from wherewithal.dice import RefusedError
from wherewithal.store.log_text import file_name
from wherewithal.store.long_work import Work
from wherewithal.store.transfer import books
from wherewithal.sync import sending
from wherewithal.sync.outbox import table_key
from wherewithal.sync.ui import codes
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, draft_key
from wherewithal.ui.shell import downloads, jobs
from wherewithal.ui.shell.app import App

# The dialog is drawn several times, and a long book takes a moment to pack.
_code_of = lru_cache(maxsize=1)(books.code_of)


@action
def download(app: App, book: BookId) -> None:
    entry = living(app, book)
    name = file_name(entry.title, "md")

    def work() -> Work[None]:
        text = yield from app.repo.library.load(book)
        downloads.save(app, downloads.File(name, text, lambda: app.say(f"Saved as {name}.")))

    jobs.start(app, "Writing the file", work())


def _is_for_phones(app: App, entry: Entry) -> bool:
    return entry.for_players and app.page.campaign in entry.campaigns


def _link(app: App, entry: Entry) -> str | None:
    """None until the text has been fetched."""
    if entry.is_notes:
        raise RefusedError("The GM's notes are never put in a link.")
    if (text := app.repo.library.text(entry.id)) is None:
        return None
    sender = ""
    if _is_for_phones(app, entry):
        sender = table_key(app.page.campaign, app.dispatcher.device)
    return f"{app.host.address}#{books.LINK_KEY}={_code_of(entry, text, sender)}"


@draft_key("share_book")
@dialog
def share(app: App, form: Form, book: BookId) -> Dialog:
    entry = living(app, book)
    if not (link := _link(app, entry)):
        return Dialog(entry.title, h.p(role="status")["Opening…"])
    about = "Whoever opens this link can read the whole book."
    if _is_for_phones(app, entry):
        about = "Each player opens this link once. Connected phones get the book by themselves."
    elif entry.campaigns and not entry.for_players:
        about += " It is not one of the players' books."
    buttons = row(
        button("Copy link", send(book).staying(), "primary"),
        app.host.abilities.can_share and button("Share…", send(book, by_sharing=True).staying()),
        button("Download as .md", download(book)),
        button("They have it", mark_sent(book)) if _is_for_phones(app, entry) else None,
    )
    code = codes.code_for(app, form, link, "Send it by email, or as a file.", split=True)
    return Dialog(f"Share {entry.title}", [hint(about), code, buttons])


@action
def send(app: App, book: BookId, *, by_sharing: bool = False) -> None:
    entry = living(app, book)
    if not (link := _link(app, entry)):
        raise RefusedError("The book is still being opened. Try again in a moment.")
    _mark_sent(app, entry)
    if by_sharing:
        app.host.share(entry.title, link)
    else:
        app.host.copy(link)
        app.say("Link copied.")


@action
def mark_sent(app: App, book: BookId) -> None:
    _mark_sent(app, living(app, book))


def _mark_sent(app: App, entry: Entry) -> None:
    if _is_for_phones(app, entry):
        app.repo.library.change(entry.sent_to_also(sending.followed_seats(app.table)))


def reminder(app: App, members: Collection[str]) -> Node:
    """A button for the first of the players' books that one of these members may still lack."""
    for entry in app.repo.library.for_players(app.page.campaign) if members else ():
        if not all(map(entry.was_sent_to, members)):
            label: Node = [h.span["Send the players' book"], " ", h.small[h.bdi[entry.title]]]
            return h.div(".row.exchange", data_key="book-to-send")[
                button(label, share(entry.id), "update")
            ]
    return None
