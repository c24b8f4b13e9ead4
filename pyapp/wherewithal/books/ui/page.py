"""`#book=ID`: one book, on a page of its own.

`&at=ANCHOR` or `&line=N` opens it at that place, and `&page=whole` shows all of it for printing.
"""

from urllib.parse import unquote

import htpy as h
from htpy import Node

from wherewithal.books.entry import Entry
from wherewithal.books.library import GONE
from wherewithal.books.mentions import game_of_book
from wherewithal.books.outline import Outline
from wherewithal.books.ui import view
from wherewithal.books.ui.view_actions import Rolled, keep_place
from wherewithal.books.ui.view_table import play_at_table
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
        if outline:
            self._turn_to_address(entry, outline)
        top = frame.top_bar(entry.title, back=("#books", "All books"))
        content = [self._ways_to_play(entry), view.draw(app, entry), self._result()]
        return frame.page("book", skin, top, notices.warnings(app), content)

    def _turn_to_address(self, entry: Entry, outline: Outline) -> None:
        """It is done once, as soon as the text has arrived."""
        route = self.app.route
        anchor, line = unquote(route.pop("at", "")).lower(), route.pop("line", "")
        if anchor in outline.by_anchor:
            keep_place(self.app, entry.id, outline, outline.by_anchor[anchor])
        elif line.isdecimal():
            keep_place(self.app, entry.id, outline, outline.part_at_line(int(line[:9])))

    def _ways_to_play(self, entry: Entry) -> Node:
        records = filter(None, map(self.app.repo.get, entry.campaigns[:3]))
        buttons = [
            button(f"Play in {each.value.title}", play_at_table(entry.id, each.id))
            for each in records
            if not each.deleted
        ]
        return row(buttons, look="offers")

    def _result(self) -> Node:
        if line := self.last_result():
            return self.app.toast() or results.docked(results.result(line, can_copy=False))
        return self.app.toast()
