"""The app: it routes an address to a page, and draws that page with its dialog."""

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.pages.campaign import addresses
from wherewithal.schema import Json
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import new_id
from wherewithal.store.migrations.draft_id import move_old_draft
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.sync.hooks import DeviceSync
from wherewithal.text.directions import in_html
from wherewithal.ui.kit.memo import html
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.host import Host
from wherewithal.ui.shell.page import Page
from wherewithal.ui.shell.session import Session
from wherewithal.ui.shell.sidebar import results

if TYPE_CHECKING:
    from wherewithal.store.transfer.books import BackedUpBook
    from wherewithal.sync.live import Connections

# A fragment's first key, with the module and the class of its page. Each is imported when opened.
_PAGES = {
    "": ("pages.home.page", "FrontPage"),
    "character": ("pages.sheet.page", "CharacterPage"),
    "demo": ("pages.sheet.page", "SamplePage"),
    "make": ("pages.sheet.page", "MakingPage"),
    "share": ("sync.ui.page", "SharedPage"),
    "table": ("pages.campaign.page", "CampaignPage"),
    "players": ("pages.players.page", "PlayersPage"),
    "opponent": ("pages.opponent.page", "OpponentPage"),
    "books": ("books.ui.listing", "BooksPage"),
    "add-book": ("books.ui.adding", "LinkPage"),
    "book": ("books.ui.page", "BookPage"),
    "blank": ("pages.blank_sheet.page", "BlankPage"),
    "builder": ("embed.builder.page", "BuilderPage"),
}
# The pages whose code is fetched when they are opened, with the pack that holds it.
_PACKS = {"builder": "embed", "opponent": "embed"}


def split_address(fragment: str) -> tuple[str, str]:
    """Splits a fragment into the page's name and the share code that a sheet's address carries."""
    name, *code = re.split("&(?:amp;)?share=", fragment, maxsplit=1)
    return name, "".join(code)


def _unwrapped(fragment: str) -> str:
    """Undoes what mail and chat programs do to an address."""
    key, _, value = fragment.partition("=")
    if key in _PAGES and (not value or value.replace("-", "").isalnum()):
        return fragment
    from wherewithal.text.unwrapping import MAX_CHARACTERS, fragment_in  # Rarely needed to start.

    if len(fragment) >= MAX_CHARACTERS:
        return fragment
    return fragment_in(f"#{fragment}") or fragment


