"""The ten slots, drawn as hands, body and backpack. An item moves by a drag or by two taps."""

from dataclasses import dataclass
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import (
    SLOTS,
    ZONES,
    Item,
    ItemId,
    Items,
    Zone,
    find,
    free,
)
from wherewithal.games.meteor.gear.ui import items as items_ui
from wherewithal.games.meteor.gear.ui import money as money_ui
from wherewithal.games.meteor.gear.ui.cards import card
from wherewithal.games.meteor.labels import WHERE, dice_text
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.ui import gear as pasting
from wherewithal.games.meteor.ui.controls import CAIRN
from wherewithal.ui.kit.controls import button, hint, icon_button, menu, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import HOUSE_RULE, RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import Tap, action, dialog, do, harmless_action

_TOP_TO_BOTTOM: tuple[Zone, ...] = ("hands", "body", "backpack")
_ADD_FATIGUE = button("Add Fatigue", do(meteor.add_fatigue))


@dialog
def slots_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Slots",
        "Tap an item to pick it, then tap an empty slot to move it. In the app you can also hold "
        "an item and drag it. Bulky items take two slots.",
        "Tap an item's dots to spend a use. Tap the die of a weapon in the hands or on the body "
        "to attack.",
        "With all ten slots filled, HP is 0.",
        RULING("that HP comes back as soon as a slot is free. Until then, damage goes to Body."),
        HOUSE_RULE("the HP stays lost until a rest."),
        "An Augmentation keeps its slot for good. Charging one adds a Fatigue.",
        RULING("a bulky thing needs both slots in one zone. Fatigue can be moved but not dropped."),
        RULING("Fatigue that finds no free slot makes you drop something."),
        CAIRN("Armor from gear counts in the hands or on the body, and the total stops at 3."),
        RULING("an Augmentation's Armor counts anywhere. New Armor tries the body first."),
        CAIRN("a petty item takes no slot."),
        RULING("up to 30 petty items, never bulky and never Armor. Money takes no slot either."),
    )


@dataclass(frozen=True)
class PickedItem(Picks):
    picked_item: ItemId | None = None
    is_swapping: bool = False

    transient = ("picked_item", "is_swapping")


@harmless_action
def pick(screen: Screen, item: ItemId | None, *, is_swapping: bool = False) -> None:
    screen.pick(PickedItem(item, is_swapping))


@action
def drop_on(
    screen: Screen, zone: Zone, other: ItemId | None = None, dragged: ItemId | None = None
) -> None:
    """Ends a drag on an empty slot, or on the `other` item. dragging.js adds `dragged`."""
    if dragged is None:
        return
    if other is None or find(screen.sheet(Sheet).items, dragged).petty:
        screen.run(do(meteor.move_item, dragged, zone))
    else:
        screen.run(do(meteor.swap_items, dragged, other))


@dialog
def give_item(screen: Screen, _form: Form, item: ItemId) -> Dialog:
    from wherewithal.games.meteor.gear.ui import giving  # A lone sheet never needs the party.

    name = find(screen.sheet(Sheet).items, item).name
    return Dialog(f"Give {name} to", giving.takers(screen, item))


@dialog
def gear_menu(screen: Screen, _form: Form) -> Dialog:
    buttons = menu(
        _ADD_FATIGUE,
        button(f"Money {screen.sheet(Sheet).money:,}", money_ui.money()),
        button("Paste gear", pasting.paste()),
        button("Install Augmentation", items_ui.install()),
    )
    return Dialog("Gear", buttons)


class _State(NamedTuple):
    """All that the panel shows. It is drawn again only when this changes."""

    items: Items
    money: int
    picked: Item | None
    is_swapping: bool
    is_alive: bool
    is_compact: bool
    has_party: bool


def _card(item: Item, zone: Zone, state: _State) -> Node:
    picked = state.picked
    if item == picked:
        tap = pick(None)
    elif picked and state.is_swapping:
        tap = do(meteor.swap_items, picked.key, item.key)
    else:
        tap = pick(item.id)
    can_swap = item.can_move and not item.petty
    drop = drop_on(zone, item.key) if can_swap else drop_on(zone)
    is_at_hand = bool(item.damage) and zone != "backpack" and not item.chargeable
    # A compact card has room for only one button.
    has_buttons = state.is_alive and not state.is_compact
    return card(
        item,
        tap,
        drop,
        is_picked=item == picked,
        can_attack=is_at_hand and has_buttons and not state.is_swapping,
        has_buttons=has_buttons,
    )


