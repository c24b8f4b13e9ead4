"""Meat Space's panels, put together."""

from typing import get_args

from htpy import Node

from wherewithal.engine.commands import OMITTED
from wherewithal.games.meat_space.abilities import ability_named
from wherewithal.games.meat_space.exhaustion import Cause, perform
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.games.meat_space.ui import editing
from wherewithal.games.meat_space.ui.abilities import abilities_panel
from wherewithal.games.meat_space.ui.ability_text import roll_buttons
from wherewithal.games.meat_space.ui.exhaustion import exhaustion_panel
from wherewithal.games.meat_space.ui.strain import status, strain_panel
from wherewithal.schema import Json
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.game import SheetUI
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action


def _draw(sheet: Sheet, screen: Screen) -> Node:
    return [
        strain_panel(sheet.strain, sheet.strain_max, sheet.conditions),
        exhaustion_panel(sheet, screen),
        abilities_panel(sheet, odds=screen.odds),
    ]


@action
def declare(screen: Screen, cause: Cause | None) -> None:
    screen.amend(perform, OMITTED, causes=cause)


def _follow_up(sheet: Sheet, step: Json, result: Json) -> Node:
    buttons = []
    # Its dice are offered until the Turn ends.
    is_due = result.get("resolved") and sheet.would_exhaust(step["ability"])
    if is_due and (ability := ability_named(sheet, step["ability"])):
        buttons += roll_buttons(ability)
    if result.get("exhaustion_die"):
        for cause in get_args(Cause):
            is_declared = step.get("causes") == cause
            tap = declare(None if is_declared else cause)
            buttons.append(button(f"That caused {cause.title()}", tap, pressed=is_declared))
    return buttons


def _blank() -> Node:
    from wherewithal.games.meat_space.ui.paper import blank  # Not needed to play.

    return blank()


UI = SheetUI(
    draw=_draw,
    new=editing.new,
    edit=editing.edit(),
    status=status,
    blank=_blank,
    parts={"exhaustion": _draw},
    follow_up=_follow_up,
)
