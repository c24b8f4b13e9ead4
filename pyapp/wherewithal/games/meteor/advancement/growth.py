"""Advancement and Skills."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.highlights import Highlight
from wherewithal.games.core import Event, NoResult, Outcome, command
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import ABILITIES, Ability, Sheet
from wherewithal.schema import Name
from wherewithal.text.words import change, listed, phrase, sentence

HP_LIMIT = 12
ABILITY_LIMIT = 18


class Advanced(TypedDict):
    raised: list[Ability]


def rises(face: int, maximum: int) -> bool:
    return face > maximum and maximum < ABILITY_LIMIT


def raise_maximum(sheet: Sheet, track: Ability | Literal["hp"]) -> Sheet:
    values: dict[str, Any] = {
        track: sheet.score(track) + 1,
        f"{track}_max": sheet.maximum(track) + 1,
    }
    return replace(sheet, **values)


@phrase
def hp_at_limit(limit: int) -> str:
    return f"HP cannot advance past {limit}. Take an Undefined Skill."


@phrase
def hp_rises(maximum: int) -> str:
    return f"Maximum HP {change(maximum - 1, maximum)}."


@phrase
def ability_rises(ability: str, maximum: int, face: int) -> str:
    name = label(ability)
    return f"{face} beats {name} {maximum}. Maximum {name} {change(maximum, maximum + 1)}."


@phrase
def ability_at_limit(ability: str, limit: int) -> str:
    return f"{label(ability)} cannot advance past {limit}."


@phrase
def ability_holds(ability: str, maximum: int, face: int) -> str:
    return f"{face} does not beat {label(ability)} {maximum}."


@phrase
def advanced(raised: Sequence[str]) -> str:
    return f"Advanced: {listed(map(label, raised))} up" if raised else "Advanced"


@command
def advance(
    sheet: Sheet, choice: Literal["hp", "skill"], *, dice: Dice = SECURE
) -> Outcome[Sheet, Advanced]:
    """Take +1 maximum HP or an Undefined Skill, then roll to raise each Ability."""
    if choice == "skill":
        sheet = replace(sheet, undefined_skills=sheet.undefined_skills + 1)
        events = [Event(sentence("skill_gained", "Gained an Undefined Skill."))]
    elif sheet.hp_max >= HP_LIMIT:
        raise RefusedError(hp_at_limit(HP_LIMIT))
    else:
        sheet = raise_maximum(sheet, "hp")
        events = [Event(hp_rises(sheet.hp_max))]
    raised: list[Ability] = []
    for ability in ABILITIES:
        top = sheet.maximum(ability)
        purpose = sentence("for_raising", f"raising {label(ability)}", ability=ability)
        die = dice.roll(20, purpose)._replace(role=ability)
        if rises(die.face, top):
            sheet = raise_maximum(sheet, ability)
            raised.append(ability)
            text = ability_rises(ability, top, die.face)
        elif die.face > top:
            text = ability_at_limit(ability, ABILITY_LIMIT)
        else:
            text = ability_holds(ability, top, die.face)
        events.append(Event(text, (die,)))
    gains = [f"+1 {label(each)}" for each in raised]
    gains.append("+1 HP" if choice == "hp" else "an Undefined Skill")
    highlights = [Highlight(f"Advanced, with {listed(gains)}")]
    headline = advanced(tuple(raised))
    return Outcome(sheet, headline, events, {"raised": raised}, "good", highlights=highlights)


@phrase
def no_undefined_skill() -> str:
    return "There is no Undefined Skill to name. Advancement gives one."


@phrase
def skill_defined(name: str) -> str:
    return f"New Skill: {name}"


@command
def define_skill(sheet: Sheet, name: Name) -> Outcome[Sheet, NoResult]:
    """Give a name to an Undefined Skill."""
    if not sheet.undefined_skills:
        raise RefusedError(no_undefined_skill())
    left = sheet.undefined_skills - 1
    after = replace(sheet, skills=(*sheet.skills, name), undefined_skills=left)
    text = sentence("was_undefined", "It was an Undefined Skill.")
    outcome: Outcome[Sheet, NoResult] = Outcome(after, skill_defined(name), [Event(text)])
    return outcome.highlighted()
