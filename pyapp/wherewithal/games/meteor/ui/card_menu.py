"""The top of a card's menu: one member's Saves, harm and treatment, and things that have uses."""

from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.odds import save_chance
from wherewithal.games.meteor.recovery.ui import treat
from wherewithal.games.meteor.saves.rolls import StressDie
from wherewithal.games.meteor.saves.ui.abilities import lose
from wherewithal.games.meteor.sheet import ABILITIES, Ability, Sheet
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.dice import percent
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import do


def _save(sheet: Sheet, ability: Ability, *, odds: bool) -> Node:
    detail = str(sheet.score(ability))
    if odds:
        detail += f" · {percent(save_chance(sheet, ability))}"
    words: Node = [f"{label(ability)} Save", " ", h.small[detail]]
    return button(words, do(meteor.save, ability), "primary")


def draw(sheet: Sheet, screen: Screen) -> Node:
    if sheet.dead:
        return None
    saves = [_save(sheet, ability, odds=screen.odds) for ability in ABILITIES]
    stress = [
        button(["Stress Save", " ", h.small[f"d{die}"]], do(meteor.stress_save, die))
        for die in get_args(StressDie)
    ]
    uses = [
        button(
            [h.span["Use ", h.bdi[item.name]], " ", h.small[f"{item.uses} left"]],
            do(meteor.use_item, item.key),
        )
        for item in sheet.items
        if item.uses
    ]
    is_hurt = sheet.critical or any(sheet.score(each) < sheet.maximum(each) for each in ABILITIES)
    harm = [button("Ability damage", lose()), is_hurt and button("Treat", treat())]
    return [
        row(saves, look="even stacked"),
        not sheet.opponent and row(stress, look="even stacked"),
        row(harm, look="even"),
        bool(uses) and row(uses, look="stacked"),
    ]
