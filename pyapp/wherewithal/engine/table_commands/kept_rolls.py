"""Commands for the named rolls that are saved on a character's sheet."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.commands import bookkeeping
from wherewithal.engine.model.character import MAX_ROLLS
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Line, Name
from wherewithal.text.words import phrase


@phrase
def roll_kept(text: str) -> str:
    return f"Roll kept: {text}"


@phrase
def roll_forgotten(text: str) -> str:
    return f"Roll removed: {text}"


@phrase
def roll_is_kept(text: str) -> str:
    return f"{text} is on the sheet already."


@phrase
def too_many_rolls(limit: int) -> str:
    return f"A character keeps at most {limit} rolls. Remove one first."


@bookkeeping
def keep_roll(
    table: Table, who: Name, notation: Line, name: Line = "", instead_of: Line | None = None
) -> Played:
    """Saves a roll, or replaces the one that `instead_of` names. `name` becomes its label."""
    from wherewithal.dice.notation import parse  # Few moves need it.

    expression, character = parse(notation), table.character(who)
    if name.strip():
        expression = parse(f"{expression.text}#{name.strip()}")
    text, kept = expression.typed, list(character.rolls)
    if text in kept and text != instead_of:
        raise RefusedError(roll_is_kept(text))
    if instead_of in kept:
        kept[kept.index(instead_of)] = text
    elif len(kept) == MAX_ROLLS:
        raise RefusedError(too_many_rolls(MAX_ROLLS))
    else:
        kept.append(text)
    after = replace(character, rolls=tuple(kept))
    return Outcome(table.with_character(who, after), roll_kept(text))


@bookkeeping
def forget_roll(table: Table, who: Name, text: Line) -> Played:
    character = table.character(who)
    after = replace(character, rolls=tuple(each for each in character.rolls if each != text))
    return Outcome(table.with_character(who, after), roll_forgotten(text))
