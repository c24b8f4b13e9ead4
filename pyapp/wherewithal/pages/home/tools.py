"""What the front page offers beside characters and campaigns: backups, importing and its menu."""

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES
from wherewithal.pages.safe_storage import home_screen, own_tab
from wherewithal.text.words import day
from wherewithal.ui.kit import controls
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.taps import dialog
from wherewithal.ui.shell import notices
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.switches import awake_switch

_OFFLINE = {
    "ready": "Ready to use offline.",
    "preparing": "Getting ready for offline use…",
    "insecure": "Offline use needs https. On this address, play and saving still work.",
    "unavailable": "Offline use is not available in this browser right now.",
}


@dialog
def import_dialog(app: App, form: Form) -> Dialog:
    # These are imported here because the front page does not need them to start.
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


@dialog
def front_menu(app: App, _form: Form) -> Dialog:
    options = controls.menu(
        h.a(".button", href="#books")["Books"],
        h.a(".button", href="#blank")["Blank sheets to print"],
        h.a(".button", href="#builder")["Widgets for wikis"],
        button("Import", import_dialog()),
    )
    return Dialog("Menu", [options, awake_switch(app)])


@remembered()
def backups(last_backup: int, *, is_ios_tab: bool) -> Node:
    when = f"Last backup: {day(last_backup)}." if last_backup else "No backup made yet."
    return panel(
        "keeping",
        "Keep them safe",
        h.p["Browsers can lose their data. One backup file brings everything back. ", when],
        row(
            button("Back up everything", notices.back_up()),
            button("Import", import_dialog()),
            home_screen.move_button() if is_ios_tab else None,
        ),
    )


def import_offer() -> Node:
    """It takes the backup panel's place while there is nothing to back up."""
    return h.div(".row.import-offer", data_key="import-offer")[
        h.p["Have a backup file, a book or a link?"], button("Import", import_dialog())
    ]


@remembered()
def footer(offline: str) -> Node:
    credit = " ".join(about(game).credit for game in TITLES)
    unaffiliated = "Wherewithal is a fan's tool, not affiliated with any of them."
    art = "Emblems from game-icons.net, CC BY 3.0."
    return h.footer[
        h.p[_OFFLINE.get(offline)],
        h.p[f"{credit} {unaffiliated} {art}"],
        h.a(".button.quiet", href="licences.txt")["Licences"],
    ]
