"""The Abilities with their Saves, HP, and the Stress Save."""

from fractions import Fraction
from functools import partial
from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.advancement import ui as advancement_ui
from wherewithal.games.meteor.fights.ui import attacks as attacks_ui
from wherewithal.games.meteor.gear.ui.items import armor_sources
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.odds import panic_chance, save_chance
from wherewithal.games.meteor.recovery import ui as recovery_ui
from wherewithal.games.meteor.saves.rolls import StressDie
from wherewithal.games.meteor.saves.tracks import Track
from wherewithal.games.meteor.saves.ui import panic as panic_ui
from wherewithal.games.meteor.sheet import ABILITIES, Ability, Sheet
from wherewithal.games.meteor.ui import editing
from wherewithal.games.meteor.ui.controls import CAIRN
from wherewithal.games.meteor.ui.dangers import loss_warning, why_disabled
from wherewithal.ui.kit.controls import bar, button, icon_button, menu, out_of, row, stepper
from wherewithal.ui.kit.dice import percent, shape
from wherewithal.ui.kit.fields import titled
from wherewithal.ui.kit.forms import Form, amount_pad
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import RULING, Dialog, explain, flag, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@dialog
def abilities_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Saves and damage",
        "A Save is one d20. It passes on the Ability's current value or lower.",
        RULING("a 1 and a 20 are ordinary numbers, and a Save is not an action."),
        "Minus and plus change a value by hand. The pencil changes maximums and Armor.",
        CAIRN(
            "an attack rolls the weapon's die, a d4 if unarmed or impaired and a d12 if enhanced."
            " Of several dice on one target, the highest counts."
        ),
        CAIRN("Armor, up to 3, comes off damage. HP takes the rest, then Body does."),
        CAIRN(
            "losing Body to damage calls for a Body Save. Failing it is Critical Damage, and 0 "
            "Body is death."
        ),
    )


@dialog
def stress_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Stress and Panic",
        "Tap the die that the GM names. You make a Resolve Save, and lose that die of Resolve if "
        "it fails.",
        "Reaching 0 Resolve starts a Panic of d3 rounds. A d6 picks the response: your first on "
        "1–3, your second on 4–5, your third on 6.",
        "At 0 Resolve, each action other than Fight, Flight or Freeze adds a Fatigue.",
        RULING("a Stress Save at 0 Resolve fails, costs nothing and starts no new Panic."),
        RULING("getting Resolve back does not end a Panic."),
    )


@dialog
def lose(screen: Screen, form: Form) -> Dialog:
    which = form.choice("Ability", "ability", titled(ABILITIES), ABILITIES[0])
    warning = partial(loss_warning, screen.sheet(Sheet), which.value)
    amount = amount_pad(form, "Lose", lambda n: do(meteor.lose, which.value, n), warning)
    return Dialog("Ability damage", [which, amount])


@dialog
def more_actions(_screen: Screen, _form: Form) -> Dialog:
    buttons = menu(
        button("Ability damage", lose()),
        button("Treat", recovery_ui.treat()),
        button("Start a Panic", panic_ui.panic()),
        button("Advance", advancement_ui.advance()),
    )
    return Dialog("More actions", buttons)


_MORE = icon_button("more", "More actions", more_actions())


@remembered(24)
def _stepper(key: Track, shown: int, now: int, top: int, is_dead: bool, warning: str) -> Node:
    down, up = (do(meteor.adjust, key, amount) for amount in (-1, 1))
    if is_dead:
        return h.div(".stepper", role="group", aria_label=label(key))[out_of(shown, top)]
    return stepper(
        label(key), out_of(shown, top), down, up, now=now, top=top, warnings=(warning, "")
    )


def track(sheet: Sheet, key: Track) -> Node:
    shown = sheet.hp_effective if key == "hp" else sheet.score(key)
    return _stepper(
        key, shown, sheet.score(key), sheet.maximum(key), sheet.dead, loss_warning(sheet, key, 1)
    )


@remembered(8)
def _tile(name: str, control: Node, level: tuple[int, int], action: Node, note: str) -> Node:
    return h.div(".tile")[h.h3[name], control, bar(*level), action, h.small(".odds")[note]]


def _ability(sheet: Sheet, ability: Ability, *, odds: bool) -> Node:
    name, level = label(ability), (sheet.score(ability), sheet.maximum(ability))
    save = button(f"{name} Save", do(meteor.save, ability), "primary", off=why_disabled(sheet))
    note = f"{percent(save_chance(sheet, ability))} to pass" if odds and not sheet.dead else ""
    return _tile(name, track(sheet, ability), level, save, note)


def _hp(sheet: Sheet) -> Node:
    note = "0: all ten slots are full" if sheet.is_full else armor_sources(sheet)
    damage = button("Take damage", attacks_ui.damage(), off=why_disabled(sheet))
    return _tile("HP", track(sheet, "hp"), (sheet.hp_effective, sheet.hp_max), damage, note)


@remembered()
def abilities(sheet: Sheet, *, odds: bool) -> Node:
    tiles = [*(_ability(sheet, ability, odds=odds) for ability in ABILITIES), _hp(sheet)]
    states: list[Node] = []
    if sheet.is_full:
        # The place under HP, where Armor usually stands, then explains why HP is 0.
        states.append(h.small[armor_sources(sheet)])
    if sheet.deprived:
        states.append(flag("Deprived", grave=False))
    body: Node = [h.div(".tiles")[tiles], row(states, look="states")]
    more = None if sheet.dead or sheet.opponent else _MORE
    return panel(
        "abilities",
        "Abilities and HP",
        body,
        aside=more,
        edit=editing.edit(),
        help=abilities_help(),
    )


@remembered()
def _stress(order: tuple[str, ...], chances: dict[StressDie, Fraction | None]) -> Node:
    dice = [
        h.div[
            button(
                shape(die, f"d{die}"),
                do(meteor.stress_save, die),
                "die-button",
                name=f"Stress Save d{die}",
            ),
            h.small(".odds")[f"{percent(chance)} Panic"] if chance else None,
        ]
        for die, chance in chances.items()
    ]
    first, second, third = (response.title() for response in order)
    on_paper = h.p(".ranked")[f"When you Panic: {first}, then {second}, then {third}"]
    return panel(
        "stress",
        "Stress Save",
        h.div(".stress-dice")[dice],
        on_paper,
        aside=["When you Panic: ", h.span[f"{first}, then {second}"]],
        help=stress_help(),
    )


@remembered()
def stress(sheet: Sheet, *, odds: bool) -> Node:
    chances = {die: panic_chance(sheet, die) if odds else None for die in get_args(StressDie)}
    return _stress(sheet.panic_order, chances)
