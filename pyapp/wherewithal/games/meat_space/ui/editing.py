"""The forms that make a sheet and that edit it by hand."""

from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.sheet import POINTS, Sheet
from wherewithal.schema import load
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.fields import Field, grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen, create
from wherewithal.ui.kit.taps import dialog, do

MAX_STRAIN = 9_999


def points_fields(form: Form, sheet: Sheet) -> list[Field[int | None]]:
    return [
        form.optional_number(f"{name}s a Turn", f"values.{key}_max", getattr(sheet, f"{key}_max"))
        for key, name in POINTS.items()
    ]


def number_fields(form: Form) -> Node:
    blank = Sheet()
    return [
        form.number("Strain", "values.strain", blank.strain, 1, MAX_STRAIN),
        grid(points_fields(form, blank)),
        hint("Points that are left blank are not counted."),
    ]


def new(form: Form, name: Field[str]) -> Node:
    numbers = number_fields(form)
    submit = form.submit("Create", create(name.value, load(Sheet, form.values())))
    return [numbers, form.actions(submit)]


@dialog
def edit(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    ladder = {sides: f"d{sides}" for sides in sheet.ladder}
    exhausted = sheet.exhausted_this_turn
    body: Node = [
        grid(
            form.number("Strain", "values.strain", sheet.strain, 0, MAX_STRAIN),
            form.number("Maximum Strain", "values.strain_max", sheet.strain_max, 0, MAX_STRAIN),
            points_fields(form, sheet),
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
