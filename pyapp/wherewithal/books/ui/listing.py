"""Lists of books: the device's at `#books`, and a campaign's on its own tab."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from wherewithal.books.entry import Entry
from wherewithal.books.library import notes_id, starter_id
from wherewithal.books.ui import adding, menu
from wherewithal.books.ui.addresses import address_of
from wherewithal.books.ui.editing import edit_section
from wherewithal.books.ui.search import search
from wherewithal.engine.catalogue import TITLES
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, icon_button, row
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.panels import flag, panel
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage

_WHAT_A_BOOK_IS = (
    "A book is an adventure, a gear list or a page of rules. Paste one as it is, and its dice, "
    "tables and creatures work with a tap."
)
_CHARACTERS_IN_A_PAGE = 3_000


def _details(app: App, entry: Entry, campaign: str) -> str:
    parts = [count(-(-entry.length // _CHARACTERS_IN_A_PAGE), "page") if entry.length else "Empty"]
    if entry.starter_of:
        parts.append("comes with Wherewithal")
    elif entry.sent_by:
        parts.append("from your GM")
    elif not campaign:
        summaries = filter(None, map(app.repo.summary, entry.campaigns))
        if names := [each.name for each in summaries if not each.deleted]:
            parts.append(f"in {listed(names)}")
    return " · ".join(parts)


def _row(app: App, entry: Entry, campaign: str = "") -> Node:
    audience: Node = None
    if entry.campaigns and not entry.starter_of:
        audience = flag("Players" if entry.for_players else "GM only", grave=False)
    more = icon_button("menu", f"More: {entry.title}", menu.book_menu(entry.id))
    if entry.is_notes:
        label = "Edit" if entry.length else "Write notes"
        name = f"Edit {entry.title}" if entry.length else None
        more = [button(label, edit_section(entry.id), name=name), more if entry.length else None]
    link = h.a(href=f"#{address_of(entry.id, campaign)}")[
        icon("book"), h.b(dir="auto")[entry.title], h.small[_details(app, entry, campaign)]
    ]
    return h.li(data_key=entry.id)[link, audience, more]


def _list(app: App, entries: Sequence[Entry], campaign: str = "") -> Node:
    return h.ul(".book-list")[[_row(app, each, campaign) for each in entries]] if entries else None


def _buttons(*more: Node) -> Node:
    return row(
        button("Paste a book", adding.paste(), "primary"),
        button("Import a file", adding.pick_file()),
        button("New book", adding.new_book()),
        more,
    )


def _deleted(entries: Sequence[Entry]) -> Node:
    rows = [
        h.li[
            h.b(dir="auto")[each.title],
            button("Restore", menu.restore(each.id), name=f"Restore {each.title}"),
            button(
                "Erase for good",
                menu.erase(each.id),
                "danger",
                name=f"Erase for good: {each.title}",
            ),
        ]
        for each in entries
        if each.deleted
    ]
    return panel("deleted", "Deleted books", h.ul(".list")[rows]) if rows else None


def of_campaign(app: App, campaign: str) -> Node:
    library = app.repo.library
    books = [each for each in library.of_campaign(campaign) if not each.is_notes]
    notes = library.get(notes_id(campaign))
    # The table uses its games' starter books whether or not they were added.
    played = {game for each in app.table.seated.values() for game in each.games}
    usable = (
        each for game in TITLES if game in played for each in library.for_table(game, campaign)
    )
    listed_here = [*filter(None, [notes]), *books, *(each for each in usable if each.starter_of)]
    return panel(
        "books",
        "Books",
        _list(app, list(dict.fromkeys(listed_here)), campaign),
        None if books else hint(_WHAT_A_BOOK_IS),
        _buttons(button("Add from my books", menu.choose()), button("Search", search())),
    )


class BooksPage(AppPage):
    may_be_cached = False

    def draw(self) -> Node:
        app, library = self.app, self.app.repo.library
        own = library.all()
        starters = [entry for game in TITLES if (entry := library.get(starter_id(game)))]
        content = h.div(".library", data_key="library")[
            panel(
                "books",
                "On this device",
                _list(app, own) or hint(_WHAT_A_BOOK_IS),
                _buttons(button("Search", search())),
            ),
            panel("starter-books", "Starter books", _list(app, starters)) if starters else None,
            _deleted(library.entries()),
        ]
        top = frame.top_bar("Books")
        return frame.page("books", None, top, notices.warnings(app), content, app.toast())