class App(Session):
    def __init__(self, host: Host, dispatcher: Dispatcher | None = None) -> None:
        super().__init__(host, dispatcher or Dispatcher(Repository(host.storage)))
        self.fragment = ""
        self.route: dict[str, str] = {}
        # This is the fragment as it was opened, with any copy of a character that it carried.
        self.address_with_copy = ""
        # This is that copy's code, until it has been compared with what is stored.
        self.carried_code = ""
        # Whether the player has chosen Safari over the Home Screen app for links in this tab.
        self.opens_links_here = False
        # True while drawing HTML for the cache, which must leave out short-lived things.
        self.is_drawing_for_cache = False
        # The texts that the last Erase removed from storage, for as long as it can be undone.
        self.erased: dict[str, str] = {}
        self.erased_book: BackedUpBook | None = None
        # For each record that storage refused, its data in the last backup.
        self.backed_up: dict[str, Json] = {}
        self._fresh: dict[str, Record] = {}
        # The live connections to other devices, once there has been one.
        self.connections: Connections | None = None
        self.dispatcher.sync = DeviceSync()

    def start(self, fragment: str) -> None:
        move_old_draft(self.repo)
        self.dispatcher.recover()
        self.go(fragment)

    def handle(self, message: Json, place: Mapping[str, str] | None = None) -> bool:
        if "go" not in message:
            return super().handle(message, place)
        fragment = message["go"]
        if "table" in self.route and self.page.campaign:
            # Another tab may change which campaign was last used, so the address names this one.
            name = addresses.fragment_of(self.page.campaign).partition("=")[2]
            fragment = fragment.replace("&from=table", f"&from={name}")
        self.go(fragment)
        return True

    def go(self, fragment: str) -> None:
        self.close()
        self.dialogs.leave_page()
        self.address_with_copy = fragment
        fragment, self.carried_code = split_address(fragment)
        self.fragment = fragment
        self.picks, self.transient = {}, {}
        self.notice = None
        self.route = dict(part.partition("=")[::2] for part in _unwrapped(fragment).split("&"))
        page = self._routed_page()
        if self.carried_code and not self._has_saved_subject(page):
            # This device does not have the character, so the copy opens as a shared one.
            self.route, self.carried_code = {"share": self.carried_code}, ""
            page = self._routed_page()
            self.say("This browser does not have this character, but the address holds a copy.")
        self.page = page
        page.on_open()

    def _routed_page(self) -> "AppPage":
        key, abilities = next(iter(self.route)), self.host.abilities
        is_link = key in notices.LINK_KEYS
        if is_link and abilities.is_framed:
            return self._page("pages.safe_storage.own_tab", "OwnTabPage")
        has_moved = abilities.is_ios_tab and self.settings.uses_home_screen
        if is_link and has_moved and not self.opens_links_here:
            return self._page("pages.safe_storage.home_screen", "LinkInSafariPage")
        if key in _PACKS and not self.has(_PACKS[key]):
            return WaitingPage(self, _PACKS[key])
        module, name = _PAGES.get(key, _PAGES[""])
        page = self._page(module, name)
        makes_one = key in ("make", "table") and not self._has_saved_subject(page)
        if makes_one and abilities.is_framed:
            return self._page("pages.safe_storage.own_tab", "OwnTabPage")
        return page

    def _has_saved_subject(self, page: Page) -> bool:
        records = page.records()
        return bool(records) and self.is_kept(records[0])

    def _page(self, module: str, name: str) -> "AppPage":
        page: AppPage = getattr(import_module(f"wherewithal.{module}"), name)(self)
        return page

    def is_kept(self, record: Record) -> bool:
        """Whether a record has been played or saved, and not only looked at."""
        return record.stored is not None or record.id in self.repo.unsaved

    @property
    def table(self) -> Table:
        """The characters and the campaign that the page's moves can touch."""
        return self.dispatcher.table(self.page.campaign)

    def fresh(self, name: str, make: Callable[[], Record]) -> Record:
        """Returns the unsaved record with this name, such as a sample, or makes a new one.

        The same record is returned until it has been played or stored.
        """
        known = self._fresh.get(name)
        if not known or known.moves or known.stored or self.repo.get(known.id) is not known:
            known = self._fresh[name] = self.repo.hold(make())
        return known

    def begin(self, character: Character, first: Json | None) -> None:
        record = self.repo.hold(Record(new_id(), character, self.repo.clock()))
        made = {"do": "note", "text": "Made by hand" if character.sheets else "Started"}
        move = self.dispatcher.move({**(first or made), "who": record.id})
        # Their first values are no gain or loss, however they compare with a blank sheet's.
        self.dispatcher.play(move, self.dice, can_undo=False, reports_changes=False)
        self.dialogs.finish()
        if not self.page.after_making(record):
            self.go(f"{'character' if character.sheets else 'make'}={record.id}")

    def open_link(self, text: str) -> None:
        """Opens a link that was pasted or scanned, on any page."""
        if "add-book" in text and (fragment := _unwrapped(text)).startswith("add-book="):
            self.dialogs.finish()
            self.go(fragment)
            return
        import_module("wherewithal.sync.ui.arrivals").open_pasted(self, text)

    def render(self) -> str:
        if isinstance(self.page, WaitingPage) and self.has(self.page.pack):
            self.go(self.address_with_copy)
        shown = self.dialogs.draw()
        try:
            return in_html(html([self.page.draw(), shown]))
        except Exception as error:
            self.complain(error)
            return html(self.message("This page could not be drawn", notices.backup_button()))

    def view_for_cache(self, fragment: str) -> Json | None:
        """Draws a page as it will look when next opened, to show while Python starts."""
        if self.repo.unsaved or not self.page.may_be_cached:
            return None
        copy = App(self.host, self.dispatcher)
        copy._fresh = self._fresh
        copy.go(fragment)
        copy.is_drawing_for_cache = True
        copy.picks = self.picks if fragment == self.fragment else {}
        return {"html": copy.render(), "picks": copy.picks}

    def toast(self) -> Node:
        """The notice, on a page that has no result to show it in."""
        if not self.notice or self.is_in_dialog:
            return None
        return results.docked(results.notice(self.notice))

    def message(self, title: str, *body: Node) -> Node:
        """Draws a page that has only a message."""
        has_way_out = getattr(self.page, "has_way_out", False)
        content = frame.message_page(title, *body, with_home=not has_way_out)
        top = frame.top_bar("Wherewithal")
        return frame.page("message", None, top, notices.warnings(self), content, self.toast())


class AppPage(Page):
    # Whether the page already points to the app's own tab or the Home Screen app, so that the
    # banner for that is left out.
    has_way_out = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app

    def on_open(self) -> None:
        """Called once this has become the app's page."""


class WaitingPage(AppPage):
    """Stands in for a page until the pack with its code has arrived."""

    may_be_cached = False

    def __init__(self, app: App, pack: str) -> None:
        super().__init__(app)
        self.pack = pack

    def draw(self) -> Node:
        return self.app.message("One moment", h.p(role="status")["Fetching this page…"])
