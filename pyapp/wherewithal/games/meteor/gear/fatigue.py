"""Fatigue and its causes."""

from typing import TypedDict

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NeedsChoiceError, Outcome, command
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.inventory import (
    find_droppable,
    petty_frees_nothing,
    stow_item,
    with_items,
)
from wherewithal.games.meteor.gear.slots import Item, ItemId
from wherewithal.games.meteor.labels import FATIGUE
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.text.words import phrase, sentence


class Fatigued(TypedDict):
    fatigue_added: bool


def _frees_a_slot(item: Item) -> bool:
    return item.kind == "item" and not item.petty


@phrase
def no_free_slot() -> str:
    return "There is no free slot for the Fatigue, and nothing to drop."


@phrase
def dropped_for_fatigue(name: str) -> str:
    return f"Dropped {name} to make room."


def take_fatigue(
    sheet: Sheet, headline: str, drop: int | str | None, *, forced: bool
) -> Outcome[Sheet, Fatigued]:
    """Add a Fatigue. If no slot can be freed, one that is `forced` is left to the GM."""
    if sheet.opponent:
        text = sentence("opponents_never_tire", "Opponents gain no Fatigue.")
        return Outcome(sheet, headline, [Event(text)], {"fatigue_added": False})
    items = sheet.items
    events: list[Event] = []
    if sheet.is_full:
        gear = {item.id or 0: item.name for item in items if _frees_a_slot(item)}
        if not gear:
            if not forced:
                raise RefusedError(no_free_slot())
            text = sentence("fatigue_left_to_gm", f"{no_free_slot()} The GM decides what happens.")
            events.append(Event(text))
            return Outcome(sheet, headline, events, {"fatigue_added": False}, "bad")
        if drop is None:
            question = sentence(
                "what_is_dropped", "No slot is free for the Fatigue. What is dropped?"
            )
            raise NeedsChoiceError(question, "drop", gear)
        # An offered name must work even when something that cannot go shares it.
        gear_first = tuple(sorted(items, key=lambda item: not _frees_a_slot(item)))
        gone = find_droppable(gear_first, drop)
        if gone.petty:
            raise RefusedError(petty_frees_nothing(gone.name, FATIGUE))
        events.append(Event(dropped_for_fatigue(gone.name)))
        items = slots.without(items, gone)
    new = Item(kind="fatigue", id=slots.next_id(sheet.items))
    after = with_items(sheet, stow_item(items, new, events), events)
    return Outcome(after, headline, events, {"fatigue_added": True})


@command
def add_fatigue(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """The GM gives a Fatigue for an event in the story."""
    return take_fatigue(
        sheet, sentence("story_fatigue", "Fatigue from the story"), drop, forced=True
    )


@phrase
def not_chargeable(name: str) -> str:
    return f"{name} is not a chargeable Augmentation."


@command
def charge(sheet: Sheet, item: ItemId, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """Use a chargeable Augmentation, for a Fatigue."""
    charged = slots.find(sheet.items, item)
    if charged.kind != "augmentation" or not charged.chargeable:
        raise RefusedError(not_chargeable(charged.name))
    headline = sentence("charged", f"Charged {charged.name}", name=charged.name)
    return take_fatigue(sheet, headline, drop, forced=False)


@command
def pass_day(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """A day goes by, which adds a Fatigue while deprived."""
    if sheet.deprived:
        headline = sentence("deprived_day_passes", "A day passes, deprived")
        return take_fatigue(sheet, headline, drop, forced=True)
    events = [Event(sentence("no_fatigue_today", "Not deprived, so no Fatigue."))]
    return Outcome(sheet, sentence("day_passes", "A day passes"), events, {"fatigue_added": False})
