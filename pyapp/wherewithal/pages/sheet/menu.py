"""A character's menu, and moving between their sheets."""

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import characters
from wherewithal.pages.home.deleted import delete
from wherewithal.pages.sheet.just_made import ROLL_AGAIN, roll_again
from wherewithal.store.storage import BOOK
from wherewithal.ui.kit import controls
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import sheet_ui
from wherewithal.ui.kit.name_dialogs import EMBLEM, emblem_dialog, rename_dialog
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, do, harmless_action
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.switches import awake_switch, feedback_switches


def _show(app: App, game: str) -> None:
    route = {**app.route, "sheet": game}
    app.go("&".join(f"{key}={value}" for key, value in route.items()))


@harmless_action
def show_sheet(app: App, game: GameKey) -> None:
    _show(app, game)


@action
def add_sheet(app: App, game: GameKey) -> None:
    app.run(do(characters.add_sheet, app.who, game))
    _show(app, game)


@action
def duplicate(app: App) -> None:
    if app.host.abilities.is_framed:
        from wherewithal.pages.safe_storage import own_tab  # Only a frame needs it.

        app.run(own_tab.continue_there(f"character={app.who}"))
        return
    original = app.character()
    app.begin(original.copy(), do(characters.note, f"Copied from {original.title}").step)


@action
def print_sheet(app: App) -> None:
    app.host.print()


def sheet_tabs(character: Character, game: str) -> Node:
    if len(character.games) == 1:
        return None
    tabs = [button(TITLES[g], show_sheet(g), pressed=g == game) for g in character.games]
    return h.nav(".row.tabs", aria_label="Sheets")[tabs]


@dialog
def more(app: App, _form: Form, game: GameKey) -> Dialog:
    """What a player rarely needs."""
    from wherewithal.pages.backups.files import export  # It loads on first use.

    character = app.character()
    options = [button("Export to a file", export()), button("Duplicate", duplicate())]
    if game in character.sheets:
        options.append(h.a(".button", href=f"#blank={game}")["Blank sheet to print"])
        for other, title in TITLES.items():
            if other not in character.sheets:
                options.append(button(f"Add a {title} sheet", add_sheet(other)))
    if len(character.games) > 1:
        remove = do(characters.remove_sheet, app.who, game)
        options.append(button(f"Remove the {TITLES[game]} sheet", remove))
    return Dialog(character.title, controls.menu(options))


@dialog
def menu(app: App, _form: Form, game: GameKey) -> Dialog:
    # These are imported here because a sheet does not need them to start.
    from wherewithal.books.ui.search import search
    from wherewithal.sync.ui.scanner import scan
    from wherewithal.sync.ui.share import share

    character = app.character()
    has_sheet = game in character.sheets
    options = controls.menu(
        button("Edit the sheet", sheet_ui(game).edit) if has_sheet else None,
        button("Search the rules", search(game)),
        h.a(".button", href="#books")["Books"] if app.repo.storage.keys(BOOK) else None,
        button("Rename", rename_dialog()),
        button(EMBLEM, emblem_dialog()),
        button(ROLL_AGAIN, roll_again(game)),
        button("Share", share()),
        button("Scan a QR code", scan()),
        button("Print", print_sheet()) if has_sheet else None,
        h.a(".button", href="#table")["The GM's table"],
        button("More…", more(game)),
        button("Delete", delete(app.who), "danger"),
    )
    return Dialog(character.title, [options, feedback_switches(app), awake_switch(app)])
