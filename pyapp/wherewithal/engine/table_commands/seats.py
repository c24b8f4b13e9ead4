"""Commands for who sits at the table."""

from dataclasses import replace
from typing import Annotated

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import party_rules
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.colours import colour_of, free_colour
from wherewithal.engine.model.names import unnamed
from wherewithal.engine.model.party import has_left
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, Outcome
from wherewithal.engine.reducer import Played
from wherewithal.engine.table_commands.campaigns import sheets_follow
from wherewithal.schema import Name, not_empty
from wherewithal.text.words import count, listed, phrase, sentence


@phrase
def join(names: list[str]) -> str:
    return f"{listed(names)} join the table"


@phrase
def joins(name: str) -> str:
    return f"{name} joins the table"


@phrase
def leaves(name: str) -> str:
    return f"{name} leaves the table"


@phrase
def changes_seats(name: str, other: str) -> str:
    return f"{name} changes seats with {other}"


@phrase
def seats_freed(number: int) -> str:
    return f"{count(number, 'seat')} freed"


def _with_own_colour(table: Table, member: str) -> Table:
    """A newcomer whose colour is taken gets a free one, unless somebody chose it for them."""
    character, seated = table.character(member), table.seated
    others = [key for key in table.campaign.members if key in seated and key != member]
    taken = {colour_of(key, seated[key].colour) for key in others}
    if character.colour or colour_of(member, "") not in taken:
        return table
    if not (colour := free_colour(taken)):
        return table
    return table.with_character(member, replace(character, colour=colour))


@public
@bookkeeping
def seat(table: Table, member: Name) -> Played:
    table = _with_own_colour(table, member)
    character, campaign = table.character(member), table.campaign
    name, events = character.title, []
    if campaign.differs_from_house_rules(character):
        table = table.with_character(member, campaign.with_house_rules(character))
        events = [Event(sheets_follow([name]))]
    after = replace(campaign, seats=tuple(dict.fromkeys([*campaign.seats, member])))
    return Outcome(table.with_campaign(after), joins(name), events)


@public
@bookkeeping
def seat_several(table: Table, members: Annotated[tuple[Name, ...], not_empty]) -> Played:
    names = [table.character(member).title for member in members]
    for member in members:
        table = seat(table, member).sheet
    return Outcome(table, join(names) if len(names) > 1 else joins(names[0]))


@public
@bookkeeping
def unseat(table: Table, member: Name) -> Played:
    """Removes someone from the table, even a character who is no longer on this device."""
    leaving = table.find(member)
    name = leaving.title if leaving else unnamed()
    return Outcome(table.without(member), leaves(name))


@bookkeeping
def swap_seats(table: Table, member: Name, other: Name) -> Played:
    seated, places = table.seated, {member: other, other: member}
    if not places.keys() <= seated.keys():
        raise RefusedError(has_left())
    after = replace(table.campaign, seats=tuple(places.get(s, s) for s in table.campaign.seats))
    headline = changes_seats(seated[member].title, seated[other].title)
    return Outcome(table.with_campaign(after), headline)


@bookkeeping
def set_opponent(table: Table, member: Name, opponent: Character) -> Played:
    """Bring an opponent in under the id `member`, or replace the one who has it."""
    campaign = table.before_rename(member, opponent.title).campaign
    after = table.with_campaign(campaign.with_opponent(member, opponent))
    headline = sentence("opponent", f"Opponent: {opponent.title}", name=opponent.title)
    events: list[Event] = []
    if member in campaign.opponents:
        for game in opponent.games:
            edited = party_rules(game).after_edit(
                table.party(game), Outcome(after.party(game), headline)
            )
            after = after.with_party(game, edited.sheet)
            events += edited.events
    return Outcome(after, headline, events)


@public
@bookkeeping
def change_sides(table: Table, member: Name, ally: bool = True) -> Played:
    """An opponent joins the party as an ally, or turns against it again."""
    name = table.character(member).title
    if member not in table.campaign.opponents:
        text = f"{name} is a character. Only an opponent can change sides."
        raise RefusedError(sentence("not_an_opponent", text, name=name))
    after = table.with_character(member, replace(table.character(member), ally=ally))
    text = f"{name} joins the party's side" if ally else f"{name} turns against the party"
    return Outcome(after, sentence("changed_sides", text, name=name, ally=ally))


@bookkeeping
def free_seats(table: Table) -> Played:
    """Frees the seats of characters who are deleted, or not on this device."""
    campaign, seated = table.campaign, table.seated
    empty = [seat for seat in campaign.seats if seat not in seated]
    for each in empty:
        table = table.without(each)
    return Outcome(table, seats_freed(len(empty)))
