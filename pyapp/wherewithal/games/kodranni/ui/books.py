"""Kodranni in an open book: an opponent's numbers, and starting a Tide."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.games.kodranni.party import Party, set_tide
from wherewithal.games.kodranni.sheet import Opponent, Sheet
from wherewithal.games.kodranni.tide import Tide
from wherewithal.schema import dump
from wherewithal.ui.kit.books import BookUI
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action, do


def _stats(sheet: Sheet, _with_dice: Callable[[str], Node]) -> Node:
    usual = sheet.opponent or Opponent()
    facts = {"Pool": f"{usual.dice}d{usual.tier}", "Armour": sheet.armour.title()}
    return h.dl[[h.div[h.dt[name], h.dd[value]] for name, value in facts.items()]]


@action
def start_tide(screen: Screen, tide: Tide) -> None:
    # `set_tide` would edit the one that is running.
    if screen.party(Party).campaign.tide:
        raise RefusedError("A Tide is running. End it before you start another.")
    screen.run(do(set_tide, dump(tide)))


def _tide_button(tide: Tide) -> Node:
    return button("Start this Tide", start_tide(tide), "primary")


UI = BookUI(_stats, setup_button=_tide_button)
