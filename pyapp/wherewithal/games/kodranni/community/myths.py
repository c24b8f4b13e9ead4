"""Adding, editing and removing the community's Myths."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, command, public
from wherewithal.games.kodranni.campaign import ACTIVE_MYTHS, Changed, Party, campaign_changed
from wherewithal.games.kodranni.lists import among
from wherewithal.games.kodranni.myths import Myth
from wherewithal.schema import Name, fields_of, load
from wherewithal.text.words import phrase

MythFields = Annotated[Mapping[str, Any], fields_of(Myth)]


@phrase
def myth_fades(title: str) -> str:
    return f"“{title}” fades."


@phrase
def myth_returns(title: str) -> str:
    return f"“{title}” is active again."


@phrase
def myth_effects(effects: Sequence[str]) -> str:
    return f"{'; '.join(effects)}." if effects else "It has no effect on the rules."


def _with_myths(
    party: Party, myths: Sequence[Myth], headline: str, described: Myth | None
) -> Changed:
    before = party.campaign
    after = replace(before, myths=tuple(myths))
    events = [Event(myth_effects(described.effects))] if described else []
    faded, active = myths[ACTIVE_MYTHS:], after.active_myths
    events += [Event(myth_fades(m.title)) for m in before.active_myths if m in faded]
    events += [Event(myth_returns(m.title)) for m in before.myths[ACTIVE_MYTHS:] if m in active]
    return campaign_changed(party, after, headline, events)


@phrase
def myth_exists(title: str) -> str:
    return f"The community already has a Myth called “{title}”."


def _refuse_taken(title: str, myths: Sequence[Myth]) -> None:
    if among((myth.title for myth in myths), title):
        raise RefusedError(myth_exists(title))


@phrase
def myth_added(title: str) -> str:
    return f"New Myth: {title}"


@public
@command
def add_myth(party: Party, myth: Myth) -> Changed:
    """Add the newest Myth, such as one that the community starts with."""
    myths = party.campaign.myths
    _refuse_taken(myth.title, myths)
    return _with_myths(party, (myth, *myths), myth_added(myth.title), myth)


@phrase
def myth_edited(title: str) -> str:
    return f"Edited the Myth {title}"


@public
@command
def edit_myth(party: Party, myth: Name, values: MythFields) -> Changed:
    myths, old = party.campaign.myths, party.campaign.myth(myth)
    new = load(Myth, {**vars(old), **values})
    _refuse_taken(new.title, [each for each in myths if each is not old])
    edited = [new if each is old else each for each in myths]
    return _with_myths(party, edited, myth_edited(new.title), new)


@phrase
def myth_removed(title: str) -> str:
    return f"Removed the Myth {title}"


@public
@command
def remove_myth(party: Party, myth: Name) -> Changed:
    gone = party.campaign.myth(myth)
    left = [each for each in party.campaign.myths if each is not gone]
    return _with_myths(party, left, myth_removed(gone.title), None)
