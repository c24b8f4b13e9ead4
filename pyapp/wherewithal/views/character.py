"""A character's page around its sheet, and the dialogs that belong to no one game."""

import htpy as h
from htpy import Node

from wherewithal.games import TITLES
from wherewithal.table.character import Character
from wherewithal.views import forms
from wherewithal.views.controls import button, opens, ui
from wherewithal.views.front import awake_switch
from wherewithal.views.game import Scene, view_of
from wherewithal.views.memo import remembered
from wherewithal.views.panels import Dialog, panel


@remembered()
def _notes(text: str) -> Node:
    body = h.p(".prose", dir="auto")[text] if text else h.p(".hint")["Nothing written yet."]
    return panel("notes", "Notes", body, edit="notes", helps=False)


def _tabs(character: Character, game: str) -> Node:
    if len(character.sheets) == 1:
        return None
    tabs = [
        button(TITLES[each], ui("show_sheet", sheet=each), pressed=each == game)
        for each in character.sheets
    ]
    return h.nav(".row.tabs", aria_label="Sheets")[tabs]


def sheet(character: Character, game: str, scene: Scene, *, tabs: bool = True) -> Node:
    drawn = view_of(game).sheet(character.sheets[game], scene)
    return h.div(class_=f"sheet {game}", data_key=f"sheet-{game}")[
        tabs and _tabs(character, game), drawn, _notes(character.notes)
    ]


def new_dialog(game: str) -> Dialog:
    name = forms.text("Name", "name", required=False, placeholder="Unnamed", autofocus=True)
    body = forms.form(name, view_of(game).start(ui("create")))
    return Dialog(f"New {TITLES[game]} character", body)


def menu_dialog(character: Character, game: str, *, awake: bool | None) -> Dialog:
    others = {each: title for each, title in TITLES.items() if each not in character.sheets}
    options = [
        button("Edit the sheet", opens("edit")),
        button("Rename", opens("rename")),
        button("Share", opens("share")),
        button("Export to a file", ui("export")),
        button("Print", ui("print")),
        button("Duplicate", ui("duplicate")),
        [
            button(f"Add a {title} sheet", ui("add_sheet", sheet=key))
            for key, title in others.items()
        ],
        len(character.sheets) > 1
        and button(f"Remove the {TITLES[game]} sheet", ui("remove_sheet")),
        h.a(".button", href="#table")["The GM's table"],
        button("Delete", ui("delete"), "danger"),
    ]
    return Dialog(character.name, [h.div(".menu")[options], awake_switch(awake)])


def rename_dialog(old: str) -> Dialog:
    name = forms.text("Name", "name", old, autofocus=True)
    return Dialog("Rename", forms.form(name, forms.actions(forms.submit("Save", ui("rename")))))


def notes_dialog(character: Character) -> Dialog:
    notes = forms.paragraph(
        "Notes", "notes", character.notes, limit=20_000, rows=10, autofocus=True
    )
    save = forms.actions(forms.submit("Save", ui("write_notes")))
    return Dialog("Notes", forms.form(notes, save, changes_only=True))
