"""The sheet's list of Abilities. Performing one is in `exhaustion.py`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.games.core import (
    Amount,
    NoResult,
    NothingToDoError,
    Outcome,
    bookkeeping,
    name_key,
    phrase,
    sentence,
)
from wherewithal.games.editing import edited
from wherewithal.games.meat_space.sheet import Ability, Sheet
from wherewithal.schema import Line, Name, fields_of


@phrase
def ability_exists(name: str) -> str:
    return f"There is already an Ability called “{name}”."


def ability_named(sheet: Sheet, name: str) -> Ability | None:
    return next((each for each in sheet.abilities if name_key(each.name) == name_key(name)), None)


def ability_with_id(sheet: Sheet, uid: str) -> Ability | None:
    return next((each for each in sheet.abilities if uid and each.uid == uid), None)


def listed_ability(sheet: Sheet, name: str) -> Ability:
    """The Ability with this id or name. Refuses if there is none."""
    found = ability_with_id(sheet, name) or ability_named(sheet, name)
    if not found:
        text = f"No Ability on the sheet is called “{name}”."
        raise NothingToDoError(sentence("no_such_ability", text, name=name))
    return found


@bookkeeping
def add_ability(
    sheet: Sheet,
    name: Name,
    *,
    action_points: Amount = 0,
    quick_points: Amount = 0,
    text: Line = "",
) -> Outcome[Sheet, NoResult]:
    """Put an Ability on the sheet, with its cost and what it does."""
    if namesake := ability_named(sheet, name):
        if (namesake.action_points, namesake.quick_points) == (action_points, quick_points):
            raise NothingToDoError(ability_exists(name))
        raise RefusedError(ability_exists(name))
    new = Ability(name, action_points, quick_points, text)
    after = replace(sheet, abilities=(*sheet.abilities, new))
    return Outcome(after, sentence("ability_added", f"Added {name}", name=name))


@bookkeeping
def edit_ability(
    sheet: Sheet, ability: Name, values: Annotated[Mapping[str, Any], fields_of(Ability)]
) -> Outcome[Sheet, NoResult]:
    """Rename an Ability or change its cost. A new spelling does not hide a repeat."""
    old = listed_ability(sheet, ability)
    new, events = edited(old, values)
    others = [each for each in sheet.abilities if each is not old]
    if any(name_key(each.name) == name_key(new.name) for each in others):
        raise RefusedError(ability_exists(new.name))
    abilities = tuple(new if each is old else each for each in sheet.abilities)
    performed = tuple(
        new.name if name_key(name) == name_key(old.name) else name for name in sheet.performed
    )
    after = replace(sheet, abilities=abilities, performed=performed)
    return Outcome(after, sentence("ability_edited", f"Edited {new.name}", name=new.name), events)


@bookkeeping
def remove_ability(sheet: Sheet, ability: Name) -> Outcome[Sheet, NoResult]:
    """Take an Ability off the sheet."""
    gone = listed_ability(sheet, ability)
    after = replace(sheet, abilities=tuple(each for each in sheet.abilities if each is not gone))
    return Outcome(after, sentence("ability_removed", f"Removed {gone.name}", name=gone.name))
