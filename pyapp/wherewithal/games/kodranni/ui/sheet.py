"""Kodranni's panels, put together."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.recovery.ui import panels as recovery_panels
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.ui import opposition
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, read_plan
from wherewithal.games.kodranni.rolls.ui.pool import builder
from wherewithal.games.kodranni.rolls.ui.ratings import foundations, skills
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.ui import editing, panels
from wherewithal.ui.kit.game import SheetUI
from wherewithal.ui.kit.screen import Screen

if TYPE_CHECKING:
    from wherewithal.games.kodranni.myths import Myth


def _rolling(sheet: Sheet, screen: Screen, myths: "tuple[Myth, ...]" = ()) -> Node:
    plan = read_plan(sheet, screen.picked(Chosen), myths)
    return [
        h.div(class_=["column", len(sheet.skills) > 9 and "many"], data_key="ratings")[
            foundations(sheet.foundations, sheet.harm, plan.foundation),
            skills(sheet, plan.skill),
        ],
        h.div(".column", data_key="rolling")[
            builder(sheet, plan, screen, [myth.title for myth in myths if myth.on_a_roll]),
            recovery_panels.exertion(sheet.exertion, sheet.exertion_max, kills=is_fatal(sheet, 1)),
        ],
    ]


def _draw(sheet: Sheet, screen: Screen) -> Node:
    myths: tuple[Myth, ...] = ()
    traits, community = sheet.traits, None
    if screen.is_seated or screen.has_remote_party(Sheet):
        # A lone sheet never needs it.
        from wherewithal.games.kodranni.community.ui import seated

        myths, traits, community = seated.additions(sheet, screen)
    return [
        _rolling(sheet, screen, myths),
        panels.echoes(sheet.echoes, sheet.echo_weight, sheet.echo_capacity),
        recovery_panels.supplies(sheet.food_days, sheet.water_days),
        panels.gear(sheet.armour, sheet.items, traits, donned=sheet.donned),
        community,
    ]


def _blank() -> Node:
    # It is loaded only for printing.
    from wherewithal.games.kodranni.ui.paper import blank

    return blank()


UI = SheetUI(
    draw=_draw,
    new=editing.new,
    edit=editing.edit(),
    status=panels.status,
    blank=_blank,
    parts={"exertion": _rolling},
    follow_up=opposition.follow_up,
    follow_up_on_phone=opposition.follow_up_on_phone,
    uses_icepool=True,
    # Finishing the Weighing writes the private concept there.
    has_secret_notes=True,
)
