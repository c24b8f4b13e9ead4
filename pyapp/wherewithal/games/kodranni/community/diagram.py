"""Changes to the Hierarchy Diagram's people and axes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, Outcome, command, public
from wherewithal.games.kodranni.campaign import (
    MOST_AXES,
    Campaign,
    Changed,
    Party,
    Person,
    Rank,
    campaign_changed,
    is_dead,
)
from wherewithal.games.kodranni.lists import among
from wherewithal.schema import Name
from wherewithal.text.words import listed, phrase, sentence


def _remove_from_outsiders(campaign: Campaign, person: str, events: list[Event]) -> Campaign:
    if not (outsider := among(campaign.outsiders, person)):
        return campaign
    events.append(Event(sentence("no_longer_an_outsider", "They are no longer an Outsider.")))
    return replace(campaign, outsiders=tuple(n for n in campaign.outsiders if n != outsider))


def _with_rank(campaign: Campaign, person: str, axis: str, tier: Rank | None) -> Campaign:
    held = {name: rank for name, rank in campaign.ranks_of(person).items() if name != axis}
    if tier:
        held[axis] = tier
    return replace(campaign, ranks={**campaign.ranks, person: held})


@phrase
def placed(person: str, axis: str, tier: str | None) -> str:
    return f"{person} is {tier.title()} in {axis}" if tier else f"{person} has no tier in {axis}"


@phrase
def left_axis(axis: str) -> str:
    return f"They give up their tier in {axis}."


@public
@command
def place(
    party: Party, person: Name, axis: Name, tier: Rank | None, *, leaving: Name | None = None
) -> Changed:
    """Put someone on a tier of an axis, or take them off it. `leaving` is an axis they give up."""
    who, after = party.person(person), party.campaign
    axis, events = after.axis(axis), []
    if before := after.ranks_of(who.name).get(axis):
        events.append(Event(sentence("rank_before", f"They were {before.title()}.", tier=before)))
    if leaving and (left := after.axis(leaving)) != axis:
        events.append(Event(left_axis(left)))
        after = _with_rank(after, who.name, left, None)
    if tier:
        after = _remove_from_outsiders(after, who.name, events)
    after = _with_rank(after, who.name, axis, tier)
    return Outcome(party.with_diagram(after, who), placed(who.name, axis, tier), events)


@phrase
def crowned(person: str | None) -> str:
    return f"{person} is the Ruler" if person else "There is no Ruler"


@phrase
def deposed(person: str) -> str:
    return f"{person} no longer rules."


@public
@command
def crown(party: Party, person: Name | None) -> Changed:
    """Name the Ruler, who keeps their tiers, or leave the seat empty."""
    after, events = party.campaign, []
    who = party.person(person) if person else None
    ruler = who.name if who else None
    if after.ruler and not (ruler and after.is_ruler(ruler)):
        events.append(Event(deposed(after.ruler)))
    if ruler:
        after = _remove_from_outsiders(after, ruler, events)
    return Outcome(party.with_diagram(replace(after, ruler=ruler), who), crowned(ruler), events)


def _off_the_diagram(campaign: Campaign, person: str) -> Campaign:
    after = _remove_from_outsiders(campaign, person, [])
    ranks = {name: held for name, held in after.ranks.items() if name != person}
    return replace(after, ranks=ranks, ruler=None if after.is_ruler(person) else after.ruler)


def _set_apart_text(person: str) -> str:
    text = f"{person} is an Outsider"
    return sentence("set_apart", text, person=person)


@public
@command
def set_apart(party: Party, person: Name) -> Changed:
    """Make someone an Outsider. They lose any place that they had."""
    who = party.person(person)
    after = _off_the_diagram(party.campaign, who.name)
    after = replace(after, outsiders=(*after.outsiders, who.name))
    return Outcome(party.with_diagram(after, who), _set_apart_text(who.name)).highlighted()


@phrase
def not_on_the_diagram(person: str) -> str:
    return f"{person} is not on the Diagram."


def _find_on_diagram(party: Party, person: str) -> Person:
    found = party.person(person)
    if found not in party.persons:
        raise RefusedError(not_on_the_diagram(found.name))
    return found


@phrase
def person_removed(person: str) -> str:
    return f"{person} is taken off the Diagram"


@public
@command
def remove_person(party: Party, person: Name) -> Changed:
    name = _find_on_diagram(party, person).name
    after = _off_the_diagram(party.campaign, name)
    return Outcome(party.with_diagram(after), person_removed(name))


@phrase
def renamed(old: str, new: str) -> str:
    return f"{old} is now called {new}"


@public
@command
def rename_person(party: Party, person: Name, name: Name) -> Changed:
    """Change a name on the Diagram. No sheet's name changes."""
    old, campaign = _find_on_diagram(party, person), party.campaign
    if among(campaign.people, name) not in (None, old.name):
        raise RefusedError(
            sentence("already_on_the_diagram", f"{name} is already on the Diagram.", person=name)
        )
    after = party.with_diagram(campaign.renamed(old.name, name), replace(old, name=name))
    return Outcome(after, renamed(old.name, name))


@public
@command
def identify_person(party: Party, person: Name, member: Name) -> Changed:
    """Someone on the Diagram now has a sheet. The member swaps their own places for these."""
    old, key = _find_on_diagram(party, person), party.with_absent.alive(member)
    if old.dead:
        raise RefusedError(is_dead(old.name))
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


@phrase
def axis_exists(name: str) -> str:
    return f"The Diagram already has an axis called “{name}”."


@phrase
def axis_added(name: str) -> str:
    return f"New axis: {name}"


@public
@command
def add_axis(party: Party, name: Name) -> Changed:
    axes = party.campaign.axes
    if among(axes, name):
        raise RefusedError(axis_exists(name))
    if len(axes) == MOST_AXES:
        raise RefusedError(
            sentence("too_many_axes", f"The Diagram has at most {MOST_AXES} axes.", most=MOST_AXES)
        )
    return campaign_changed(party, replace(party.campaign, axes=(*axes, name)), axis_added(name))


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
        raise RefusedError(axis_exists(name))
    after = _with_axes(party.campaign, {each: name if each == old else each for each in axes})
    return campaign_changed(party, after, renamed(old, name))


@phrase
def axis_removed(name: str) -> str:
    return f"Removed the axis {name}"


@phrase
def tiers_lost(people: Sequence[str]) -> str:
    return f"With it go the tiers of {listed(people)}."


@public
@command
def remove_axis(party: Party, axis: Name) -> Changed:
    campaign, gone = party.campaign, party.campaign.axis(axis)
    after = _with_axes(campaign, {each: each for each in campaign.axes if each != gone})
    losers = [person for person, held in campaign.ranks.items() if gone in held]
    events = [Event(tiers_lost(losers))] if losers else []
    return campaign_changed(party, after, axis_removed(gone), events)
