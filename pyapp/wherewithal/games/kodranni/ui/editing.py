"""Kodranni's dialogs for typing a sheet in and changing it."""

from collections.abc import Callable, Iterable
from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.lists import ARCHETYPES, FOUNDATIONS, RULING_FOUNDATION, WEIGHTS
from wherewithal.games.kodranni.rolls.ui.plan import pick_skill
from wherewithal.games.kodranni.sheet import TOP_HARM, TOP_RATING, Armour, Sheet, Skill
from wherewithal.schema import Name, load
from wherewithal.text.words import name_key, sort_key
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.fields import Field, grid, group, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen, create, start_making
from wherewithal.ui.kit.taps import dialog, do

_WEIGHTS_MEAN = ", ".join(f"{weight} is {name}" for weight, name in WEIGHTS.items())


def _foundations(form: Form, sheet: Sheet) -> list[Field[int]]:
    return [
        form.number(name.title(), f"values.foundations.{name}", sheet.foundations[name], 0, 4)
        for name in FOUNDATIONS
    ]


def new(form: Form, name: Field[str]) -> Node:
    # A finished sheet never needs it.
    from wherewithal.games.kodranni.creation.draft import Draft

    typed = _foundations(form, Sheet())
    is_typed = any(each.typed for each in typed)
    guided = start_making(name.value, Draft())
    as_typed = create(name.value, load(Sheet, form.values()))
    return [
        form.actions(form.submit("Make one step by step", guided, main=not is_typed)),
        group("Or type in an existing character", grid(typed, look="threes")),
        hint("Skills, Echoes and gear are added on the sheet."),
        form.actions(form.submit("Use these values", as_typed, main=is_typed)),
    ]


@dialog
def edit(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    ratings = _foundations(form, sheet)
    harm = [
        form.number(track.title(), f"values.harm.{track}", points, 0, TOP_HARM)
        for track, points in sheet.harm.items()
    ]
    body: Node = [
        grid(ratings, look="threes"),
        grid(
            form.number("Exertion", "values.exertion", sheet.exertion),
            form.optional_number("Days of food", "values.food_days", sheet.food_days, 0, 9_999),
            form.optional_number("Days of water", "values.water_days", sheet.water_days, 0, 9_999),
            look="threes",
        ),
        group("Harm", grid(harm, look="threes")),
        form.check("Dying", "values.dying", sheet.dying),
        form.check("Dead", "values.dead", sheet.dead),
        form.actions(form.save("Save", do(kodranni.edit, form.changes()))),
    ]
    return Dialog("Edit the sheet", body)


@dialog
def gear(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    body: Node = [
        form.choice("Armour", "values.armour", titled(get_args(Armour)), sheet.armour),
        form.check("Donned", "values.donned", sheet.donned),
        form.lines("Items", "values.items", sheet.items),
        form.lines("Traits", "values.traits", sheet.traits),
        form.actions(form.save("Save", do(kodranni.edit, form.changes()))),
    ]
    return Dialog("Edit gear and Traits", body)


def skill_search(form: Form, choose: Callable[[str], Node], own: Iterable[str] = ()) -> Node:
    """The Skill list by Archetype, narrowed by a Skill's, Archetype's or Foundation's name."""
    box = form.search("Search Skills")
    wanted = name_key(box.value)

    def matches(name: str, heading: str) -> bool:
        return wanted in name_key(f"{name} {heading} {RULING_FOUNDATION.get(name, '')}")

    groups = {"On the sheet": sorted(own, key=sort_key), **ARCHETYPES}
    found = {title: [n for n in names if matches(n, title)] for title, names in groups.items()}
    lists = [[h.h3[title], row(*map(choose, names))] for title, names in found.items() if names]
    return [box, h.div(".found", data_key="found")[lists or hint("No listed Skill matches.")]]


@dialog
def find_skill(_screen: Screen, form: Form) -> Dialog:
    return Dialog("Roll another Skill", skill_search(form, lambda n: button(n, pick_skill(n))))


@dialog
def skills(screen: Screen, form: Form) -> Dialog:
    found = skill_search(form, lambda name: button(name, skill(name)), screen.sheet(Sheet).skills)
    return Dialog("Add or edit a Skill", [row(button("A Skill of your own", skill())), found])


@dialog
def skill(screen: Screen, form: Form, name: Name | None = None) -> Dialog:
    sheet = screen.sheet(Sheet)
    state = sheet.skills.get(name or "", Skill(1))
    named = None if name else form.text("Name", "name", autofocus=True)
    taken = {name_key(each): each for each in (*RULING_FOUNDATION, *sheet.skills)}
    if named and (twin := taken.get(name_key(named.value))):
        named.problem = f"{twin} is already a Skill. Pick it from the list, or use another name"
    usual, ruling = state.foundation or FOUNDATIONS[0], None
    if name not in RULING_FOUNDATION:
        ruling = form.select("Ruling Foundation", "foundation", titled(FOUNDATIONS), usual)
    rating = form.choice("Rating", "rating", titled(range(TOP_RATING + 1)), state.rating)
    practice = form.number("Practice", "practice", state.practice, 0, 9_999)
    save = do(
        kodranni.set_skill,
        named.value if named else name or "",
        rating=rating.value,
        practice=practice.value,
        foundation=ruling.value if ruling else None,
    )
    remove = None
    if name and name in sheet.skills:
        remove = button("Remove", do(kodranni.remove_skill, name), "danger")
    body: Node = [named, ruling, rating, practice, form.actions(form.save("Save", save), remove)]
    return Dialog(name or "A Skill of your own", body)


def _weight(form: Form, path: str, usual: int) -> tuple[Node, int]:
    weight = form.choice("Weight", path, titled(WEIGHTS), usual)
    return [weight, hint(f"{_WEIGHTS_MEAN}.")], weight.value


def new_echo(form: Form) -> tuple[Node, str, int]:
    """The fields, and the title and weight that they hold."""
    title = form.text("Title", "title", autofocus=True)
    field, weight = _weight(form, "weight", 1)
    return [title, field], title.value, weight


@dialog
def add_echo(_screen: Screen, form: Form) -> Dialog:
    fields, title, weight = new_echo(form)
    add = form.submit("Add", do(kodranni.add_echo, title, weight))
    return Dialog("Add an Echo", [fields, form.actions(add)])


@dialog
def edit_echo(screen: Screen, form: Form, echo: Name) -> Dialog:
    old = screen.sheet(Sheet).echo(echo)
    body: Node = [
        form.text("Title", "values.title", old.title),
        _weight(form, "values.weight", old.weight)[0],
        form.actions(
            form.save("Save", do(kodranni.edit_echo, old.title, form.changes())),
            button("Remove", do(kodranni.remove_echo, old.title), "danger"),
        ),
    ]
    return Dialog("Edit the Echo", body)
