"""Changes to the community's record: its Fortunes, the Hierarchy Diagram and its Myths."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NoResult, Outcome, command, public, sentence
from wherewithal.games.kodranni import party_wording as say
from wherewithal.games.kodranni.campaign import (
    ACTIVE_MYTHS,
    FORTUNE_NAMES,
    MOST_AXES,
    TOP_FORTUNE,
    Campaign,
    Fortune,
    FortuneRating,
    Party,
    Person,
    Rank,
)
from wherewithal.games.kodranni.lists import among
from wherewithal.games.kodranni.myths import Myth
from wherewithal.schema import Name, fields_of, load

Changed = Outcome[Party, NoResult]
MythFields = Annotated[Mapping[str, Any], fields_of(Myth)]


def _changed(party: Party, after: Campaign, headline: str, events: Sequence[Event] = ()) -> Changed:
    return Outcome(party.with_campaign(after), headline, events)


@public
@command
def set_fortune(party: Party, fortune: Fortune, rating: FortuneRating) -> Changed:
    before = party.campaign.fortunes
    after = replace(party.campaign, fortunes={**before, fortune: rating})
    headline = say.fortune_set(fortune, before[fortune], rating, FORTUNE_NAMES[rating])
    return _changed(party, after, headline)


def shifted(party: Party, fortune: Fortune, steps: int) -> Changed:
    rating = party.campaign.fortunes[fortune] + steps
    return set_fortune(party, fortune, max(0, min(TOP_FORTUNE, rating)))


def _taken_in(campaign: Campaign, person: str, events: list[Event]) -> Campaign:
    if not (outsider := among(campaign.outsiders, person)):
        return campaign
    events.append(Event(say.no_longer_an_outsider()))
    return replace(campaign, outsiders=tuple(n for n in campaign.outsiders if n != outsider))


def _ranked(campaign: Campaign, person: str, axis: str, tier: Rank | None) -> Campaign:
    held = {name: rank for name, rank in campaign.ranks_of(person).items() if name != axis}
    if tier:
        held[axis] = tier
    return replace(campaign, ranks={**campaign.ranks, person: held})


@public
@command
def place(
    party: Party, person: Name, axis: Name, tier: Rank | None, *, leaving: Name | None = None
) -> Changed:
    """Put someone on a tier of an axis, or take them off it. `leaving` is an axis they give up."""
    who, after = party.person(person), party.campaign
    axis, events = after.axis(axis), []
    if before := after.ranks_of(who.name).get(axis):
        events.append(Event(say.rank_before(before)))
    if leaving and (left := after.axis(leaving)) != axis:
        events.append(Event(say.left_axis(left)))
        after = _ranked(after, who.name, left, None)
    if tier:
        after = _taken_in(after, who.name, events)
    after = _ranked(after, who.name, axis, tier)
    return Outcome(party.with_diagram(after, who), say.placed(who.name, axis, tier), events)


@public
@command
def crown(party: Party, person: Name | None) -> Changed:
    """Name the Ruler, who keeps their tiers, or leave the seat empty."""
    after, events = party.campaign, []
    who = party.person(person) if person else None
    ruler = who.name if who else None
    if after.ruler and not (ruler and after.is_ruler(ruler)):
        events.append(Event(say.deposed(after.ruler)))
    if ruler:
        after = _taken_in(after, ruler, events)
    return Outcome(party.with_diagram(replace(after, ruler=ruler), who), say.crowned(ruler), events)


def _off_the_diagram(campaign: Campaign, person: str) -> Campaign:
    after = _taken_in(campaign, person, [])
    ranks = {name: held for name, held in after.ranks.items() if name != person}
    return replace(after, ranks=ranks, ruler=None if after.is_ruler(person) else after.ruler)


@public
@command
def set_apart(party: Party, person: Name) -> Changed:
    """Make someone an Outsider. They lose any place that they had."""
    who = party.person(person)
    after = _off_the_diagram(party.campaign, who.name)
    after = replace(after, outsiders=(*after.outsiders, who.name))
    return Outcome(party.with_diagram(after, who), say.set_apart(who.name))


def _on_the_diagram(party: Party, person: str) -> Person:
    found = party.person(person)
    if found not in party.persons:
        raise RefusedError(say.not_on_the_diagram(found.name))
    return found


@public
@command
def remove_person(party: Party, person: Name) -> Changed:
    name = _on_the_diagram(party, person).name
    after = _off_the_diagram(party.campaign, name)
    return Outcome(party.with_diagram(after), say.person_removed(name))


@public
@command
def rename_person(party: Party, person: Name, name: Name) -> Changed:
    """Change a name on the Diagram. No sheet's name changes."""
    old, campaign = _on_the_diagram(party, person), party.campaign
    if among(campaign.people, name) not in (None, old.name):
        raise RefusedError(say.already_on_the_diagram(name))
    after = party.with_diagram(campaign.renamed(old.name, name), replace(old, name=name))
    return Outcome(after, say.renamed(old.name, name))


