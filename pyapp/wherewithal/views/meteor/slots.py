"""The ten slots, drawn as hands, body and backpack. A thing moves by tap, then tap."""

import htpy as h
from htpy import Node

from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.slots import SLOTS, WHERE, Item, Items, Zone, free
from wherewithal.schema import Json
from wherewithal.views.controls import button, do, opens, picks, row
from wherewithal.views.game import Scene
from wherewithal.views.icons import icon
from wherewithal.views.memo import remembered
from wherewithal.views.panels import panel
from wherewithal.words import count

_TOP_TO_BOTTOM: tuple[Zone, ...] = ("hands", "body", "backpack")
_PUT_DOWN = {"item": None, "swapping": False}


def then_let_go(action: Json) -> Json:
    """Also for what adds a thing, which may be given the id of one that was held and is gone."""
    return {**action, "picks": _PUT_DOWN}


@remembered(24)
def _filled(item: Item, action: Json, *, held: bool) -> Node:
    details = [
        item.kind == "augmentation" and ("Chargeable" if item.chargeable else "Augmentation"),
        item.bulky and "Bulky",
        item.damage and f"d{item.damage}",
        item.uses is not None and count(item.uses, "use"),
        item.notes,
    ]
    symbol = {"fatigue": icon("sleep"), "augmentation": icon("bolt")}.get(item.kind)
    label: Node = [h.b[symbol, item.name], " ", h.small[" · ".join(str(d) for d in details if d)]]
    look = f"slot {item.kind}{' bulky' * item.bulky}"
    return button(label, action, look, pressed=held, id=f"item-{item.id}")


def _zone(items: Items, zone: Zone, held: Item | None, *, swapping: bool) -> Node:
    def tap(item: Item) -> Json:
        if item == held:
            return picks(**_PUT_DOWN)
        if held and swapping:
            return then_let_go(do("swap_items", item=held.id, other=item.id))
        return picks(item=item.id, swapping=False)

    if held and held.can_move and held.zone != zone:
        move = then_let_go(do("move_item", item=held.id, zone=zone))
        empty = button("Move here", move, "slot empty target", name=f"Move here: {zone}")
    else:
        empty = button(
            icon("plus"),
            opens("add_item", zone=zone),
            "slot empty",
            name=f"Empty slot {WHERE[zone]}",
        )
    # Bulky things first, so that a pair of slots never straddles two rows.
    here = sorted((item for item in items if item.zone == zone), key=lambda item: -item.size)
    filled = [_filled(item, tap(item), held=item == held) for item in here]
    return h.div(class_=f"zone {zone}", role="group", aria_label=zone.title())[
        h.h3[zone.title()], h.div[filled, [empty] * free(items, zone)]
    ]


def _tools(held: Item | None, *, swapping: bool) -> Node:
    if not held:
        return [
            button("Add item", opens("add_item")),
            button("Install Augmentation", opens("install")),
            button("Add Fatigue", then_let_go(do("add_fatigue"))),
        ]
    gear = held.kind == "item"
    return [
        held.chargeable and button("Charge", do("charge", item=held.id), "primary"),
        held.damage and button(f"Attack d{held.damage}", do("attack", item=held.id), "primary"),
        bool(held.uses) and button("Use", do("use_item", item=held.id)),
        held.can_move and button("Swap with…", picks(swapping=not swapping), pressed=swapping),
        button("Edit", opens("edit_item", item=held.id), name=f"Edit {held.name}"),
        gear and button("Drop", then_let_go(do("drop_item", item=held.id))),
    ]


@remembered()
def _slots(items: Items, used: int, held: Item | None, *, swapping: bool) -> Node:
    state = f"{used} of {SLOTS}" + (": full, so HP is 0" if used == SLOTS else "")
    if held and held.can_move:
        state = "Tap the other thing" if swapping else "Tap an empty slot to move it"
    zones = h.div(".zones")[
        [_zone(items, zone, held, swapping=swapping) for zone in _TOP_TO_BOTTOM]
    ]
    notes = h.p(".prose.hint")[held.notes] if held and held.notes else None
    return panel("slots", "Slots", zones, row(_tools(held, swapping=swapping)), notes, aside=state)


def slots(sheet: Sheet, scene: Scene) -> Node:
    held = next((item for item in sheet.items if item.id == scene.picks.get("item")), None)
    return _slots(sheet.items, sheet.slots_used, held, swapping=bool(scene.picks.get("swapping")))
