"""Commands that mark anyone, in any game, with a condition in the table's own words."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.commands import bookkeeping
from wherewithal.engine.model.character import MAX_CONDITIONS
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import NothingToDoError, Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Name
from wherewithal.text.words import name_key, sentence


@bookkeeping
def mark_condition(table: Table, who: Name, condition: Name) -> Played:
    character = table.character(who)
    if name_key(condition) in map(name_key, character.conditions):
        text = f"{character.title} is already marked “{condition}”."
        raise NothingToDoError(sentence("already_marked", text, condition=condition))
    if len(character.conditions) >= MAX_CONDITIONS:
        text = f"{character.title} has {MAX_CONDITIONS} conditions. Remove one first."
        raise RefusedError(sentence("too_many_conditions", text, limit=MAX_CONDITIONS))
    after = replace(character, conditions=(*character.conditions, condition))
    headline = sentence("condition_marked", f"Marked “{condition}”", condition=condition)
    return Outcome(table.with_character(who, after), headline)


@bookkeeping
def unmark_condition(table: Table, who: Name, condition: Name) -> Played:
    character = table.character(who)
    kept = tuple(each for each in character.conditions if name_key(each) != name_key(condition))
    if kept == character.conditions:
        text = f"{character.title} is not marked “{condition}”."
        raise NothingToDoError(sentence("not_marked", text, condition=condition))
    headline = sentence("condition_unmarked", f"No longer “{condition}”", condition=condition)
    return Outcome(table.with_character(who, replace(character, conditions=kept)), headline)
