"""A sheet's banners, and its panels of Echoes and of gear."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.sheet import Echo, Sheet
from wherewithal.games.kodranni.ui import editing, help
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.ui.kit.controls import button, pips, row, switch
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import banners, death, panel, tags
from wherewithal.ui.kit.taps import do


def status(sheet: Sheet) -> Node:
    if sheet.dead:
        return death(editing.edit())
    return banners(sheet.dying and wounds_ui.dying_banner(sheet, do(kodranni.stabilise)))


@remembered()
def echoes(carried: tuple[Echo, ...], weight: int, capacity: int) -> Node:
    listed = [
        button([echo.title, " ", pips(echo.weight, 3, "weight")], editing.edit_echo(echo.title))
        for echo in carried
    ]
    state = f"weight {weight} of {capacity}" + (": over" if weight > capacity else "")
    body = row(listed, button("Add an Echo", editing.add_echo()))
    aside = state if carried else "None: Decadence, −1 die"
    return panel("echoes", "Echoes", body, aside=aside, help=help.echoes())


@remembered()
def gear(armour: str, items: tuple[str, ...], traits: tuple[str, ...], *, donned: bool) -> Node:
    don = switch(
        f"{armour.title()} armour donned", donned, do(kodranni.edit, {"donned": not donned})
    )
    body: Node = [
        armour != "none" and row(don),
        h.h3["Items"],
        tags(items, "None."),
        h.h3["Traits"],
        tags(traits, "None."),
    ]
    return panel("gear", "Gear and Traits", body, edit=editing.gear(), help=help.gear())
