"""An item as a card: its picture and die, its name, and dots for its uses."""

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import Item
from wherewithal.games.meteor.gear.ui import pictures
from wherewithal.games.meteor.labels import dice_text
from wherewithal.text.json_text import compact
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.taps import Tap, do

# More dots than this do not fit on a button, so it then shows only the number.
_MOST_DOTS = 6


def _caption(item: Item) -> str:
    """The line under its name, with what the rest of the card does not show."""
    parts = []
    if item.kind == "augmentation":
        parts.append("Chargeable" if item.chargeable else "Augmentation")
    if item.armor:
        parts.append(f"Armor {item.armor}" if item.protects else f"Armor {item.armor}, not worn")
    traits = {"Bulky": item.bulky, "Blast": item.blast, "Ignores Armor": item.ignores_armor}
    parts += [trait for trait, applies in traits.items() if applies]
    if item.price is not None:
        parts.append(f"Price {item.price:,}")
    if item.shown_notes:
        parts.append(item.shown_notes)
    return " · ".join(parts)


def _face(item: Item, *, can_attack: bool) -> Node:
    dice = dice_text(item.dice)
    content: Node = [pictures.draw(pictures.picture_of(item)), h.b[dice] if dice else None]
    if can_attack:
        name = f"Attack with {item.name} {dice}"
        return button(content, do(meteor.attack, item.key, spend_use=True), "face", name=name)
    return h.span(".face", aria_hidden="true")[content]


def _uses(item: Item, *, can_use: bool) -> Node:
    if item.uses is None:
        return None
    words = count(item.uses, "use")
    if 0 < item.uses_when_full <= _MOST_DOTS:
        dots = [h.i(class_="on" if n < item.uses else None) for n in range(item.uses_when_full)]
        content: Node = [h.span(".dots")[dots], h.small[words]]
    else:
        number, noun = words.split()
        content = [h.b[number], " ", h.small[noun]]
    if not can_use:
        return h.span(".uses")[content]
    off = "" if item.uses else "No uses are left. Edit the item to refill it."
    name = f"Use {item.name}: {words}"
    return button(content, do(meteor.use_item, item.key), "uses", name=name, off=off)


@remembered(24)
def card(
    item: Item, tap: Tap, drop: Tap, *, is_picked: bool, can_attack: bool, has_buttons: bool
) -> Node:
    """`tap` is for the card itself, and `drop` for another card that is dropped on it."""
    caption = _caption(item)
    label: Node = [h.b[h.bdi[item.name]], " ", h.small[caption] if caption else None]
    uses = "" if item.uses is None else count(item.uses, "use")
    details = " · ".join(filter(None, [caption, dice_text(item.dice), uses]))
    name = f"{item.name} {details}".strip()
    return h.div(
        class_=["slot", item.kind, {"bulky": item.bulky, "petty": item.petty}],
        data_drag=compact(item.id) if item.can_move and has_buttons else None,
        data_drop=drop.text,
    )[
        _face(item, can_attack=can_attack),
        button(label, tap, "pick", name=name, pressed=is_picked, id=f"item-{item.id}"),
        _uses(item, can_use=has_buttons),
    ]
