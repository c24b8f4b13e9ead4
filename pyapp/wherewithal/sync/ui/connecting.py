"""The two QR codes that open a live connection, and how that connection stands."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.schema import Name
from wherewithal.sync import live, player, sending
from wherewithal.sync.live import Connection, Connections
from wherewithal.sync.protocol import LiveAnswer, LiveOffer, code_of
from wherewithal.sync.state import membership_of
from wherewithal.sync.ui import codes, scanner
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import action, dialog, harmless_action
from wherewithal.ui.shell.app import App

_SAME_NETWORK = "Both must be on one Wi-Fi or hotspot that lets its guests reach each other."
_LINKS_WORK = "You can still copy updates and send them as links."


def _connections(app: App) -> Connections:
    def show_the_result() -> None:
        if not app.is_in_dialog:
            app.notice = None

    app.connections = app.connections or Connections(
        app.dispatcher, app.host.connect, show_the_result
    )
    return app.connections


def _status(text: str) -> Node:
    return h.p(role="status")[text]


def _shown(app: App, form: Form, message: LiveOffer | LiveAnswer, *buttons: Node) -> Node:
    link = codes.link_to(app, code_of(message))
    return [
        codes.code_for(app, form, link, "Scan it instead.", split=True),
        row(buttons, button("Copy link", codes.copy_link(link).staying())),
        codes.link_box(link),
    ]


# At the table


@harmless_action
def connect(app: App) -> None:
    app.page.keep()
    if _connections(app).offer(app.page.campaign).channel.state == "failed":
        _connections(app).withdraw()
    app.run(offer())


@dialog
def offer(app: App, form: Form) -> Dialog:
    connection = _connections(app).offer(app.page.campaign)
    body: Node = _status("Making a QR code…")
    if connection.channel.state == "failed":
        again = button("Try again", connect())
        body = banner("This device is on no network.", _LINKS_WORK, again, grave=False)
    elif connection.channel.state == "ready":
        answer = button("Scan their answer", scanner.scan(), "primary")
        body = [
            hint("One player scans this from their sheet: Menu, then Scan a QR code."),
            _shown(
                app, form, LiveOffer(connection.offer_id, connection.channel.description), answer
            ),
        ]
    return Dialog("Connect a phone", body)


def admit(app: App, answer: LiveAnswer) -> None:
    if _connections(app).admit(answer):
        app.dialogs.finish()
        app.run(admitted(answer.who))
        return
    if "table" not in app.route:
        raise RefusedError("That is a player's answer. Scan it from the GM's table.")
    app.dialogs.finish()
    app.run(connect())
    app.say("That answers an earlier QR code, or another table's. Show the player this one.")


@harmless_action
def compare(app: App, code: str) -> None:
    app.go(f"share={code}")


def unaccepted(connection: Connection) -> Node:
    if not connection.unaccepted:
        return None
    update, code = connection.unaccepted
    title = f"This phone has another copy of {update.imported.value.title}."
    choose = button("Compare", compare(code), "primary")
    return banner(title, "Nothing changes until you choose.", choose, grave=False)


@dialog
def admitted(app: App, _form: Form, who: Name) -> Dialog:
    connection, record = _connections(app).players.get(who), app.repo.get(who)
    body: Node = _status("Connecting…")
    if not connection or connection.channel.state in ("failed", "lost"):
        title, again = "This network did not connect them.", button("Try again", connect())
        body = banner(title, f"{_SAME_NETWORK} {_LINKS_WORK}", again, grave=False)
    elif connection.unaccepted:
        body = unaccepted(connection)
    elif connection.is_seated and record:
        buttons = row(button("Connect another", connect()), button("Done", close(), "primary"))
        body = [_status(f"{record.value.title} is connected."), buttons]
    return Dialog("Connect a phone", body)


# On a phone


def join(app: App, offered: LiveOffer) -> None:
    """For the character whose sheet is on show."""
    app.page.keep()
    _connections(app).join(offered, app.page.subject())
    app.dialogs.finish()
    app.run(answer())


@harmless_action
def reconnect(app: App) -> None:
    record = app.page.subject()
    if offered := live.reconnection_offer(record, app.repo.clock()):
        _connections(app).join(offered, record)
    app.run(answer() if offered else scanner.scan())


@action
def use_links(app: App) -> None:
    """Gives up on reconnecting, so that the sheet offers its update again."""
    record = app.page.subject()
    _connections(app).drop(record.id)
    if membership_of(record.character):
        sending.play(app.dispatcher, player.keep_reconnection(record.id, None))


@dialog
def answer(app: App, form: Form) -> Dialog:
    if not (connection := _connections(app).tables.get(app.page.subject().id)):
        raise RefusedError("That connection has been closed.")
    channel = connection.channel
    body: Node = _status("Making a QR code…")
    others = [button("Scan a QR code", scanner.scan()), button("Use links instead", use_links())]
    if channel.state == "open":
        then = "Changes now pass by themselves."
        if not connection.is_seated:
            then = "Changes will pass once your GM has accepted this phone."
        body = [
            _status(f"You are connected. {then}"),
            row(button("To the sheet", close(), "primary")),
        ]
    elif channel.state in ("failed", "lost"):
        meaning = f"Scan a new QR code from your GM. {_SAME_NETWORK}"
        body = banner("Not connected.", meaning, others, grave=False)
    elif channel.state == "ready":
        message = LiveAnswer(connection.offer_id, channel.description, connection.who)
        body = [hint("Show this to the GM's camera."), _shown(app, form, message, others)]
    return Dialog("Connect to the table", body)
