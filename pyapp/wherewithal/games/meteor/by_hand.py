"""Rolling a new sheet, and editing one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Event, NoResult, Outcome, bookkeeping
from wherewithal.games.editing import edited
from wherewithal.games.meteor.sheet import ABILITIES, Sheet, label
from wherewithal.games.meteor.tracks import after_loss
from wherewithal.schema import fields_of


@bookkeeping
def roll_character(sheet: Sheet, *, dice: Dice = SECURE) -> Outcome[Sheet, NoResult]:
    """Roll 3d6 for each Ability and a d6 for HP, as Cairn does."""
    values: dict[str, Any] = {}
    events = []
    for track, number in [*((ability, 3) for ability in ABILITIES), ("hp", 1)]:
        rolled = tuple(dice.roll(6, label(track)) for _ in range(number))
        values[track] = values[f"{track}_max"] = sum(die.face for die in rolled)
        events.append(Event(f"{label(track)} {values[track]}.", rolled))
    return Outcome(replace(sheet, **values), "Rolled a character", events)


@bookkeeping
def edit(
    sheet: Sheet, values: Annotated[Mapping[str, Any], fields_of(Sheet)], *, dice: Dice = SECURE
) -> Outcome[Sheet, NoResult]:
    """Set any fields by hand. Resolve set to 0 starts a Panic, as any other cause does."""
    after, events = edited(sheet, values)
    if sheet.dead and after.dead and values.get("dead") is False:
        events.append(Event("At 0 Body the character stays dead: raise Body too."))
    if "panic" not in values:
        after = after_loss(sheet, after, dice, events)
    return Outcome(after, "Edited by hand", events)
