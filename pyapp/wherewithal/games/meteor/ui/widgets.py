"""Meteor's single mechanics, for wikis."""

from functools import partial
from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.engine.model.character import Character
from wherewithal.games import meteor
from wherewithal.games.meteor.fights.ui import attacks as attacks_ui
from wherewithal.games.meteor.gear.ui.slots import slots
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.rolls import StressDie
from wherewithal.games.meteor.saves.ui.abilities import track
from wherewithal.games.meteor.sheet import ABILITIES, Attack, Sheet
from wherewithal.games.meteor.ui.sheet import UI
from wherewithal.ui.kit.controls import button, out_of, row
from wherewithal.ui.kit.dice import shape
from wherewithal.ui.kit.mechanics import Mechanic, Reader
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import do


def _save_buttons(sheet: Sheet) -> Node:
    return h.div(".save-row")[
        [
            button(
                [f"{label(each)} Save ", out_of(sheet.score(each), sheet.maximum(each))],
                do(meteor.save, each),
            )
            for each in ABILITIES
        ]
    ]


def _saves(sheet: Sheet, _screen: Screen) -> Node:
    dice = [
        button(
            shape(die, f"d{die}"),
            do(meteor.stress_save, die),
            "die-button",
            name=f"Stress Save d{die}",
        )
        for die in get_args(StressDie)
    ]
    return [_save_buttons(sheet), row(h.b["Stress Save"], dice, look="stress-row")]


def _opponent(text: str) -> Character:
    # Only a stat block's widget needs the recognisers.
    from wherewithal.games.meteor.stat_blocks.ui.creatures import opponent_in

    return opponent_in(text)


def _attack(key: str, attack: Attack) -> Node:
    dice = attack.notation
    tap, name = do(meteor.roll_attack, key), f"Roll {attack.name}, {dice}"
    return button([h.bdi[attack.name], " ", h.small[dice]], tap, "primary", name=name)


def _fighting(sheet: Sheet, _screen: Screen) -> Node:
    hp = h.div(".hp")[h.b["HP"], track(sheet, "hp")]
    return [
        row(hp, button("Take damage", attacks_ui.damage()), look="foe-row"),
        row([_attack(*each) for each in sheet.attacks_by_key.items()], look="foe-row"),
    ]


def _stat_block(sheet: Sheet, screen: Screen) -> Node:
    return [_fighting(sheet, screen), _save_buttons(sheet)]


_EXAMPLE = "Hull Leech: 5 HP, 1 Armor, 9 Body, 6 Resolve, 13 Training, rasp (d6) or coils (d4+d4)"


MECHANICS = {
    "stat-block": Mechanic(
        "A stat block", _stat_block, _fighting, reader=Reader("Stat block", _EXAMPLE, _opponent)
    ),
    "saves": Mechanic("Saves", UI.parts["saves"], _saves),
    "slots": Mechanic("Slots", UI.parts["slots"], partial(slots, is_compact=True)),
}
