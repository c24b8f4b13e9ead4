"""Picking things up, moving them and putting them down."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.engine.highlights import loot_taken
from wherewithal.games.core import Event, NoResult, NothingToDoError, Outcome, bookkeeping, command
from wherewithal.games.editing import edited
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.slots import (
    SLOTS,
    Armor,
    DamageDie,
    Item,
    ItemId,
    Items,
    Uses,
    Zone,
)
from wherewithal.games.meteor.labels import WHERE
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.schema import Line, Name, fields_of
from wherewithal.text.words import capitalised, change, count, listed, phrase, sentence


@phrase
def armor_moved(before: int, now: int) -> str:
    return f"Armor {change(before, now)}."


@phrase
def slots_full(slots: int) -> str:
    return f"All {slots} slots are full, so HP is 0."


@phrase
def slot_freed_hp_back(hp: int) -> str:
    return f"A slot is free again: HP is {hp}."


@phrase
def slot_freed_hp_drained() -> str:
    return "A slot is free again: HP stays at 0 until a rest."


def with_items(sheet: Sheet, items: Items, events: list[Event], *, resting: bool = False) -> Sheet:
    """Replaces the sheet's items, and adds an event for any effect on Armor or HP."""
    after = replace(sheet, items=items)
    if sheet.dead:
        return after
    if after.armor_effective != sheet.armor_effective:
        events.append(Event(armor_moved(sheet.armor_effective, after.armor_effective)))
    if after.is_full and not sheet.is_full:
        events.append(Event(slots_full(SLOTS)))
    elif sheet.is_full and not after.is_full:
        if not sheet.house_full_slots_drain_hp:
            events.append(Event(slot_freed_hp_back(after.hp)))
        elif resting:
            events.append(Event(sentence("slot_freed", "A slot is free again.")))
        else:
            events.append(Event(slot_freed_hp_drained()))
    return after


@phrase
def room_made(name: str, zone: str | None) -> str:
    return f"To make room, {name} is now {WHERE[zone]}."


@phrase
def item_placed(name: str, zone: str | None) -> str:
    return f"{name} goes {WHERE[zone]}."


def stow_item(items: Items, new: Item, events: list[Event]) -> Items:
    """Puts an item in a slot, and adds events that say where it went."""
    items, moved = slots.stow(items, new)
    if moved:
        events.append(Event(room_made(moved.name, moved.zone)))
    events.append(Event(item_placed(new.name, items[-1].zone)))
    if new.armor and not items[-1].protects:
        events.append(Event(sentence("armor_packed", "It gives no Armor there.")))
    return items


@phrase
def items_placed(names: Sequence[str], zone: str | None) -> str:
    return f"{capitalised(WHERE[zone])}: {listed(names)}."


@phrase
def armor_not_worn(names: Sequence[str]) -> str:
    return f"There is no Armor from {listed(names)} in the backpack."


def stow_items(items: Items, new: Items, events: list[Event]) -> Items:
    """Stow several items. The events list them by zone, not one by one."""
    if len(new) == 1:
        return stow_item(items, new[0], events)
    after = items
    for item in new:
        after, _ = slots.stow(after, item)
    kept, placed = after[: len(items)], after[len(items) :]
    events += [Event(room_made(each.name, each.zone)) for each in kept if each not in items]
    for zone in dict.fromkeys(each.zone for each in placed):
        events.append(Event(items_placed([i.name for i in placed if i.zone == zone], zone)))
    if packed := [each.name for each in placed if each.armor and not each.protects]:
        events.append(Event(armor_not_worn(packed)))
    return after


@phrase
def cannot_drop_fatigue() -> str:
    return "Fatigue cannot be dropped. A night's rest clears it."


@phrase
def cannot_drop_augmentation(name: str) -> str:
    return f"{name} is an Augmentation and cannot be dropped."


def find_droppable(items: Items, wanted: int | str) -> Item:
    item = slots.find(items, wanted)
    if item.kind == "fatigue":
        raise RefusedError(cannot_drop_fatigue())
    if item.kind == "augmentation":
        raise RefusedError(cannot_drop_augmentation(item.name))
    return item


@phrase
def cannot_move_augmentation(name: str) -> str:
    return f"{name} is an Augmentation and cannot be moved."


def _find_movable(sheet: Sheet, wanted: int | str) -> Item:
    item = slots.find(sheet.items, wanted)
    if not item.can_move:
        raise RefusedError(cannot_move_augmentation(item.name))
    return item


def _pick_up(sheet: Sheet, new: Item, headline: str) -> Outcome[Sheet, NoResult]:
    events: list[Event] = []
    after = with_items(sheet, stow_item(sheet.items, new, events), events)
    return Outcome(after, headline, events, highlights=loot_taken([new.name]))


@phrase
def picked_up(name: str) -> str:
    return f"Picked up {name}"


@command
def add_item(
    sheet: Sheet,
    name: Name,
    *,
    bulky: bool = False,
    zone: Zone | None = None,
    damage: DamageDie | None = None,
    uses: Uses | None = None,
    notes: Line = "",
    armor: Armor = 0,
    petty: bool = False,
    blast: bool = False,
    ignores_armor: bool = False,
    paired: bool = False,
    hide_notes: bool = False,
) -> Outcome[Sheet, NoResult]:
    """Pick up an item."""
    new = Item(
        name,
        bulky=bulky,
        zone=zone,
        damage=damage,
        uses=uses,
        notes=notes,
        armor=armor,
        petty=petty,
        blast=blast,
        ignores_armor=ignores_armor,
        paired=paired,
        notes_hidden=hide_notes,
    )
    return _pick_up(sheet, new, picked_up(name))


