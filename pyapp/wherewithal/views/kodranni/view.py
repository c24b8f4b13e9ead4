"""Kodranni's panels, put together."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.schema import Json
from wherewithal.views.controls import button, do, opens
from wherewithal.views.game import GameView, Scene
from wherewithal.views.kodranni import dialogs, editors, status
from wherewithal.views.kodranni.help import HELP
from wherewithal.views.kodranni.plan import read_plan
from wherewithal.views.kodranni.pool import builder
from wherewithal.views.kodranni.ratings import foundations, skills


def _rolling(sheet: Sheet, scene: Scene, *, with_skills: bool) -> Node:
    plan = read_plan(sheet, scene.picks)
    keep = bool(scene.picks.get("fresh_foundation"))
    return [
        scene.with_status and status.status(sheet),
        h.div(".column", data_key="ratings")[
            foundations(sheet.foundations, sheet.harm, plan.foundation),
            with_skills and skills(sheet, plan.skill, keep_foundation=keep),
        ],
        h.div(".column", data_key="rolling")[
            builder(sheet, plan, scene), status.exertion(sheet.exertion, sheet.exertion_max)
        ],
    ]


def _sheet(sheet: Sheet, scene: Scene) -> Node:
    return [
        _rolling(sheet, scene, with_skills=True),
        status.echoes(sheet.echoes, sheet.echo_weight, sheet.echo_capacity),
        status.supplies(sheet.food_days, sheet.water_days),
        status.gear(sheet.armour, sheet.items, sheet.traits, donned=sheet.donned),
    ]


def _follow_up(step: Json, result: Json) -> Node:
    if step.get("do") != "roll":
        return None
    harm = result.get("harm")
    return [
        button("Opponent's Marks", opens("against")),
        bool(harm) and button("Take Harm…", opens("harm", points=harm)),
    ]


VIEW = GameView(
    sheet=_sheet,
    status=status.status,
    parts={"exertion": lambda sheet, scene: _rolling(sheet, scene, with_skills=False)},
    card=status.card,
    start=editors.start,
    dialogs={**dialogs.DIALOGS, **editors.DIALOGS},
    help=HELP,
    group_steps={
        "Short rest": do("rest", length="short"),
        "Night's rest": do("rest", length="long"),
        "Pass a day": do("pass_day"),
    },
    follow_up=_follow_up,
    uses_icepool=True,
)
