"""Saves for the whole party, with each character's odds."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.odds import panic_chance, save_chance
from wherewithal.games.meteor.saves.rolls import StressDie
from wherewithal.games.meteor.sheet import ABILITIES, Ability, Sheet
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.dice import percent, shape
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Chosen, for_everyone
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

Columns = Mapping[str, Callable[[Sheet], Fraction]]


def _whom(screen: Screen) -> str:
    only = screen.picked(Chosen).only
    return listed(screen.party(Party).names_of(only)) if only else "everyone"


def _odds(screen: Screen, columns: Columns) -> Node:
    party, only = screen.party(Party), screen.picked(Chosen).only
    rows = [
        h.tr[
            h.th(scope="row", dir="auto")[party.name(key)],
            [h.td[percent(chance(sheet))] for chance in columns.values()],
        ]
        for key, sheet in party.characters.items()
        if screen.odds and not sheet.dead and (key in only or not only)
    ]
    titles = h.tr[[h.th(scope="col")[title] for title in ("Who", *columns)]]
    return h.table(".odds")[titles, rows] if rows else None


@dialog
def stress(screen: Screen, _form: Form) -> Dialog:
    def one(die: StressDie) -> Node:
        tap = for_everyone(f"Stress Save d{die} for everyone", do(meteor.stress_save, die))
        return button(shape(die, f"d{die}"), tap, "die-button", name=f"Stress Save d{die}")

    columns: Columns = {
        "Passes": partial(save_chance, ability="resolve"),
        **{f"Panic on d{die}": partial(panic_chance, die=die) for die in get_args(StressDie)},
    }
    dice = row([one(die) for die in get_args(StressDie)], look="even")
    return Dialog(f"A Stress Save for {_whom(screen)}", [dice, _odds(screen, columns)])


@dialog
def ability(screen: Screen, _form: Form) -> Dialog:
    def one(key: Ability) -> Node:
        title = f"{label(key)} Save"
        return button(title, for_everyone(f"{title} for everyone", do(meteor.save, key)), "primary")

    columns = {label(key): partial(save_chance, ability=key) for key in ABILITIES}
    saves = row([one(key) for key in ABILITIES], look="even")
    return Dialog(f"A Save for {_whom(screen)}", [saves, _odds(screen, columns)])
