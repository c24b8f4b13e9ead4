"""Adds to an opponent what the table's books say elsewhere, such as the cost of an Ability."""

from contextlib import suppress

from wherewithal.books.document import Document
from wherewithal.books.reader import completer_of
from wherewithal.books.ui.parsing import parsed
from wherewithal.dice import RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.ui.shell.app import App


def _documents(app: App, game: str) -> list[Document] | None:
    """Where two books describe the same thing the open one is meant, so it comes first."""
    if (sources := app.books(game)) is None:
        return None
    books = [*sources.own, *sources.starter]
    if open_book := app.settings.open_books.get(app.page.campaign):
        with suppress(RefusedError):
            if not (book := parsed(app, open_book)):
                return None
            books.insert(0, book)
    return [each.document for each in books]


def read_ahead(app: App, game: str) -> None:
    """Starts reading the books that `completed` will need for this game."""
    if completer_of(game):
        _documents(app, game)


def completed(app: App, opponent: Character) -> Character | None:
    """None while the books are being read."""
    for game in opponent.games:
        if completer := completer_of(game):
            if (documents := _documents(app, game)) is None:
                return None
            opponent = opponent.with_sheet(game, completer(documents)(opponent.sheets[game]))
    return opponent
