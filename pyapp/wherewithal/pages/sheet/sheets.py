"""A game's sheet with the character's notes beneath it."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.engine.character import Character
from wherewithal.kit.controls import hint
from wherewithal.kit.forms import Form
from wherewithal.kit.game import sheet_ui
from wherewithal.kit.memo import remembered
from wherewithal.kit.panels import Dialog, panel
from wherewithal.kit.screen import Screen
from wherewithal.kit.taps import dialog

if TYPE_CHECKING:
    from wherewithal.pages.session import Session


@dialog
def edit_notes(session: "Session", form: Form) -> Dialog:
    from wherewithal.pages import notes  # It is not needed to start.

    return Dialog("Notes", notes.editor(session, form, session.who))


@remembered()
def _notes(text: str) -> Node:
    body = h.p(".prose", dir="auto")[text] if text else hint("Nothing written yet.")
    return panel("notes", "Notes", body, edit=edit_notes())


def named_rolls(kept: tuple[str, ...]) -> Node:
    if not kept:
        return None
    from wherewithal.pages.tray import named  # Most sheets have none.

    return named.draw(kept)


def whole_sheet(screen: Screen, character: Character, game: str, above: Node) -> Node:
    drawn = sheet_ui(game).draw(character.sheets[game], screen)
    return h.div(class_=f"sheet {game}", data_key=f"sheet-{game}")[
        above, drawn, named_rolls(character.rolls), _notes(character.notes)
    ]
