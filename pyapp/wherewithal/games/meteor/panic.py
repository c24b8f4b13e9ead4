"""Panic: how it starts, how long it lasts, and what acting at 0 Resolve costs."""

from dataclasses import replace
from typing import Literal

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Event, NoResult, Outcome, command
from wherewithal.games.meteor.fatigue import Fatigued, fatigued
from wherewithal.games.meteor.sheet import Panic, Response, Sheet
from wherewithal.games.meteor.slots import ItemId
from wherewithal.words import count

# For each face of the d6, a place in the character's order of responses.
_PLACE = (0, 0, 0, 1, 1, 2)
_PLACE_NAMES = ("first", "second", "third")


def panicked(sheet: Sheet, dice: Dice, events: list[Event]) -> Sheet:
    response = dice.roll(6, "the Panic response")
    length = dice.roll(3, "the rounds of Panic")
    place = _PLACE[response.face - 1]
    panic = Panic(sheet.panic_order[place], length.face)
    text = (
        f"Panic: {panic.response.title()} for {count(panic.rounds, 'round')} "
        f"(a {response.face} picks the {_PLACE_NAMES[place]} response)."
    )
    events.append(Event(text, (response, length)))
    return replace(sheet, panic=panic)


@command
def start_panic(sheet: Sheet, *, dice: Dice = SECURE) -> Outcome[Sheet, NoResult]:
    """The GM starts a Panic, whatever Resolve stands at."""
    events: list[Event] = []
    return Outcome(panicked(sheet, dice, events), "Panic begins", events, tone="bad")


@command
def end_round(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """A combat round passes, and any Panic counts down."""
    if not sheet.panic:
        return Outcome(sheet, "Round ends", [Event("There is no Panic to count down.")])
    left = sheet.panic.rounds - 1
    panic = replace(sheet.panic, rounds=left) if left else None
    text = f"Panic has {count(left, 'round')} to go." if left else "The Panic is over."
    return Outcome(replace(sheet, panic=panic), "Round ends", [Event(text)])


@command
def end_panic(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """The source of the Panic is gone."""
    if not sheet.panic:
        return Outcome(sheet, "There is no Panic to end")
    return Outcome(replace(sheet, panic=None), "Panic ends", [Event("Its source is gone.")])


@command
def act(
    sheet: Sheet, kind: Response | Literal["other"], drop: ItemId | None = None
) -> Outcome[Sheet, Fatigued]:
    """Take an action. At 0 Resolve, anything but Fight, Flight or Freeze adds a Fatigue."""
    headline = "Other action" if kind == "other" else kind.title()
    if sheet.resolve or kind != "other":
        why = "Resolve is above 0" if sheet.resolve else "Fight, Flight and Freeze are free"
        return Outcome(sheet, headline, [Event(f"No Fatigue: {why}.")], {"fatigue_added": False})
    return fatigued(sheet, f"{headline} at 0 Resolve", drop, forced=False)
