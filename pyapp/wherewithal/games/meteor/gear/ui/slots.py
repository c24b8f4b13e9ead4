"""The ten slots, drawn as hands, body and backpack. A thing moves by tap, then tap."""

from dataclasses import dataclass

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import SLOTS, ZONES, Item, ItemId, Items, Zone, free
from wherewithal.games.meteor.gear.ui import items as items_ui
from wherewithal.games.meteor.gear.ui import money as money_ui
from wherewithal.games.meteor.labels import WHERE, dice_text
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.ui import gear as pasting
from wherewithal.games.meteor.ui.controls import CAIRN
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import HOUSE_RULE, RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import Tap, dialog, do, harmless_action

_TOP_TO_BOTTOM: tuple[Zone, ...] = ("hands", "body", "backpack")


@dialog
def slots_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Slots",
        "Tap a thing to pick it, then tap an empty slot to move it. Bulky things take two slots.",
        "With all ten slots filled, HP is 0.",
        RULING("that HP comes back as soon as a slot is free. Until then, damage goes to Body."),
        HOUSE_RULE("the HP stays lost until a rest."),
        "An Augmentation keeps its slot for good. Charging one adds a Fatigue.",
        RULING("a bulky thing needs both slots in one zone. Fatigue can be moved but not dropped."),
        RULING("Fatigue that finds no free slot makes you drop something."),
        "Tapping a weapon in the hands or on the body attacks. The button beside it picks it.",
        CAIRN("Armor from gear counts in the hands or on the body, and the total stops at 3."),
        RULING("an Augmentation's Armor counts anywhere. New Armor tries the body first."),
        CAIRN("a petty item takes no slot."),
        RULING("up to 30 petty items, never bulky and never Armor. Money takes no slot either."),
    )


@dataclass(frozen=True)
class Held(Picks):
    held: ItemId | None = None
    swapping: bool = False

    transient = ("held", "swapping")


@harmless_action
def hold(screen: Screen, item: ItemId | None, *, swapping: bool = False) -> None:
    screen.pick(Held(item, swapping))


@remembered(24)
def _filled(item: Item, tap: Tap, *, held: bool, is_ready: bool) -> Node:
    """A tap on a weapon that `is_ready` attacks, and a button beside it picks it."""
    symbol = {"fatigue": icon("sleep"), "augmentation": icon("bolt")}.get(item.kind)
    about = items_ui.details(item)
    label: Node = [h.b[symbol, item.name], " ", h.small[about]]
    size = {0: " petty", 1: "", 2: " bulky"}[item.size]
    look = f"slot {item.kind}{size}"
    if not is_ready:
        return button(label, tap, look, pressed=held, id=f"item-{item.id}", data_watched="")
    name = f"{item.name} {about}"
    return h.div(class_="weapon bulky" if item.bulky else "weapon")[
        button(label, do(meteor.attack, item.key), look, name=f"Attack with {name}"),
        button(icon("menu"), tap, "picks", name=name, pressed=held, id=f"item-{item.id}"),
    ]


def _zone(
    items: Items, zone: Zone, held: Item | None, *, swapping: bool, is_dead: bool, is_brief: bool
) -> Node:
    def filled(item: Item) -> Node:
        if held and swapping and item != held:
            tap = do(meteor.swap_items, held.key, item.key)
        else:
            tap = hold(None if item == held else item.id)
        is_at_hand = zone != "backpack" and not (swapping or is_dead or is_brief or item.chargeable)
        return _filled(item, tap, held=item == held, is_ready=bool(item.damage) and is_at_hand)

    if is_dead:
        empty: Node = h.span(".slot.empty")
    elif held and held.can_move and held.zone != zone and not held.petty:
        move = do(meteor.move_item, held.key, zone)
        label = h.span["Move here"]
        empty = button(label, move, "slot empty target", name=f"Move here: {zone}")
    else:
        name = f"Empty slot {WHERE[zone]}"
        empty = button(icon("plus"), items_ui.add_item(zone), "slot empty", name=name)
    # Bulky things first, so that a pair of slots never straddles two rows.
    here = sorted((item for item in items if item.zone == zone), key=lambda item: -item.size)
    petty = [filled(item) for item in here if item.petty]
    return h.div(class_=f"zone {zone}", role="group", aria_label=zone.title())[
        h.h3[zone.title()],
        h.div[[filled(item) for item in here if not item.petty], [empty] * free(items, zone)],
        h.section(".pockets")[petty] if petty else None,
    ]


