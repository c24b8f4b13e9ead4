"""Sheet commands that do more when they are played at the GM's table.

In a campaign, a party's command takes the place of the sheet's command of the same name. These take
the same arguments as the sheet's, and `who`.
"""

from collections.abc import Callable
from dataclasses import replace
from inspect import Parameter, Signature, signature
from typing import Any

from wherewithal.games.core import Outcome, bookkeeping, command, public
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.editing import edit
from wherewithal.games.meteor.fights.morale import with_morale
from wherewithal.games.meteor.gear.inventory import add_item, edit_item, install
from wherewithal.games.meteor.saves.tracks import adjust, lose
from wherewithal.games.meteor.stat_blocks.commands import add_gear
from wherewithal.schema import Name

_Command = Callable[..., Outcome[Any, Any]]


def _in_place_of(sheet_command: _Command, rule: _Command, **defaults: object) -> _Command:
    """`rule` as a party's command, with the name and the arguments of `sheet_command`."""

    def run(party: Party, who: str, **arguments: Any) -> Outcome[Party, Any]:
        outcome = rule(party, who, sheet_command, **{**defaults, **arguments})
        return replace(outcome, is_private=party.members[party.find(who)].opponent)

    _sheet, *own = signature(sheet_command).parameters.values()
    parameters = [
        Parameter("party", Parameter.POSITIONAL_ONLY),
        Parameter("who", Parameter.POSITIONAL_OR_KEYWORD, annotation=Name),
    ]
    for each in own:
        default = defaults.get(each.name, each.default)
        parameters.append(each.replace(kind=Parameter.KEYWORD_ONLY, default=default))
    run.__name__, run.__doc__ = sheet_command.__name__, sheet_command.__doc__
    run.__dict__["__signature__"] = Signature(parameters)
    return public(bookkeeping(run) if sheet_command.__dict__["is_by_hand"] else command(run))


def _keeping_notes(
    party: Party, who: str, sheet_command: _Command, *, hide_notes: bool, **arguments: Any
) -> Outcome[Party, Any]:
    """Notes that are written at the table are the GM's. On a player's device they are their own."""
    return party.act(who, sheet_command, hide_notes=hide_notes and not party.is_remote, **arguments)


def _testing_morale(
    party: Party, who: str, sheet_command: _Command, **arguments: Any
) -> Outcome[Party, Any]:
    """An opponent who is brought down by hand shakes the others as a strike would."""
    return with_morale(party, party.act(who, sheet_command, **arguments))


_WRITING_NOTES = (add_item, install, edit_item, add_gear)
_HARMING = (adjust, lose, edit)
OPPONENTS_ONLY = tuple(each.__name__ for each in _HARMING)
SHEET_COMMANDS = [
    *(_in_place_of(each, _keeping_notes, hide_notes=True) for each in _WRITING_NOTES),
    *(_in_place_of(each, _testing_morale) for each in _HARMING),
]
