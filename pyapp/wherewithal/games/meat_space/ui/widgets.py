"""Meat Space's single mechanic, for wikis."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.games.meat_space.ui.abilities import tiles
from wherewithal.games.meat_space.ui.sheet import UI
from wherewithal.games.meat_space.ui.strain import strain_stepper
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.mechanics import Mechanic
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import do


def _exhaustion(sheet: Sheet, _screen: Screen) -> Node:
    strain = strain_stepper(sheet.strain, sheet.strain_max, is_downed=sheet.is_downed)
    turn = button("Start my Turn", do(meat_space.start_turn), "primary")
    return [
        row(h.div(".strain")[h.small["Strain"], strain], turn, look="even"),
        tiles(sheet, odds=False),
    ]


MECHANICS = {"exhaustion": Mechanic("Exhaustion", UI.parts["exhaustion"], _exhaustion)}
