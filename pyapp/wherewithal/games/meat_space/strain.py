"""Strain and Conditions. A helper that takes `events` appends what it did to them."""

from dataclasses import replace

from wherewithal.games.core import Event, NoResult, Outcome, SignedAmount, command, sentence
from wherewithal.games.meat_space.sheet import Condition, Sheet
from wherewithal.text.words import change, signed


def with_condition(sheet: Sheet, condition: Condition) -> Sheet:
    return replace(sheet, conditions=(*sheet.conditions, condition))


def make_downed(sheet: Sheet, events: list[Event]) -> Sheet:
    events.append(Event(sentence("downed", "At 0 Strain the character is Downed.")))
    return with_condition(sheet, "downed")


def change_strain(sheet: Sheet, amount: int, events: list[Event]) -> Sheet:
    before = sheet.strain
    now = max(0, min(sheet.strain_max, before + amount))
    text = f"Strain {change(before, now)}."
    events.append(Event(sentence("strain_moved", text, before=before, now=now)))
    sheet = replace(sheet, strain=now)
    if amount < 0 and now == 0:
        return make_downed(sheet, events)
    return sheet


@command
def adjust_strain(sheet: Sheet, amount: SignedAmount) -> Outcome[Sheet, NoResult]:
    """Lose or regain Strain from any other cause."""
    events: list[Event] = []
    after = change_strain(sheet, amount, events)
    if amount > 0 and after.is_downed:
        events.append(Event(sentence("still_downed", "Downed lasts until it is cleared.")))
    headline = sentence("strain_adjusted", f"Strain {signed(amount)}", amount=amount)
    return Outcome(after, headline, events)


@command
def add_condition(sheet: Sheet, condition: Condition) -> Outcome[Sheet, NoResult]:
    """The GM gives a Condition."""
    headline = sentence("condition_added", f"{condition.title()} added", condition=condition)
    return Outcome(with_condition(sheet, condition), headline, tone="bad")


@command
def clear_condition(sheet: Sheet, condition: Condition) -> Outcome[Sheet, NoResult]:
    """The GM lifts a Condition."""
    if condition not in sheet.conditions:
        text = f"There is no {condition.title()} to clear"
        return Outcome(sheet, sentence("no_such_condition", text, condition=condition))
    left = tuple(each for each in sheet.conditions if each != condition)
    headline = sentence("condition_cleared", f"{condition.title()} cleared", condition=condition)
    return Outcome(replace(sheet, conditions=left), headline, tone="good")
