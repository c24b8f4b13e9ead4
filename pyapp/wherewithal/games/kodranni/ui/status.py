"""Exertion, Dying, and what the character carries."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.exertion import SUPPLIES, Supply
from wherewithal.games.kodranni.sheet import Echo, Sheet
from wherewithal.games.kodranni.ui import dialogs, editors, help, leap
from wherewithal.ui.kit.controls import button, out_of, pips, row, stepper, switch
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import banners, death, panel, tags
from wherewithal.ui.kit.taps import do


def status(sheet: Sheet) -> Node:
    if sheet.dead:
        return death(editors.edit())
    return banners(sheet.dying and dialogs.dying_banner(sheet, do(kodranni.stabilise)))


@remembered(8)
def exertion_stepper(now: int, top: int, *, kills: bool = False) -> Node:
    """`kills` is whether one point less is death."""
    shown = pips(now, top, "Exertion", "exertion")
    down, up = do(kodranni.drain, 1), do(kodranni.restore, 1)
    return stepper("Exertion", shown, down, up, now=now, top=top, warnings=("Kills" * kills, ""))


@remembered()
def exertion(now: int, top: int, *, kills: bool) -> Node:
    buttons = row(
        button("Rest", dialogs.rest()), button("Harm and healing", dialogs.harm()), look="even"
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
def echoes(carried: tuple[Echo, ...], weight: int, capacity: int) -> Node:
    listed = [
        button([echo.title, " ", pips(echo.weight, 3, "weight")], editors.edit_echo(echo.title))
        for echo in carried
    ]
    state = f"weight {weight} of {capacity}" + (": over" if weight > capacity else "")
    body = row(listed, button("Add an Echo", editors.add_echo()))
    aside = state if carried else "None: Decadence, −1 die"
    return panel("echoes", "Echoes", body, aside=aside, help=help.echoes())


@remembered()
def supplies(*days: int | None) -> Node:
    def supply(name: Supply, left: int | None) -> Node:
        down, up = (do(kodranni.adjust_supply, name, amount) for amount in (-1, 1))
        shown = h.span(".value")["–"] if left is None else out_of(left, None)
        control = stepper(f"days of {name}", shown, down, up, now=left or 0, top=None)
        return h.div[h.small[f"Days of {name}"], control]

    tracks = h.div(".tracks")[[supply(*each) for each in zip(SUPPLIES, days, strict=True)]]
    day = row(button("Pass a day", dialogs.day()), button("Time leap", leap.alone()), look="even")
    return panel("supplies", "Supplies", tracks, day, help=help.supplies())


@remembered()
def gear(armour: str, items: tuple[str, ...], traits: tuple[str, ...], *, donned: bool) -> Node:
    don = switch(
        f"{armour.title()} armour donned", donned, do(kodranni.edit, {"donned": not donned})
    )
    body: Node = [
        armour != "none" and row(don),
        h.h3["Items"],
        tags(items, "None."),
        h.h3["Traits"],
        tags(traits, "None."),
    ]
    return panel("gear", "Gear and Traits", body, edit=editors.gear(), help=help.gear())
