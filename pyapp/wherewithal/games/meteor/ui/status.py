"""Panic and the other states that change what a character can do."""

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor import Sheet
from wherewithal.games.meteor.changes import after_critical, after_leaving
from wherewithal.games.meteor.recovery import ui as recovery_ui
from wherewithal.games.meteor.ui import editing
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.panels import banner, banners, death
from wherewithal.ui.kit.taps import Tap, do


def rejoin_fight(sheet: Sheet) -> Tap:
    """Brings back someone who has fled or been routed."""
    return do(meteor.edit, {"fled": False} if sheet.fled else {"critical": False})


def status(sheet: Sheet) -> Node:
    if sheet.dead:
        return death(editing.edit())
    if not sheet.can_fight:
        back = button("Back in the fight", rejoin_fight(sheet))
        return banners(banner("Fled." if sheet.fled else "Routed.", after_leaving(), back))
    shown = []
    if sheet.panic:
        left = f"for {count(sheet.panic.rounds, 'more round')}, or until its source is gone."
        ends = button("End round", do(meteor.end_round)), button("End Panic", do(meteor.end_panic))
        shown.append(banner(f"Panic: {sheet.panic.response.title()}", left, ends))
    if not (sheet.resolve or sheet.opponent):
        meaning = "Anything but Fight, Flight or Freeze adds a Fatigue."
        other = button("Act despite Panic", do(meteor.act, "other"))
        shown.append(banner("0 Resolve.", meaning, other, grave=False))
    if sheet.critical:
        treat = button("Treat Body", recovery_ui.treat("body"))
        clear = button("Clear", do(meteor.edit, {"critical": False}), name="Clear Critical Damage")
        shown.append(banner("Critical Damage.", after_critical(), treat, clear))
    return banners(shown)
