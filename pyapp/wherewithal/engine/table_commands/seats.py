"""Commands for who sits at the table."""

from dataclasses import replace
from typing import Annotated

from wherewithal.dice import RefusedError
from wherewithal.engine import campaign_wording
from wherewithal.engine import wording as say
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Name, not_empty


@public
@bookkeeping
def seat(table: Table, member: Name) -> Played:
    character, campaign = table.character(member), table.campaign
    name, events = character.title, []
    if campaign.overrules(character):
        table = table.with_character(member, campaign.ruled(character))
        events = [Event(campaign_wording.sheets_follow([name]))]
    after = replace(campaign, seats=tuple(dict.fromkeys([*campaign.seats, member])))
    return Outcome(table.with_campaign(after), say.joins(name), events)


@public
@bookkeeping
def seat_several(table: Table, members: Annotated[tuple[Name, ...], not_empty]) -> Played:
    names = [table.character(member).title for member in members]
    for member in members:
        table = seat(table, member).sheet
    return Outcome(table, say.join(names) if names[1:] else say.joins(names[0]))


@public
@bookkeeping
def unseat(table: Table, member: Name) -> Played:
    """Also frees the seat of a character who is no longer on this device."""
    leaving = table.find(member)
    name = leaving.title if leaving else say.unnamed()
    return Outcome(table.without(member), say.leaves(name))


@bookkeeping
def swap_seats(table: Table, member: Name, other: Name) -> Played:
    seated, places = table.seated, {member: other, other: member}
    if not places.keys() <= seated.keys():
        raise RefusedError(say.has_left())
    after = replace(table.campaign, seats=tuple(places.get(s, s) for s in table.campaign.seats))
    headline = say.changes_seats(seated[member].title, seated[other].title)
    return Outcome(table.with_campaign(after), headline)


@bookkeeping
def set_opponent(table: Table, member: Name, opponent: Character) -> Played:
    """Bring an opponent in under the id `member`, or replace the one who has it."""
    after = table.following_name(member, opponent.title).campaign.with_opponent(member, opponent)
    return Outcome(table.with_campaign(after), say.opponent(opponent.title))


@bookkeeping
def free_seats(table: Table) -> Played:
    """Those of characters who are deleted, or not on this device."""
    campaign, seated = table.campaign, table.seated
    empty = [seat for seat in campaign.seats if seat not in seated]
    for each in empty:
        campaign = campaign.without(each)
    return Outcome(table.with_campaign(campaign), campaign_wording.seats_freed(len(empty)))