def _empty_slot(zone: Zone, state: _State) -> Node:
    picked = state.picked
    if not state.is_alive:
        return h.span(".slot.empty")
    if picked and picked.can_move and picked.zone != zone and not picked.petty:
        label: Node = h.span["Move here"]
        tap: Tap = do(meteor.move_item, picked.key, zone)
        look, name = "slot empty target", f"Move here: {zone}"
    else:
        label, tap = icon("plus"), items_ui.add_item(zone)
        look, name = "slot empty", f"Empty slot {WHERE[zone]}"
    return button(label, tap, look, name=name, data_drop=drop_on(zone).text)


def _money(state: _State) -> Node:
    words = f"Money {state.money:,}"
    return h.p(".money")[button(words, money_ui.money(), "quiet") if state.is_alive else words]


def _zone(zone: Zone, state: _State) -> Node:
    # Bulky items come first, so that a pair of slots never straddles two rows.
    here = sorted((item for item in state.items if item.zone == zone), key=lambda item: -item.size)
    cards = [_card(item, zone, state) for item in here if not item.petty]
    pockets = [_card(item, zone, state) for item in here if item.petty]
    if zone == "backpack" and state.money:
        pockets.append(_money(state))
    empty = [_empty_slot(zone, state)] * free(state.items, zone)
    return h.div(class_=f"zone {zone}", role="group", aria_label=zone.title())[
        h.h3[zone.title()],
        h.div(data_drag_list=True)[cards, empty],
        h.section(".pockets", data_drag_list=True)[pockets] if pockets else None,
    ]


def _item_tools(item: Item, state: _State) -> Node:
    key = item.key
    edit = button("Edit", items_ui.edit_item(key), name=f"Edit {item.name}")
    if not state.is_alive:
        return edit
    # It keeps its id while it is pressed, and so it keeps the keyboard's focus.
    swap = button(
        "Swap",
        pick(key, is_swapping=not state.is_swapping),
        name="Swap with another item",
        pressed=state.is_swapping,
        id="swap-item",
    )
    if state.is_swapping:
        return [hint("Tap the other item."), swap]
    tools: list[Node] = []
    if item.chargeable:
        tools.append(button("Charge", do(meteor.charge, key).holding(), "primary"))
    if item.damage:
        attack = do(meteor.attack, key, spend_use=True).holding()
        tools.append(button(f"Attack {dice_text(item.dice)}", attack, "primary"))
    if item.uses and state.is_compact:
        tools.append(button(f"Use ({item.uses} left)", do(meteor.use_item, key).holding()))
    if item.petty:
        others = [zone for zone in ZONES if zone != item.zone]
        tools += [button(f"To {zone}", do(meteor.move_item, key, zone)) for zone in others]
    elif item.can_move:
        tools.append(swap)
    tools.append(edit)
    if item.kind == "item":
        if state.has_party:
            tools.append(button("Give", give_item(key), name=f"Give {item.name}"))
        tools.append(button("Drop", do(meteor.drop_item, key)))
    return tools


@remembered()
def _panel(state: _State, first_tool: Node) -> Node:
    picked = state.picked
    tools: Node = None
    if picked:
        tools = _item_tools(picked, state)
    elif state.is_alive:
        more = icon_button("more", "More gear", gear_menu())
        add = button([icon("plus"), h.span["Add item"]], items_ui.add_item(), name="Add item")
        tools = [first_tool, add, more]
    zones = h.div(class_=["zones", {"swapping": state.is_swapping}])[
        [_zone(zone, state) for zone in _TOP_TO_BOTTOM]
    ]
    notes = h.p(".prose.hint")[picked.shown_notes] if picked and picked.shown_notes else None
    used = sum(item.size for item in state.items)
    filled = "Full, so HP is 0" if used == SLOTS else f"{used} of {SLOTS}"
    body: Node = [zones, row(tools, look="for-item" if picked else ""), notes]
    return panel("slots", "Slots", body, aside=filled, help=slots_help())


def slots(
    sheet: Sheet,
    screen: Screen,
    *,
    first_tool: Node = _ADD_FATIGUE,
    is_compact: bool = False,
) -> Node:
    """`first_tool` stands before Add item. `is_compact` is for a small widget."""
    picks = screen.picked(PickedItem)
    picked = next((item for item in sheet.items if item.id == picks.picked_item), None)
    state = _State(
        sheet.items,
        sheet.money,
        picked,
        is_swapping=bool(picked) and picks.is_swapping,
        is_alive=not sheet.dead,
        is_compact=is_compact,
        has_party=bool(picked) and (screen.is_seated or screen.has_remote_party(Sheet)),
    )
    return _panel(state, first_tool)
