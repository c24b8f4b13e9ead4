"""The Abilities panel, with the dialogs that edit its list or perform one that is not on it."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.core import name_key
from wherewithal.games.meat_space.abilities import ability_named, listed_ability
from wherewithal.games.meat_space.exhaustion import stopped
from wherewithal.games.meat_space.sheet import LABELS, POINTS, Ability, Points, Sheet
from wherewithal.games.meat_space.ui.ability_text import cost, described
from wherewithal.games.meat_space.ui.exhaustion import downing_warning, repeat_warning
from wherewithal.schema import Name
from wherewithal.ui.kit.controls import button, hint, menu, out_of, row, stepper
from wherewithal.ui.kit.fields import Field, grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do


def points_left(sheet: Sheet) -> str:
    left = {"AP": sheet.action_points, "Quick": sheet.quick_points}
    return " + ".join(f"{points} {kind}" for kind, points in left.items() if points is not None)


def _cost_fields(form: Form, ability: Ability | None, path: str = "") -> list[Field[int]]:
    return [
        form.number(f"{name}s", path + key, getattr(ability, key, 0))
        for key, name in POINTS.items()
    ]


@dialog
def abilities(screen: Screen, _form: Form) -> Dialog:
    listed = [
        button([each.name, " ", h.small[cost(each)]], edit_ability(each.name))
        for each in screen.sheet(Sheet).abilities
    ]
    return Dialog("Edit Abilities", menu(listed, button("Add an Ability", add_ability())))


@dialog
def add_ability(screen: Screen, form: Form) -> Dialog:
    from wherewithal.games.meat_space.ui import from_books  # Books load on first use.

    name = form.text("Name", "name", autofocus=True).live()
    text = form.paragraph("What it does", "text", "", limit=1_000, rows=2)
    full, quick = _cost_fields(form, None)

    def add() -> Tap:
        own = Ability(name.value, full.value, quick.value, text.value)
        return from_books.adding(from_books.as_in_the_books(screen, own))

    typed: Node = [name, grid(full, quick), text, form.actions(form.submit("Add", add))]
    return Dialog("Add an Ability", [typed, from_books.suggestions(screen, name.value)])


@dialog
def edit_ability(screen: Screen, form: Form, ability: Name) -> Dialog:
    old = listed_ability(screen.sheet(Sheet), ability)
    body: Node = [
        form.text("Name", "values.name", old.name),
        grid(_cost_fields(form, old, "values.")),
        form.paragraph("What it does", "values.text", old.text, limit=1_000, rows=2),
        form.actions(
            form.save("Save", do(meat_space.edit_ability, old.name, form.changes())),
            button("Remove", do(meat_space.remove_ability, old.name), "danger"),
        ),
    ]
    return Dialog(f"Edit {old.name}", body)


@dialog
def perform(screen: Screen, form: Form) -> Dialog:
    from wherewithal.games.meat_space.ui import from_books  # Books load on first use.

    name = form.text("Name", "ability", autofocus=True).live()
    sheet = screen.sheet(Sheet)
    # If the typed name is on the sheet after all, the sheet's cost applies.
    if listed := ability_named(sheet, name.value):
        costs: Node = hint(f"{listed.name} is on the sheet, and costs {cost(listed) or 'nothing'}.")
        full, quick = listed.action_points, listed.quick_points
    elif listed := from_books.known(screen).get(name_key(name.value)):
        costs = hint(f"{listed.name} costs {cost(listed) or 'nothing'}. {listed.text}")
        full, quick = listed.action_points, listed.quick_points
    else:
        fields = _cost_fields(form, None)
        costs = grid(fields)
        full, quick = (each.value for each in fields)
    tap = do(meat_space.perform, name.value, action_points=full, quick_points=quick)
    repeat, warning = None, ""
    if sheet.would_exhaust(name.value):
        repeat = hint(f"A repeat this Turn. Exhausts: d{sheet.next_exhaustion_die}.")
        warning = downing_warning(sheet)
    body: Node = [name, costs, repeat, form.actions(form.submit("Perform", tap, warning=warning))]
    return Dialog("An Ability that is not on the sheet", body)


@dialog
def abilities_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Abilities",
        "Tap an Ability to perform it. Repeating a name within a Turn triggers Exhaustion.",
        RULING("capitals and spacing do not make a name different."),
        "If the loss leaves you Downed, in Flight or incapacitated, the Ability does not resolve "
        "and its points are gone.",
        RULING("Flight and Trauma are the GM's call. Declare one on the result, after the roll."),
        RULING(
            "points are counted only if you give a number for a Turn. They refill when your Turn "
            "starts, and an Ability that you cannot pay for is refused."
        ),
    )


@remembered(32)
def _tile(index: int, ability: Ability, warning: tuple[str, ...], downing: str, off: str) -> Node:
    """`warning` is empty for a fresh Ability. `off` says why it cannot be performed, if so."""
    full, quick = ability.action_points, ability.quick_points
    about: Node = h.span["Fresh"]
    if warning:
        headline, *odds = warning
        about = [h.b[icon("warning"), headline, " "], [h.span[each] for each in odds]]
    return h.div(class_="ability exhausts" if warning else "ability")[
        button(
            ability.name,
            do(meat_space.perform, ability.name, action_points=full, quick_points=quick),
            off=off,
            warning=downing,
            aria_describedby=f"ability-{index}",
        ),
        h.small(id=f"ability-{index}")[about, h.em[cost(ability)]],
        described(ability),
    ]


def tiles(sheet: Sheet, *, odds: bool) -> Node:
    warning, downing = repeat_warning(sheet, odds=odds), downing_warning(sheet)
    off = str(stopped(sheet.stopped_by)) if sheet.stopped_by else ""
    drawn = []
    for index, ability in enumerate(sheet.abilities):
        if sheet.would_exhaust(ability.name):
            drawn.append(_tile(index, ability, warning, downing, off))
        else:
            drawn.append(_tile(index, ability, (), "", off))
    look = {"stopped": bool(sheet.stopped_by), "described": any(a.text for a in sheet.abilities)}
    return h.div(class_=["ability-grid", look])[drawn]


def _points_stepper(sheet: Sheet, points: Points) -> Node:
    now, top, name = getattr(sheet, points), getattr(sheet, f"{points}_max"), LABELS[points]
    if now is None:
        return None
    down, up = (do(meat_space.adjust_points, points, by) for by in (-1, 1))
    return h.div(".points")[
        h.span[name], stepper(name, out_of(now, top), down, up, now=now, top=top)
    ]


@remembered()
def abilities_panel(sheet: Sheet, *, odds: bool) -> Node:
    return panel(
        "abilities",
        "Abilities",
        row([_points_stepper(sheet, points) for points in POINTS]),
        tiles(sheet, odds=odds),
        row(
            not sheet.abilities and button("Add an Ability", add_ability(), "primary"),
            button("Perform another…", perform(), "quiet"),
        ),
        edit=abilities(),
        help=abilities_help(),
    )
