"""Seating characters, and freeing the seats of those who are gone."""

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.table_commands import seats
from wherewithal.pages.home import covers
from wherewithal.store.record import Summary
from wherewithal.text.words import count, sort_key
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.taps import dialog, do
from wherewithal.ui.shell.app import App


def _about(each: Summary) -> str:
    titles = [TITLES.get(game, game) for game in each.games]
    return ", ".join([*titles, "unfinished"] if each.is_draft else titles)


@dialog
def join(app: App, form: Form) -> Dialog:
    from wherewithal.pages.campaign.newcomers import roll_characters  # Not needed to start.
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
    make = row(button("Roll new characters", roll_characters(), "" if listed else "primary"))
    here = menu(listed) if listed else hint("No characters on this device yet.")
    return Dialog(
        "Seat a character", [make, here, h.hr, link_form(form, "Or paste a player's link")]
    )


def empty_seats(number: int) -> Node:
    """A banner for the seats of characters who were deleted, or not imported with the campaign."""
    if not number:
        return None
    meaning = "Restore or import the character, and they sit there again."
    free = button("Free the empty seats", do(seats.free_seats))
    return banner(f"{count(number, 'empty seat')}.", meaning, free, grave=False)
