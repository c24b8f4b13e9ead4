"""The GM's view of the players' phones: what waits for each, and the updates that carry it."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import GameKey
from wherewithal.engine.model.party import has_left
from wherewithal.engine.player_view import player_view
from wherewithal.schema import Name
from wherewithal.store.record import Record
from wherewithal.store.transfer.links import MESSAGE_CHARACTERS
from wherewithal.sync import gm, public_state, sending
from wherewithal.sync.live import Connection
from wherewithal.sync.queue import unsent_count
from wherewithal.sync.state import Seat, seat_at
from wherewithal.sync.ui import codes, connecting, invitation, scanner
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Marks
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App

_LISTED = 30
_CONNECTION_STATES = {"open": "Live", "lost": "Not connected", "unaccepted": "Another phone"}


def _members(app: App) -> list[Record]:
    return app.page.records()[1:]


def _member(app: App, who: str) -> Record:
    if not (found := next((each for each in _members(app) if each.id == who), None)):
        raise RefusedError(has_left())
    return found


def _connection(app: App, who: str) -> Connection | None:
    return app.connections.players.get(who) if app.connections else None


def _connection_state(app: App, who: str) -> str:
    """A key of `_CONNECTION_STATES`, or blank if they play by link."""
    if not (connection := _connection(app, who)):
        # A reload of this page ends every connection.
        seat = seat_at(app.table, who)
        return "lost" if seat and seat.was_live else ""
    state = "unaccepted" if connection.unaccepted else connection.channel.state
    return state if state in _CONNECTION_STATES else ""


def by_link(app: App) -> dict[str, Seat]:
    """The seats whose phones get their updates as links."""
    seats = sending.followed_seats(app.table)
    return {
        who: s for who, s in seats.items() if s.device and _connection_state(app, who) != "open"
    }


def marks(app: App) -> dict[str, Marks]:
    """One small mark for each card, since its heading has room for no more."""
    found = {}
    for who, seat in sending.followed_seats(app.table).items():
        state, unsent = _connection_state(app, who), unsent_count(seat)
        if state or unsent:
            found[who] = Marks(flags=(_CONNECTION_STATES.get(state) or f"{unsent} to send",))
    return found


def toolbar(app: App) -> Node:
    """It is there whenever someone plays by link, so that nothing moves when a change is made."""
    if not (seats := by_link(app)):
        return None
    shared = public_state.shared_checksum(app.table)
    unsent = sum(map(unsent_count, seats.values()))
    state = f"{count(unsent, 'change')} to send" if unsent else "Nothing to send"
    if has_news := not unsent and any(seat.shared_sent != shared for seat in seats.values()):
        state = "News to send"
    label: Node = [h.span["Copy update"], " ", h.small[state]]
    is_any_lost = any(_connection_state(app, who) == "lost" for who in seats)
    return h.div(".row.exchange", data_key="exchange")[
        is_any_lost and button("Reconnect", phones()),
        button(label, copy_update(), "update primary" if unsent or has_news else "update"),
        button("Paste", scanner.paste(), name="Paste a player's update"),
    ]


def note_on_sheet(app: App, record: Record) -> Node:
    if not (seat := seat_at(app.table, record.id)):
        return None
    words = f"{record.value.title} is played on a phone."
    if unsent := unsent_count(seat):
        words += f" The table has {count(unsent, 'change')} to send to it."
    return h.p(".hint.sync-bar", data_key="sync-bar")[words]


def _recipients(app: App, who: str | None) -> list[str]:
    if not (members := [_member(app, who).id] if who else list(by_link(app))):
        raise RefusedError("Nobody here plays by link. Invite a player first.")
    return members


def _link(app: App, who: str | None) -> str:
    return codes.link_to(
        app, sending.table_code(app.dispatcher, app.page.campaign, _recipients(app, who))
    )


@action
def copy_update(app: App, who: Name | None = None) -> None:
    members = _recipients(app, who)
    if len(members) > 1 and not sending.fits_one_message(
        app.dispatcher, app.page.campaign, members
    ):
        app.run(phones())
        app.say("That is too much for one message. Copy each player's own update.")
        return
    sending.mark_sent(app.dispatcher, app.page.campaign, members)
    app.host.copy(link := _link(app, who))
    if len(link) > MESSAGE_CHARACTERS:
        app.run(table_update(who))
        return
    names = listed(_member(app, each).value.title for each in members)
    app.mention(f"Update copied. Paste it to {names}.", ("QR code", show_update(who)))


@action
def show_update(app: App, who: Name | None = None) -> None:
    sending.mark_sent(app.dispatcher, app.page.campaign, _recipients(app, who))
    app.run(table_update(who))


@dialog
def table_update(app: App, form: Form, who: Name | None = None) -> Dialog:
    about = "It holds your changes and what all may see. Sending it twice does no harm."
    title = f"Update for {_member(app, who).value.title if who else 'everyone'}"
    ways = codes.ways_to_send(app, form, title, _link(app, who), "Let them scan it instead.")
    return Dialog(title, [hint(about), ways])


@action
def move_to_a_phone(app: App, who: Name) -> None:
    sending.play(app.dispatcher, gm.hand_to_a_phone(_member(app, who).id), app.page.campaign)
    app.run(moving(who))


@dialog
def moving(app: App, form: Form, who: Name) -> Dialog:
    record = _member(app, who)
    link = codes.link_to(app, sending.moving_code(app.dispatcher, app.page.campaign, record))
    about = f"The player opens this, keeps {record.value.title}, and sends you one link back."
    paste = button("Open their link", scanner.paste())
    ways = codes.ways_to_send(
        app, form, record.value.title, link, "Let them scan it instead.", paste
    )
    return Dialog(f"Send {record.value.title} to a phone", [hint(about), ways])


@action
def take_over(app: App, who: Name) -> None:
    sending.play(app.dispatcher, gm.take_over(_member(app, who).id), app.page.campaign)


@action
def ask_to_roll(app: App, game: GameKey, title: Name) -> None:
    table = app.table
    asked = [
        who
        for who in sending.followed_seats(table)
        if who in table.campaign.present and game in table.character(who).sheets
    ]
    if not asked:
        raise RefusedError("Nobody here plays that game on a phone.")
    sending.play(app.dispatcher, gm.ask_to_roll(tuple(asked), game, title), app.page.campaign)
    names = listed(table.character(who).title for who in asked)
    app.mention(f"Asked {names} for: {title}.")


@dialog
def phone_of(app: App, _form: Form, who: Name) -> Dialog:
    name, seat = _member(app, who).value.title, seat_at(app.table, who)
    waiting = [move.headline for move in seat.moves if move.headline] if seat else []
    body: list[Node] = [h.p["Their phone has all of your changes."]]
    if waiting:
        more = len(waiting) > _LISTED and hint(f"And {len(waiting) - _LISTED} more.")
        listing = h.ul(".happened")[[h.li[each] for each in waiting[:_LISTED]]]
        body = [h.p["Their phone has yet to confirm these:"], listing, more]
    buttons = menu(
        button("Show their update", show_update(who), "primary") if seat and seat.device else None,
        button("Send the character to a new phone", move_to_a_phone(who)),
        button("Play them on this device", take_over(who), "danger"),
    )
    about = f"A new phone gets {name} as the table has them, without the player's notes."
    return Dialog(f"{name}'s phone", [body, buttons, hint(about)])


@dialog
def reconnect(app: App, form: Form, who: Name) -> Dialog:
    about = hint("The player taps Reconnect, above their sheet, and shows you the QR code.")
    return Dialog(
        f"Reconnect {_member(app, who).value.title}", [about, scanner.viewfinder(app, form)]
    )


def _state_in_words(seat: Seat) -> str:
    if not seat.device:
        return "Waiting for a link from their phone"
    if unsent := unsent_count(seat):
        return f"{count(unsent, 'change')} to send"
    return "Sent, and not yet confirmed" if seat.queue else "Up to date"


def _line(app: App, record: Record, seat: Seat | None) -> Node:
    name, who, connection = record.value.title, record.id, _connection_state(app, record.id)
    state = "Played on this device"
    buttons: list[Node] = [
        button("Send to a phone", move_to_a_phone(who), name=f"Send to a phone: {name}")
    ]
    if seat:
        state = " · ".join(
            filter(None, [_CONNECTION_STATES.get(connection), _state_in_words(seat)])
        )
        buttons = [button("More", phone_of(who), name=f"More: {name}")]
        if connection == "lost":
            # After a reload here, the offer that their phone holds is void.
            again = reconnect(who) if _connection(app, who) else connecting.connect()
            buttons.insert(0, button("Reconnect", again, name=f"Reconnect: {name}"))
        elif seat.device and connection != "open":
            copy = copy_update(who).staying()
            buttons.insert(0, button("Copy update", copy, name=f"Copy update: {name}"))
    return h.li[emblem(app.badge(who)), h.p[h.b(dir="auto")[name], h.small[state]], buttons]


@dialog
def phones(app: App, _form: Form) -> Dialog:
    members, seats = _members(app), sending.followed_seats(app.table)
    games = dict.fromkeys(
        game for each in members if each.id in seats for game in each.character.games
    )
    calls = [button(title, ask_to_roll(g, title)) for g in games for title in player_view(g).calls]
    lines = [_line(app, each, seats.get(each.id)) for each in members]
    body = [
        [connecting.unaccepted(each) for each in app.connections.players.values()]
        if app.connections
        else None,
        h.ul(".devices")[lines] if lines else None,
        row(
            button("Invite players", invitation.invite(), "primary"),
            button("Connect a phone", connecting.connect()),
            button("Scan a QR code", scanner.scan()),
        ),
        hint(
            "On one Wi-Fi, a connected phone keeps up by itself. Anywhere else, you and each "
            "player copy your updates and paste them to each other."
        ),
        calls and [h.h3["Ask everyone to roll on their own phone"], row(calls)],
    ]
    return Dialog("Players' phones", body)
