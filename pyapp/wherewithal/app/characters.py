"""Making, naming, copying and deleting characters."""

from dataclasses import replace
from functools import partial

from wherewithal.app.app import App
from wherewithal.app.registry import Tap, action, dialog
from wherewithal.games import TITLES, rules
from wherewithal.schema import at, load
from wherewithal.table import changes
from wherewithal.table.changes import Change, commit
from wherewithal.table.character import Character
from wherewithal.table.formats import new_id
from wherewithal.table.record import Record
from wherewithal.views import character as views
from wherewithal.views.controls import ui
from wherewithal.views.panels import Dialog

UNNAMED = "Unnamed"


def begin(app: App, character: Character, headline: str) -> None:
    record = Record(new_id(), character)
    commit(app.shelf, [Change(record, character, headline)], can_undo=False)
    app.go(f"character={record.id}")


@action
def create(app: App, tap: Tap) -> None:
    game = tap.game or ""
    sheet = at("values", partial(load, rules(game).sheet), tap.args.get("values", {}))
    character = Character(tap.args["name"].strip() or UNNAMED, {game: sheet})
    if "first" not in tap.args:
        return begin(app, character, "Made by hand")
    record = Record(new_id(), character)
    commit(app.shelf, [changes.play(record, game, tap.args["first"], tap.dice)], can_undo=False)
    return app.go(f"character={record.id}")


@action
def start_draft(app: App, tap: Tap) -> None:
    app.go("make")
    if name := tap.args["name"].strip():
        _change(app, f"Named {name}", name=name)


def _change(app: App, headline: str, **values: object) -> None:
    record = app.page.subject()
    commit(app.shelf, [Change(record, replace(record.value, **values), headline)])


@action
def rename(app: App, tap: Tap) -> None:
    name = tap.args["name"].strip()
    _change(app, f"Renamed to {name}", name=name)


@action
def write_notes(app: App, tap: Tap) -> None:
    if "notes" in tap.args:
        _change(app, "Notes edited", notes=tap.args["notes"])


@action
def show_sheet(app: App, tap: Tap) -> None:
    route = {**app.route, "sheet": tap.args["sheet"]}
    app.go("&".join(f"{key}={value}" for key, value in route.items()))


@action
def add_sheet(app: App, tap: Tap) -> None:
    game, sheets = tap.args["sheet"], app.page.subject().value.sheets
    _change(app, f"Added a {TITLES[game]} sheet", sheets={**sheets, game: sheets.get(game, {})})
    app.page.records()  # A sample is known by its record from its first change on.
    show_sheet(app, tap)


@action
def remove_sheet(app: App, tap: Tap) -> None:
    sheets = {game: s for game, s in app.page.subject().value.sheets.items() if game != tap.game}
    _change(app, f"Removed the {TITLES[tap.game or '']} sheet", sheets=sheets)


@action
def duplicate(app: App, _tap: Tap) -> None:
    original = app.page.subject().value
    begin(app, original.copy(), f"Copied from {original.name}")


@action
def delete(app: App, _tap: Tap) -> None:
    record = app.page.subject()
    record.deleted = True
    app.shelf.save([record])
    app.go("")
    app.say(f"{record.value.name} is deleted.", ("Undo", ui("restore", id=record.id)))


@action
def restore(app: App, tap: Tap) -> None:
    record = app.page.subject(tap.args["id"])
    record.deleted = False
    app.shelf.save([record])
    app.say(f"{record.value.name} is back.")


@action
def erase(app: App, tap: Tap) -> None:
    record = app.page.subject(tap.args["id"])
    if record.deleted:
        app.shelf.erase(record.id)
        app.shelf.retry()
        app.say(f"{record.value.name} is erased.")


@action
def print_(app: App, _tap: Tap) -> None:
    app.host.print()


@dialog
def new_dialog(_app: App, tap: Tap) -> Dialog:
    return views.new_dialog(tap.game or "")


@dialog
def menu_dialog(app: App, tap: Tap) -> Dialog:
    return views.menu_dialog(app.page.subject().value, tap.game or "", awake=app.awake())


@dialog
def rename_dialog(app: App, _tap: Tap) -> Dialog:
    return views.rename_dialog(app.page.subject().value.name or "")


@dialog
def notes_dialog(app: App, _tap: Tap) -> Dialog:
    return views.notes_dialog(app.page.subject().value)
