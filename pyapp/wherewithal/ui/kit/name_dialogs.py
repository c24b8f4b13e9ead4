"""The dialogs for a person's name and emblem, which a sheet, a draft and a card share."""

from collections.abc import Iterable

import htpy as h

from wherewithal.engine.model.colours import COLOURS
from wherewithal.engine.table_commands.characters import choose_emblem, rename
from wherewithal.ui.kit.emblems import Badge, all_emblems, emblem, emblems_of, game_of
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

EMBLEM = "Emblem and colour"


@dialog
def rename_dialog(screen: Screen, form: Form) -> Dialog:
    name = form.text("Name", "name", screen.character().name, autofocus=True)
    save = form.save("Save", do(rename, screen.who, name.value))
    return Dialog("Rename", [name, form.actions(save)])


def _picture_choice(form: Form, kind: str, names: Iterable[str], now: str) -> Field[str]:
    titles = {name: name.replace("-", " ").capitalize() for name in names}
    return form.pictures(kind.title(), kind, titles, now, lambda name: h.i({f"data-{kind}": name}))


@dialog
def emblem_dialog(screen: Screen, form: Form) -> Dialog:
    character, now = screen.character(), screen.badge(screen.who)
    own_first = [*emblems_of(game_of(character), is_foe=now.is_foe), *all_emblems()]
    colour = _picture_choice(form, "colour", COLOURS, now.colour)
    drawing = _picture_choice(form, "emblem", own_first, now.emblem)
    preview = h.p(".nameplate")[
        emblem(Badge(drawing.value, colour.value, now.is_foe)), h.b(dir="auto")[character.title]
    ]
    save = form.save("Save", do(choose_emblem, screen.who, drawing.value, colour.value))
    choices = h.div(".emblem-picker", data_colour=colour.value)[preview, colour, drawing]
    return Dialog(EMBLEM, [choices, form.actions(save)])
