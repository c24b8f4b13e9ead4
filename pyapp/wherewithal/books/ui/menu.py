"""A book's menu: its title, who may read it, its campaigns, and deleting it."""

from dataclasses import replace

import htpy as h
from htpy import Node

from wherewithal.books.entry import MAX_TITLE, BookId, Entry, Title
from wherewithal.books.library import starter_id
from wherewithal.books.ui import sharing
from wherewithal.books.ui.editing import edit_section, living
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.store.formats import RecordId
from wherewithal.store.long_work import Work
from wherewithal.store.transfer.books import BackedUpBook
from wherewithal.ui.kit.controls import button, hint, menu, row, switch
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, draft_key
from wherewithal.ui.shell import jobs
from wherewithal.ui.shell.app import App


@dialog
def book_menu(app: App, _form: Form, book: BookId) -> Dialog:
    entry, campaign = living(app, book), app.page.campaign
    is_own = entry.has_own_text
    options = menu(
        button("Edit the whole text", edit_section(book)),
        button("Rename", rename(book)) if is_own else None,
        button("Download as .md", sharing.download(book)),
        button("Share as a link", sharing.share(book)) if is_own else None,
        button("Take out of this campaign", attach(book, campaign, on=False))
        if campaign in entry.campaigns and not entry.is_notes
        else None,
        button("Delete", delete(book), "danger") if is_own else None,
    )
    has_settings = is_own and not entry.sent_by
    return Dialog(entry.title, [options, _settings(app, entry) if has_settings else None])


def _settings(app: App, entry: Entry) -> Node:
    book = entry.id
    campaigns = [
        switch(each.name, is_in, attach(book, each.id, on=not is_in).staying())
        for each in app.repo.summaries(campaigns=True)
        for is_in in [each.id in entry.campaigns]
        if not each.deleted and (is_in or not each.archived)
    ]
    starters = [
        switch(title, is_on, stand_in(book, game, on=not is_on).staying())
        for game, title in TITLES.items()
        for is_on in [game in entry.replaces]
    ]
    shown = entry.for_players
    players = [
        switch("The players may read it", shown, give(book, on=not shown).staying()),
        hint("All of it goes to their phones." if shown else "It stays on this device."),
    ]
    return h.div(".book-settings")[
        players if entry.campaigns else None,
        [h.h3["In campaigns"], row(campaigns)] if campaigns else None,
        h.h3["Use it instead of the starter book for"],
        row(starters),
    ]


@action
def give(app: App, book: BookId, *, on: bool) -> None:
    app.repo.library.change(replace(living(app, book), for_players=on))


@action
def stand_in(app: App, book: BookId, game: GameKey, *, on: bool) -> None:
    entry = living(app, book)
    others = tuple(each for each in entry.replaces if each != game)
    app.repo.library.change(replace(entry, replaces=(*others, game) if on else others))


@action
def attach(app: App, book: BookId, campaign: RecordId, *, on: bool = True) -> None:
    if on:
        app.page.keep()
        app.repo.library.attach(book, campaign)
        return
    app.repo.library.detach(book, campaign)
    if campaign == app.page.campaign:
        said = f"{living(app, book).title} is out of this campaign, and still on this device."
        app.say(said, ("Undo", attach(book, campaign)))


@dialog
def choose(app: App, _form: Form) -> Dialog:
    library, campaign = app.repo.library, app.page.campaign
    starters = filter(None, (library.get(starter_id(game)) for game in TITLES))
    others = [
        button(h.bdi[each.title], attach(each.id, campaign))
        for each in (*library.all(), *starters)
        if campaign not in each.campaigns and not each.sent_by
    ]
    body = menu(others) if others else hint("Every book on this device is in this campaign.")
    return Dialog("Add from my books", [body, row(h.a(".button", href="#books")["All books"])])


@draft_key("rename_book")
@dialog
def rename(app: App, form: Form, book: BookId) -> Dialog:
    title = form.text("Title", "title", living(app, book).title, limit=MAX_TITLE, autofocus=True)
    save = form.save("Save", lambda: set_title(book, title.value))
    return Dialog("Rename the book", [title, form.actions(save)])


@action
def set_title(app: App, book: BookId, title: Title) -> None:
    app.repo.library.change(replace(living(app, book), title=title.strip()))


@action
def delete(app: App, book: BookId) -> None:
    entry = living(app, book)
    app.repo.library.change(replace(entry, deleted=True))
    if "book" in app.route and not app.page.campaign:
        app.go("books")
    app.say(f"{entry.title} is deleted.", ("Undo", restore(book)))


@action
def restore(app: App, book: BookId) -> None:
    if entry := app.repo.library.get(book):
        app.repo.library.change(replace(entry, deleted=False))
        app.say(f"{entry.title} is back.")


@action
def erase(app: App, book: BookId) -> None:
    library = app.repo.library
    if not (entry := library.get(book)) or not entry.deleted:
        return

    def work() -> Work[None]:
        try:
            app.erased_book = BackedUpBook(entry, (yield from library.load(book)))
        except RefusedError:
            app.erased_book = None
        library.stored.erase(book)
        app.say(f"{entry.title} is erased.", ("Undo", unerase()) if app.erased_book else None)

    jobs.start(app, "Erasing", work())


@action
def unerase(app: App) -> None:
    if book := app.erased_book:
        app.repo.library.insert(book.entry, book.text)
        app.say(f"{book.entry.title} is back among the deleted.")
