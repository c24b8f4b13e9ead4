"""Meat Space's dialogs for typing things in: the sheet, and Abilities."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.abilities import listed_ability
from wherewithal.games.meat_space.odds import exhaustion_odds
from wherewithal.games.meat_space.sheet import POINTS, Ability, Sheet
from wherewithal.kit.controls import button, hint, menu
from wherewithal.kit.fields import Field, grid
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog
from wherewithal.kit.screen import Screen, create
from wherewithal.kit.taps import dialog, do
from wherewithal.schema import Name, load
from wherewithal.words import name_key

MOST = 9_999


def cost(ability: Ability) -> str:
    prices = {"AP": ability.action_points, "Quick": ability.quick_points}
    return " + ".join(f"{points} {kind}" for kind, points in prices.items() if points)


def points_left(sheet: Sheet) -> str:
    left = {"AP": sheet.action_points, "Quick": sheet.quick_points}
    return " + ".join(f"{points} {kind}" for kind, points in left.items() if points is not None)


def downing(sheet: Sheet) -> str:
    """The mark on a tap that brings Exhaustion, if that could leave them Downed."""
    chance = exhaustion_odds(sheet).downed
    return "Downs" if chance == 1 else "May Down" if chance else ""


def per_turn(form: Form, sheet: Sheet) -> list[Field[int | None]]:
    return [
        form.optional_number(f"{name}s a Turn", f"values.{key}_max", getattr(sheet, f"{key}_max"))
        for key, name in POINTS.items()
    ]


def new(form: Form, name: Field[str]) -> Node:
    blank = Sheet()
    return [
        form.number("Strain", "values.strain", blank.strain, 1, MOST),
        grid(per_turn(form, blank)),
        hint("Points that are left blank are not counted."),
        form.actions(form.submit("Create", create(name.value, load(Sheet, form.values())))),
    ]


@dialog
def edit(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    ladder, exhausted = {sides: f"d{sides}" for sides in sheet.ladder}, sheet.exhausted_this_turn
    body: Node = [
        grid(
            form.number("Strain", "values.strain", sheet.strain, 0, MOST),
            form.number("Maximum Strain", "values.strain_max", sheet.strain_max, 0, MOST),
            per_turn(form, sheet),
        ),
        form.choice(
            "The Exhaustion die stands at", "values.exhaustion_die", ladder, sheet.exhaustion_die
        ),
        form.check("Already exhausted this Turn", "values.exhausted_this_turn", exhausted),
        form.lines("Performed this Turn", "values.performed", sheet.performed),
        form.check("House rule: the ladder goes on to d20", "values.house_d20", sheet.house_d20),
        form.actions(form.save("Save", do(meat_space.edit, form.changes()))),
    ]
    return Dialog("Edit the sheet", body)


def _costs(form: Form, ability: Ability | None, path: str = "") -> list[Field[int]]:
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
def add_ability(_screen: Screen, form: Form) -> Dialog:
    name = form.text("Name", "name", autofocus=True)
    full, quick = _costs(form, None)
    add = do(meat_space.add_ability, name.value, action_points=full.value, quick_points=quick.value)
    return Dialog(
        "Add an Ability", [name, grid(full, quick), form.actions(form.submit("Add", add))]
    )


@dialog
def edit_ability(screen: Screen, form: Form, ability: Name) -> Dialog:
    old = listed_ability(screen.sheet(Sheet), ability)
    body: Node = [
        form.text("Name", "values.name", old.name),
        grid(_costs(form, old, "values.")),
        form.actions(
            form.save("Save", do(meat_space.edit_ability, old.name, form.changes())),
            button("Remove", do(meat_space.remove_ability, old.name), "danger"),
        ),
    ]
    return Dialog(f"Edit {old.name}", body)


@dialog
def perform(screen: Screen, form: Form) -> Dialog:
    name = form.text("Name", "ability", autofocus=True).live()
    # One that is on the sheet after all costs what it says there.
    sheet = screen.sheet(Sheet)
    known = {name_key(each.name): each for each in sheet.abilities}
    if listed := known.get(name_key(name.value)):
        costs: Node = hint(f"{listed.name} is on the sheet, and costs {cost(listed) or 'nothing'}.")
        full, quick = listed.action_points, listed.quick_points
    else:
        fields = _costs(form, None)
        costs, (full, quick) = grid(fields), (each.value for each in fields)
    tap = do(meat_space.perform, name.value, action_points=full, quick_points=quick)
    is_repeat = sheet.would_exhaust(name.value)
    repeat = is_repeat and hint(f"A repeat this Turn. Exhausts: d{sheet.next_exhaustion_die}.")
    submit = form.submit("Perform", tap, warning=downing(sheet) if is_repeat else "")
    body: Node = [name, costs, repeat, form.actions(submit)]
    return Dialog("An Ability that is not on the sheet", body)
