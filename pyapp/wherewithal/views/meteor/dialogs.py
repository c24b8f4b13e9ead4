"""Meteor's dialogs for play: Panic, damage, attacks and Advancement."""

import htpy as h
from htpy import Node

from wherewithal.games.meteor.advancement import HP_LIMIT
from wherewithal.games.meteor.odds import rise_chance
from wherewithal.games.meteor.sheet import ABILITIES, RESPONSES, Sheet, label
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, number_pad, row
from wherewithal.views.dice import percent
from wherewithal.views.game import Scene
from wherewithal.views.meteor.editors import DAMAGE_DICE
from wherewithal.views.meteor.status import act_buttons
from wherewithal.views.panels import Dialog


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
        forms.select(f"{nth} die on the target", "joined_by[]", DAMAGE_DICE, None)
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


DIALOGS = {each.__name__: each for each in (panic, damage, treat, lose, act, attack, advance)}