def _adding_tools(money: int, *, is_brief: bool) -> Node:
    return [
        button("Add item", items_ui.add_item()),
        None if is_brief else button("Paste gear", pasting.paste()),
        button("Install Augmentation", items_ui.install()),
        button("Add Fatigue", do(meteor.add_fatigue)),
        None if is_brief else button(f"Money {money:,}", money_ui.money()),
    ]


def _item_tools(held: Item, *, swapping: bool, is_dead: bool) -> Node:
    item = held.key
    edit = button("Edit", items_ui.edit_item(item), name=f"Edit {held.name}")
    if is_dead:
        return edit
    tools: list[Node] = []
    if held.chargeable:
        tools.append(button("Charge", do(meteor.charge, item).holding(), "primary"))
    if held.damage:
        attack = do(meteor.attack, item).holding()
        tools.append(button(f"Attack {dice_text(held.dice)}", attack, "primary"))
    if held.uses:
        tools.append(button("Use", do(meteor.use_item, item).holding()))
    if held.petty:
        others = [zone for zone in ZONES if zone != held.zone]
        tools += [button(f"To {zone}", do(meteor.move_item, item, zone)) for zone in others]
    elif held.can_move:
        tools.append(button("Swap with…", hold(item, swapping=not swapping), pressed=swapping))
    tools.append(edit)
    if held.kind == "item":
        tools.append(button("Drop", do(meteor.drop_item, item)))
    return tools


@remembered()
def _slots(
    items: Items, money: int, held: Item | None, *, swapping: bool, is_dead: bool, is_brief: bool
) -> Node:
    used = sum(item.size for item in items)
    state: Node = f"{used} of {SLOTS}" + (": full, so HP is 0" if used == SLOTS else "")
    if held and held.can_move and held.size and not is_dead and (swapping or used < SLOTS):
        prompt = "Tap the other thing" if swapping else "Tap an empty slot to move it"
        state = [state, h.span(".prompt")[f". {prompt}"]]
    zones = [
        _zone(items, z, held, swapping=swapping, is_dead=is_dead, is_brief=is_brief)
        for z in _TOP_TO_BOTTOM
    ]
    # On a phone, what can be done with a thing shows right beneath its zone.
    place = f"for-{held.zone}" if held else ""
    notes = (
        h.p(class_=["prose hint", place])[held.shown_notes] if held and held.shown_notes else None
    )
    if held:
        buttons = _item_tools(held, swapping=swapping, is_dead=is_dead)
    else:
        buttons = None if is_dead else _adding_tools(money, is_brief=is_brief)
    tools = row(buttons, look=place)
    # This shows only where the Money button does not: on paper, on a shared sheet, for the dead.
    purse = h.p(class_="money told" if is_dead else "money")[f"Money {money:,}"]
    body: Node = [h.div(".zones")[zones], purse, tools, notes]
    return panel("slots", "Slots", body, aside=state, help=slots_help())


def slots(sheet: Sheet, screen: Screen, *, is_brief: bool = False) -> Node:
    """`is_brief` leaves out what a compact widget has no room for."""
    picks = screen.picked(Held)
    held = next((item for item in sheet.items if item.id == picks.held), None)
    swapping = bool(held) and picks.swapping
    return _slots(
        sheet.items, sheet.money, held, swapping=swapping, is_dead=sheet.dead, is_brief=is_brief
    )
