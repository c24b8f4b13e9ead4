"""Resting, and the food and water that a rest depends on."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

from wherewithal.games.core import Amount, Event, NoResult, Outcome, SignedAmount, command
from wherewithal.games.kodranni.rolls.exertion import exertion_regained
from wherewithal.games.kodranni.rolls.pool import Parts
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.text.words import count, phrase, sentence, signed, terms

Length = Literal["short", "long"]
Supply = Literal["food", "water"]
SUPPLIES: tuple[Supply, ...] = ("food", "water")


class Rested(TypedDict):
    suggested: int
    restored: int


def suggestion(length: Length, *, meal: bool, lacking: bool) -> list[tuple[str, int]]:
    """The Exertion that a rest suggests, by cause."""
    parts = [
        (sentence("from_rest", f"{length} rest", length=length), 2 if length == "long" else 1),
        (sentence("from_meal", "plentiful meal"), 1 if meal else 0),
        (sentence("from_lack", "no food or water"), -1 if lacking else 0),
    ]
    return [(cause, points) for cause, points in parts if points]


@phrase
def rest_suggested(parts: Parts, suggested: int) -> str:
    total = f" = {suggested}" if len(parts) > 1 else ""
    return f"Suggested: {terms(parts)}{total}."


@phrase
def rest_awarded(award: int) -> str:
    return f"The Storyteller awards {award}."


@phrase
def rested(length: str, restored: int) -> str:
    return f"{length.title()} rest: {signed(restored)} Exertion"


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
    events = [Event(rest_suggested(parts, suggested))]
    if given != suggested:
        events.append(Event(rest_awarded(given)))
    events.append(Event(exertion_regained(sheet.exertion, now, sheet.exertion_max)))
    result: Rested = {"suggested": suggested, "restored": now - sheet.exertion}
    headline = rested(length, result["restored"])
    return Outcome(replace(sheet, exertion=now), headline, events, result, "good")


def _supply_left(supply: Supply, before: int | None, days: int) -> str:
    if not days:
        text = f"No {supply} left."
    elif before in (None, days):
        text = f"{count(days, 'day')} of {supply} left."
    else:
        text = f"Days of {supply} {before} → {days}."
    return sentence("supply_left", text, supply=supply, days=days)


def _add_days(sheet: Sheet, supply: Supply, amount: int, events: list[Event]) -> Sheet:
    before = getattr(sheet, f"{supply}_days")
    days = max(0, (before or 0) + amount)
    events.append(Event(_supply_left(supply, before, days)))
    values: dict[str, Any] = {f"{supply}_days": days}
    return replace(sheet, **values)


@phrase
def day_passes() -> str:
    return "A day passes"


@phrase
def supplies_not_counted() -> str:
    return "Food and water are not counted."


@command
def pass_day(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """Use a day of food and of water."""
    events: list[Event] = []
    for supply in SUPPLIES:
        if getattr(sheet, f"{supply}_days") is not None:
            sheet = _add_days(sheet, supply, -1, events)
    return Outcome(sheet, day_passes(), events or [Event(supplies_not_counted())])


@phrase
def supply_adjusted(supply: str, amount: int) -> str:
    return f"{supply.title()} {signed(amount)}"


@command
def adjust_supply(sheet: Sheet, supply: Supply, amount: SignedAmount) -> Outcome[Sheet, NoResult]:
    """Gain or lose days of food or water, counting them from now on."""
    events: list[Event] = []
    after = _add_days(sheet, supply, amount, events)
    return Outcome(after, supply_adjusted(supply, amount), events)


def suggested_healing(length: Length, *, tended: bool, lacking: bool) -> int:
    """The Harm that a rest suggests taking off one track."""
    points = 1 if length == "long" else 0
    if tended:
        points += 1
    if lacking:
        points -= 1
    return max(0, points)
