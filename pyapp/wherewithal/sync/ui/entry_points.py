"""What the sheet and the table show of other devices. The rest loads only where there are some."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from htpy import Node

from wherewithal.engine.log import Entry
from wherewithal.store import undo
from wherewithal.store.record import Record
from wherewithal.ui.kit.game import Marks
from wherewithal.ui.kit.taps import Tap, harmless_action
from wherewithal.ui.shell.app import App

if TYPE_CHECKING:
    from wherewithal.engine.player_view import Offer


def above_sheet(app: App, record: Record) -> Node:
    if record.character.remote_campaign:
        from wherewithal.sync.ui import phone

        return phone.strip(app, record)
    if "owner" in record.character.sync and app.page.campaign:
        from wherewithal.sync.ui import table

        return table.note_on_sheet(app, record)
    return None


def question(record: Record) -> Node:
    """What the table's next move asks of the player. It stays in view, beside the result."""
    if not record.character.remote_campaign:
        return None
    from wherewithal.sync.ui import questions

    return questions.draw(record)


def can_follow_up(app: App, record: Record) -> bool:
    """Not once the table has changed something that their last roll depended on."""
    steps = app.repo.history(record.id).undo if record.character.remote_campaign else []
    is_roll = bool(steps and steps[-1].move.faces)
    return not is_roll or undo.falls_alike(app.dispatcher, record.id)


def is_live(app: App, record: Record) -> bool:
    connection = app.connections.tables.get(record.id) if app.connections else None
    return bool(connection and connection.is_seated and connection.channel.state == "open")


def requests(app: App, record: Record) -> "list[tuple[Offer, Tap]]":
    if not record.character.remote_campaign:
        return []
    from wherewithal.sync.ui import phone

    return phone.requests(app, record)


def with_its_run(latest: Entry, earlier: Iterable[Entry]) -> Entry:
    from wherewithal.sync.ui import tap_runs

    return tap_runs.summed(latest, earlier)


def _has_phones(app: App) -> bool:
    return any(record.value.sync for record in app.page.records())


def on_cards(app: App) -> dict[str, Marks]:
    if not _has_phones(app):
        return {}
    from wherewithal.sync.ui import table

    return table.marks(app)


def table_buttons(app: App) -> Node:
    if not _has_phones(app):
        return None
    from wherewithal.books.ui.sharing import reminder
    from wherewithal.sync.ui import table

    return [table.toolbar(app), reminder(app, table.by_link(app))]


@harmless_action
def show_phones(app: App) -> None:
    from wherewithal.sync.ui import table

    app.run(table.phones())


@harmless_action
def invite_players(app: App) -> None:
    from wherewithal.sync.ui import invitation

    app.page.keep()
    app.run(invitation.invite())
