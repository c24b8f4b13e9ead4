"""A Turn: the Abilities to perform, and the ladder that the Exhaustion die climbs."""

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.odds import exhaustion_odds
from wherewithal.games.meat_space.sheet import POINTS, Ability, Sheet
from wherewithal.views.controls import button, do, opens, out_of, row, stepper
from wherewithal.views.dice import decimal, percent, shape
from wherewithal.views.icons import icon
from wherewithal.views.memo import remembered
from wherewithal.views.panels import panel


@remembered()
def ladder(rungs: tuple[int, ...], standing: int) -> Node:
    dice = [
        h.li(aria_current="step" if sides == standing else None)[
            shape(sides, f"d{sides}", "mark" if sides == standing else "", f"d{sides}"),
            h.small["next" if sides == standing else None],
        ]
        for sides in rungs
    ]
    turns = [
        button("Start my Turn", do("start_turn"), "primary"),
        button("End Turn", do("end_turn")),
    ]
    return panel("exhaustion", "Exhaustion", h.ol(".ladder")[dice], row(turns, look="even"))


def cost(ability: Ability) -> str:
    prices = {"AP": ability.action_points, "Quick": ability.quick_points}
    return " + ".join(f"{points} {kind}" for kind, points in prices.items() if points)


@remembered(32)
def _ability(index: int, ability: Ability, warning: tuple[str, ...]) -> Node:
    costs = {points: getattr(ability, points) for points in POINTS if getattr(ability, points)}
    about = (
        [h.b[icon("warning"), warning[0], " "], *map(h.span.__getitem__, warning[1:])]
        if warning
        else None
    )
    return h.div(class_="ability exhausts" if warning else "ability")[
        button(
            ability.name,
            do("perform", ability=ability.name, **costs),
            aria_describedby=f"ability-{index}",
        ),
        h.small(id=f"ability-{index}")[about or h.span["Fresh"], h.em[cost(ability)]],
    ]


def _warning(sheet: Sheet, *, odds: bool) -> tuple[str, ...]:
    headline = f"Exhausts: d{sheet.next_exhaustion_die}"
    if not odds:
        return (headline,)
    chances = exhaustion_odds(sheet)
    loss = f"−{decimal(chances.expected_loss)} Strain on average"
    return headline, f"{loss} ", f"{percent(chances.downed)} Downed"


def _points(sheet: Sheet, points: str) -> Node:
    now, top, name = getattr(sheet, points), getattr(sheet, f"{points}_max"), f"{POINTS[points]}s"
    if now is None:
        return None
    down, up = (do("edit", values={points: max(0, min(top, now + by))}) for by in (-1, 1))
    return h.div(".points")[
        h.span[name], stepper(name, out_of(now, top), down, up, now=now, top=top)
    ]


def tiles(sheet: Sheet, *, odds: bool) -> Node:
    warning = _warning(sheet, odds=odds)
    drawn = [
        _ability(index, ability, warning if sheet.would_exhaust(ability.name) else ())
        for index, ability in enumerate(sheet.abilities)
    ]
    return h.div(class_="ability-grid stopped" if sheet.stopped_by else "ability-grid")[drawn]


@remembered()
def abilities(sheet: Sheet, *, odds: bool) -> Node:
    return panel(
        "abilities",
        "Abilities",
        row([_points(sheet, points) for points in POINTS]),
        tiles(sheet, odds=odds),
        row(
            button("Add an Ability", opens("ability")), button("Perform another…", opens("perform"))
        ),
        edit="abilities",
    )
