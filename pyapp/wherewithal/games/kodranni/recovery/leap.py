"""A time leap, which wears down the Skills that have had the least Practice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypedDict

from wherewithal.dice import SECURE, Dice, Die
from wherewithal.engine.highlights import Highlight
from wherewithal.games.core import Event, Outcome, command, name_key
from wherewithal.games.kodranni.rolls.practice import practice_needed
from wherewithal.games.kodranni.rolls.roll import for_omen
from wherewithal.games.kodranni.sheet import TOP_RATING, Sheet
from wherewithal.text.words import change, count, listed, phrase

Span = Literal["standard", "short"]
_AT_RISK = 5
# Each run of this many Omen faces, after the first, costs one more Skill.
_FACES_FOR_A_SKILL: dict[Span, int] = {"standard": 5, "short": 10}


class LeapResult(TypedDict):
    lost: list[str]


def at_risk(sheet: Sheet) -> list[str]:
    """The Skills that a leap can wear down, least progress first."""

    def progress(name: str) -> tuple[float, str]:
        skill = sheet.skills[name]
        return skill.practice / practice_needed(sheet, name, skill.rating), name_key(name)

    candidates = (name for name, skill in sheet.skills.items() if 0 < skill.rating < TOP_RATING)
    return sorted(candidates, key=progress)[:_AT_RISK]


def skills_lost(length: Span, omen: int) -> int:
    return (omen - 1) // _FACES_FOR_A_SKILL[length]


@phrase
def leap_costs(omen: int, cost: int, at_risk: Sequence[str]) -> str:
    if not at_risk:
        return f"Omen {omen}, and no Skill is at risk."
    few = f", and only {len(at_risk)} can be lost" if cost > len(at_risk) else ""
    return f"Omen {omen} costs {count(cost, 'Skill') if cost else 'no Skill'}{few}."


@phrase
def for_draw(names: Sequence[str]) -> str:
    return f"the draw: {', '.join(f'{face} is {name}' for face, name in enumerate(names, 1))}"


@phrase
def skill_worn(name: str, rating: int, practice: int) -> str:
    lost = f", less its {practice} Practice" if practice else ""
    return f"{name} {change(rating, rating - 1)}{lost}."


@phrase
def leapt(lost: Sequence[str]) -> str:
    return f"Time wears down {listed(lost)}" if lost else "Time costs no Skill"


@command
def time_leap(sheet: Sheet, length: Span, *, dice: Dice = SECURE) -> Outcome[Sheet, LeapResult]:
    """The Omen says how many of the Skills at risk drop a rating, and draws say which."""
    left, skills, lost = at_risk(sheet), dict(sheet.skills), []
    omen = dice.roll(20, for_omen())._replace(role="omen")
    cost = skills_lost(length, omen.face)
    events = [Event(leap_costs(omen.face, cost, list(left)), (omen,))]
    for _ in range(min(cost, len(left))):
        draws: tuple[Die, ...] = ()
        if len(left) == 1:
            name = left.pop()
        else:
            draw = dice.roll(len(left), for_draw(list(left)))._replace(role="draw")
            name, draws = left.pop(draw.face - 1), (draw,)
        was = skills[name]
        skills[name] = replace(was, rating=was.rating - 1, practice=0)
        lost.append(name)
        events.append(Event(skill_worn(name, was.rating, was.practice), draws))
    result: LeapResult = {"lost": lost}
    after = replace(sheet, skills=skills)
    told = [Highlight(f"A time leap costs {listed(lost) if lost else 'no Skill'}")]
    return Outcome(after, leapt(lost), events, result, "bad" if lost else "good", highlights=told)
