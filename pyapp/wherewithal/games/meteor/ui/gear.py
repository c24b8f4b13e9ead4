"""Gear in a few words, pasting a list of it, and paying."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.games import meteor
from wherewithal.games.meteor.pasting import MAX_PASTED
from wherewithal.games.meteor.sheet import MAX_ARMOR, MAX_MONEY, Sheet
from wherewithal.games.meteor.slots import SLOTS, WHERE, Item, Items
from wherewithal.games.meteor.wording import dice_text
from wherewithal.kit.controls import hint
from wherewithal.kit.fields import Field
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog
from wherewithal.kit.screen import Screen
from wherewithal.kit.taps import Tap, dialog, do
from wherewithal.words import count

_EXAMPLE = "Stun baton (d6), vac suit (1 Armor, bulky), flares (3 uses), 30 credits"


def details(item: Item) -> str:
    is_packed = item.zone and not item.protects
    found = [
        item.kind == "augmentation" and ("Chargeable" if item.chargeable else "Augmentation"),
        item.armor and f"{item.armor} Armor{', not worn' if is_packed else ''}",
        item.bulky and "Bulky",
        item.petty and "Petty",
        dice_text(item.dice),
        item.blast and "Blast",
        item.ignores_armor and "Ignores Armor",
        item.uses is not None and count(item.uses, "use"),
        item.notes,
    ]
    return " · ".join(str(each) for each in found if each)


def armor_sources(sheet: Sheet) -> str:
    """Such as "Armor 2 (own 1 + Flak vest 1)"."""
    sources = [("own", sheet.armor)] * bool(sheet.armor)
    sources += [(item.name, item.armor) for item in sheet.items if item.protects]
    if len(sources) < 2:
        return f"Armor {sheet.armor_effective}" + "".join(f" ({name})" for name, _ in sources)
    capped = f", at most {MAX_ARMOR}" * (sum(armor for _, armor in sources) > MAX_ARMOR)
    terms = " + ".join(f"{name} {armor}" for name, armor in sources)
    return f"Armor {sheet.armor_effective} ({terms}{capped})"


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
        lines, bool(money) and h.li[f"Money {money:,}"]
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
    return [text, bool(items or found.money) and _listed(items, found.money), note], text.value


@dialog
def paste(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)

    def tried(text: str) -> tuple[Items, Node]:
        after = meteor.add_gear(sheet, text).sheet
        slots = f"{after.slots_used} of {SLOTS} slots{': full, so HP is 0' * after.is_full}."
        return after.items[len(sheet.items) :], hint(f"{slots} {armor_sources(after)}.")

    fields, text = list_fields(form, tried)
    add = form.submit("Add these", lambda: do(meteor.add_gear, text, hide_notes=False))
    return Dialog("Paste gear", [fields, form.actions(add)])


def payment(form: Form, money: int, tap: Callable[[int], Tap]) -> tuple[Node, Node, int]:
    """The field for an amount, the buttons that pay and receive it, and the amount."""
    field = form.optional_number("Amount", "amount", None, 1, MAX_MONEY)
    draw, amount = field.draw, field.value or 0
    field.draw = lambda own: draw({**own, "autofocus": True, "required": True})
    if not (amount or field.problem):
        field.problem = "Type the amount first"
    form.is_fleeting = True
    paying = f"leaves {money - amount:,}" if amount <= money else f"is {amount - money:,} too much"
    sums = f"Paying {paying}. Receiving makes {money + amount:,}." if amount else ""
    buttons = [form.submit("Pay", tap(-amount)), form.submit("Receive", tap(amount), main=False)]
    return (
        [h.p(".purse")["Money ", h.b[f"{money:,}"]], field, h.p(".hint.sums")[sums]],
        buttons,
        amount,
    )


@dialog
def money(screen: Screen, form: Form) -> Dialog:
    held = screen.sheet(Sheet).money
    fields, buttons, _ = payment(form, held, lambda amount: do(meteor.adjust_money, amount))
    return Dialog("Money", [fields, form.actions(buttons)])
