"""Bringing characters to the table, and moving anyone about."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.party import has_left
from wherewithal.engine.table_commands import seats
from wherewithal.engine.table_commands.campaigns import set_absent
from wherewithal.pages.campaign import addresses, opponents
from wherewithal.pages.home import covers
from wherewithal.schema import Name
from wherewithal.store.record import Summary
from wherewithal.text.words import count, sort_key
from wherewithal.ui.kit.controls import button, hint, menu
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.name_dialogs import EMBLEM, emblem_dialog
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.taps import dialog, do
from wherewithal.ui.shell.app import App


def _about(each: Summary) -> str:
    titles = [TITLES.get(game, game) for game in each.games]
    return ", ".join([*titles, "unfinished"] if each.is_draft else titles)


@dialog
def join(app: App, form: Form) -> Dialog:
    from wherewithal.sync.ui.scanner import link_form  # Not needed to start.

    seated = app.table.campaign.seats
    listed = [
        button(
            [emblem(covers.badge(each)), h.span[each.name, " ", h.small[_about(each)]]],
            do(seats.unseat if each.id in seated else seats.seat, each.id).staying(),
            pressed=each.id in seated,
        )
        for each in sorted(app.repo.summaries(), key=lambda each: sort_key(each.name))
        if not each.deleted and each.name
    ]
    make = h.a(".button", href="#")["Make one on the front page"]
    here = menu(listed) if listed else (hint("No characters on this device yet."), make)
    return Dialog("Seat a character", [here, h.hr, link_form(form, "Or paste a player's link")])


@dialog
def options(app: App, _form: Form, seat: Name) -> Dialog:
    seated, campaign = app.table.seated, app.table.campaign
    order = list(seated)
    if seat not in order:
        raise RefusedError(has_left())
    place, is_absent = order.index(seat), seat in campaign.absent

    def move(label: str, to: int, end: str) -> Node:
        exists = 0 <= to < len(order)
        tap = do(seats.swap_seats, seat, order[to] if exists else seat).staying()
        return button(label, tap, off="" if exists else f"They already sit {end}.")

    attendance = "Back at the table" if is_absent else "Absent this evening"
    own: Node = [
        h.a(".button", href=addresses.sheet_of(seat))["Open the sheet"],
        button(attendance, do(set_absent, seat, not is_absent)),
    ]
    notes: Node = None
    if opponent := campaign.opponents.get(seat):
        own = opponents.options(seat, opponent)
        notes = opponent.notes and h.p(".prose", dir="auto")[opponent.notes]
    buttons = menu(
        move("Move earlier", place - 1, "first"),
        move("Move later", place + 1, "last"),
        own,
        button(EMBLEM, emblem_dialog().by(seat)),
        button("Leave the table", do(seats.unseat, seat), "danger"),
    )
    return Dialog(seated[seat].title, [hint(f"Seat {place + 1} of {len(order)}."), buttons, notes])


def empty_seats(number: int) -> Node:
    """Those of characters who are deleted, or who did not come with an imported campaign."""
    if not number:
        return None
    meaning = "Restore or import the character, and they sit there again."
    free = button("Free the empty seats", do(seats.free_seats))
    return banner(f"{count(number, 'empty seat')}.", meaning, free, grave=False)
