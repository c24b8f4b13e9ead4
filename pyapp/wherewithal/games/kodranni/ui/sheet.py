"""Kodranni's panels, put together."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.exertion import is_fatal
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.ui import dialogs, editors, status
from wherewithal.games.kodranni.ui.plan import Chosen, read_plan
from wherewithal.games.kodranni.ui.pool import builder
from wherewithal.games.kodranni.ui.ratings import foundations, skills
from wherewithal.schema import Json
from wherewithal.ui.kit.controls import button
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
            status.exertion(sheet.exertion, sheet.exertion_max, kills=is_fatal(sheet, 1)),
        ],
    ]


def _draw(sheet: Sheet, screen: Screen) -> Node:
    myths: tuple[Myth, ...] = ()
    traits, community = sheet.traits, None
    if screen.is_seated or screen.sits_afar(Sheet):
        from wherewithal.games.kodranni.ui import seated  # A lone sheet never needs it.

        myths, traits, community = seated.additions(sheet, screen)
    return [
        _rolling(sheet, screen, myths),
        status.echoes(sheet.echoes, sheet.echo_weight, sheet.echo_capacity),
        status.supplies(sheet.food_days, sheet.water_days),
        status.gear(sheet.armour, sheet.items, traits, donned=sheet.donned),
        community,
    ]


def _follow_up(step: Json, result: Json) -> Node:
    if step.get("do") not in ("roll", "roll_pool"):
        return None
    harm = result.get("harm")
    return [
        button("Opponent's Marks", dialogs.against()),
        bool(harm) and button("Take Harm…", dialogs.harm(harm)),
    ]


def _blank() -> Node:
    from wherewithal.games.kodranni.ui.paper import blank  # Not needed to play.

    return blank()


UI = SheetUI(
    draw=_draw,
    new=editors.new,
    edit=editors.edit(),
    status=status.status,
    blank=_blank,
    parts={"exertion": _rolling},
    follow_up=_follow_up,
    uses_icepool=True,
)
