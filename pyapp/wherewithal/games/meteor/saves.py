"""Saves and Stress Saves."""

from typing import Literal, TypedDict

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Event, Outcome, command
from wherewithal.games.meteor.sheet import Ability, Sheet, label
from wherewithal.games.meteor.tracks import shifted

StressDie = Literal[4, 6, 8, 10]


class Saved(TypedDict):
    success: bool


class Stressed(Saved):
    loss: int


def passes(face: int, score: int) -> bool:
    return face <= score


def roll_save(sheet: Sheet, ability: Ability, dice: Dice, events: list[Event]) -> bool:
    score = sheet.score(ability)
    die = dice.roll(20, f"the {label(ability)} Save")
    success = passes(die.face, score)
    comparison = "at or under" if success else "over"
    events.append(Event(f"{die.face} is {comparison} {label(ability)} {score}.", (die,)))
    return success


@command
def save(sheet: Sheet, ability: Ability, *, dice: Dice = SECURE) -> Outcome[Sheet, Saved]:
    """Roll a d20 at or under an Ability's current value."""
    events: list[Event] = []
    success = roll_save(sheet, ability, dice, events)
    headline = f"{label(ability)} Save {'passed' if success else 'failed'}"
    return Outcome(sheet, headline, events, {"success": success}, "good" if success else "bad")


@command
def stress_save(sheet: Sheet, die: StressDie, *, dice: Dice = SECURE) -> Outcome[Sheet, Stressed]:
    """A Resolve Save that costs `die` of Resolve when it fails."""
    events: list[Event] = []
    if roll_save(sheet, "resolve", dice, events):
        return Outcome(sheet, "Stress Save passed", events, {"success": True, "loss": 0}, "good")
    after = sheet
    if sheet.resolve:
        loss = dice.roll(die, "the Resolve lost")
        events.append(Event(f"The d{die} costs {loss.face}.", (loss,)))
        after = shifted(sheet, "resolve", -loss.face, dice, events)
    else:
        events.append(Event("There is no Resolve left to lose, and no new Panic."))
    result: Stressed = {"success": False, "loss": sheet.resolve - after.resolve}
    return Outcome(after, "Stress Save failed", events, result, "bad")
