"""A game's sheet with the character's notes beneath it."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.engine.model.character import Character
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import sheet_ui
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


@dialog
def edit_notes(session: "Session", form: Form) -> Dialog:
    from wherewithal.ui.shell import notes  # It is not needed to start.

    return Dialog("Notes", notes.editor(session, form, session.who))


@remembered()
def _notes(text: str, *, is_folded: bool, are_the_gms: bool) -> Node:
    if text and is_folded and not are_the_gms:
        read = row(button("Read in private", edit_notes()))
        return panel("notes", "Notes", read, h.p(".prose.only-on-paper", dir="auto")[text])
    body = h.p(".prose", dir="auto")[text] if text else hint("Nothing written yet.")
    if are_the_gms:
        return panel("notes", "The GM's notes", h.div(".unprinted")[body], edit=edit_notes())
    return panel("notes", "Notes", body, edit=edit_notes())


def named_rolls(kept: tuple[str, ...]) -> Node:
    """Buttons for the rolls that the player has saved from the dice tray."""
    if not kept:
        return None
    from wherewithal.ui.shell.tray import named  # Most sheets have none.

    return named.draw(kept)


def _conditions(marked: tuple[str, ...]) -> Node:
    if not marked:
        return None
    from wherewithal.ui.kit.conditions import removable  # Most sheets have none.

    return removable(marked)


def whole_sheet(screen: Screen, character: Character, game: str, above: Node) -> Node:
    drawn = sheet_ui(game).draw(character.sheets[game], screen)
    is_folded = screen.is_seated and sheet_ui(game).has_secret_notes
    return h.div(class_=f"sheet {game}", data_key=f"sheet-{game}")[
        above,
        _conditions(character.conditions),
        drawn,
        named_rolls(character.rolls),
        _notes(character.notes, is_folded=is_folded, are_the_gms=character.is_played_on_a_phone),
    ]
