"""Fatigue and its causes."""

from typing import TypedDict

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NeedsChoiceError, Outcome, command
from wherewithal.games.meteor import slots
from wherewithal.games.meteor.inventory import carrying, droppable, stowed
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.slots import Item, ItemId


class Fatigued(TypedDict):
    fatigue_added: bool


def fatigued(
    sheet: Sheet, headline: str, drop: int | str | None, *, forced: bool
) -> Outcome[Sheet, Fatigued]:
    items = sheet.items
    events: list[Event] = []
    if sheet.is_full:
        gear = {item.id or 0: item.name for item in items if item.kind == "item"}
        if not gear:
            stuck = "There is no free slot for the Fatigue, and nothing to drop."
            if not forced:
                raise RefusedError(stuck)
            events.append(Event(f"{stuck} The GM decides what happens."))
            return Outcome(sheet, headline, events, {"fatigue_added": False}, "bad")
        if drop is None:
            raise NeedsChoiceError(
                "No slot is free for the Fatigue. What is dropped?", "drop", gear
            )
        # An offered name must work even when a Fatigue or an Augmentation shares it.
        gear_first = tuple(sorted(items, key=lambda item: item.kind != "item"))
        gone = droppable(gear_first, drop)
        events.append(Event(f"Dropped {gone.name} to make room."))
        items = slots.without(items, gone)
    new = Item(kind="fatigue", id=slots.next_id(sheet.items))
    after = carrying(sheet, stowed(items, new, events), events)
    return Outcome(after, headline, events, {"fatigue_added": True})


@command
def add_fatigue(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """The GM gives a Fatigue for an event in the story."""
    return fatigued(sheet, "Fatigue from the story", drop, forced=True)


@command
def charge(sheet: Sheet, item: ItemId, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """Use a chargeable Augmentation, for a Fatigue."""
    charged = slots.find(sheet.items, item)
    if charged.kind != "augmentation" or not charged.chargeable:
        raise RefusedError(f"{charged.name} is not a chargeable Augmentation.")
    return fatigued(sheet, f"Charged {charged.name}", drop, forced=False)


@command
def pass_day(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """A day goes by, which adds a Fatigue while deprived."""
    if sheet.deprived:
        return fatigued(sheet, "A day passes, deprived", drop, forced=True)
    events = [Event("Not deprived, so no Fatigue.")]
    return Outcome(sheet, "A day passes", events, {"fatigue_added": False})
