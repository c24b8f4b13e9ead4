"""`#book=ID`: one book, on a page of its own.

`&at=ANCHOR` or `&line=N` opens it at that place, and `&page=whole` shows all of it for printing.
"""

import htpy as h
from htpy import Node

from wherewithal.books.entry import Entry
from wherewithal.books.mentions import game_of_book
from wherewithal.books.storing import GONE
from wherewithal.books.ui import view
from wherewithal.books.ui.addresses import address_of
from wherewithal.books.ui.menu import book_menu
from wherewithal.books.ui.view_actions import Rolled
from wherewithal.dice import RefusedError
from wherewithal.engine import log
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.game import print_page
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import AppPage
from wherewithal.ui.shell.page import Logged
from wherewithal.ui.shell.sidebar import results


class BookPage(AppPage):
    may_be_cached = False

    def last_result(self) -> Logged | None:
        """This page has no log, so its last roll is only kept while it is open."""
        rolled = self.app.picked(Rolled)
        if not rolled.rolled_move:
            return None
        return Logged(
            "", log.Entry(0, rolled.rolled_title, rolled.rolled_events, id=rolled.rolled_move)
        )

    def draw(self) -> Node:
        app = self.app
        entry = app.repo.library.get(app.route["book"])
        if not entry or entry.deleted:
            return app.message("No such book", h.p[GONE])
        try:
            outline = view.loaded_outline(app, entry.id)
        except RefusedError as error:
            return app.message("This book cannot be opened", h.p[str(error)])
        skin = entry.starter_of or (game_of_book(outline) if outline else None)
        if outline and app.route.get("page") == "whole":
            top = frame.top_bar(entry.title, back=(f"#book={entry.id}", "Back to reading"))
            again = row(button("Print", print_page(), "primary"), look="offers")
            return frame.page("book", skin, top, None, again, view.whole(entry.id, outline))
        top = frame.top_bar(entry.title, back=("#books", "All books"), menu=book_menu(entry.id))
        content = [self._ways_to_play(entry), view.draw(app, entry), self._result()]
        return frame.page("book", skin, top, notices.warnings(app), content)

    def _ways_to_play(self, entry: Entry) -> Node:
        records = filter(None, map(self.app.repo.get, entry.campaigns[:3]))
        links = [
            h.a(".button", href=f"#{address_of(entry.id, each.id)}")[f"Play in {each.value.title}"]
            for each in records
            if not each.deleted
        ]
        return row(links, look="offers")

    def _result(self) -> Node:
        if line := self.last_result():
            return self.app.toast() or results.docked(results.result(line, can_copy=False))
        return self.app.toast()
