"""A sheet's Exertion and Supplies panels."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.recovery.rest import SUPPLIES, Supply
from wherewithal.games.kodranni.recovery.ui import help, leap
from wherewithal.games.kodranni.recovery.ui import rest as rest_ui
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.ui.kit.controls import button, out_of, pips, row, stepper
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.taps import do


@remembered(8)
def exertion_stepper(now: int, top: int, *, kills: bool = False) -> Node:
    """`kills` is whether one point less is death."""
    shown = pips(now, top, "Exertion", "exertion")
    down, up = do(kodranni.drain, 1), do(kodranni.restore, 1)
    return stepper(
        "Exertion", shown, down, up, now=now, top=top, warnings=("Kills" if kills else "", "")
    )


@remembered()
def exertion(now: int, top: int, *, kills: bool) -> Node:
    buttons = row(
        button("Rest", rest_ui.rest()), button("Harm and healing", wounds_ui.harm()), look="even"
    )
    aside = f"{now} of {top}" + ("" if now else ": −2 dice")
    return panel(
        "exertion",
        "Exertion",
        exertion_stepper(now, top, kills=kills),
        buttons,
        aside=aside,
        help=help.exertion(),
    )


@remembered()
def supplies(*days: int | None) -> Node:
    def supply(name: Supply, left: int | None) -> Node:
        down, up = (do(kodranni.adjust_supply, name, amount) for amount in (-1, 1))
        shown = h.span(".value")["–"] if left is None else out_of(left, None)
        control = stepper(f"days of {name}", shown, down, up, now=left or 0, top=None)
        return h.div[h.small[f"Days of {name}"], control]

    tracks = h.div(".tracks")[[supply(*each) for each in zip(SUPPLIES, days, strict=True)]]
    day = row(button("Pass a day", rest_ui.day()), button("Time leap", leap.alone()), look="even")
    return panel("supplies", "Supplies", tracks, day, help=help.supplies())
