"""A Turn: the Abilities to perform, and the ladder that the Exhaustion die climbs."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.exhaustion import stopped
from wherewithal.games.meat_space.odds import exhaustion_odds
from wherewithal.games.meat_space.sheet import POINTS, Ability, Points, Sheet
from wherewithal.games.meat_space.ui import editors, help
from wherewithal.kit.controls import button, out_of, row, stepper
from wherewithal.kit.dice import decimal, percent, shape
from wherewithal.kit.icons import icon
from wherewithal.kit.memo import remembered
from wherewithal.kit.panels import panel
from wherewithal.kit.taps import do


@remembered()
def _ladder(rungs: tuple[int, ...], standing: int, price: str, *, follows: bool) -> Node:
    dice = [
        h.li(aria_current="step" if sides == standing else None)[
            shape(sides, f"d{sides}", "mark" if sides == standing else "", f"d{sides}"),
            h.small["next" if sides == standing else None],
        ]
        for sides in rungs
    ]
    turns = [
        button("Start my Turn", do(meat_space.start_turn), "" if follows else "primary"),
        button("End Turn", do(meat_space.end_turn)),
    ]
    return panel(
        "exhaustion",
        "Exhaustion",
        h.ol(".ladder")[dice],
        row(turns, look="even"),
        aside=price and h.span(".price", data_price=price),
        help=help.exhaustion(),
    )


def exhaustion(sheet: Sheet, *, odds: bool, follows: bool) -> Node:
    """A sheet that `follows` a table on another device has its Turns started from there."""
    # The odds are the same on every tile, so a phone shows them once.
    price = "\n".join(each.strip() for each in _warning(sheet, odds=odds)[1:])
    return _ladder(sheet.ladder, sheet.next_exhaustion_die, price, follows=follows)


@remembered(32)
def _ability(index: int, ability: Ability, warning: tuple[str, ...], grave: str, off: str) -> Node:
    full, quick = ability.action_points, ability.quick_points
    about = (
        [h.b[icon("warning"), warning[0], " "], *map(h.span.__getitem__, warning[1:])]
        if warning
        else None
    )
    return h.div(class_="ability exhausts" if warning else "ability")[
        button(
            ability.name,
            do(meat_space.perform, ability.name, action_points=full, quick_points=quick),
            off=off,
            warning=grave,
            aria_describedby=f"ability-{index}",
        ),
        h.small(id=f"ability-{index}")[about or h.span["Fresh"], h.em[editors.cost(ability)]],
    ]


def _warning(sheet: Sheet, *, odds: bool) -> tuple[str, ...]:
    headline = f"Exhausts: d{sheet.next_exhaustion_die}"
    if not odds:
        return (headline,)
    if not sheet.strain:
        return headline, "No Strain left ", "100% Downed"
    chances = exhaustion_odds(sheet)
    loss = f"−{decimal(chances.expected_loss)} Strain on average"
    return headline, f"{loss} ", f"{percent(chances.downed)} Downed"


def _points(sheet: Sheet, points: Points) -> Node:
    now, top, name = getattr(sheet, points), getattr(sheet, f"{points}_max"), f"{POINTS[points]}s"
    if now is None:
        return None
    down, up = (do(meat_space.adjust_points, points, by) for by in (-1, 1))
    return h.div(".points")[
        h.span[name], stepper(name, out_of(now, top), down, up, now=now, top=top)
    ]


def tiles(sheet: Sheet, *, odds: bool) -> Node:
    warning = _warning(sheet, odds=odds)
    off, grave = (
        str(stopped(sheet.stopped_by)) if sheet.stopped_by else "",
        editors.downing(sheet),
    )
    drawn = [
        _ability(index, ability, warning, grave, off)
        if sheet.would_exhaust(ability.name)
        else _ability(index, ability, (), "", off)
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
            button("Add an Ability", editors.add_ability()),
            button("Perform another…", editors.perform()),
        ),
        edit=editors.abilities(),
        help=help.abilities(),
    )
