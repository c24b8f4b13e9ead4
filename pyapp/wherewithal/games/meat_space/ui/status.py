"""Strain and Conditions."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.changes import after_condition
from wherewithal.games.meat_space.sheet import CONDITIONS, Condition, Sheet
from wherewithal.games.meat_space.ui import editors, help
from wherewithal.kit.controls import bar, button, out_of, row, stepper
from wherewithal.kit.memo import remembered
from wherewithal.kit.panels import banner, banners, panel
from wherewithal.kit.taps import do
from wherewithal.words import signed


@remembered(3)
def _banner(condition: Condition) -> Node:
    clear = button(f"Clear {condition.title()}", do(meat_space.clear_condition, condition))
    stops = bool(Sheet(conditions=(condition,)).stopped_by)
    return banner(f"{condition.title()}.", after_condition(stops), clear, grave=stops)


def status(sheet: Sheet) -> Node:
    is_spent = not sheet.strain and not sheet.stopped_by
    spent = is_spent and banner("No Strain left.", "Any Exhaustion means Downed.", grave=False)
    return banners([_banner(condition) for condition in sheet.conditions], spent)


def _warning(now: int, loss: int, *, is_downed: bool) -> str:
    return "Downs" if 0 < loss >= now and not is_downed else ""


def strain_stepper(now: int, top: int, *, is_downed: bool) -> Node:
    down, up = (do(meat_space.adjust_strain, amount) for amount in (-1, 1))
    return stepper(
        "Strain",
        out_of(now, top),
        down,
        up,
        now=now,
        top=top,
        warnings=(_warning(now, 1, is_downed=is_downed), ""),
    )


@remembered(8)
def condition_toggles(held: tuple[Condition, ...]) -> Node:
    toggles = [
        button(
            each.title(),
            do(meat_space.clear_condition if each in held else meat_space.add_condition, each),
            "condition",
            pressed=each in held,
        )
        for each in CONDITIONS
    ]
    return row(toggles, look="even")


@remembered()
def strain(now: int, top: int, conditions: tuple[Condition, ...]) -> Node:
    is_downed = "downed" in conditions
    jumps = [
        button(
            signed(n),
            do(meat_space.adjust_strain, n).repeating(),
            "round",
            name=f"Strain {signed(n)}",
            warning=_warning(now, -n, is_downed=is_downed),
        )
        for n in (-3, 3)
    ]
    gauge = h.div(".gauge")[jumps[0], strain_stepper(now, top, is_downed=is_downed), jumps[1]]
    body: Node = [gauge, bar(now, top), condition_toggles(conditions)]
    return panel("strain", "Strain", body, edit=editors.edit(), help=help.strain())
