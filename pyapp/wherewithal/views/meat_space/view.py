"""Meat Space's panels, put together."""

from htpy import Node

from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.schema import Json
from wherewithal.views.controls import button, ui
from wherewithal.views.game import GameView, Scene
from wherewithal.views.meat_space import dialogs, editors
from wherewithal.views.meat_space.help import HELP
from wherewithal.views.meat_space.status import card, status, strain
from wherewithal.views.meat_space.turn import abilities, ladder


def _sheet(sheet: Sheet, scene: Scene) -> Node:
    return [
        scene.with_status and status(sheet),
        strain(sheet.strain, sheet.strain_max, sheet.conditions),
        ladder(sheet.ladder, sheet.next_exhaustion_die),
        abilities(sheet, odds=scene.odds),
    ]


def _follow_up(step: Json, result: Json) -> Node:
    if not result.get("exhaustion_die"):
        return None
    return [
        button(
            f"That caused {cause.title()}",
            ui("amend", causes=None if step.get("causes") == cause else cause),
            pressed=step.get("causes") == cause,
        )
        for cause in ("flight", "trauma")
    ]


VIEW = GameView(
    sheet=_sheet,
    status=status,
    parts={"exhaustion": _sheet},
    card=card,
    start=editors.start,
    dialogs={**dialogs.DIALOGS, **editors.DIALOGS},
    help=HELP,
    group_steps={},
    follow_up=_follow_up,
)
