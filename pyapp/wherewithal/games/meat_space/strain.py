"""Strain and Conditions."""

from dataclasses import replace

from wherewithal.games.core import Event, NoResult, Outcome, SignedAmount, change, command
from wherewithal.games.meat_space.sheet import Condition, Sheet
from wherewithal.words import signed


def suffering(sheet: Sheet, condition: Condition) -> Sheet:
    return replace(sheet, conditions=(*sheet.conditions, condition))


def downed(sheet: Sheet, events: list[Event]) -> Sheet:
    events.append(Event("At 0 Strain the character is Downed."))
    return suffering(sheet, "downed")


def strained(sheet: Sheet, amount: int, events: list[Event]) -> Sheet:
    now = max(0, min(sheet.strain_max, sheet.strain + amount))
    events.append(Event(f"Strain {change(sheet.strain, now)}."))
    sheet = replace(sheet, strain=now)
    return downed(sheet, events) if amount < 0 and not now else sheet


@command
def adjust_strain(sheet: Sheet, amount: SignedAmount) -> Outcome[Sheet, NoResult]:
    """Lose or regain Strain from any other cause."""
    events: list[Event] = []
    after = strained(sheet, amount, events)
    if amount > 0 and "downed" in after.conditions:
        events.append(Event("Downed lasts until it is cleared."))
    return Outcome(after, f"Strain {signed(amount)}", events)


@command
def add_condition(sheet: Sheet, condition: Condition) -> Outcome[Sheet, NoResult]:
    """The GM gives a Condition."""
    return Outcome(suffering(sheet, condition), f"{condition.title()} added", tone="bad")


@command
def clear_condition(sheet: Sheet, condition: Condition) -> Outcome[Sheet, NoResult]:
    """The GM lifts a Condition."""
    if condition not in sheet.conditions:
        return Outcome(sheet, f"There is no {condition.title()} to clear")
    left = tuple(each for each in sheet.conditions if each != condition)
    return Outcome(replace(sheet, conditions=left), f"{condition.title()} cleared", tone="good")
