"""The front page: an introduction, the saved characters and campaigns, and the games."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.pages.home import campaigns, covers, deleted, tools
from wherewithal.pages.safe_storage import home_screen, own_tab
from wherewithal.pages.sheet.just_made import JustMade
from wherewithal.store.record import Record, Summary
from wherewithal.store.storage import BOOK
from wherewithal.text.words import day
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.memo import html, remembered
from wherewithal.ui.kit.panels import Dialog, banners
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage


@action
def try_campaign(app: App) -> None:
    if app.host.abilities.is_framed:
        app.run(own_tab.continue_there(""))
        return
    from wherewithal.pages.home.sample_campaign import open_sample  # It loads on first use.

    open_sample(app)


def _table_link() -> Node:
    return h.a(".button", href="#table")["The GM's table"]


@remembered()
def _introduction() -> Node:
    return h.div(".introduction", data_key="introduction")[
        covers.thrown_dice(),
        h.h2["Is it worth pushing on?"],
        h.p[
            "Character sheets and a GM's table for games in which pushing on has a price. They "
            "roll, show the odds, say why, and take anything back. No account: all of it stays on "
            "this device."
        ],
        row(h.b["Running the game?"], button("Try a campaign", try_campaign()), _table_link()),
    ]


def _start_heading(*, has_campaigns: bool, has_books: bool) -> Node:
    """Until there is a campaign, the link to the table is higher up the page."""
    buttons = row(
        button("Try a campaign", try_campaign()),
        _table_link() if has_campaigns else None,
        h.a(".button", href="#books")["Books"] if has_books else None,
    )
    return h.header(".list-title", data_key="start")[h.h2["Start something new"], buttons]


@dialog
def new_character(app: App, form: Form, game: GameKey) -> Dialog:
    if app.host.abilities.is_framed:
        return own_tab.instead(app, f"new={game}")
    from wherewithal.pages.home.character_form import form_for  # It loads on first use.

    return form_for(app, form, game)


@remembered()
def _games() -> Node:
    cards = [
        h.section(".game", data_skin=game)[
            h.header(".jacket")[
                covers.art(game), covers.own_die(game), h.small[about(game).genre], h.h2[title]
            ],
            h.p[about(game).tagline],
            row(
                h.a(".button.primary", href=f"#demo={game}")[f"Try {title}"],
                button("New character", new_character(game), name=f"New character: {title}"),
            ),
        ]
        for game, title in TITLES.items()
    ]
    return h.div(".games", data_key="games")[cards]


@lru_cache(maxsize=8192)
def card(each: Summary) -> Markup:
    games = [TITLES.get(game, game) for game in each.games]
    if each.is_draft:
        address, title = f"#make={each.id}", "Unfinished character"
        details = [each.name, *games, "carry on making them"]
    else:
        address, title = f"#character={each.id}", each.name
        details = [*games, day(each.changed) if each.changed else ""]
    badge = covers.badge(each)
    link = h.a(".person-card", href=address, data_colour=badge.colour)[
        emblem(badge), h.b(dir="auto")[title], h.small[" · ".join(filter(None, details))]
    ]
    return html(h.li(data_skin=next(iter(each.games), None))[link])


def _characters(summaries: Sequence[Summary], *, has_campaigns: bool) -> Node:
    cards = Markup().join([card(each) for each in summaries if not each.deleted])
    if not cards:
        return None
    heading = h.header[h.h2["Your characters"], None if has_campaigns else row(_table_link())]
    return h.section(".saved", data_key="characters")[heading, h.ul[cards]]


def _page(
    characters: Sequence[Summary] = (),
    all_campaigns: Sequence[Summary] = (),
    *,
    last_campaign: str = "",
    has_books: bool = False,
    warnings: Node,
    corrupt_records: Node = None,
    backups: Node = None,
    offline: str = "",
    toast: Node = None,
) -> Node:
    """Both lists include the deleted."""
    by_id = {each.id: each for each in characters if not each.deleted}
    has_campaigns = bool(all_campaigns)
    is_newcomer = not (by_id or has_campaigns)
    content = h.div(".front", data_key="front")[
        banners(corrupt_records),
        _introduction() if is_newcomer else None,
        campaigns.carry_on(all_campaigns, by_id, last_campaign),
        campaigns.listing(all_campaigns, by_id),
        _characters(characters, has_campaigns=has_campaigns),
        _start_heading(has_campaigns=has_campaigns, has_books=has_books)
        if has_books or not is_newcomer
        else None,
        _games(),
        campaigns.archive(all_campaigns, by_id),
        deleted.listing([each for each in (*all_campaigns, *characters) if each.deleted]),
        backups or tools.import_offer(),
        tools.footer(offline),
    ]
    top = frame.top_bar("Wherewithal", back=None, menu=tools.front_menu())
    return frame.page("front", None, top, warnings, content, toast)


def for_anyone() -> Node:
    """The page as a first visit sees it. The build draws this ahead of time."""
    return _page(warnings=notices.banners())


class FrontPage(AppPage):
    def on_open(self) -> None:
        """An embedded copy of the app opens this page in a new tab, with a task in the address."""
        route = self.app.route
        if (game := route.get("new", "")) in TITLES:
            self.app.run(new_character(game))
        elif route.get("new") == "campaign":
            self.app.run(campaigns.new())
        elif "import" in route:
            self.app.run(tools.import_dialog())
        self.may_be_cached = not self.app.is_in_dialog

    def after_making(self, record: Record) -> bool:
        if not record.character.sheets:
            return False
        self.app.go(f"character={record.id}")
        self.app.pick(JustMade(is_just_made=True))
        return True

    def draw(self) -> Node:
        app, abilities = self.app, self.app.host.abilities
        characters, all_campaigns = app.repo.summaries(), app.repo.summaries(campaigns=True)
        corrupt_records = app.repo.corrupt_records()
        has_books = bool(all_campaigns or app.repo.storage.keys(BOOK) or app.repo.unsaved_books)
        paste = backups = None
        if abilities.is_home_screen_app:
            paste = home_screen.paste_banner(is_empty=not (characters or all_campaigns))
        if characters or has_books or corrupt_records:
            backups = tools.backups(app.settings.last_backup, is_ios_tab=abilities.is_ios_tab)
        return _page(
            characters,
            all_campaigns,
            last_campaign=app.settings.campaign,
            has_books=has_books,
            warnings=[notices.warnings(app, advise=True), paste],
            corrupt_records=notices.corrupt_records(corrupt_records),
            backups=backups,
            offline="" if app.is_drawing_for_cache else abilities.offline,
            toast=app.toast(),
        )
