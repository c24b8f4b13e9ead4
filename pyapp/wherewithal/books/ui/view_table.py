"""The book that is open at a campaign's table: `#table&page=book`, and `&book=ID` to name one."""

import htpy as h
from htpy import Node

from wherewithal.books.entry import BookId, Entry
from wherewithal.books.reader import game_modules
from wherewithal.books.ui import view
from wherewithal.books.ui.editing import living
from wherewithal.books.ui.view_actions import Trail
from wherewithal.books.ui.view_offers import Seat
from wherewithal.engine.catalogue import TITLES
from wherewithal.ui.kit.books import book_ui
from wherewithal.ui.kit.controls import button, hint, menu
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import dialog, harmless_action
from wherewithal.ui.shell.app import App

_CAMPAIGNS_KEPT = 50


def _games(app: App) -> tuple[str, ...]:
    played = {game for each in app.table.seated.values() for game in each.games}
    return tuple(game for game in TITLES if game in played or not played)


def seat_of(app: App) -> Seat:
    campaign, games = app.table.campaign, _games(app)
    given = (book_ui(game).given(campaign.state(game)) for game in game_modules(games))
    return Seat(campaign.clocks, campaign.passage, games, frozenset[str]().union(*given))


def _keep_open(app: App, campaign: str, book: str) -> None:
    others = [each for each in app.settings.open_books.items() if each[0] != campaign]
    app.settings.open_books = dict([*others[-_CAMPAIGNS_KEPT:], (campaign, book)])


@harmless_action
def open_book(app: App, book: BookId) -> None:
    app.page.keep()
    _keep_open(app, app.page.campaign, living(app, book).id)
    app.pick(Trail())


def _choices(app: App) -> Node:
    library, campaign = app.repo.library, app.page.campaign
    books = {each.id: each for game in _games(app) for each in library.for_table(game, campaign)}
    return menu(
        [button(h.bdi[each.title], open_book(each.id)) for each in books.values()],
        h.a(".button.quiet", href="#books")["Add or manage books"],
    )


@dialog
def choose_book(app: App, _form: Form) -> Dialog:
    return Dialog("Open a book", _choices(app))


def _open_entry(app: App) -> Entry | None:
    """The one last opened here, or else the campaign's first. It is kept, to spare the search."""
    library, campaign = app.repo.library, app.page.campaign
    if (named := app.route.pop("book", "")) and not app.is_drawing_for_cache and library.get(named):
        _keep_open(app, campaign, named)
    book = app.settings.open_books.get(campaign)
    if (entry := library.get(book) if book else None) and not entry.deleted:
        return entry
    entry = min(library.of_campaign(campaign), key=lambda each: each.is_notes, default=None)
    if entry and not entry.is_notes:
        _keep_open(app, campaign, entry.id)
    return entry


def beside(app: App, cards: Node) -> Node:
    """A narrow screen has room for the book alone."""
    if entry := _open_entry(app):
        book = view.draw(app, entry, seat_of(app), choose_book())
    else:
        about = hint("It stands beside the cards, and its dice, creatures and gear take one tap.")
        book = h.div(".book", data_key="book")[
            h.div(".book-text")[h.h2["Open a book"], about, _choices(app)]
        ]
    return h.div(".with-book", data_key="with-book")[book, cards]
