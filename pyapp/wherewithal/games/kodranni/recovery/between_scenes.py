"""Between scenes: the whole party's rest, and tending someone who is Dying."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.model.party import gather, in_brief, traced
from wherewithal.games.core import Amount, Event, Outcome, command, name_key, public
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.changes import changes
from wherewithal.games.kodranni.lists import Foundation, Tier, Track
from wherewithal.games.kodranni.recovery.rest import (
    SUPPLIES,
    Length,
    adjust_supply,
    rest,
    suggested_healing,
)
from wherewithal.games.kodranni.rolls.roll import Rolled
from wherewithal.games.kodranni.scenes import scene
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.wounds.harm import heal, stabilise, worst_healable
from wherewithal.schema import Name, at_most, not_empty
from wherewithal.text.words import phrase, sentence

# The Foundation and the Skill that a healer rolls.
TENDING: tuple[Foundation, str] = ("resolve", "Healing")


class MemberRest(TypedDict, total=False):
    """The Storyteller's numbers for one member's rest. Any that is left out is suggested."""

    award: Amount
    track: Track
    healing: Amount
    # The days of each supply that are used up.
    food: Amount
    water: Amount


class PartyRested(TypedDict):
    restored: dict[str, int]
    healed: dict[str, int]


class Tended(Rolled):
    stabilised: bool


def living_characters(party: Party) -> dict[str, Sheet]:
    """Those who are present, alive and not opponents."""
    return {key: sheet for key, sheet in party.living.items() if not sheet.opponent}


def _member_rest(
    sheet: Sheet, length: Length, own: MemberRest, *, meal: bool, tended: bool, day: bool
) -> Outcome[Sheet, Any]:
    """The rest is judged before the day's supplies are used."""
    usual = suggested_healing(length, tended=tended, lacking=sheet.is_lacking)
    steps: list[Outcome[Sheet, Any]] = [
        traced(rest, sheet, length, meal=meal, award=own.get("award"))
    ]
    track, points = own.get("track") or worst_healable(sheet), own.get("healing", usual)
    if track and points:
        steps.append(traced(heal, steps[-1].sheet, track, points))
    for supply in SUPPLIES:
        if getattr(sheet, f"{supply}_days") is not None and (used := own.get(supply, int(day))):
            steps.append(traced(adjust_supply, steps[-1].sheet, supply, -used))
    events = [event for step in steps for event in step.events]
    played = tuple(each for step in steps for each in step.calls)
    return replace(steps[0], sheet=steps[-1].sheet, events=events, calls=played)


@phrase
def cannot_rest(name: str, reason: str) -> str:
    return f"{name}: {reason}"


@phrase
def party_rested(length: str) -> str:
    return f"The party takes a {length} rest"


@public
@command
def rest_party(
    party: Party,
    length: Length,
    *,
    meal: bool = False,
    tended: bool = False,
    day: bool = False,
    rests: Annotated[Mapping[Name, MemberRest], at_most(100), not_empty] | None = None,
) -> Outcome[Party, PartyRested]:
    """Exertion, healing and supplies for those in `rests`, or else for every living character."""
    given: Mapping[str, MemberRest] = rests or {
        key: MemberRest() for key in living_characters(party)
    }
    if not given:
        raise RefusedError(sentence("nobody_to_rest", "There is no living character to rest."))
    parts = {}
    for key, own in zip(party.cast(*given), given.values(), strict=True):
        sheet = party.members[party.alive(key)]
        try:
            parts[key] = _member_rest(sheet, length, own, meal=meal, tended=tended, day=day)
        except RefusedError as refusal:
            raise RefusedError(cannot_rest(party.name(key), str(refusal))) from None
    _, events = gather(
        {key: party.name(key) for key in parts},
        parts.__getitem__,
        lambda key, after: changes(party.members[key], after),
    )
    events += party.skipping_absent()
    result: PartyRested = {
        "restored": {key: part.result["restored"] for key, part in parts.items()},
        "healed": {
            key: _total_harm(party.members[key]) - _total_harm(each.sheet)
            for key, each in parts.items()
        },
    }
    return Outcome(party.with_parts(parts), party_rested(length), events, result, "good", parts)


def _total_harm(sheet: Sheet) -> int:
    return sum(sheet.harm.values())


@phrase
def leaves_trait(trait: str) -> str:
    return f"It leaves the Trait {trait}."


def _stabilise_with_trait(sheet: Sheet, trait: str | None) -> Outcome[Sheet, Any]:
    own = stabilise(sheet)
    if not trait or name_key(trait) in map(name_key, sheet.traits):
        return own
    after = replace(own.sheet, traits=(*sheet.traits, trait))
    return replace(own, sheet=after, events=[*own.events, Event(leaves_trait(trait))])


@phrase
def tended(healer: str, patient: str, *, stabilised: bool) -> str:
    return f"{healer} {'stabilises' if stabilised else 'cannot stabilise'} {patient}"


@phrase
def not_dying(name: str) -> str:
    return f"{name} is not Dying, and only the Dying are tended with a roll."


@phrase
def still_dying() -> str:
    return "Still Dying: the Storyteller decides their fate."


@public
@command
def tend(
    party: Party,
    who: Name,
    patient: Name,
    *,
    tier: Tier = 8,
    exertion: Amount = 0,
    echo: Name | None = None,
    myth: Name | None = None,
    trait: Name | None = None,
    dice: Dice = SECURE,
) -> Outcome[Party, Tended]:
    """An ordinary roll of Resolve and Healing, in which one Mark stabilises the patient."""
    who, patient = map(party.alive, party.cast(who, patient))
    healer, name, sheet = party.name(who), party.name(patient), party.members[patient]
    if not sheet.dying:
        raise RefusedError(not_dying(name))
    # This comes before the roll, so that no dice are asked for if the Trait cannot be added.
    saved = _stabilise_with_trait(sheet, trait)
    rolled = scene.roll(
        party, who, *TENDING, tier=tier, exertion=exertion, echo=echo, myth=myth, dice=dice
    )
    marks = rolled.result["marks"]
    theirs = saved if marks else Outcome(sheet, "", [Event(still_dying())], tone="bad")
    headline = tended(healer, name, stabilised=marks > 0)
    # The headline already says that they are stable, so that event is left out.
    patient_events = theirs.events[1:] if marks else theirs.events
    events = [in_brief(rolled), *patient_events]
    parts = {
        who: replace(rolled.about(rolled.sheet.members[who]), headline=headline),
        patient: replace(theirs, headline=headline),
    }
    result: Tended = {**rolled.result, "stabilised": marks > 0}
    outcome = Outcome(rolled.sheet.with_parts(parts), headline, events, result, theirs.tone, parts)
    return outcome.highlighted() if marks else outcome
