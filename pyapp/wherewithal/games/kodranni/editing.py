"""Editing the sheet, its Skills and its Echoes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.games.core import (
    Amount,
    Event,
    NoResult,
    NothingToDoError,
    Outcome,
    bookkeeping,
    name_key,
)
from wherewithal.games.editing import FieldSentences, edited, edited_by_hand
from wherewithal.games.kodranni.lists import RULING_FOUNDATION, Foundation, distinct, spelled
from wherewithal.games.kodranni.rolls.practice import can_practise, practice_needed
from wherewithal.games.kodranni.sheet import Echo, Rating, Sheet, Skill, Weight
from wherewithal.schema import Name, fields_of
from wherewithal.text.words import phrase, sentence


def _dead_or_alive(is_dead: bool) -> str:
    if is_dead:
        return sentence("marked_dead", "They are dead.")
    return sentence("marked_alive", "They are alive again.")


@phrase
def opponent_set(dice: int, tier: int, harm: int) -> str:
    return f"An opponent with a usual pool of {dice}d{tier}, and {harm} Harm."


@phrase
def no_longer_an_opponent() -> str:
    return "No longer an opponent."


_SENTENCES: FieldSentences = {
    "dead": _dead_or_alive,
    "opponent": lambda new: (
        opponent_set(new.dice, new.tier, new.harm) if new else no_longer_an_opponent()
    ),
}


@bookkeeping
def edit(
    sheet: Sheet, values: Annotated[Mapping[str, Any], fields_of(Sheet)]
) -> Outcome[Sheet, NoResult]:
    """Set any fields by hand. Lower Foundations take Exertion down to its new maximum."""
    if "traits" in values:
        values = {**values, "traits": distinct(values["traits"])}
    top = Sheet(foundations={**sheet.foundations, **values.get("foundations", {})}).exertion_max
    after, events = edited(sheet, {"exertion": min(sheet.exertion, top), **values}, _SENTENCES)
    return Outcome(after, edited_by_hand(), events)


@phrase
def name_ruling_foundation(name: str) -> str:
    return f"“{name}” is not a listed Skill, so name its ruling Foundation."


@phrase
def skill_stands(rating: int, practice: int) -> str:
    return f"Rating {rating}, with {practice} Practice."


@phrase
def skill_will_rise(name: str, needed: int) -> str:
    return f"The next rating takes {needed}, so {name} rises on its next roll that earns Practice."


@bookkeeping
def set_skill(
    sheet: Sheet,
    name: Name,
    *,
    rating: Rating = 0,
    practice: Amount = 0,
    foundation: Foundation | None = None,
) -> Outcome[Sheet, NoResult]:
    """Add or overwrite a Skill. One that is not on the game's list names its `foundation`."""
    name = next((each for each in sheet.skills if name_key(each) == name_key(name)), spelled(name))
    known = sheet.skills.get(name, Skill())
    skill = Skill(rating, practice, foundation or known.foundation)
    if not skill.foundation and name not in RULING_FOUNDATION:
        raise RefusedError(name_ruling_foundation(name))
    events = [Event(skill_stands(skill.rating, skill.practice))]
    after = replace(sheet, skills={**sheet.skills, name: skill})
    if can_practise(after, name) and practice >= (needed := practice_needed(after, name, rating)):
        events.append(Event(skill_will_rise(name, needed)))
    return Outcome(after, sentence("skill_set", f"{name} set", name=name), events)


@phrase
def skill_removed(name: str) -> str:
    return f"Removed {name}"


@bookkeeping
def remove_skill(sheet: Sheet, name: Name) -> Outcome[Sheet, NoResult]:
    """Take a Skill off the sheet."""
    name, _ = sheet.skill(name)
    left = {each: skill for each, skill in sheet.skills.items() if each != name}
    return Outcome(replace(sheet, skills=left), skill_removed(name))


def _is_carried(title: str, sheet: Sheet) -> bool:
    return any(name_key(echo.title) == name_key(title) for echo in sheet.echoes)


@phrase
def echoes_weigh(weight: int, capacity: int) -> str:
    return f"Echoes weigh {weight}, with a capacity of {capacity}."


@phrase
def no_echo_left() -> str:
    return "No Echo is left: Decadence."


def _with_echoes(sheet: Sheet, echoes: tuple[Echo, ...], headline: str) -> Outcome[Sheet, NoResult]:
    after = replace(sheet, echoes=echoes)
    text = echoes_weigh(after.echo_weight, after.echo_capacity)
    return Outcome(after, headline, [Event(text if echoes else no_echo_left())])


@phrase
def echo_exists(title: str) -> str:
    return f"An Echo called “{title}” is already carried."


@phrase
def echo_added(title: str) -> str:
    return f"New Echo: {title}"


@bookkeeping
def add_echo(sheet: Sheet, title: Name, weight: Weight = 1) -> Outcome[Sheet, NoResult]:
    """Take on an Echo."""
    if _is_carried(title, sheet):
        raise NothingToDoError(echo_exists(title))
    return _with_echoes(
        sheet, (*sheet.echoes, Echo(title, weight)), echo_added(title)
    ).highlighted()


@phrase
def echo_edited(title: str) -> str:
    return f"Edited the Echo {title}"


@bookkeeping
def edit_echo(
    sheet: Sheet, echo: Name, values: Annotated[Mapping[str, Any], fields_of(Echo)]
) -> Outcome[Sheet, NoResult]:
    """Change an Echo's title or weight."""
    old = sheet.echo(echo)
    new = replace(old, **values)
    if name_key(new.title) != name_key(old.title) and _is_carried(new.title, sheet):
        raise RefusedError(echo_exists(new.title))
    echoes = tuple(new if each is old else each for each in sheet.echoes)
    return _with_echoes(sheet, echoes, echo_edited(new.title))


@phrase
def echo_removed(title: str) -> str:
    return f"Removed the Echo {title}"


@bookkeeping
def remove_echo(sheet: Sheet, echo: Name) -> Outcome[Sheet, NoResult]:
    """Let an Echo go."""
    gone = sheet.echo(echo)
    left = tuple(each for each in sheet.echoes if each is not gone)
    return _with_echoes(sheet, left, echo_removed(gone.title))
