"""Panic: how it starts, how long it lasts, and what acting at 0 Resolve costs."""

from dataclasses import replace
from typing import Literal

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Event, NoResult, Outcome, command
from wherewithal.games.meteor.gear.fatigue import Fatigued, take_fatigue
from wherewithal.games.meteor.gear.slots import ItemId
from wherewithal.games.meteor.sheet import Panic, Response, Sheet
from wherewithal.text.words import change, count, phrase, sentence

# For each face of the d6, a place in the character's order of responses.
_RESPONSE_BY_FACE = (0, 0, 0, 1, 1, 2)


@phrase
def now_panicking(response: str) -> str:
    return f"Panic: {response.title()}"


@phrase
def after_panic(rounds: int) -> str:
    return f"For {count(rounds, 'round')}, or until its source is gone."


@phrase
def panicked(response: str, rounds: int, face: int, place: int) -> str:
    which = ("first", "second", "third")[place]
    return f"A {face} picks the {which} response. {now_panicking(response)}. {after_panic(rounds)}"


def roll_panic(sheet: Sheet, dice: Dice, events: list[Event]) -> Sheet:
    purpose = sentence("for_panic_response", "the Panic response")
    response = dice.roll(6, purpose)._replace(role="panic")
    purpose = sentence("for_panic_rounds", "the rounds of Panic")
    length = dice.roll(3, purpose)._replace(role="rounds")
    place = _RESPONSE_BY_FACE[response.face - 1]
    panic = Panic(sheet.panic_order[place], length.face)
    text = panicked(panic.response, panic.rounds, response.face, place)
    events.append(Event(text, (response, length)))
    return replace(sheet, panic=panic)


@phrase
def panic_begins() -> str:
    return "Panic begins"


@command
def start_panic(sheet: Sheet, *, dice: Dice = SECURE) -> Outcome[Sheet, NoResult]:
    """The GM starts a Panic, whatever Resolve stands at."""
    if sheet.opponent:
        raise RefusedError(sentence("opponents_never_panic", "Opponents do not Panic."))
    events: list[Event] = []
    return Outcome(roll_panic(sheet, dice, events), panic_begins(), events, tone="bad")


@phrase
def round_ends() -> str:
    return "Round ends"


@phrase
def panic_over() -> str:
    return "The Panic is over."


@command
def end_round(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """A combat round passes, and any Panic counts down."""
    if not sheet.panic:
        text = sentence("no_panic_to_count", "There is no Panic to count down.")
        return Outcome(sheet, round_ends(), [Event(text)])
    left = sheet.panic.rounds - 1
    if not left:
        return Outcome(replace(sheet, panic=None), round_ends(), [Event(panic_over())])
    panic = replace(sheet.panic, rounds=left)
    text = sentence("panic_goes_on", f"Rounds of Panic {change(left + 1, left)}.", rounds=left)
    return Outcome(replace(sheet, panic=panic), round_ends(), [Event(text)])


@command
def end_panic(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """The source of the Panic is gone."""
    if not sheet.panic:
        return Outcome(sheet, sentence("no_panic_to_end", "There is no Panic to end"))
    headline = sentence("panic_ends", "The Panic is over")
    text = sentence("panic_source_gone", "Its source is gone.")
    return Outcome(replace(sheet, panic=None), headline, [Event(text)])


@phrase
def acted(action: str) -> str:
    return "Other action" if action == "other" else action.title()


@command
def act(
    sheet: Sheet, kind: Response | Literal["other"], drop: ItemId | None = None
) -> Outcome[Sheet, Fatigued]:
    """Take an action. At 0 Resolve, anything but Fight, Flight or Freeze adds a Fatigue."""
    if sheet.resolve:
        why = sentence("resolve_holds", "No Fatigue: Resolve is above 0.")
    elif kind != "other":
        why = sentence("response_is_free", "No Fatigue: Fight, Flight and Freeze are free.")
    else:
        headline = sentence("acted_without_resolve", "Acted despite Panic")
        return take_fatigue(sheet, headline, drop, forced=False)
    return Outcome(sheet, acted(kind), [Event(why)], {"fatigue_added": False})
