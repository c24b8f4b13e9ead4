"""Exertion, Dying, and what the character carries."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.exertion import SUPPLIES
from wherewithal.games.kodranni.sheet import Echo, Sheet
from wherewithal.views.controls import button, do, opens, out_of, pips, row, stepper, switch
from wherewithal.views.memo import remembered
from wherewithal.views.panels import banner, banners, death, flag, panel, tags


def status(sheet: Sheet) -> Node:
    if sheet.dead:
        return death()
    meaning = (
        "Every roll needs Exertion, and an empty pool is death."
        if sheet.exertion
        else "With no Exertion there is no roll: the Storyteller decides."
    )
    return banners(sheet.dying and banner("Dying.", meaning, button("Stabilise", do("stabilise"))))


@remembered(8)
def _pool(now: int, top: int) -> Node:
    shown = pips(now, top, "Exertion", "exertion")
    return stepper(
        "Exertion", shown, do("drain", amount=1), do("restore", amount=1), now=now, top=top
    )


@remembered()
def exertion(now: int, top: int) -> Node:
    buttons = row(
        button("Rest", opens("rest")), button("Harm and healing", opens("harm")), look="even"
    )
    aside = f"{now} of {top}" + ("" if now else ": −2 dice")
    return panel("exertion", "Exertion", _pool(now, top), buttons, aside=aside)


@remembered()
def echoes(carried: tuple[Echo, ...], weight: int, capacity: int) -> Node:
    listed = [
        button([echo.title, " ", pips(echo.weight, 3, "weight")], opens("echo", echo=echo.title))
        for echo in carried
    ]
    state = f"weight {weight} of {capacity}" + (": over" if weight > capacity else "")
    body = row(listed, button("Add an Echo", opens("echo")))
    return panel("echoes", "Echoes", body, aside=state if carried else "None: Decadence, −1 die")


@remembered()
def supplies(*days: int | None) -> Node:
    def supply(name: str, left: int | None) -> Node:
        down, up = (do("adjust_supply", supply=name, amount=amount) for amount in (-1, 1))
        shown = h.span(".value")["–"] if left is None else out_of(left, None)
        control = stepper(f"days of {name}", shown, down, up, now=left or 0, top=None)
        return h.div[h.small[f"Days of {name}"], control]

    tracks = h.div(".tracks")[[supply(*each) for each in zip(SUPPLIES, days, strict=True)]]
    return panel(
        "supplies", "Supplies", tracks, row(button("Pass a day", opens("day")), look="even")
    )


@remembered()
def gear(armour: str, items: tuple[str, ...], traits: tuple[str, ...], *, donned: bool) -> Node:
    don = switch(
        f"{armour.title()} armour donned", donned, do("edit", values={"donned": not donned})
    )
    body = [
        armour != "none" and row(don),
        h.h3["Items"],
        tags(items, "None."),
        h.h3["Traits"],
        tags(traits, "None."),
    ]
    return panel("gear", "Gear and Traits", body, edit="gear")


def card(sheet: Sheet) -> Node:
    hurt = [flag(f"{track.title()} {n}", grave=False) for track, n in sheet.harm.items() if n]
    flags = [
        sheet.dead and flag("Dead"),
        sheet.dying and not sheet.dead and flag("Dying"),
        not sheet.exertion and flag("Empty: −2 dice", grave=False),
        sheet.is_lacking and flag("No food or water", grave=False),
    ]
    pool = h.div[
        h.small[f"Exertion {sheet.exertion} of {sheet.exertion_max}"],
        _pool(sheet.exertion, sheet.exertion_max),
    ]
    second = button("Stabilise", do("stabilise")) if sheet.dying else button("Rest", opens("rest"))
    buttons = row(button("Harm", opens("harm")), second, look="even")
    return [h.div(".tracks")[pool], buttons, row(flags, hurt, look="flags")]
