"""Advancement and Skills."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Event, NoResult, Outcome, command
from wherewithal.games.meteor.sheet import ABILITIES, Ability, Sheet, label
from wherewithal.schema import Name
from wherewithal.words import listed

HP_LIMIT = 12
ABILITY_LIMIT = 18


class Advanced(TypedDict):
    raised: list[Ability]


def rises(face: int, maximum: int) -> bool:
    return face > maximum and maximum < ABILITY_LIMIT


def _lifted(sheet: Sheet, track: Ability | Literal["hp"]) -> Sheet:
    values: dict[str, Any] = {
        track: sheet.score(track) + 1,
        f"{track}_max": sheet.maximum(track) + 1,
    }
    return replace(sheet, **values)


@command
def advance(
    sheet: Sheet, choice: Literal["hp", "skill"], *, dice: Dice = SECURE
) -> Outcome[Sheet, Advanced]:
    """Take +1 maximum HP or an Undefined Skill, then roll to raise each Ability."""
    if choice == "skill":
        sheet = replace(sheet, undefined_skills=sheet.undefined_skills + 1)
        events = [Event("Gained an Undefined Skill.")]
    elif sheet.hp_max >= HP_LIMIT:
        raise RefusedError(f"HP cannot advance past {HP_LIMIT}. Take an Undefined Skill.")
    else:
        sheet = _lifted(sheet, "hp")
        events = [Event(f"Maximum HP rises to {sheet.hp_max}.")]
    raised: list[Ability] = []
    for ability in ABILITIES:
        top = sheet.maximum(ability)
        die = dice.roll(20, f"raising {label(ability)}")
        if rises(die.face, top):
            sheet = _lifted(sheet, ability)
            raised.append(ability)
            text = f"{die.face} beats {label(ability)} {top}, which rises to {top + 1}."
        elif die.face > top:
            text = f"{label(ability)} cannot advance past {ABILITY_LIMIT}."
        else:
            text = f"{die.face} does not beat {label(ability)} {top}."
        events.append(Event(text, (die,)))
    headline = f"Advanced: {listed(map(label, raised))} up" if raised else "Advanced"
    return Outcome(sheet, headline, events, {"raised": raised}, "good")


@command
def define_skill(sheet: Sheet, name: Name) -> Outcome[Sheet, NoResult]:
    """Give a name to an Undefined Skill."""
    if not sheet.undefined_skills:
        raise RefusedError("There is no Undefined Skill to name. Advancement gives one.")
    left = sheet.undefined_skills - 1
    after = replace(sheet, skills=(*sheet.skills, name), undefined_skills=left)
    return Outcome(after, f"New Skill: {name}", [Event("It was an Undefined Skill.")])
