"""A campaign's pages: the table, each game's own, the roster and the GM's notes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import htpy as h
from htpy import Node

from wherewithal.books.ui.clocks import strip
from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.party import Party
from wherewithal.engine.table_commands import campaigns
from wherewithal.pages.campaign import (
    addresses,
    everyone,
    joining,
    log,
    menu,
    notes,
    opponents,
    roster,
    seats,
)
from wherewithal.pages.campaign.cards import cards, out_of_play
from wherewithal.pages.home.deleted import restore
from wherewithal.pages.sheet.sheets import whole_sheet
from wherewithal.schema import Json
from wherewithal.store.formats import FIRST_CAMPAIGN, is_campaign
from wherewithal.store.record import Record
from wherewithal.sync.ui import entry_points as sync
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.emblems import emblem, foe_badge
from wherewithal.ui.kit.game import sheet_ui, show_page, table_ui
from wherewithal.ui.kit.memo import html, remembered
from wherewithal.ui.kit.panels import banner, banners
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage
from wherewithal.ui.shell.page import Logged
from wherewithal.ui.shell.sidebar import results, undo

Parties = Mapping[str, Party[Any, Any]]


@remembered()
def _tabs(titles: Mapping[str, str], shown: str | None) -> Node:
    tabs = [button(title, show_page(key), pressed=key == shown) for key, title in titles.items()]
    return h.nav(".row.tabs.pages", aria_label="Pages", data_key="pages")[tabs]


class CampaignPage(AppPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        named = app.route["table"]
        if named == FIRST_CAMPAIGN and not addresses.exists(app.repo, FIRST_CAMPAIGN):
            named = ""
        self._id = addresses.named_by(named) if named else addresses.last_used(app.repo)
        exists = addresses.exists(app.repo, self._id)
        self._is_missing = bool(named) and not exists
        self._seats: tuple[str, ...] = ()
        self._collapsed: set[str] = set()
        if named and exists:
            addresses.remember(app.repo, self._id)

    @property
    def campaign(self) -> str:
        return self.subject().id

    def subject(self) -> Record:
        repo = self.app.repo
        return repo.get(self._id) or repo.hold(Record(self._id, Campaign()))

    def records(self) -> list[Record]:
        own = self.subject()
        assert isinstance(own.value, Campaign)
        members = (self.app.repo.get(seat) for seat in own.value.members if not is_campaign(seat))
        return [own, *(each for each in members if each and not each.deleted)]

    def log(self, words: Sequence[str] = (), reach: int | None = None) -> Iterator[Logged]:
        campaign = self.subject().value
        assert isinstance(campaign, Campaign)
        return log.lines(self.app.repo, self._id, campaign, words, reach)

    def keep(self) -> None:
        if (own := self.subject()).stored is None:
            self.app.repo.save([own])
        addresses.remember(self.app.repo, self._id)

    def completed(self, step: Json) -> Json:
        return everyone.narrowed(step, everyone.chosen(self.app, self.app.table))

    def follow_up(self, step: Json, result: Json) -> Node:
        if (game := step.get("game")) not in TITLES:
            return None
        table, ui = self.app.table, table_ui(game)
        party = table.party(game)
        buttons = ui.follow_up(party, step, result)
        sheet = party.members.get(step.get("who", ""))
        if sheet and (own := sheet_ui(game).follow_up(sheet, step, result)):
            return h.div(".row.even", data_who=step["who"])[own, buttons]
        powers = opponents.powers([table.character(k) for k in ui.notes_due(party, step, result)])
        return [powers, buttons] if powers else buttons

    def after_update(self, line: Logged) -> Node:
        table, who = self.app.table, line.entry.who
        if not (member := table.seated.get(who)) or not member.sync:
            return None
        headline = line.entry.headline
        each = (table_ui(g).after_update(table.party(g), who, headline) for g in member.games)
        return list(filter(None, each))

    def draw(self) -> Node:
        app, own = self.app, self.subject()
        if self._is_missing and not addresses.exists(app.repo, self._id):
            why = h.p[
                "A campaign stays on the device that made it. Its backup file brings it here."
            ]
            warnings = notices.corrupt_records(app.repo.corrupt_records())
            return app.message("That campaign cannot be opened here", warnings or why)
        if own.deleted:
            back = row(button("Restore", restore(own.id)))
            return app.message(f"{own.value.title} was deleted", back)
        return self._draw()

    def _draw(self) -> Node:
        app, table = self.app, self.app.table
        seated, campaign = table.seated, table.campaign
        played = {game for each in seated.values() for game in each.sheets}
        begun = {*played, *(game for each in seated.values() for game in each.drafts)}
        parties = {g: table.party(g) for g in TITLES if g in begun or g in campaign.shared}
        games = tuple(game for game in parties if game in played)
        skins = [game for game in parties if game in begun]
        skin = skins[0] if len(skins) == 1 else None
        pages = {key: (g, each) for g in parties for key, each in table_ui(g).pages.items()}
        titles = {key: each.title for key, (_, each) in pages.items()}
        titles = {"": "Table", "book": "Book", **titles, "roster": "Roster", "notes": "Library"}
        shown: str | None = app.route.get("page", "")
        status: Node = None
        if (foe := campaign.opponents.get(seat := app.route.get("opponent", ""))) and foe.games:
            shown, skin = None, foe.games[0]
            content, status = self._opponent(seat, foe)
        elif shown in pages:
            skin, page = pages[shown]
            content = h.div(".sheet", data_key=shown)[page.draw(parties[skin], app)]
        elif shown == "book":
            from wherewithal.books.ui.view_table import beside  # Only this tab needs it.

            content = beside(app, self._table(campaign, seated, parties, games))
        elif shown == "roster":
            listing = roster.draw(campaign.roster, campaign.groups, games)
            content = h.div(".sheet.preparing", data_key=shown)[listing]
        elif shown == "notes":
            content = h.div(".sheet.preparing", data_key=shown)[notes.draw(app, campaign)]
        else:
            shown, content = "", self._table(campaign, seated, parties, games)
        top = frame.top_bar(campaign.title, steps=undo.available(app), menu=menu.menu())
        warnings = [
            notices.warnings(app),
            notices.any_corrupt_records(app),
            campaign.archived and _archived(),
        ]
        waiting = [table_ui(game).waiting(party, app) for game, party in parties.items()]
        sidebar = results.sidebar(app, status, sync.table_buttons(app), waiting)
        body = frame.with_sidebar(content, sidebar)
        return frame.page("table", skin, top, warnings, _tabs(titles, shown), body)

    def _opponent(self, seat: str, opponent: Character) -> tuple[Node, Node]:
        """An opponent's whole sheet, and its banners for the sidebar."""
        game, self.app.about = opponent.games[0], seat
        try:
            heading = h.h2(".whose")[emblem(foe_badge(opponent)), h.bdi[opponent.title]]
            sheet = html(whole_sheet(self.app, opponent, game, heading))
        finally:
            self.app.about = ""
        status = sheet_ui(game).status(opponent.sheets[game])
        return h.div(data_who=seat, data_key=seat)[sheet], h.div(data_who=seat)[status]

    def _collapsed_cards(self, campaign: Campaign, seated: Mapping[str, Character]) -> set[str]:
        """The dead and the absent whose cards are moved to the end.

        A card joins them only when the page opens or the seats change, so none moves in mid-play.
        """
        if campaign.seats != self._seats:
            self._seats, self._collapsed = campaign.seats, out_of_play(campaign, seated)
        elif self._collapsed:
            self._collapsed &= out_of_play(
                campaign, {s: seated[s] for s in self._collapsed if s in seated}
            )
        return self._collapsed

    def _table(
        self,
        campaign: Campaign,
        seated: Mapping[str, Character],
        parties: Parties,
        games: tuple[str, ...],
    ) -> Node:
        app, each = self.app, [(table_ui(game), party) for game, party in parties.items()]
        spotlights = dict(filter(None, (ui.spotlight(party) for ui, party in each)))
        marked = [*(ui.marks(party, app) or {} for ui, party in each), sync.on_cards(app)]
        empty_seats = seats.empty_seats(len(campaign.seats) - len(seated))
        crowd = len(seated) > 6 and "crowded"
        picked = html([ui.picked(party, app) for ui, party in each])
        return h.div(class_=["sheet table", crowd, picked and "picking"], data_key="table")[
            banners(notes.overruled(campaign, seated), empty_seats),
            _pinned(app, campaign),
            everyone.draw(app, {game: parties[game] for game in games}),
            [ui.above(party) for ui, party in each],
            cards(campaign, seated, spotlights, marked, self._collapsed_cards(campaign, seated)),
            joining.draw(games, has_roster=bool(campaign.roster), is_empty=not seated),
            picked,
            [ui.below(party) for ui, party in each],
        ]


def _pinned(app: App, campaign: Campaign) -> Node:
    if not (clocks := {key: each for key, each in campaign.clocks.items() if each.pinned}):
        return strip([], campaign.passage)
    from wherewithal.books.ui.pinned import pins  # Only a pinned clock needs its book read.

    return strip(pins(app, clocks), campaign.passage)


def _archived() -> Node:
    back = button("Unarchive", do(campaigns.archive, on=False))
    return banner("Archived.", "It is listed under Archived on the front page.", back, grave=False)
