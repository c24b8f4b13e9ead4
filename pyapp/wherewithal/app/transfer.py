"""Files on their way out and in: backups, exports, and the log as text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from wherewithal.app.app import App
from wherewithal.app.registry import STAY, Tap, action, dialog
from wherewithal.dice import RefusedError
from wherewithal.reading import check_size
from wherewithal.schema import InvalidError
from wherewithal.table import backups, prose
from wherewithal.table.formats import PARTY_ID, kind_of
from wherewithal.table.record import Record
from wherewithal.views import transfer as views
from wherewithal.views.controls import ui
from wherewithal.views.panels import Dialog
from wherewithal.words import count


@contextmanager
def opening(what: str) -> Iterator[None]:
    """Turn what is wrong with a file or a link into a refusal that names it."""
    try:
        yield
    except InvalidError as error:
        raise RefusedError(f"{what} cannot be opened: {error}.") from None


def _characters(records: Sequence[Record]) -> str:
    return count(sum(kind_of(record.id) == "character" for record in records), "character")


@action
def back_up(app: App, _tap: Tap) -> None:
    records = [each for each in map(app.shelf.get, app.shelf.ids()) if each and not each.deleted]
    if not records:
        raise RefusedError("There is nothing to back up yet.")
    name = prose.file_name(f"backup {date.today().isoformat()}", "json")
    app.host.download(name, backups.write_backup(records))
    app.settings["last_backup"] = app.shelf.now()
    left_out = " Records that could not be opened are not in it." * bool(app.shelf.troubles())
    app.say(f"{name} holds {_characters(records)}.{left_out}")


@action
def export(app: App, _tap: Tap) -> None:
    record = app.page.subject()
    name = prose.file_name(record.value.name, "json")
    app.host.download(name, backups.write_backup([record]))
    app.say(f"Exported as {name}.")


def _title(app: App) -> str:
    return str(getattr(app.page.subject().value, "name", ""))


@action
def export_log(app: App, _tap: Tap) -> bool:
    title = _title(app) or "The table"
    text = prose.markdown(title, reversed(list(app.page.lines())))
    app.host.download(prose.file_name(f"{title} log", "md"), text)
    return STAY


@action
def copy_result(app: App, tap: Tap) -> None:
    for who, entry in app.page.lines():
        if entry.at == tap.args["at"]:
            app.host.copy(prose.chat_line(who or _title(app), entry))
            app.say(f"Copied: {entry.headline}.", ("Back to the result", ui("close")))
            return


@action
def download_stored(app: App, tap: Tap) -> None:
    key = tap.args["key"]
    app.host.download(
        prose.file_name(key.partition(":")[2], "txt"), app.shelf.storage.get(key) or ""
    )


@action
def discard_stored(app: App, tap: Tap) -> None:
    app.shelf.discard(tap.args["key"])


@action
def read_file(app: App, tap: Tap) -> bool:
    """Sent by the host for a picked or dropped file. It leaves out the data of one too large."""
    with opening(f"“{tap.args['name']}”"):
        check_size(tap.args["size"])
        parcels = backups.read_backup(tap.args["data"])
    app.open(tap._replace(args={"dialog": "preview"}))
    app.held = parcels
    return STAY


@action
def take_in(app: App, tap: Tap) -> None:
    taken = backups.take_in(app.shelf, app.held, tap.args.get("choices", {}), "a backup")
    app.go("")
    table = " and the GM's table" * (PARTY_ID in taken)
    app.say(
        f"Imported {_characters(list(taken.values()))}{table}." if taken else "Nothing imported."
    )


@dialog
def import_dialog(_app: App, _tap: Tap) -> Dialog:
    return views.import_dialog()


@dialog
def preview_dialog(app: App, _tap: Tap) -> Dialog:
    return views.preview_dialog([(each, backups.standing(app.shelf, each)) for each in app.held])
