"""On a phone: sending the player's update, and showing what the GM's brought."""

from collections.abc import Mapping
from itertools import islice

import htpy as h
from htpy import Node

from wherewithal.engine.log import Entry
from wherewithal.engine.player_view import player_view
from wherewithal.schema import Json
from wherewithal.sync import player, public_state, receiving, sending
from wherewithal.sync.inbox import FROM_THE_GM
from wherewithal.sync.protocol import TableUpdate
from wherewithal.sync.state import membership_of
from wherewithal.sync.ui import codes, party
from wherewithal.text.words import with_full_stop
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App


@action
def copy_update(app: App) -> None:
    app.host.copy(codes.link_to(app, sending.update_from_phone(app.dispatcher, app.page.subject())))
    app.mention("Update copied. Paste it to your GM.", ("QR code", show_update()))


@action
def show_update(app: App, *, has_joined: bool = False) -> None:
    sending.update_from_phone(app.dispatcher, app.page.subject())
    app.run(update(has_joined=has_joined))


@dialog
def update(app: App, form: Form, *, has_joined: bool = False) -> Dialog:
    record = app.page.subject()
    link = codes.link_to(app, sending.player_code(app.dispatcher, record))
    name = record.value.title
    about = "It holds your sheet and what you have done since the last one, without your notes."
    if has_joined:
        about = f"{name} has joined this game. Your GM opens this link to seat them."
    ways = codes.ways_to_send(app, form, name, link, "Let your GM scan it instead.")
    return Dialog("Send this to your GM", [hint(about), ways])


def take(app: App, table_update: TableUpdate) -> None:
    """Applies it, and shows what it did on the sheet of the first character that it is for."""
    results = receiving.take(app.dispatcher, table_update)
    app.dialogs.finish()
    if not any(record.id in results for record in app.page.records()[:1]):
        app.go(f"character={next(iter(results))}")
    app.run(happened(results))


def _line(entry: Entry) -> Node:
    """The heading above it says where it is from."""
    headline = with_full_stop(entry.headline.removeprefix(FROM_THE_GM))
    return h.li[h.b[headline], " ", " ".join(event.words for event in entry.events)]


def _news_for(app: App, who: str, result: Json) -> Node:
    record = app.repo.get(who)
    if not record or not (membership := membership_of(record.character)):
        return None
    entries = list(islice(app.repo.entries(who), result["entries"]))[::-1]
    facts = public_state.facts(membership.party, who, record.character)
    gone = {k: v for game in record.character.games for k, v in player_view(game).when_gone.items()}
    changed = {key: facts.get(key) or gone.get(key, "None") for key in result["facts"]}
    is_asked = player.open_question(record.character) is not None
    if not (entries or changed or is_asked or membership.asked_rolls):
        return h.p["Nothing new for your sheet."]
    return [
        h.ul(".happened")[map(_line, entries)] if entries else None,
        party.facts(changed),
        [h.p[h.b[f"The GM asks for: {each.title}."]] for each in membership.asked_rolls],
        is_asked and h.p[h.b["One change needs your answer, on the sheet."]],
    ]


@dialog
def happened(app: App, _form: Form, results: Mapping[str, Json]) -> Dialog:
    shown: list[Node] = []
    for who, result in results.items():
        if len(results) > 1 and (record := app.repo.get(who)):
            shown.append(h.h3(dir="auto")[record.value.title])
        shown.append(_news_for(app, who, result))
    return Dialog("From the GM", [shown, row(button("To the sheet", close(), "primary"))])
