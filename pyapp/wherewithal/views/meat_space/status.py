"""Strain and Conditions."""

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.sheet import CONDITIONS, Condition, Sheet
from wherewithal.views.controls import bar, button, do, opens, out_of, row, stepper
from wherewithal.views.memo import remembered
from wherewithal.views.panels import banner, banners, panel
from wherewithal.words import signed


@remembered(3)
def _banner(condition: Condition) -> Node:
    clear = button(f"Clear {condition.title()}", do("clear_condition", condition=condition))
    stops = bool(Sheet(conditions=(condition,)).stopped_by)
    meaning = "No Ability can be performed." if stops else "The GM says what that allows."
    return banner(f"{condition.title()}.", meaning, clear, grave=stops)


def status(sheet: Sheet) -> Node:
    return banners([_banner(condition) for condition in sheet.conditions])


def _stepper(now: int, top: int) -> Node:
    down, up = (do("adjust_strain", amount=amount) for amount in (-1, 1))
    return stepper("Strain", out_of(now, top), down, up, now=now, top=top)


@remembered(8)
def _toggles(held: tuple[Condition, ...]) -> Node:
    toggles = [
        button(
            each.title(),
            do("clear_condition" if each in held else "add_condition", condition=each),
            "condition",
            pressed=each in held,
        )
        for each in CONDITIONS
    ]
    return row(toggles, look="even")


@remembered()
def strain(now: int, top: int, conditions: tuple[Condition, ...]) -> Node:
    jumps = [
        button(signed(n), do("adjust_strain", amount=n), "round", name=f"Strain {signed(n)}")
        for n in (-3, 3)
    ]
    gauge = h.div(".gauge")[jumps[0], _stepper(now, top), jumps[1]]
    return panel("strain", "Strain", gauge, bar(now, top), _toggles(conditions), edit="edit")


def card(sheet: Sheet) -> Node:
    tracks = [
        h.div[h.small["Strain"], _stepper(sheet.strain, sheet.strain_max)],
        h.div[
            h.small[f"Exhaustion d{sheet.next_exhaustion_die}"],
            button("Perform…", opens("choose_ability")),
        ],
    ]
    return [h.div(".tracks")[tracks], _toggles(sheet.conditions)]
