"""Kodranni's dialogs for typing a sheet in and changing it."""

from collections.abc import Callable, Iterable

import htpy as h
from htpy import Node

from wherewithal.games.core import name_key
from wherewithal.games.kodranni.lists import ARCHETYPES, FOUNDATIONS, RULING_FOUNDATION
from wherewithal.games.kodranni.sheet import TOP_RATING, Sheet, Skill
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, opens, row
from wherewithal.views.game import Scene
from wherewithal.views.kodranni.ratings import pick_skill
from wherewithal.views.panels import Dialog


def _foundations(sheet: Sheet) -> Node:
    numbers = [
        forms.number(name.title(), f"values.foundations.{name}", sheet.foundations[name], 0, 4)
        for name in FOUNDATIONS
    ]
    return forms.fields(numbers, look="threes")


def start(create: Json) -> Node:
    guided = forms.submit("Make one step by step", {**create, "ui": "start_draft"})
    return [
        forms.actions(guided),
        forms.group("Or type in an existing character", _foundations(Sheet())),
        forms.hint("Skills, Echoes and gear are added on the sheet."),
        forms.actions(forms.submit("Use these values", create, "")),
    ]


def edit(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    body = forms.form(
        _foundations(sheet),
        forms.fields(
            forms.number("Exertion", "values.exertion", sheet.exertion),
            forms.number("Days of food", "values.food_days", sheet.food_days, 0, 9_999, blank="–"),
            forms.number(
                "Days of water", "values.water_days", sheet.water_days, 0, 9_999, blank="–"
            ),
            look="threes",
        ),
        forms.check("Dying", "values.dying", sheet.dying),
        forms.check("Dead", "values.dead", sheet.dead),
        forms.actions(forms.submit("Save", do("edit"))),
        changes_only=True,
    )
    return Dialog("Edit the sheet", body)


def gear(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    body = forms.form(
        forms.choice("Armour", "values.armour", ("none", "light", "heavy"), sheet.armour),
        forms.check("Donned", "values.donned", sheet.donned),
        forms.lines("Items", "values.items", sheet.items),
        forms.lines("Traits", "values.traits", sheet.traits),
        forms.actions(forms.submit("Save", do("edit"))),
        changes_only=True,
    )
    return Dialog("Edit gear and Traits", body)


def skill_search(given: Json, choose: Callable[[str], Node], own: Iterable[str] = ()) -> Node:
    """The Skill list by Archetype, narrowed by a Skill's, Archetype's or Foundation's name."""
    wanted = name_key(given.get("search", ""))
    found = {
        title: [
            n for n in names if wanted in name_key(f"{n} {title} {RULING_FOUNDATION.get(n, '')}")
        ]
        for title, names in {"On the sheet": sorted(own), **ARCHETYPES}.items()
    }
    box = h.input(type="search", name="search", aria_label="Search Skills", placeholder="Search")
    lists = [[h.h3[title], row(*map(choose, names))] for title, names in found.items() if names]
    return [
        forms.form(box, live=True),
        h.div(".found", data_key="found")[lists or forms.hint("No listed Skill matches.")],
    ]


def find_skill(_sheet: Sheet, given: Json, scene: Scene) -> Dialog:
    keep = bool(scene.picks.get("fresh_foundation"))
    found = skill_search(given, lambda name: button(name, pick_skill(name, keep_foundation=keep)))
    return Dialog("Roll another Skill", found)


def skills(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    found = skill_search(given, lambda name: button(name, opens("skill", name=name)), sheet.skills)
    return Dialog(
        "Add or edit a Skill", [row(button("A Skill of your own", opens("skill"))), found]
    )


def skill(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    name = given.get("name")
    state = sheet.skills.get(name or "", Skill(1))
    ruling = forms.select("Ruling Foundation", "foundation", FOUNDATIONS, state.foundation)
    body = forms.form(
        None if name else forms.text("Name", "name", autofocus=True),
        None if name in RULING_FOUNDATION else ruling,
        forms.choice("Rating", "rating", range(TOP_RATING + 1), state.rating),
        forms.number("Practice", "practice", state.practice, 0, 9_999),
        forms.actions(
            forms.submit("Save", do("set_skill", name=name)),
            name in sheet.skills and button("Remove", do("remove_skill", name=name), "danger"),
        ),
    )
    return Dialog(name or "A Skill of your own", body)


def echo_fields(path: str = "", title: str = "", weight: int = 1) -> Node:
    return [
        forms.text("Title", f"{path}title", title, autofocus=not title),
        forms.choice("Weight", f"{path}weight", (1, 2, 3), weight),
    ]


def echo(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    if "echo" not in given:
        add = forms.actions(forms.submit("Add", do("add_echo")))
        return Dialog("Add an Echo", forms.form(echo_fields(), add))
    old = sheet.echo(given["echo"])
    buttons = forms.actions(
        forms.submit("Save", do("edit_echo", echo=old.title)),
        button("Remove", do("remove_echo", echo=old.title), "danger"),
    )
    return Dialog(
        "Edit the Echo", forms.form(echo_fields("values.", old.title, old.weight), buttons)
    )


DIALOGS = {each.__name__: each for each in (edit, gear, find_skill, skills, skill, echo)}
