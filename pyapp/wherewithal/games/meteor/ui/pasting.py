"""Pasting a list of gear."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import SLOTS, Items
from wherewithal.games.meteor.gear.ui.items import armor_sources, details
from wherewithal.games.meteor.labels import WHERE
from wherewithal.games.meteor.pasting import MAX_PASTED
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.kit.controls import hint
from wherewithal.kit.fields import Field
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog
from wherewithal.kit.screen import Screen
from wherewithal.kit.taps import dialog, do

_EXAMPLE = "Stun baton (d6), vac suit (1 Armor, bulky), flares (3 uses), 30 credits"


def pasted(form: Form, label: str, example: str) -> Field[str]:
    about: dict[str, str | bool] = {
        "placeholder": example,
        "autofocus": True,
        "spellcheck": "false",
        "dir": "auto",
    }
    return form.paragraph(label, "text", "", limit=MAX_PASTED, rows=4, **about).live()


def problem(text: object) -> Node:
    return h.p(".problem", role="status")[str(text)]


def _listed(items: Items, money: int) -> Node:
    lines = [
        h.li[h.b[h.bdi[item.name]], " ", h.small[details(item)], " ", h.i[WHERE.get(item.zone)]]
        for item in items
    ]
    return h.ul(".read", aria_label="What was read")[
        lines, h.li[f"Money {money:,}"] if money else None
    ]


def list_fields(form: Form, tried: Callable[[str], tuple[Items, Node]]) -> tuple[Node, str]:
    """A list of gear with its preview. `tried` gives it as placed, and what else to say."""
    from wherewithal.games.meteor.readers import gear  # Few sheets need it.

    text = pasted(form, "A list of gear", _EXAMPLE)
    about = f"Commas or new lines part the items. Up to {MAX_PASTED:,} characters."
    if not text.value.strip():
        return [text, hint(about)], text.value
    found = gear.Gear((), 0)
    try:
        found = gear.read(text.value)
        items, note = tried(text.value)
    except RefusedError as refusal:
        items, note = found.items, problem(refusal)
    return [text, _listed(items, found.money) if items or found.money else None, note], text.value


@dialog
def paste(screen: Screen, form: Form, *, as_gm: bool = False) -> Dialog:
    sheet = screen.sheet(Sheet)

    def tried(text: str) -> tuple[Items, Node]:
        after = meteor.add_gear(sheet, text).sheet
        full = ": full, so HP is 0" if after.is_full else ""
        slots = f"{after.slots_used} of {SLOTS} slots{full}."
        return after.items[len(sheet.items) :], hint(f"{slots} {armor_sources(after)}.")

    fields, text = list_fields(form, tried)
    add = form.submit("Add these", lambda: do(meteor.add_gear, text, hide_notes=as_gm))
    return Dialog("Paste gear", [fields, form.actions(add)])
