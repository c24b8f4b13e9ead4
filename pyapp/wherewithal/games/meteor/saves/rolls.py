"""Saves and Stress Saves."""

from typing import Literal, TypedDict

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Event, Outcome, command
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.tracks import change_track
from wherewithal.games.meteor.sheet import Ability, Sheet
from wherewithal.text.words import phrase, sentence

StressDie = Literal[4, 6, 8, 10]


class Saved(TypedDict):
    success: bool


class Stressed(Saved):
    loss: int


def passes(face: int, score: int) -> bool:
    return face <= score


@phrase
def reduced_save_rolled(ability: str, score: int, face: int, success: bool) -> str:
    roll = save_rolled(ability, score, face, success)
    return f"A Save against the reduced {label(ability)}: {roll}"


@phrase
def save_rolled(ability: str, score: int, face: int, success: bool) -> str:
    return f"{face} is {'at or under' if success else 'over'} {label(ability)} {score}."


def roll_save(
    sheet: Sheet, ability: Ability, dice: Dice, events: list[Event], *, reduced: bool = False
) -> bool:
    score = sheet.score(ability)
    purpose = sentence("for_save", f"the {label(ability)} Save", ability=ability)
    die = dice.roll(20, purpose)._replace(role="save")
    success = passes(die.face, score)
    told = reduced_save_rolled if reduced else save_rolled
    events.append(Event(told(ability, score, die.face, success=success), (die,)))
    return success


@phrase
def saved(ability: str, success: bool) -> str:
    return f"{label(ability)} Save {'passed' if success else 'failed'}"


@command
def save(sheet: Sheet, ability: Ability, *, dice: Dice = SECURE) -> Outcome[Sheet, Saved]:
    """Roll a d20 at or under an Ability's current value."""
    events: list[Event] = []
    success = roll_save(sheet, ability, dice, events)
    headline = saved(ability, success=success)
    return Outcome(sheet, headline, events, {"success": success}, "good" if success else "bad")


@phrase
def stress_saved(success: bool) -> str:
    return f"Stress Save {'passed' if success else 'failed'}"


@phrase
def stress_cost(sides: int, face: int) -> str:
    return f"The d{sides} costs {face}."


@command
def stress_save(sheet: Sheet, die: StressDie, *, dice: Dice = SECURE) -> Outcome[Sheet, Stressed]:
    """A Resolve Save that costs `die` of Resolve when it fails."""
    events: list[Event] = []
    if roll_save(sheet, "resolve", dice, events):
        return Outcome(
            sheet, stress_saved(success=True), events, {"success": True, "loss": 0}, "good"
        )
    after = sheet
    if sheet.resolve:
        purpose = sentence("for_resolve_lost", "the Resolve lost")
        loss = dice.roll(die, purpose)._replace(role="cost")
        events.append(Event(stress_cost(die, loss.face), (loss,)))
        after = change_track(sheet, "resolve", -loss.face, dice, events)
    else:
        text = sentence("no_resolve_left", "There is no Resolve left to lose, and no new Panic.")
        events.append(Event(text))
    result: Stressed = {"success": False, "loss": sheet.resolve - after.resolve}
    return Outcome(after, stress_saved(success=False), events, result, "bad")
