"""Meteor's dialogs for typing a sheet in and changing it."""

from itertools import permutations
from typing import get_args

from htpy import Node

from wherewithal.games.meteor.sheet import ABILITIES, MAX_ARMOR, RESPONSES, Sheet, label
from wherewithal.games.meteor.slots import ZONES, DamageDie, Item, find, free
from wherewithal.games.meteor.tracks import Track
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do
from wherewithal.views.game import Scene
from wherewithal.views.meteor.slots import then_let_go
from wherewithal.views.panels import Dialog

_TRACKS: tuple[Track, ...] = (*ABILITIES, "hp")
DAMAGE_DICE = {None: "None", **{sides: f"d{sides}" for sides in get_args(DamageDie)}}


def _panic_order(sheet: Sheet) -> Node:
    orders = {order: ", ".join(map(str.title, order)) for order in permutations(RESPONSES)}
    return forms.select("Panic, likeliest first", "values.panic_order", orders, sheet.panic_order)


def start(create: Json) -> Node:
    blank = Sheet()
    typed = [forms.number(label(key), f"values.{key}", blank.score(key), 1) for key in _TRACKS]
    return [
        _panic_order(blank),
        forms.actions(forms.submit("Roll a character", {**create, "first": do("roll_character")})),
        forms.group("Or type the values", forms.fields(typed)),
        forms.actions(forms.submit("Use these values", create, "")),
    ]


def edit(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    numbers = [
        [
            forms.number(label(key), f"values.{key}", sheet.score(key)),
            forms.number(f"Maximum {label(key)}", f"values.{key}_max", sheet.maximum(key)),
        ]
        for key in _TRACKS
    ]
    armor = forms.number("Armor", "values.armor", sheet.armor, 0, MAX_ARMOR)
    flags = {
        "critical": "Critical Damage",
        "dead": "Dead",
        "house_full_slots_drain_hp": "House rule: HP lost to full slots stays lost until a rest",
        "house_deprived_night_clears_fatigue": "House rule: a deprived night clears Fatigue",
    }
    body = forms.form(
        forms.fields(numbers, armor, _panic_order(sheet)),
        [forms.check(text, f"values.{key}", getattr(sheet, key)) for key, text in flags.items()],
        forms.actions(forms.submit("Save", do("edit"))),
        changes_only=True,
    )
    return Dialog("Edit the sheet", body)


def skills(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    body = forms.form(
        forms.lines("Skills", "values.skills", sheet.skills),
        forms.number("Undefined Skills", "values.undefined_skills", sheet.undefined_skills),
        forms.actions(forms.submit("Save", do("edit"))),
        changes_only=True,
    )
    return Dialog("Edit Skills", body)


def define_skill(_sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    name = forms.text("Name", "name", autofocus=True)
    body = forms.form(name, forms.actions(forms.submit("Name it", do("define_skill"))))
    return Dialog("Name an Undefined Skill", body)


def _item_fields(item: Item, path: str = "") -> Node:
    return [
        item.kind == "item" and forms.check("Bulky: two slots", f"{path}bulky", item.bulky),
        forms.fields(
            forms.select("Damage die", f"{path}damage", DAMAGE_DICE, item.damage),
            forms.number("Uses", f"{path}uses", item.uses, 0, 999, blank="–"),
        ),
        forms.paragraph("Notes", f"{path}notes", item.notes, limit=1_000, rows=2),
    ]


def add_item(_sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    zones: dict[str | None, str] = {None: "Wherever it fits"}
    zones |= {zone: zone.title() for zone in ZONES}
    body = forms.form(
        forms.text("Name", "name", autofocus=True),
        forms.choice("Where", "zone", zones, given.get("zone")),
        _item_fields(Item("New")),
        forms.actions(forms.submit("Add", then_let_go(do("add_item")))),
    )
    return Dialog("Add item", body)


def install(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    zones = {zone: f"{zone.title()} ({free(sheet.items, zone)} free)" for zone in ZONES}
    first = next((zone for zone in ZONES if free(sheet.items, zone)), ZONES[0])
    body = forms.form(
        forms.text("Name", "name", autofocus=True),
        forms.choice("Which slot does it take, for good?", "zone", zones, first),
        forms.check("Chargeable: used by adding a Fatigue", "chargeable"),
        forms.paragraph("Notes", "notes", "", limit=1_000, rows=2),
        forms.actions(forms.submit("Install", then_let_go(do("install")))),
    )
    return Dialog("Install Augmentation", body)


def edit_item(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    item = find(sheet.items, given["item"])
    grafted = item.kind == "augmentation"
    body = forms.form(
        forms.text("Name", "values.name", item.name),
        grafted and forms.check("Chargeable", "values.chargeable", item.chargeable),
        grafted and forms.choice("Where", "values.zone", ZONES, item.zone),
        _item_fields(item, "values."),
        forms.actions(
            forms.submit("Save", do("edit_item", item=item.id)),
            button("Remove by hand", do("remove_item", item=item.id), "danger"),
        ),
        changes_only=True,
    )
    return Dialog(f"Edit {item.name}", body)


DIALOGS = {
    each.__name__: each for each in (edit, skills, define_skill, add_item, install, edit_item)
}
