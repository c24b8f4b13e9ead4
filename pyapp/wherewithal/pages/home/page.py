"""The front page: what this is, and the saved characters."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.pages.home import campaigns, covers, deleted
from wherewithal.pages.safe_storage import home_screen, own_tab
from wherewithal.store.record import Summary
from wherewithal.store.storage import BOOK
from wherewithal.text.words import day
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import about, sheet_ui
from wherewithal.ui.kit.memo import html, remembered
from wherewithal.ui.kit.panels import Dialog, banners, panel
from wherewithal.ui.kit.taps import dialog
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage
from wherewithal.ui.shell.switches import awake_switch

_OFFLINE = {
    "ready": "Ready to use offline.",
    "preparing": "Getting ready for offline use…",
    "insecure": "Offline use needs https. On this address, play and saving still work.",
    "unavailable": "Offline use is not available in this browser right now.",
}


@remembered()
def _introduction() -> Node:
    return h.div(".introduction")[
        covers.thrown_dice(),
        h.h2["Is it worth pushing on?"],
        h.p[
            "Character sheets and a GM's table for games in which pushing on has a price. They "
            "roll, show the odds, say why, and take anything back. No account: all of it stays on "
            "this device."
        ],
    ]


@dialog
def new_character(app: App, form: Form, game: GameKey) -> Dialog:
    if app.host.abilities.is_framed:
        return own_tab.instead(app, f"new={game}")
    name = form.text("Name", "name", required=False, placeholder="Unnamed", autofocus=True)
    return Dialog(f"New {TITLES[game]} character", [name, sheet_ui(game).new(form, name)], game)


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
        details = [each.name, *games, "go on making it"]
    else:
        address, title = f"#character={each.id}", each.name
        details = [*games, day(each.changed) if each.changed else ""]
    badge = covers.badge(each)
    link = h.a(".person-card", href=address, data_colour=badge.colour)[
        emblem(badge), h.b(dir="auto")[title], h.small[" · ".join(filter(None, details))]
    ]
    return html(h.li(data_skin=next(iter(each.games), None))[link])


@dialog
def import_dialog(app: App, form: Form) -> Dialog:
    # None of these is needed to start.
    from wherewithal.books.ui.adding import FILE_TYPES
    from wherewithal.pages.backups.foreign_files import what_else_opens
    from wherewithal.sync.ui.scanner import link_form

    if app.host.abilities.is_framed:
        return own_tab.instead(app, "import")
    picker = h.label(".field")[
        h.span["Backup file or book"],
        h.input(type="file", accept=f".json,application/json,{FILE_TYPES}"),
    ]
    drop = hint(
        "Or drop the file anywhere on the page. You will see what it holds first. ",
        what_else_opens(),
    )
    return Dialog("Import", [picker, drop, h.hr, link_form(form, "Or paste a share link")])


@remembered()
def _tools(
    backed_up: str, offline: str, awake: Node, *, is_ios_tab: bool = False, has_books: bool = False
) -> Node:
    keeping = panel(
        "keeping",
        "Keep them safe",
        h.p["Browsers can lose their data. One backup file brings everything back. ", backed_up],
        row(
            button("Back up everything", notices.back_up()),
            button("Import", import_dialog()),
            is_ios_tab and home_screen.move_button(),
        ),
        hint(_OFFLINE.get(offline)),
    )
    hosting = panel(
        "hosting",
        "Run the game",
        h.p["Watch a whole party on one screen, or put live rules into your wiki."],
        row(
            h.a(".button", href="#table")["The GM's table"],
            has_books and h.a(".button", href="#books")["Books"],
            h.a(".button", href="#builder")["Widgets for wikis"],
            h.a(".button", href="#blank")["Blank sheets to print"],
        ),
        awake,
    )
    credit = " ".join(about(game).credit for game in TITLES)
    unaffiliated = "Wherewithal is a fan's tool, not affiliated with any of them."
    art = "Emblems from game-icons.net, CC BY 3.0."
    licences = h.a(".button.quiet", href="licences.txt")["Licences"]
    return [
        h.div(".tools")[keeping, hosting],
        h.footer[h.p[f"{credit} {unaffiliated} {art}"], licences],
    ]


def _page(
    warnings: Node,
    troubles: Node,
    summaries: Sequence[Summary],
    tools: Node,
    toast: Node,
    *,
    running: Sequence[Summary] = (),
    last_used: str = "",
) -> Node:
    """`summaries` are the characters, and `running` are the campaigns."""
    characters = {each.id: each for each in summaries if not each.deleted} if running else {}
    cards = Markup().join([card(each) for each in summaries if not each.deleted])
    content = h.div(".front", data_key="front")[
        banners(troubles),
        campaigns.carry_on(running, characters, last_used),
        campaigns.listing(running, characters),
        h.section(".saved")[h.h2["Your characters"], h.ul[cards]]
        if cards
        else not running and _introduction(),
        (cards or running) and h.h2(".list-title", data_key="start")["Start someone new"],
        _games(),
        campaigns.archive(running, characters),
        deleted.listing([each for each in (*running, *summaries) if each.deleted]),
        tools,
    ]
    return frame.page(
        "front", None, frame.top_bar("Wherewithal", back=None), warnings, content, toast
    )


def for_anyone() -> Node:
    """The page as the build draws it ahead of time, true for any visitor."""
    return _page(notices.banners(), None, [], _tools("", "", None), None)


class FrontPage(AppPage):
    def on_open(self) -> None:
        """A frame sends the player here with the dialog that they wanted in the address."""
        route = self.app.route
        if (game := route.get("new", "")) in TITLES:
            self.app.run(new_character(game))
        elif route.get("new") == "campaign":
            self.app.run(campaigns.new())
        elif "import" in route:
            self.app.run(import_dialog())
        self.may_be_cached = not self.app.is_in_dialog

    def draw(self) -> Node:
        app, summaries = self.app, self.app.repo.summaries()
        last = app.settings.last_backup
        backed_up = f"Last backup: {day(last)}." if last else "No backup made yet."
        abilities = app.host.abilities
        offline = "" if app.is_drawing_for_cache else abilities.offline
        running = app.repo.summaries(campaigns=True)
        has_books = bool(running or app.repo.storage.keys(BOOK) or app.repo.unsaved_books)
        tools = _tools(
            backed_up,
            offline,
            awake_switch(app),
            is_ios_tab=abilities.is_ios_tab,
            has_books=has_books,
        )
        paste = None
        if abilities.is_home_screen_app:
            paste = home_screen.paste_banner(is_empty=not (summaries or running))
        troubles = notices.corrupt_records(app.repo.corrupt_records())
        return _page(
            [notices.warnings(app, advise=True), paste],
            troubles,
            summaries,
            tools,
            app.toast(),
            running=running,
            last_used=app.settings.campaign,
        )
