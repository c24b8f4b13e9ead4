"""The form that makes a character. It loads when it is first opened, and so do the books."""

import htpy as h

from wherewithal.books import people
from wherewithal.books.sources import Sources
from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.ui.kit.controls import icon_button
from wherewithal.ui.kit.creation import READING, creation_ui
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import sheet_ui
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import harmless_action
from wherewithal.ui.shell.app import App


@harmless_action
def suggest_name(app: App, game: GameKey, form: str, shown: str) -> None:
    if name := people.roll_name(app.books(game) or Sources(), [shown]):
        app.dialogs.type(form, "name", name)


def form_for(app: App, form: Form, game: str) -> Dialog:
    sources, from_books = app.books(game), creation_ui(game)
    if from_books:
        name = form.text("Name", "name", required=False, placeholder="Rolled if left blank")
        fields = from_books.new(form, name, sources)
    else:
        name = form.text("Name", "name", required=False, placeholder="Unnamed", autofocus=True)
        fields = sheet_ui(game).new(form, name)
    suggest = None
    if not sources or sources.find(people.given_names):
        tap = suggest_name(game, form.key, name.value).staying().repeating()
        suggest = icon_button("dice", "Suggest a name", tap, off="" if sources else READING)
    return Dialog(f"New {TITLES[game]} character", [h.div(".naming")[name, suggest], fields], game)
