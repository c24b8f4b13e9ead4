"""Advancement and Skills."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Event, NoResult, Outcome, command
from wherewithal.games.meteor import wording as say
from wherewithal.games.meteor.sheet import ABILITIES, Ability, Sheet
from wherewithal.schema import Name

HP_LIMIT = 12
ABILITY_LIMIT = 18


class Advanced(TypedDict):
    raised: list[Ability]


def rises(face: int, maximum: int) -> bool:
    return face > maximum and maximum < ABILITY_LIMIT


def lifted(sheet: Sheet, track: Ability | Literal["hp"]) -> Sheet:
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
        events = [Event(say.skill_gained())]
    elif sheet.hp_max >= HP_LIMIT:
        raise RefusedError(say.hp_at_limit(HP_LIMIT))
    else:
        sheet = lifted(sheet, "hp")
        events = [Event(say.hp_rises(sheet.hp_max))]
    raised: list[Ability] = []
    for ability in ABILITIES:
        top = sheet.maximum(ability)
        die = dice.roll(20, say.for_raising(ability))._replace(role=ability)
        if rises(die.face, top):
            sheet = lifted(sheet, ability)
            raised.append(ability)
            text = say.ability_rises(ability, top, die.face)
        elif die.face > top:
            text = say.ability_at_limit(ability, ABILITY_LIMIT)
        else:
            text = say.ability_holds(ability, top, die.face)
        events.append(Event(text, (die,)))
    return Outcome(sheet, say.advanced(tuple(raised)), events, {"raised": raised}, "good")


@command
def define_skill(sheet: Sheet, name: Name) -> Outcome[Sheet, NoResult]:
    """Give a name to an Undefined Skill."""
    if not sheet.undefined_skills:
        raise RefusedError(say.no_undefined_skill())
    left = sheet.undefined_skills - 1
    after = replace(sheet, skills=(*sheet.skills, name), undefined_skills=left)
    return Outcome(after, say.skill_defined(name), [Event(say.was_undefined())])
