"""Which books a page makes characters from, and suggests gear from."""

from typing import TYPE_CHECKING

from wherewithal.books.sources import Sources
from wherewithal.books.ui.parsing import all_parsed
from wherewithal.store.formats import is_campaign

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


def sources_for(session: "Session", game: str) -> Sources | None:
    """None until they are read. The GM's books are used only on a campaign's own page."""
    library, page = session.repo.library, session.page
    if any(is_campaign(record.id) for record in page.records()[:1]):
        entries = library.for_table(game, page.campaign)
    else:
        entries = library.for_sheet(game, page.campaign)
    if (books := all_parsed(session, entries)) is None:
        return None
    return Sources(
        own=tuple(book for entry, book in books if not entry.starter_of),
        starter=tuple(book for entry, book in books if entry.starter_of == game),
    )
