"""The Exertion pool: spending it, draining it, resting, and the supplies behind a rest."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

from wherewithal.games.core import Amount, Event, NoResult, Outcome, SignedAmount, change, command
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.words import count, signed, terms

Length = Literal["short", "long"]
Supply = Literal["food", "water"]
SUPPLIES: tuple[Supply, ...] = ("food", "water")


class Rested(TypedDict):
    suggested: int
    restored: int


def spent(sheet: Sheet, amount: int, events: list[Event]) -> Sheet:
    left = max(0, sheet.exertion - amount)
    if left == sheet.exertion:
        events.append(Event(f"Exertion stays at {left}."))
        return sheet
    events.append(Event(f"Exertion {sheet.exertion} → {left}."))
    dead = sheet.dying and not left
    if not left:
        empty = "The pool is empty: −2 dice from now on."
        events.append(Event("The pool ran out while Dying: this is death." if dead else empty))
    return replace(sheet, exertion=left, dead=dead)


def suggestion(length: Length, *, meal: bool, lacking: bool) -> list[tuple[str, int]]:
    parts = [
        (f"{length} rest", 2 if length == "long" else 1),
        ("plentiful meal", int(meal)),
        ("no food or water", -int(lacking)),
    ]
    return [(cause, points) for cause, points in parts if points]


@command
def rest(
    sheet: Sheet,
    length: Length,
    *,
    meal: bool = False,
    lacking: bool | None = None,
    award: Amount | None = None,
) -> Outcome[Sheet, Rested]:
    """Restore Exertion. `award` is the Storyteller's number, in place of the suggestion."""
    parts = suggestion(length, meal=meal, lacking=sheet.is_lacking if lacking is None else lacking)
    suggested = sum(points for _, points in parts)
    given = suggested if award is None else award
    now = min(sheet.exertion_max, sheet.exertion + given)
    events = [Event(f"Suggested: {terms(parts)}{f' = {suggested}' if parts[1:] else ''}.")]
    if given != suggested:
        events.append(Event(f"The Storyteller awards {given}."))
    events.append(Event(f"Exertion {change(sheet.exertion, now)} of {sheet.exertion_max}."))
    result: Rested = {"suggested": suggested, "restored": now - sheet.exertion}
    headline = f"{length.title()} rest: {signed(result['restored'])} Exertion"
    return Outcome(replace(sheet, exertion=now), headline, events, result, "good")


@command
def drain(sheet: Sheet, amount: Amount) -> Outcome[Sheet, NoResult]:
    """An event in the story takes Exertion, with no roll."""
    events: list[Event] = []
    after = spent(sheet, amount, events)
    return Outcome(after, f"Drained {sheet.exertion - after.exertion} Exertion", events)


@command
def restore(sheet: Sheet, amount: Amount) -> Outcome[Sheet, NoResult]:
    """The Storyteller gives Exertion back, with no rest."""
    now = min(sheet.exertion_max, sheet.exertion + amount)
    events = [Event(f"Exertion {change(sheet.exertion, now)} of {sheet.exertion_max}.")]
    return Outcome(
        replace(sheet, exertion=now), f"Restored {now - sheet.exertion} Exertion", events
    )


def _stocked(sheet: Sheet, supply: Supply, amount: int, events: list[Event]) -> Sheet:
    days = max(0, (getattr(sheet, f"{supply}_days") or 0) + amount)
    events.append(
        Event(f"{count(days, 'day')} of {supply} left." if days else f"No {supply} left.")
    )
    values: dict[str, Any] = {f"{supply}_days": days}
    return replace(sheet, **values)


@command
def pass_day(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """Use a day of food and of water."""
    events: list[Event] = []
    for supply in SUPPLIES:
        if getattr(sheet, f"{supply}_days") is not None:
            sheet = _stocked(sheet, supply, -1, events)
    return Outcome(sheet, "A day passes", events or [Event("Food and water are not counted.")])


@command
def adjust_supply(sheet: Sheet, supply: Supply, amount: SignedAmount) -> Outcome[Sheet, NoResult]:
    """Gain or lose days of food or water, counting them from now on."""
    events: list[Event] = []
    after = _stocked(sheet, supply, amount, events)
    return Outcome(after, f"{supply.title()} {signed(amount)}", events)
