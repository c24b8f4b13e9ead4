"""A day on which a character eats one of their rations, or goes without."""

import re
from dataclasses import replace

from wherewithal.games.core import Event, Outcome, command
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.fatigue import Fatigued, take_fatigue
from wherewithal.games.meteor.gear.slots import Item, ItemId
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.text.words import count, sentence

_RATIONS = re.compile(r"(?i)\brations?\b")
# Players also write the number in the name, as "3 rations" or "Rations x3", or in the notes.
_COUNT_IN_NAME = re.compile(r"(?i)^([0-9]{1,3})(?: ?[x×])? +| +(?:[x×] ?|\()([0-9]{1,3})\)?$")
_COUNT_IN_NOTES = re.compile(r"(?i)([0-9]{1,3}) (?:days?|meals?)\.?")


def _counted(rations: Item) -> Item:
    """The item with its number of meals as its uses. With no number anywhere, it is one meal."""
    if rations.uses is not None:
        return rations
    if found := _COUNT_IN_NAME.search(rations.name):
        name = _COUNT_IN_NAME.sub("", rations.name, count=1)
        return replace(rations, name=name, uses=int(found[1] or found[2]))
    if found := _COUNT_IN_NOTES.fullmatch(rations.shown_notes):
        return replace(rations, notes="", uses=int(found[1]))
    return replace(rations, uses=1)


@command
def eat_and_pass_day(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    """Ruling: a ration ends Deprivation. Going without starts it, and later days add a Fatigue."""
    for item in sheet.items:
        if item.kind == "item" and _RATIONS.search(item.name):
            rations = _counted(item)
            if rations.uses:
                return _fed(sheet, replace(rations, uses=rations.uses - 1))
    headline = sentence("no_ration", "No ration to eat")
    if sheet.deprived:
        return take_fatigue(sheet, headline, drop, forced=True)
    text = sentence("goes_hungry", "Nothing recovers, and each further day adds a Fatigue.")
    after = replace(sheet, deprived=True)
    return Outcome(after, headline, [Event(text)], {"fatigue_added": False}, "bad")


def _fed(sheet: Sheet, rations: Item) -> Outcome[Sheet, Fatigued]:
    left = rations.uses or 0
    after = replace(sheet, items=slots.updated(sheet.items, rations), deprived=False)
    text = f"Ate a ration, {count(left, 'use')} left"
    return Outcome(after, sentence("ate_ration", text, left=left), [], {"fatigue_added": False})
