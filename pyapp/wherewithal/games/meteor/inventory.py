"""Picking things up, moving them and putting them down."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NoResult, NothingToDoError, Outcome, bookkeeping, command
from wherewithal.games.editing import edited
from wherewithal.games.meteor import slots
from wherewithal.games.meteor import wording as say
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.slots import SLOTS, Armor, DamageDie, Item, ItemId, Items, Uses, Zone
from wherewithal.schema import Line, Name, fields_of


def carrying(sheet: Sheet, items: Items, events: list[Event], *, resting: bool = False) -> Sheet:
    """Change the items, and say so when that changes Armor, or takes HP away or gives it back."""
    after = replace(sheet, items=items)
    if sheet.dead:
        return after
    if after.armor_effective != sheet.armor_effective:
        events.append(Event(say.armor_moved(sheet.armor_effective, after.armor_effective)))
    if after.is_full and not sheet.is_full:
        events.append(Event(say.slots_full(SLOTS)))
    elif sheet.is_full and not after.is_full:
        if not sheet.house_full_slots_drain_hp:
            events.append(Event(say.slot_freed_hp_back(after.hp)))
        else:
            events.append(Event(say.slot_freed() if resting else say.slot_freed_hp_drained()))
    return after


def stowed(items: Items, new: Item, events: list[Event]) -> Items:
    items, moved = slots.stow(items, new)
    if moved:
        events.append(Event(say.room_made(moved.name, moved.zone)))
    events.append(Event(say.item_placed(new.name, items[-1].zone)))
    if new.armor and not items[-1].protects:
        events.append(Event(say.armor_packed()))
    return items


def all_stowed(items: Items, new: Items, events: list[Event]) -> Items:
    """Several at once are told a zone at a time."""
    if len(new) == 1:
        return stowed(items, new[0], events)
    after = items
    for item in new:
        after, _ = slots.stow(after, item)
    kept, placed = after[: len(items)], after[len(items) :]
    events += [Event(say.room_made(each.name, each.zone)) for each in kept if each not in items]
    for zone in dict.fromkeys(each.zone for each in placed):
        events.append(Event(say.items_placed([i.name for i in placed if i.zone == zone], zone)))
    if packed := [each.name for each in placed if each.armor and not each.protects]:
        events.append(Event(say.armor_not_worn(packed)))
    return after


def droppable(items: Items, wanted: int | str) -> Item:
    item = slots.find(items, wanted)
    if item.kind == "fatigue":
        raise RefusedError(say.cannot_drop_fatigue())
    if item.kind == "augmentation":
        raise RefusedError(say.cannot_drop_augmentation(item.name))
    return item


def _movable(sheet: Sheet, wanted: int | str) -> Item:
    item = slots.find(sheet.items, wanted)
    if not item.can_move:
        raise RefusedError(say.cannot_move_augmentation(item.name))
    return item


def _gained(sheet: Sheet, new: Item, headline: str) -> Outcome[Sheet, NoResult]:
    events: list[Event] = []
    return Outcome(carrying(sheet, stowed(sheet.items, new, events), events), headline, events)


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
    return _gained(sheet, new, say.picked_up(name))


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
    return _gained(sheet, new, say.installed(name))


@command
def drop_item(sheet: Sheet, item: ItemId) -> Outcome[Sheet, NoResult]:
    """Put an item down."""
    gone = droppable(sheet.items, item)
    events: list[Event] = []
    after = carrying(sheet, slots.without(sheet.items, gone), events)
    return Outcome(after, say.dropped(gone.name), events)


@command
def move_item(sheet: Sheet, item: ItemId, zone: Zone) -> Outcome[Sheet, NoResult]:
    """Move an item or a Fatigue to a zone that has room for it."""
    moving = _movable(sheet, item)
    if moving.zone == zone:
        return Outcome(sheet, say.already_there(moving.name, zone))
    events: list[Event] = []
    placed = stowed(slots.without(sheet.items, moving), replace(moving, zone=zone), events)
    after = carrying(sheet, slots.updated(sheet.items, *placed), events)
    return Outcome(after, say.moved(moving.name), events)


@command
def swap_items(sheet: Sheet, item: ItemId, other: ItemId) -> Outcome[Sheet, NoResult]:
    """Let two things change zones, which works even when every slot is full."""
    big, small = sorted((_movable(sheet, item), _movable(sheet, other)), key=lambda it: -it.size)
    if big.zone == small.zone:
        return Outcome(sheet, say.both_already_there(big.zone))
    moved = [replace(big, zone=small.zone), replace(small, zone=big.zone)]
    items = slots.updated(sheet.items, *moved)
    if small.zone and slots.free(items, small.zone) < 0:
        if small.petty:
            raise RefusedError(say.petty_frees_nothing(small.name, big.name))
        # A bulky item displaces two small ones.
        if not (neighbour := slots.first_to_move(items, small.zone)):
            raise RefusedError(say.too_bulky_to_swap(big.name, small.zone))
        moved.append(replace(neighbour, zone=big.zone))
    events = [Event(say.item_placed(each.name, each.zone)) for each in moved]
    after = carrying(sheet, slots.updated(sheet.items, *moved), events)
    return Outcome(after, say.swapped(big.name, small.name), events)


@command
def use_item(sheet: Sheet, item: ItemId) -> Outcome[Sheet, NoResult]:
    """Spend one of an item's uses."""
    used = slots.find(sheet.items, item)
    if not used.uses:
        raise NothingToDoError(say.no_uses(used.name))
    after = replace(sheet, items=slots.updated(sheet.items, replace(used, uses=used.uses - 1)))
    return Outcome(after, say.used(used.name), [Event(say.uses_left(used.uses - 1))])


def _without_notes_for_players(event: Event) -> Event:
    if event.values.get("field") in ("notes", "notes_hidden"):
        return event._replace(for_players="")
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
        events = [_without_notes_for_players(event) for event in events]
    others = slots.without(sheet.items, old)
    placed = (*others, new)
    if not new.zone or slots.free(others, new.zone) < new.size:
        placed = stowed(others, replace(new, zone=values.get("zone")), events)
    after = carrying(sheet, slots.updated(sheet.items, *placed), events)
    return Outcome(after, say.item_edited(new.name), events)


@bookkeeping
def remove_item(sheet: Sheet, item: ItemId) -> Outcome[Sheet, NoResult]:
    """The GM takes anything out of a slot, a Fatigue or an Augmentation included."""
    gone = slots.find(sheet.items, item)
    events: list[Event] = []
    after = carrying(sheet, slots.without(sheet.items, gone), events)
    return Outcome(after, say.item_removed(gone.name), events)
