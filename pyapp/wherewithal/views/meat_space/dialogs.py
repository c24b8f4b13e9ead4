"""Meat Space's dialogs for play: performing an Ability."""

import htpy as h

from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, opens, row
from wherewithal.views.game import Scene
from wherewithal.views.meat_space.editors import cost_fields
from wherewithal.views.meat_space.status import status
from wherewithal.views.meat_space.turn import tiles
from wherewithal.views.panels import Dialog


def perform(_sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    body = forms.form(
        forms.text("Name", "ability", autofocus=True),
        cost_fields(None),
        forms.actions(forms.submit("Perform", do("perform"))),
    )
    return Dialog("An Ability that is not on the sheet", body)


def choose_ability(sheet: Sheet, _given: Json, scene: Scene) -> Dialog:
    """The Abilities, for a card at the GM's table."""
    other = row(button("Perform another…", opens("perform")))
    return Dialog(
        "Perform an Ability",
        [status(sheet), h.div(".meat-space")[tiles(sheet, odds=scene.odds)], other],
    )


DIALOGS = {each.__name__: each for each in (perform, choose_ability)}
