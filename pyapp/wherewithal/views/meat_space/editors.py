"""Meat Space's dialogs for typing a sheet in and changing it."""

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.sheet import POINTS, Ability, Sheet
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, opens
from wherewithal.views.game import Scene
from wherewithal.views.meat_space.turn import cost
from wherewithal.views.panels import Dialog

_MOST = 9_999


def _per_turn(sheet: Sheet) -> Node:
    return [
        forms.number(
            f"{name}s a Turn", f"values.{key}_max", getattr(sheet, f"{key}_max"), blank="–"
        )
        for key, name in POINTS.items()
    ]


def start(create: Json) -> Node:
    blank = Sheet()
    strain = forms.number("Strain", "values.strain", blank.strain, 1, _MOST)
    return [
        strain,
        forms.fields(_per_turn(blank)),
        forms.hint("Points that are left blank are not counted."),
        forms.actions(forms.submit("Create", create)),
    ]


def edit(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    ladder = {sides: f"d{sides}" for sides in sheet.ladder}
    body = forms.form(
        forms.fields(
            forms.number("Strain", "values.strain", sheet.strain, 0, _MOST),
            forms.number("Maximum Strain", "values.strain_max", sheet.strain_max, 0, _MOST),
            _per_turn(sheet),
        ),
        forms.choice(
            "The Exhaustion die stands at", "values.exhaustion_die", ladder, sheet.exhaustion_die
        ),
        forms.check(
            "Already exhausted this Turn", "values.exhausted_this_turn", sheet.exhausted_this_turn
        ),
        forms.lines("Performed this Turn", "values.performed", sheet.performed),
        forms.check("House rule: the ladder goes on to d20", "values.house_d20", sheet.house_d20),
        forms.actions(forms.submit("Save", do("edit"))),
        changes_only=True,
    )
    return Dialog("Edit the sheet", body)


def cost_fields(ability: Ability | None, path: str = "") -> Node:
    return forms.fields(
        [
            forms.number(f"{name}s", path + key, getattr(ability, key, 0))
            for key, name in POINTS.items()
        ]
    )


def abilities(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    listed = [
        button([each.name, " ", h.small[cost(each)]], opens("ability", index=index))
        for index, each in enumerate(sheet.abilities)
    ]
    return Dialog(
        "Edit Abilities", h.div(".menu")[listed, button("Add an Ability", opens("ability"))]
    )


def ability(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    if given.get("index", len(sheet.abilities)) >= len(sheet.abilities):
        add = forms.actions(forms.submit("Add", do("add_ability")))
        name = forms.text("Name", "name", autofocus=True)
        return Dialog("Add an Ability", forms.form(name, cost_fields(None), add))
    old = sheet.abilities[given["index"]]
    buttons = forms.actions(
        forms.submit("Save", do("edit_ability", ability=old.name)),
        button("Remove", do("remove_ability", ability=old.name), "danger"),
    )
    name = forms.text("Name", "values.name", old.name)
    body = forms.form(name, cost_fields(old, "values."), buttons, changes_only=True)
    return Dialog(f"Edit {old.name}", body)


DIALOGS = {each.__name__: each for each in (edit, abilities, ability)}
