"""A card's menu: an opponent's notes, the game's quick actions, conditions and the seat."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.model.party import has_left
from wherewithal.engine.model.table import Table
from wherewithal.engine.table_commands import seats
from wherewithal.engine.table_commands.campaigns import set_absent
from wherewithal.pages.campaign import addresses, opponents
from wherewithal.schema import Name
from wherewithal.ui.kit import conditions
from wherewithal.ui.kit.controls import button, menu
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.name_dialogs import EMBLEM, emblem_dialog
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import dialog, do
from wherewithal.ui.shell.app import App


def _move_buttons(order: list[str], seat: str) -> Node:
    place = order.index(seat)

    def move(label: str, to: int, end: str) -> Node:
        if 0 <= to < len(order):
            return button(label, do(seats.swap_seats, seat, order[to]).staying())
        return button(label, do(seats.swap_seats, seat, seat), off=f"They already sit {end}.")

    return [move("Move earlier", place - 1, "first"), move("Move later", place + 1, "last")]


def _seat_menu(table: Table, seat: str) -> Node:
    order, campaign = list(table.seated), table.campaign
    own: Node
    if opponent := campaign.opponents.get(seat):
        own = opponents.options(seat, opponent)
    else:
        is_absent = seat in campaign.absent
        attendance = "Back at the table" if is_absent else "Absent this evening"
        own = [
            h.a(".button", href=addresses.sheet_of(seat))["Open the sheet"],
            button(attendance, do(set_absent, seat, not is_absent)),
        ]
    return [
        h.h3[f"Seat {order.index(seat) + 1} of {len(order)}"],
        menu(
            own,
            _move_buttons(order, seat),
            button(EMBLEM, emblem_dialog().by(seat)),
            button("Leave the table", do(seats.unseat, seat), "danger"),
        ),
    ]


@dialog
def options(app: App, form: Form, seat: Name) -> Dialog:
    seated = app.table.seated
    if seat not in seated:
        raise RefusedError(has_left())
    member = seated[seat]
    has_notes = seat in app.table.campaign.opponents and bool(member.notes)
    in_use = [condition for each in seated.values() for condition in each.conditions]
    body = h.div(".card-menu", data_who=seat)[
        has_notes and opponents.notes_text(member.notes),
        [table_ui(game).card_menu(member.sheets[game], app) for game in member.games],
        conditions.editor(form, seat, member.conditions, in_use),
        _seat_menu(app.table, seat),
    ]
    return Dialog(member.title, body, next(iter(member.games), None))
