"""Practice, and the ratings that it earns."""

from dataclasses import replace

from wherewithal.games.core import Event
from wherewithal.games.kodranni.rolls.pool import Parts
from wherewithal.games.kodranni.sheet import TOP_RATING, Sheet
from wherewithal.text.words import listed, phrase, signed

_NEXT_RATING = (24, 48, 72)


def awards(
    size: int, marks: int, margin: int | None, *, exerted: bool, myth: int = 0
) -> list[tuple[str, int]]:
    """The Practice that a roll of `size` dice earns, by cause. `myth` is a Myth's modifier."""
    earned = []
    if margin is None:
        if size - marks > marks:
            earned.append(("struggle", 2))
        if exerted:
            earned.append(("marks", marks // 2))
    else:
        if margin < 0:
            earned.append(("losing", 2))
        if exerted:
            earned.append(("margin", abs(margin)))
    # A Myth cannot take more than the roll has earned.
    total = sum(points for _, points in earned)
    earned.append(("myth", max(myth, -total)))
    return [(cause, points) for cause, points in earned if points]


def can_practise(sheet: Sheet, skill: str | None) -> bool:
    return skill is not None and sheet.skill(skill)[1].rating < TOP_RATING


def practice_needed(sheet: Sheet, skill: str, rating: int, *, quick: bool = False) -> int:
    """What the step up from `rating` takes. The ruling Foundation counts before Harm."""
    ruling = 3 if quick else sheet.foundations[sheet.ruling_foundation(skill)]
    base = _NEXT_RATING[rating]
    if ruling >= 3:
        return base // 2
    if ruling <= 1:
        return base * 2
    return base


@phrase
def studied_quickly(needed: int) -> str:
    return f"Quick study: the next rating takes {needed}."


_EARNED_FOR = {
    "struggle": "the struggle",
    "marks": "Marks with Exertion",
    "losing": "losing",
    "margin": "the margin with Exertion",
    "myth": "the Myth",
    "roll": "a roll at the table",
}


@phrase
def practised(earned: Parts, practice: int, needed: int) -> str:
    causes = listed(
        f"{signed(points).removeprefix('+')} for {_EARNED_FOR[cause]}" for cause, points in earned
    )
    return f"Practice: {causes}, making {practice} of {needed}."


@phrase
def skill_rises(name: str, rating: int) -> str:
    return f"{name} rises to {rating}!"


def add_practice(
    sheet: Sheet,
    skill: str,
    earned: list[tuple[str, int]],
    events: list[Event],
    *,
    quick: bool = False,
) -> Sheet:
    """Adds Practice to a Skill, and raises its rating as far as that pays for.

    `quick` is a Myth's quick study, which can raise a Skill on a roll that earns nothing.
    """
    name, state = sheet.skill(skill)
    rating, practice = state.rating, state.practice + sum(points for _, points in earned)
    needed = practice_needed(sheet, name, rating, quick=quick)
    if not earned and practice < needed:
        return sheet
    if quick:
        events.append(Event(studied_quickly(needed)))
    if earned:
        events.append(Event(practised(earned, practice, needed)))
    while rating < TOP_RATING:
        needed = practice_needed(sheet, name, rating, quick=quick)
        if practice < needed:
            break
        rating, practice = rating + 1, practice - needed
        events.append(Event(skill_rises(name, rating)))
    grown = replace(state, rating=rating, practice=practice)
    return replace(sheet, skills={**sheet.skills, name: grown})
