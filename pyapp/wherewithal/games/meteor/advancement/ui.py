"""The Skills panel, and Advancement."""

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.advancement.growth import HP_LIMIT
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.odds import rise_chance
from wherewithal.games.meteor.sheet import ABILITIES, Sheet
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.dice import percent
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import RULING, Dialog, explain, panel, tags
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@dialog
def skills_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Skills and Advancement",
        "Skills are names, with no rating.",
        "After a dangerous mission, tap More actions and then Advance. It gives 1 maximum HP (up "
        "to 12) or an Undefined Skill, which is a blank that you name when you choose.",
        "Then each Ability rises by 1, up to 18, if a d20 beats it.",
        RULING("the d20 must beat the maximum, and a rise lifts the current value too."),
    )


@dialog
def skills(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    body: Node = [
        form.lines("Skills", "values.skills", sheet.skills),
        form.number("Undefined Skills", "values.undefined_skills", sheet.undefined_skills),
        form.actions(form.save("Save", do(meteor.edit, form.changes()))),
    ]
    return Dialog("Edit Skills", body)


@dialog
def define_skill(_screen: Screen, form: Form) -> Dialog:
    name = form.text("Name", "name", autofocus=True)
    define = form.submit("Name it", do(meteor.define_skill, name.value))
    return Dialog("Name an Undefined Skill", [name, form.actions(define)])


@dialog
def advance(screen: Screen, _form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    chances = ", ".join(f"{label(key)} {percent(rise_chance(sheet, key))}" for key in ABILITIES)
    capped = f"HP cannot advance past {HP_LIMIT}." if sheet.hp_max >= HP_LIMIT else ""
    options = menu(
        button("+1 maximum HP", do(meteor.advance, "hp"), off=capped),
        button("An Undefined Skill", do(meteor.advance, "skill")),
    )
    about = h.p["Pick a reward. Then a d20 for each Ability may raise it."]
    odds = h.p(".odds")[f"Chance to rise: {chances}."] if screen.odds else None
    return Dialog("Advancement", [about, odds, options, hint(capped) if capped else None])


@remembered()
def skills_panel(
    names: tuple[str, ...], undefined: int, background: str, trait: str, off: str
) -> Node:
    blank = button(f"Name a Skill ({count(undefined, 'blank')})", define_skill(), off=off)
    unnamed = h.p(".unnamed")[count(undefined, "Undefined Skill")] if undefined else None
    body: Node = [tags(names, "None yet."), [unnamed, row(blank)] if undefined else None]
    aside = ["Background: ", h.bdi[background]] if background else None
    if trait:
        body = [body, h.p(".hint", dir="auto")[trait]]
    return panel("skills", "Skills", body, aside=aside, edit=skills(), help=skills_help())
