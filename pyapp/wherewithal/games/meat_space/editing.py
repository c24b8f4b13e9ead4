"""Setting the sheet's fields by hand."""

from collections.abc import Mapping
from typing import Annotated, Any

from wherewithal.games.core import NoResult, Outcome, bookkeeping, phrase
from wherewithal.games.editing import How, edit_headline, edited
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.games.meat_space.strain import make_downed
from wherewithal.schema import fields_of


@phrase
def house_rule_set(on: bool) -> str:
    if on:
        return "House rule on: the Exhaustion die stops at a d20."
    return "House rule off: the Exhaustion die stops at a d12."


@phrase
def die_set(sides: int) -> str:
    return f"The Exhaustion die is now a d{sides}."


@bookkeeping
def edit(
    sheet: Sheet, values: Annotated[Mapping[str, Any], fields_of(Sheet)], how: How = "typed"
) -> Outcome[Sheet, NoResult]:
    """Set any fields by hand. Strain set to 0 is Downed, as from any other cause."""
    after, events = edited(sheet, values, {"house_d20": house_rule_set, "exhaustion_die": die_set})
    if sheet.strain and not after.strain:
        after = make_downed(after, events)
    return Outcome(after, edit_headline(how), events)
