"""The Strain panel, and the banners of Conditions."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.changes import after_condition
from wherewithal.games.meat_space.sheet import CONDITIONS, Condition, Sheet, stops_abilities
from wherewithal.games.meat_space.ui import editing
from wherewithal.text.words import signed
from wherewithal.ui.kit.controls import bar, button, out_of, row, stepper
from wherewithal.ui.kit.forms import Form, amount_pad
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import RULING, Dialog, banner, banners, explain, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@remembered(3)
def _banner(condition: Condition) -> Node:
    clear = button(f"Clear {condition.title()}", do(meat_space.clear_condition, condition))
    stops = stops_abilities(condition)
    return banner(f"{condition.title()}.", after_condition(stops), clear, grave=stops)


def status(sheet: Sheet) -> Node:
    spent = None
    if not sheet.strain and not sheet.stopped_by:
        spent = banner("No Strain left.", "Any Exhaustion means Downed.", grave=False)
    return banners([_banner(condition) for condition in sheet.conditions], spent)


def _warning(now: int, loss: int, *, is_downed: bool) -> str:
    would_down = loss > 0 and loss >= now
    return "Downs" if would_down and not is_downed else ""


@dialog
def change_strain(screen: Screen, form: Form) -> Dialog:
    sheet, form.is_transient = screen.sheet(Sheet), True
    way = form.choice(
        f"Of {sheet.strain} Strain", "way", {"Lose": "Lose", "Regain": "Regain"}, "Lose"
    )
    sign = -1 if way.value == "Lose" else 1
    pad = amount_pad(
        form,
        way.value,
        lambda amount: do(meat_space.adjust_strain, sign * amount),
        lambda amount: _warning(sheet.strain, -sign * amount, is_downed=sheet.is_downed),
    )
    return Dialog("Lose or regain Strain", [way, pad])


def strain_stepper(now: int, top: int, *, is_downed: bool) -> Node:
    down, up = (do(meat_space.adjust_strain, amount) for amount in (-1, 1))
    # The button lies over the number, which stays where buttons are left out, as on paper.
    opener = button("", change_strain(), name="Lose or regain Strain")
    return stepper(
        "Strain",
        h.span(".amount")[out_of(now, top), opener],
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


@dialog
def strain_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Strain and Conditions",
        "Exhaustion takes Strain. For any other loss or recovery, tap the number or the buttons.",
        RULING("Strain stops at 0, and reaching 0 in any way is Downed."),
        RULING(
            "Downed and an incapacitating Trauma stop all Abilities until you clear them. Flight "
            "is only shown. Keep lesser Traumas in the notes."
        ),
    )


@remembered()
def strain_panel(now: int, top: int, conditions: tuple[Condition, ...]) -> Node:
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
    return panel("strain", "Strain", body, edit=editing.edit(), help=strain_help())