@command
def install(
    sheet: Sheet,
    name: Name,
    *,
    chargeable: bool = False,
    zone: Zone | None = None,
    notes: Line = "",
    armor: Armor = 0,
    hide_notes: bool = False,
) -> Outcome[Sheet, NoResult]:
    """Install an Augmentation, which keeps its slot for good."""
    new = Item(
        name,
        "augmentation",
        chargeable=chargeable,
        zone=zone,
        notes=notes,
        armor=armor,
        notes_hidden=hide_notes,
    )
    return _pick_up(sheet, new, sentence("installed", f"Installed {name}", name=name))


@command
def drop_item(sheet: Sheet, item: ItemId) -> Outcome[Sheet, NoResult]:
    """Put an item down."""
    gone = find_droppable(sheet.items, item)
    events: list[Event] = []
    after = with_items(sheet, slots.without(sheet.items, gone), events)
    return Outcome(after, sentence("dropped", f"Dropped {gone.name}", name=gone.name), events)


@phrase
def already_there(name: str, zone: str) -> str:
    return f"{name} is already {WHERE[zone]}"


@command
def move_item(sheet: Sheet, item: ItemId, zone: Zone) -> Outcome[Sheet, NoResult]:
    """Move an item or a Fatigue to a zone that has room for it."""
    moving = _find_movable(sheet, item)
    if moving.zone == zone:
        return Outcome(sheet, already_there(moving.name, zone))
    events: list[Event] = []
    placed = stow_item(slots.without(sheet.items, moving), replace(moving, zone=zone), events)
    after = with_items(sheet, slots.updated(sheet.items, *placed), events)
    return Outcome(after, sentence("moved", f"Moved {moving.name}", name=moving.name), events)


@phrase
def both_already_there(zone: str | None) -> str:
    return f"Both are already {WHERE[zone]}"


@phrase
def petty_frees_nothing(name: str, other: str) -> str:
    return f"{name} is petty, and frees no slot for {other}."


@phrase
def too_bulky_to_swap(name: str, zone: str) -> str:
    return f"{name} is bulky and does not fit {WHERE[zone]}."


@phrase
def swapped(name: str, other: str) -> str:
    return f"Swapped {name} and {other}"


@command
def swap_items(sheet: Sheet, item: ItemId, other: ItemId) -> Outcome[Sheet, NoResult]:
    """Let two things change zones, which works even when every slot is full."""
    big, small = sorted(
        (_find_movable(sheet, item), _find_movable(sheet, other)), key=lambda it: -it.size
    )
    if big.zone == small.zone:
        return Outcome(sheet, both_already_there(big.zone))
    moved = [replace(big, zone=small.zone), replace(small, zone=big.zone)]
    items = slots.updated(sheet.items, *moved)
    if small.zone and slots.free(items, small.zone) < 0:
        if small.petty:
            raise RefusedError(petty_frees_nothing(small.name, big.name))
        # A bulky item displaces two small ones.
        if not (neighbour := slots.first_to_move(items, small.zone)):
            raise RefusedError(too_bulky_to_swap(big.name, small.zone))
        moved.append(replace(neighbour, zone=big.zone))
    events = [Event(item_placed(each.name, each.zone)) for each in moved]
    after = with_items(sheet, slots.updated(sheet.items, *moved), events)
    return Outcome(after, swapped(big.name, small.name), events)


@phrase
def no_uses(name: str) -> str:
    return f"{name} has no uses to spend."


@phrase
def uses_left(uses: int) -> str:
    return f"{count(uses, 'use')} left."


@command
def use_item(sheet: Sheet, item: ItemId) -> Outcome[Sheet, NoResult]:
    """Spend one of an item's uses."""
    used = slots.find(sheet.items, item)
    if not used.uses:
        raise NothingToDoError(no_uses(used.name))
    spent = replace(used, uses=used.uses - 1, uses_max=used.uses_when_full)
    after = replace(sheet, items=slots.updated(sheet.items, spent))
    headline = sentence("used", f"Used {used.name}", name=used.name)
    return Outcome(after, headline, [Event(uses_left(used.uses - 1))])


def _without_notes(event: Event) -> Event:
    """A character's own log shows on their sheet, so hidden notes must not be quoted in it."""
    if event.values.get("field") in ("notes", "notes_hidden"):
        return Event(sentence("hidden_notes_edited", "The GM's notes changed."), for_players="")
    return event


@bookkeeping
def edit_item(
    sheet: Sheet,
    item: ItemId,
    values: Annotated[Mapping[str, Any], fields_of(Item)],
    *,
    hide_notes: bool = False,
) -> Outcome[Sheet, NoResult]:
    """Change an item by hand. One that no longer fits its zone goes where it does."""
    old = slots.find(sheet.items, item)
    new, events = edited(old, {**values, "id": old.id, "uid": old.uid})
    if hide_notes and new.notes != old.notes:
        new = replace(new, notes_hidden=True)
    if old.notes_hidden or new.notes_hidden:
        events = [_without_notes(event) for event in events]
    others = slots.without(sheet.items, old)
    placed = (*others, new)
    if not new.zone or slots.free(others, new.zone) < new.size:
        placed = stow_item(others, replace(new, zone=values.get("zone")), events)
    after = with_items(sheet, slots.updated(sheet.items, *placed), events)
    return Outcome(after, sentence("item_edited", f"Edited {new.name}", name=new.name), events)


@bookkeeping
def remove_item(sheet: Sheet, item: ItemId) -> Outcome[Sheet, NoResult]:
    """The GM takes anything out of a slot, a Fatigue or an Augmentation included."""
    gone = slots.find(sheet.items, item)
    events: list[Event] = []
    after = with_items(sheet, slots.without(sheet.items, gone), events)
    headline = sentence("item_removed", f"Removed {gone.name} by hand", name=gone.name)
    return Outcome(after, headline, events)