@public
@command
def identify_person(party: Party, person: Name, member: Name) -> Changed:
    """Someone on the Diagram now has a sheet. The member takes their places, in place of any."""
    old, key = _on_the_diagram(party, person), party.with_absent.alive(member)
    if old.dead:
        raise RefusedError(say.is_dead(old.name))
    if party.is_seated(old.member):
        text = f"{old.name} already has a seat at the table."
        raise RefusedError(sentence("already_seated", text, person=old.name))
    campaign = party.campaign
    if own := party.placed_member(key):
        campaign = _off_the_diagram(campaign, own.name)
    new = replace(old, name=campaign.free_name(party.name(key), own=old.name), member=key)
    text = f"{party.name(key)} has their places on the Diagram"
    headline = sentence("person_identified", text, person=old.name, member=party.name(key))
    return Outcome(party.with_diagram(campaign.renamed(old.name, new.name), new), headline)


@public
@command
def add_axis(party: Party, name: Name) -> Changed:
    axes = party.campaign.axes
    if among(axes, name):
        raise RefusedError(say.axis_exists(name))
    if len(axes) == MOST_AXES:
        raise RefusedError(say.too_many_axes(MOST_AXES))
    return _changed(party, replace(party.campaign, axes=(*axes, name)), say.axis_added(name))


def _with_axes(campaign: Campaign, names: Mapping[str, str]) -> Campaign:
    """Keep these axes, each under its new name."""
    ranks = {
        person: {names[axis]: rank for axis, rank in held.items() if axis in names}
        for person, held in campaign.ranks.items()
    }
    return replace(campaign, axes=tuple(names.values()), ranks=ranks)


@public
@command
def rename_axis(party: Party, axis: Name, name: Name) -> Changed:
    axes, old = party.campaign.axes, party.campaign.axis(axis)
    if among(axes, name) not in (None, old):
        raise RefusedError(say.axis_exists(name))
    after = _with_axes(party.campaign, {each: name if each == old else each for each in axes})
    return _changed(party, after, say.renamed(old, name))


@public
@command
def remove_axis(party: Party, axis: Name) -> Changed:
    campaign, gone = party.campaign, party.campaign.axis(axis)
    after = _with_axes(campaign, {each: each for each in campaign.axes if each != gone})
    losers = [person for person, held in campaign.ranks.items() if gone in held]
    events = [Event(say.tiers_lost(losers))] if losers else []
    return _changed(party, after, say.axis_removed(gone), events)


def _with_myths(party: Party, myths: Sequence[Myth], headline: str, told: Myth | None) -> Changed:
    before = party.campaign
    after = replace(before, myths=tuple(myths))
    events = [Event(say.myth_effects(told.effects))] if told else []
    faded, active = myths[ACTIVE_MYTHS:], after.active_myths
    events += [Event(say.myth_fades(m.title)) for m in before.active_myths if m in faded]
    events += [Event(say.myth_returns(m.title)) for m in before.myths[ACTIVE_MYTHS:] if m in active]
    return _changed(party, after, headline, events)


def _refuse_taken(title: str, myths: Sequence[Myth]) -> None:
    if among((myth.title for myth in myths), title):
        raise RefusedError(say.myth_exists(title))


@public
@command
def add_myth(party: Party, myth: Myth) -> Changed:
    """Add the newest Myth, such as one that the community starts with."""
    myths = party.campaign.myths
    _refuse_taken(myth.title, myths)
    return _with_myths(party, (myth, *myths), say.myth_added(myth.title), myth)


@public
@command
def edit_myth(party: Party, myth: Name, values: MythFields) -> Changed:
    myths, old = party.campaign.myths, party.campaign.myth(myth)
    new = load(Myth, {**vars(old), **values})
    _refuse_taken(new.title, [each for each in myths if each is not old])
    edited = [new if each is old else each for each in myths]
    return _with_myths(party, edited, say.myth_edited(new.title), new)


@public
@command
def remove_myth(party: Party, myth: Name) -> Changed:
    gone = party.campaign.myth(myth)
    left = [each for each in party.campaign.myths if each is not gone]
    return _with_myths(party, left, say.myth_removed(gone.title), None)
