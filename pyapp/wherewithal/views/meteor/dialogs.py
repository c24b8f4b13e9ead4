"""Meteor's dialogs."""

from itertools import permutations
from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games.meteor.advancement import HP_LIMIT
from wherewithal.games.meteor.odds import rise_chance
from wherewithal.games.meteor.sheet import ABILITIES, MAX_ARMOR, RESPONSES, Sheet, label
from wherewithal.games.meteor.slots import ZONES, DamageDie, Item, find, free
from wherewithal.games.meteor.tracks import Track
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, number_pad, row
from wherewithal.views.dice import percent
from wherewithal.views.game import Scene
from wherewithal.views.meteor.slots import then_let_go
from wherewithal.views.meteor.status import act_buttons
from wherewithal.views.panels import Dialog

_TRACKS: tuple[Track, ...] = (*ABILITIES, "hp")
_DICE = {None: "None", **{sides: f"d{sides}" for sides in get_args(DamageDie)}}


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


def panic(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    response = sheet.panic.response if sheet.panic else sheet.panic_order[0]
    by_hand = forms.form(
        forms.choice("Or set the response", "values.panic.response", RESPONSES, response),
        forms.number("Rounds", "values.panic.rounds", sheet.panic.rounds if sheet.panic else 1, 1),
        forms.actions(forms.submit("Set Panic", do("edit"), "")),
    )
    return Dialog("Panic", [row(button("Roll a Panic", do("start_panic"), "primary")), by_hand])


def _amount(action: Json, verb: str) -> Node:
    more = forms.number("Another amount", "amount", 13, 0, 9_999)
    return [
        number_pad(range(1, 13), action, "amount", verb + " {}"),
        forms.form(row(more, forms.submit(verb, action, ""), look="inline")),
    ]


def damage(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    about = forms.hint(f"Tap the damage as rolled. Armor {sheet.armor} comes off for you.")
    return Dialog("Take damage", [about, _amount(do("damage"), "Take")])


def _on_ability(command: str, given: Json) -> Node:
    ability = given.get("ability", "body")
    return [
        forms.form(forms.choice("Ability", "ability", ABILITIES, ability), live=True),
        _amount(do(command, ability=ability), command.title()),
    ]


def treat(_sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    about = forms.hint("A medic restores Body or Resolve, a counsellor Training.")
    return Dialog("Treat", [about, _on_ability("treat", given)])


def lose(_sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    return Dialog("Lose Ability points", _on_ability("lose", given))


def act(_sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    about = forms.hint("At 0 Resolve, anything but the first three adds a Fatigue.")
    return Dialog("Take an action", [about, h.div(".menu")[act_buttons()]])


def attack(sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    weapons = {item.id: f"{item.name} d{item.damage}" for item in sheet.items if item.damage}
    weapons[None] = "Unarmed d4"
    edges = {None: "Normal", "impaired": "Impaired d4", "enhanced": "Enhanced d12"}
    others = [
        forms.select(f"{nth} die on the target", "joined_by[]", _DICE, None)
        for nth in ("Second", "Third")
    ]
    body = forms.form(
        forms.choice("Weapon", "item", weapons, next(iter(weapons))),
        forms.choice("Position", "edge", edges, None),
        forms.fields(others),
        forms.actions(forms.submit("Roll the attack", do("attack"))),
    )
    return Dialog("Attack", body)


def advance(sheet: Sheet, _given: Json, scene: Scene) -> Dialog:
    chances = ", ".join(f"{label(key)} {percent(rise_chance(sheet, key))}" for key in ABILITIES)
    options = [
        button("+1 maximum HP", do("advance", choice="hp"), enabled=sheet.hp_max < HP_LIMIT),
        button("An Undefined Skill", do("advance", choice="skill")),
    ]
    about = h.p["Pick a reward. Then a d20 for each Ability may raise it."]
    odds = scene.odds and h.p(".odds")[f"Chance to rise: {chances}."]
    return Dialog("Advancement", [about, odds, h.div(".menu")[options]])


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
            forms.select("Damage die", f"{path}damage", _DICE, item.damage),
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
    each.__name__: each
    for each in (
        edit, panic, damage, treat, lose, act, attack, advance, skills, define_skill,
        add_item, install, edit_item,
    )
}  # fmt: skip
