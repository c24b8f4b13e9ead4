"""A worked example: a script played once, and kept as moments to step through."""

from typing import NamedTuple

from wherewithal.dice import SECURE, NeedsDiceError, RefusedError, seeded
from wherewithal.games import NeedsChoiceError
from wherewithal.games.core import Event
from wherewithal.schema import Json
from wherewithal.script import Script, refuse_left_over, step_dice
from wherewithal.table.changes import run_on
from wherewithal.table.character import Character
from wherewithal.table.history import Entry


class Moment(NamedTuple):
    """The character after a step, and what to say about that step."""

    character: Character
    command: Json
    note: str = ""
    entry: Entry | None = None


def moments(character: Character, script: Script | None) -> list[Moment]:
    found = [Moment(character, {})]
    if not script:
        return found
    source = SECURE if script.seed is None else seeded(script.seed)
    for index, step in enumerate(script.steps):
        dice = step_dice(step, source)
        try:
            outcome = run_on(character, script.game, step.command, dice)
            refuse_left_over(dice)
        except (RefusedError, NeedsDiceError, NeedsChoiceError) as stop:
            headline = "Refused" if isinstance(stop, RefusedError) else "Not finished"
            entry = Entry(index, headline, (Event(str(stop), tuple(dice.rolled)),), "bad")
        else:
            character = character.with_sheet(script.game, outcome.sheet)
            entry = Entry(index, outcome.headline, tuple(outcome.events), outcome.tone)
        found.append(Moment(character, step.command, step.note, entry))
    return found
