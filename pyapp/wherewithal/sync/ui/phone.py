"""On a phone: the bar above the sheet, the party, and what a player may ask of the table."""

import htpy as h
from htpy import Node

from wherewithal.books.ui.clocks import for_players
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import GameKey
from wherewithal.engine.player_view import Offer, player_view
from wherewithal.schema import Json, Line
from wherewithal.store.record import Record
from wherewithal.sync import live, player, public_state, sending
from wherewithal.sync.state import Membership, membership_of
from wherewithal.sync.ui import connecting, party, scanner, updates
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.taps import Tap, action, dialog
from wherewithal.ui.shell.app import App

_MOST = 9_999_999


def _membership(app: App) -> Membership:
    if not (membership := membership_of(app.character())):
        raise RefusedError("This character has not joined a game. Open your GM's invitation.")
    return membership


def _status(membership: Membership, record: Record) -> Node:
    return [
        h.span(class_="now yours" if status.waits_for_them else "now", dir="auto")[status.words]
        for game, seen in public_state.views(membership.party, record.id, record.character)
        if (status := player_view(game).status(seen))
    ]


def _exchange_buttons(app: App, record: Record, membership: Membership) -> Node:
    unsent = sending.unsent_at_phone(app.repo, record, membership)
    state = f"{count(unsent, 'change')} to send" if unsent else "Nothing to send"
    # An undo or an amended roll adds no entry that could be counted.
    if has_played := not unsent and membership.sent_play != sending.own_play(app.repo, record):
        state = "Changes to send"
    label: Node = [h.span["Copy update"], " ", h.small[state]]
    return [
        button(
            label, updates.copy_update(), "update primary" if unsent or has_played else "update"
        ),
        button("Paste", scanner.paste(), name="Paste the GM's update"),
    ]


def strip(app: App, record: Record) -> Node:
    """Above the sheet of a character who has joined a campaign on another device."""
    if not (membership := membership_of(record.character)):
        return None
    connection = app.connections.tables.get(record.id) if app.connections else None
    status: Node = None
    if connection and connection.channel.state == "open":
        beside: Node = h.span(role="status")[
            flag("Live" if connection.is_seated else "Waiting", grave=False)
        ]
        status = _status(membership, record) if connection.is_seated else None
    elif live.reconnection_offer(record, app.repo.clock()):
        lost = h.span(role="status")[flag("Not connected")]
        beside = [lost, button("Reconnect", connecting.reconnect())]
    else:
        beside = _exchange_buttons(app, record, membership)
    bar = row(button(["The party ", status], the_party()), beside)
    return [h.div(".sync-bar", data_key="sync-bar")[bar], for_players(membership.party.clocks)]


@action
def ask_for(app: App, game: GameKey, label: Line, step: Json) -> None:
    sending.play(app.dispatcher, player.request(app.page.subject().id, game, label, step))
    if app.is_live:
        app.mention(f"Sent to the table: {label}.")
    else:
        app.mention(f"Goes with your next update: {label}.")


def requests(app: App, record: Record) -> list[tuple[Offer, Tap]]:
    """The offers that need no number typed, each with the tap that asks for it."""
    offers = public_state.offers(_membership(app).party, record.id, record.character)
    whole = (offer for offer in offers if not offer.numbers)
    return [(offer, ask_for(offer.step["game"], offer.label, offer.step)) for offer in whole]


@action
def leave(app: App) -> None:
    record = app.page.subject()
    if app.connections:
        app.connections.drop(record.id)
    sending.play(app.dispatcher, player.leave(record.id))
    app.say("You have left this game. Open an update from your GM to join it again.")


@dialog
def asking(app: App, form: Form, group: Line) -> Dialog:
    record = app.page.subject()
    offers = public_state.offers(_membership(app).party, record.id, record.character)
    if not (own := dict(enumerate(each for each in offers if each.group == group))):
        raise RefusedError("The table has changed, and this is no longer possible.")
    form.is_transient = True
    what = form.select("What", "what", {number: each.label for number, each in own.items()}, 0)
    offer = own[what.value]
    step, words, amount = dict(offer.step), offer.label, None
    if offer.numbers:
        amount = form.number("How much", "amount", 1, 1, _MOST)
        step, words = {**step, offer.numbers[0]: amount.value}, f"{words} ({amount.value})"
    send = form.submit(group.partition(" ")[0], ask_for(step["game"], words, step))
    return Dialog(group, [what, amount, form.actions(send)])


@dialog
def the_party(app: App, _form: Form) -> Dialog:
    record, membership = app.page.subject(), _membership(app)
    public, character = membership.party, record.character
    groups = dict.fromkeys(each.group for each in public_state.offers(public, record.id, character))
    asks = [button(group, asking(group)) for group in groups if group]
    asked = [h.li[each.label] for each in membership.requests]
    body: list[Node] = [
        party.members(party.with_own_sheet(public, record.id, character), record.id),
        party.facts(public_state.facts(public, record.id, character)),
        h.div(".asks")[asks] if asks else None,
        [h.h3["Waiting for the GM"], h.ul(".happened")[asked]] if asked else None,
    ]
    if public.passage:
        body += [h.h3["From the GM"], h.p(".prose", dir="auto")[public.passage]]
    if membership.house_text:
        body += [h.h3["House rules"], h.p(".prose", dir="auto")[membership.house_text]]
    buttons: list[Node] = []
    if not app.is_live:
        last_heard = "This is how the GM's last update had it." if public.members else ""
        body.append(
            hint(last_heard or "The party shows here once you open an update from your GM.")
        )
        buttons = [
            button("Show my update", updates.show_update()),
            button("Scan a QR code", scanner.scan()),
        ]
    return Dialog(
        public.title, [body, h.hr, row(buttons, button("Leave this game", leave(), "quiet"))]
    )
