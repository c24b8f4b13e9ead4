"""Pasting a list of gear."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from wherewithal.books import MAX_PASTED, PARSER
from wherewithal.dice import RefusedError, seeded
from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import SLOTS, Items
from wherewithal.games.meteor.gear.ui.items import armor_sources, details
from wherewithal.games.meteor.labels import WHERE
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.ui.preview import loading, pasted, problem, remarks
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do

_EXAMPLE = "Stun baton (d6), vac suit (1 Armor, bulky), flares (3 uses), 30 credits"

# Given the text, it gives the items where they would be carried, and a note about that.
Placing = Callable[[str], tuple[Items, Node]]


def list_fields(
    screen: Screen, form: Form, add: Callable[[str], Tap], placing: Placing | None = None
) -> Node:
    """The field for a list of gear, its preview, and the button that adds it."""
    text = pasted(form, "A list of gear", _EXAMPLE)
    is_ready = screen.has(PARSER)
    if not text.value.strip():
        shown = hint(f"A list, a table or one line with commas. Up to {MAX_PASTED:,} characters.")
    elif is_ready:
        shown = _preview(text.value, placing)
    else:
        shown = loading()
    button = form.submit(
        "Add these", lambda: add(text.value), off="" if is_ready else "One moment."
    )
    return [text, shown, form.actions(button)]


def _preview(text: str, placing: Placing | None) -> Node:
    from wherewithal.games.meteor.stat_blocks.gear import read_pasted  # Few sheets need it.

    try:
        found = read_pasted(text)
    except RefusedError as refusal:
        return problem(refusal)
    items, note = found.items, None
    if placing and not found.is_empty:
        try:
            items, note = placing(text)
        except RefusedError as refusal:
            note = problem(refusal)
    lines = [
        h.li[h.b[h.bdi[item.name]], " ", h.small[details(item)], " ", h.i[WHERE.get(item.zone)]]
        for item in items
    ]
    if found.money:
        lines.append(h.li[f"Money {found.money:,}"])
    if found.money_dice:
        lines.append(h.li[f"Money {found.money_dice}, rolled when it is added"])
    if found.remarks:
        lines.append(h.li[remarks(found.remarks)])
    return [h.ul(".read", aria_label="What was read")[lines], note]


@dialog
def paste(screen: Screen, form: Form, *, as_gm: bool = False) -> Dialog:
    sheet = screen.sheet(Sheet)

    def placing(text: str) -> tuple[Items, Node]:
        # The preview does not show what any dice for money come to.
        after = meteor.add_gear(sheet, text, skip_unreadable=True, wield=True, dice=seeded(0)).sheet
        slots = f"{after.slots_used} of {SLOTS} slots"
        if after.is_full:
            slots += ": full, so HP is 0"
        return after.items[len(sheet.items) :], hint(f"{slots}. {armor_sources(after)}.")

    def add(text: str) -> Tap:
        return do(meteor.add_gear, text, hide_notes=as_gm, skip_unreadable=True, wield=True)

    return Dialog("Paste gear", list_fields(screen, form, add, placing))
