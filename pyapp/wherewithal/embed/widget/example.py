"""A worked example: a script that is played once, with the state after each step kept."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.dice import NeedsDiceError, RefusedError
from wherewithal.dice.sources import no_such_face
from wherewithal.engine.log import Entry, new_entry
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, NeedsChoiceError, Outcome
from wherewithal.engine.summary import changes_in
from wherewithal.schema import Json
from wherewithal.script import ALONE, Script
from wherewithal.store.formats import FIRST_CAMPAIGN

if TYPE_CHECKING:
    from wherewithal.engine.model.table import Value

# All that a widget holds, by record id. A party's campaign comes first.
Values = Mapping[str, "Value"]


class Moment(NamedTuple):
    """The values after a step, and what to say about that step."""

    values: Values
    command: Json
    note: str = ""
    entry: Entry | None = None
    # An error in the script, shown when the author checks the page. Readers see a refused step.
    mistake: str = ""


def values_on(table: Table) -> Values:
    """Converts a script's table to records. A script keys members by name, so they get ids here."""
    if not table.campaign_id:
        return {ALONE: table.character(ALONE)}
    seats = {name: f"member-{number}" for number, name in enumerate(table.campaign.members)}
    members = {seat: table.character(name) for name, seat in seats.items()}
    return {FIRST_CAMPAIGN: table.campaign.renumbered(seats), **members}


def moments(start: Values, script: Script | None) -> list[Moment]:
    found = [Moment(start, {})]
    if not script:
        return found
    table, source = script.table, script.dice
    if not script.members:
        table = table.with_values(start)
    for index, step in enumerate(script.steps):
        dice, mistake = step.faces(source), ""
        try:
            outcome = script.play(table, step, dice)
        except (RefusedError, NeedsDiceError, NeedsChoiceError) as stop:
            if stop.kind == no_such_face.__name__:
                mistake = f"script.steps[{index}].dice: {stop}"
            headline = "Refused" if isinstance(stop, RefusedError) else "Not finished"
            outcome = Outcome(table, headline, [Event(str(stop), tuple(dice.rolled))], tone="bad")
        changes = changes_in(table.campaign_id or ALONE, table, outcome.sheet, outcome.events)
        table = outcome.sheet
        entry = new_entry(
            outcome.headline, outcome.events, outcome.tone, changes, id=f"step-{index}"
        )
        found.append(Moment(values_on(table), step.command, step.note, entry, mistake))
    return found
