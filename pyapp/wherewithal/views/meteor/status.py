"""Panic and the other states that change what a character can do."""

import htpy as h
from htpy import Node

from wherewithal.games.meteor.sheet import RESPONSES, Sheet, label
from wherewithal.games.meteor.tracks import Track
from wherewithal.views.controls import button, do, opens, row
from wherewithal.views.meteor.tracks import track
from wherewithal.views.panels import banner, banners, death, flag
from wherewithal.words import count

_CARD_TRACKS: tuple[Track, ...] = ("hp", "resolve", "body")


def _panic(sheet: Sheet) -> str:
    return f"Panic: {sheet.panic.response.title()}" if sheet.panic else ""


def act_buttons() -> list[Node]:
    other = button("Other action", do("act", kind="other"))
    return [*(button(kind.title(), do("act", kind=kind)) for kind in RESPONSES), other]


def status(sheet: Sheet) -> Node:
    if sheet.dead:
        return death()
    shown = []
    if sheet.panic:
        left = f"for {count(sheet.panic.rounds, 'more round')}, or until its source is gone."
        ends = button("End round", do("end_round")), button("End Panic", do("end_panic"))
        shown.append(banner(_panic(sheet), left, ends))
    if not sheet.resolve:
        meaning = "Anything but Fight, Flight or Freeze adds a Fatigue."
        shown.append(banner("0 Resolve.", meaning, act_buttons()[-1], grave=False))
    if sheet.critical:
        treat = button("Treat Body", opens("treat", ability="body"))
        clear = button(
            "Clear", do("edit", values={"critical": False}), name="Clear Critical Damage"
        )
        meaning = "Can only crawl, and dies within an hour unless treated."
        shown.append(banner("Critical Damage.", meaning, treat, clear))
    return banners(shown)


def card(sheet: Sheet) -> Node:
    rounds = f" ({sheet.panic.rounds})" if sheet.panic else ""
    flags = [
        sheet.dead and flag("Dead"),
        bool(sheet.panic) and flag(_panic(sheet) + rounds),
        sheet.critical and flag("Critical Damage"),
        sheet.is_full and flag("Slots full"),
        sheet.deprived and flag("Deprived", grave=False),
        bool(sheet.fatigue) and flag(f"Fatigue {sheet.fatigue}", grave=False),
    ]
    tracks = [h.div[h.small[label(key)], track(sheet, key)] for key in _CARD_TRACKS]
    damage = h.div[h.small[f"Armor {sheet.armor}"], button("Take damage", opens("damage"))]
    return [h.div(".tracks")[tracks, damage], row(*flags, look="flags")]
