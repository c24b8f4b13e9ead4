"""Rolls made on a player's own device, which stay on the sheet until their opponent has answered.

The answer may come many updates later, when the sheet would no longer give the same pool. So the
roll is not played again: its Practice is worked out anew from what the sheet keeps of it.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NoResult, NothingToDoError, Outcome, bookkeeping
from wherewithal.games.kodranni.lists import RULING_FOUNDATION
from wherewithal.games.kodranni.rolls.practice import add_practice, awards, practice_needed
from wherewithal.games.kodranni.rolls.roll import Rolled, marks_rolled
from wherewithal.games.kodranni.sheet import KEPT_ROLLS, TOP_RATING, Marks, SentRoll, Sheet
from wherewithal.schema import Name
from wherewithal.text.words import phrase, sentence

if TYPE_CHECKING:
    from wherewithal.games.kodranni.myths import Myth


class Settled(TypedDict):
    marks: int
    omen: int
    margin: int | None
    practice: int
    harm: int


def with_sent_roll(
    before: Sheet,
    after: Sheet,
    result: Rolled,
    skill: str | None,
    exertion: int,
    myth: "Myth | None",
) -> Sheet:
    """`after`, with a record of the roll that turned `before` into it."""
    number = before.sent_rolls[-1].number + 1 if before.sent_rolls else 1
    margin = result["margin"]
    roll = SentRoll(
        number,
        result["pool"],
        result["marks"],
        result["omen"],
        exerted=exertion > 0 or bool(myth and myth.free_exertion),
        against=None if margin is None else result["marks"] - margin,
    )
    if skill:
        name, state = before.skill(skill)
        roll = replace(roll, skill=name, rating=state.rating, practice=state.practice)
        if myth:
            roll = replace(roll, bonus=myth.practice_for(skill), quick=myth.quickens(skill))
    return replace(after, sent_rolls=(*before.sent_rolls, roll)[-KEPT_ROLLS:])


def sent_roll(sheet: Sheet, uid: str) -> SentRoll:
    for roll in sheet.sent_rolls:
        if roll.uid == uid:
            return roll
    raise NothingToDoError(sentence("no_sent_roll", "That roll was undone, or is too long ago."))


def _replacing(sheet: Sheet, roll: SentRoll) -> Sheet:
    rolls = tuple(roll if each.uid == roll.uid else each for each in sheet.sent_rolls)
    return replace(sheet, sent_rolls=rolls)


def _awards(roll: SentRoll) -> list[tuple[str, int]]:
    if not roll.skill or roll.rating == TOP_RATING:
        return []
    return awards(roll.pool, roll.marks, roll.margin, exerted=roll.exerted, myth=roll.bonus)


def _earned(roll: SentRoll) -> int:
    return sum(points for _, points in _awards(roll))


def _without_practice(sheet: Sheet, skill: str, roll: SentRoll) -> Sheet:
    """Takes back what the roll earned, and a rating that the Skill would not have without it."""
    now = sheet.skill(skill)[1]
    was = replace(now, rating=roll.rating, practice=roll.practice)
    unrolled = replace(sheet, skills={**sheet.skills, skill: was})
    if add_practice(unrolled, skill, _awards(roll), [], quick=roll.quick).skills[skill] == now:
        return unrolled
    # The Skill has changed since the roll, and that change must stay.
    rating, practice = now.rating, now.practice - _earned(roll)
    if practice < 0 and roll.rating < rating < TOP_RATING:
        rating -= 1
        practice += practice_needed(sheet, skill, rating, quick=roll.quick)
    less = replace(now, rating=rating, practice=max(0, practice))
    return replace(sheet, skills={**sheet.skills, skill: less})


@phrase
def practice_replaced(was: int, now: int) -> str:
    return f"The roll earns {now} Practice in place of {was}."


def _practised_again(sheet: Sheet, old: SentRoll, new: SentRoll, events: list[Event]) -> Sheet:
    skill = new.skill
    if not skill or _earned(old) == _earned(new):
        return sheet
    if skill not in sheet.skills and skill not in RULING_FOUNDATION:
        # It was one of the table's own Skills, and has been removed since.
        return sheet
    events.append(Event(practice_replaced(_earned(old), _earned(new))))
    sheet = _without_practice(sheet, skill, old)
    if sheet.skills[skill].rating == TOP_RATING:
        return sheet
    return add_practice(sheet, skill, _awards(new), events, quick=new.quick)


def _result(roll: SentRoll) -> Settled:
    return {
        "marks": roll.marks,
        "omen": roll.omen,
        "margin": roll.margin,
        "practice": _earned(roll),
        "harm": roll.harm,
    }


@bookkeeping
def settle_roll(
    sheet: Sheet, roll: Name, against: Marks | None, *, answered: bool = False
) -> Outcome[Sheet, Settled]:
    """Give a sent roll its opponent's Marks. `answered` says that the table rolled them."""
    old, events = sent_roll(sheet, roll), list[Event]()
    new = replace(old, against=against, answered=answered)
    if against is None:
        new = replace(new, linked=False)
    after = _practised_again(_replacing(sheet, new), old, new, events)
    return Outcome(after, marks_rolled(new.marks, new.margin), events, _result(new))


@bookkeeping
def offer_to_tide(sheet: Sheet, roll: Name) -> Outcome[Sheet, NoResult]:
    """Mark a sent roll as linked. The table moves the Tide when it hears of that."""
    old = sent_roll(sheet, roll)
    if old.against is None:
        raise RefusedError(sentence("not_opposed", "Only an opposed roll moves the Tide."))
    verdict = marks_rolled(old.marks, old.margin)
    headline = sentence("roll_linked", f"For the Tide: {verdict}", verdict=verdict)
    return Outcome(_replacing(sheet, replace(old, linked=True)), headline)
