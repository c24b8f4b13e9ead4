"""`#book=ID`: one book, on a page of its own."""

import htpy as h
from htpy import Node

from wherewithal.books.library import GONE
from wherewithal.books.ui.editing import edit_section
from wherewithal.dice import RefusedError
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import AppPage


class BookPage(AppPage):
    may_be_cached = False

    def draw(self) -> Node:
        app, library = self.app, self.app.repo.library
        entry = library.get(app.route["book"])
        if not entry or entry.deleted:
            return app.message("No such book", h.p[GONE])
        try:
            text = library.text(entry.id)
        except RefusedError as error:
            return app.message("This book cannot be opened", h.p[str(error)])
        body = h.p(role="status")["Opening…"] if text is None else h.p(".prose", dir="auto")[text]
        content = panel("book", "Text", body, edit=edit_section(entry.id))
        top = frame.top_bar(entry.title, back=("#books", "All books"))
        return frame.page("book", None, top, notices.warnings(app), content, app.toast())
