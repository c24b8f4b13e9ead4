"""The scene: the Tide, and Omen faces that mean something for now."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.highlights import FIGHT_END, Highlight
from wherewithal.games.core import (
    Amount,
    Event,
    NoResult,
    Outcome,
    S,
    SignedAmount,
    command,
    public,
)
from wherewithal.games.kodranni.campaign import Campaign, Party
from wherewithal.games.kodranni.lists import Foundation, Tier, Track
from wherewithal.games.kodranni.myths import Face, SceneOmen, omen_set
from wherewithal.games.kodranni.rolls import opponents
from wherewithal.games.kodranni.rolls.opponents import Size, Spend
from wherewithal.games.kodranni.rolls.roll import Rolled, rolled
from wherewithal.games.kodranni.rolls.sent import with_sent_roll
from wherewithal.games.kodranni.sheet import Armour, Marks, Opponent, Sheet
from wherewithal.games.kodranni.tide import HEAVIEST, Tide, linked_roll, placed, pushed
from wherewithal.schema import Name, dump, fields_of, load
from wherewithal.text.words import count, phrase, sentence


def in_scene(scene: Campaign, outcome: Outcome[S, Rolled]) -> Outcome[S, Rolled]:
    """Adds the scene's meaning for a roll's Omen. In `result`, a Myth's meaning overrides it."""
    omen = outcome.result["omen"]
    meaning = outcome.result["omen_meaning"] or scene.meaning(omen)
    events = [*outcome.events, *scene.omen_events(omen)]
    return replace(outcome, events=events, result={**outcome.result, "omen_meaning": meaning})


def stand_in_sheet(armour: Armour = "none") -> Sheet:
    """A temporary sheet, for one roll by someone who has none."""
    return Sheet(opponent=Opponent(), armour=armour, donned=armour != "none")


@phrase
def whose_roll(name: str, moved: str) -> str:
    return f"{moved}, by {name}’s roll"


def _linked(key: str, outcome: Outcome[Party, Rolled]) -> Outcome[Party, Rolled]:
    """Adds what a member's roll does to the Tide. An unopposed one does nothing."""
    party, margin = outcome.sheet, outcome.result["margin"]
    if margin is None:
        return outcome
    for_a = margin if party.side(key) == "a" else -margin
    moved = linked_roll(running_tide(party), for_a, outcome.result["omen"])
    told = Event(f"{whose_roll(party.name(key), moved.headline)}.")
    events = [*outcome.events, told, *moved.events]
    return replace(outcome, sheet=with_tide(party, moved.sheet), events=events)


@public
@command
def roll(
    party: Party,
    who: Name,
    foundation: Foundation,
    skill: Name | None = None,
    *,
    tier: Tier = 8,
    exertion: Amount = 0,
    echo: Name | None = None,
    myth: Name | None = None,
    against: Marks | None = None,
    linked: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Party, Rolled]:
    """A member's roll, with an active Myth if it is tagged, and what its Omen means here."""
    key, tagged = party.alive(who), party.campaign.tagged(myth)
    outcome = in_scene(party.campaign, party.act(
        key, rolled, foundation, skill, tier=tier, exertion=exertion, echo=echo, myth=tagged,
        against=against, dice=dice,
    ))  # fmt: skip
    if party.is_remote:
        before, after = party.members[key], outcome.sheet.members[key]
        kept = with_sent_roll(before, after, outcome.result, skill, exertion, tagged)
        return replace(outcome, sheet=party.with_sheets({key: kept}))
    return _linked(key, outcome) if linked else outcome


@command
def roll_pool(
    party: Party,
    who: Name,
    *,
    pool: Size | None = None,
    tier: Tier | None = None,
    exertion: Spend = 0,
    track: Track | None = None,
    against: Marks | None = None,
    linked: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Party, Rolled]:
    outcome = in_scene(party.campaign, party.act(
        who, opponents.roll_pool,
        pool=pool, tier=tier, exertion=exertion, track=track, against=against, dice=dice,
    ))  # fmt: skip
    return _linked(party.find(who), outcome) if linked else outcome


@phrase
def rolled_for(person: str | None, verdict: str) -> str:
    return f"{person or 'The Storyteller'}: {verdict}"


@command
def roll_for(
    party: Party,
    pool: Size,
    *,
    person: Name | None = None,
    tier: Tier = 8,
    exertion: Spend = 0,
    against: Marks | None = None,
    dice: Dice = SECURE,
) -> Outcome[Party, Rolled]:
    """Any pool, for someone with no sheet."""
    own = opponents.roll_pool(
        stand_in_sheet(), pool=pool, tier=tier, exertion=exertion, against=against, dice=dice
    )
    name = party.person(person).name if person else None
    named = replace(own, headline=rolled_for(name, own.headline))
    return in_scene(party.campaign, named.about(party))


@public
@command
def set_omen(party: Party, face: Face, meaning: Name | None = None) -> Outcome[Party, NoResult]:
    """Add a scene Omen for this scene, or take its meaning away."""
    omens = [omen for omen in party.campaign.omens if omen.face != face]
    if meaning:
        omens.append(SceneOmen(face, meaning))
    after = replace(party.campaign, omens=tuple(sorted(omens, key=lambda omen: omen.face)))
    return Outcome(party.with_campaign(after), omen_set(face, meaning))


def running_tide(party: Party) -> Tide:
    if not party.campaign.tide:
        raise RefusedError(sentence("no_tide", "No Tide is running."))
    return party.campaign.tide


def with_tide(party: Party, tide: Tide | None) -> Party:
    return party.with_campaign(replace(party.campaign, tide=tide))


def _moved(party: Party, outcome: Outcome[Tide, NoResult]) -> Outcome[Party, NoResult]:
    return outcome.about(with_tide(party, outcome.sheet))


def _edited(old: Tide, values: Mapping[str, Any]) -> Tide:
    """The Tide with new values. Unless the marker is one of them, it follows the new weights."""
    given = {**dump(old), **values}
    if given["marker"] != old.marker:
        return load(Tide, given)
    del given["marker"]
    new = load(Tide, given)
    if old.marker == old.weight_a:
        return new
    # A shorter bar does not rout anyone by itself.
    furthest = new.end if old.marker == old.end else new.end - 1
    return replace(new, marker=min(old.marker, furthest))


@phrase
def myth_steps(title: str, steps: int, side: str) -> str:
    return f"The Myth “{title}” adds {count(steps, 'step')} for {side}."


def _started(campaign: Campaign, values: Mapping[str, Any]) -> Outcome[Tide, NoResult]:
    """Side A is the community's, and each active Myth adds its steps to it."""
    tide, events = load(Tide, values), []
    if not tide.community:
        return placed(tide)
    for myth in campaign.active_myths:
        if steps := min(myth.tide_steps, HEAVIEST - tide.weight_a):
            tide = replace(tide, weight_a=tide.weight_a + steps, marker=tide.marker + steps)
            events.append(Event(myth_steps(myth.title, steps, tide.name_a)))
    return placed(tide, events)


@public
@command
def set_tide(
    party: Party, values: Annotated[Mapping[str, Any], fields_of(Tide)]
) -> Outcome[Party, NoResult]:
    """Start a Tide, or edit the one that is running."""
    if old := party.campaign.tide:
        return _moved(party, placed(_edited(old, values)))
    started = _started(party.campaign, values)
    title = f"A Tide: {started.sheet.name_a} against {started.sheet.name_b}"
    return _moved(party, replace(started, highlights=[Highlight(title, "fight")]))


@public
@command
def push_tide(party: Party, steps: SignedAmount) -> Outcome[Party, NoResult]:
    """Move the marker by hand. Steps above 0 favour side A."""
    return _moved(party, pushed(running_tide(party), steps, []))


@public
@command
def link_roll(
    party: Party, margin: SignedAmount, omen: Face | None = None
) -> Outcome[Party, NoResult]:
    """Apply an opposed roll that was made elsewhere. `margin` is side A's Marks less side B's."""
    moved = linked_roll(running_tide(party), margin, omen)
    events = [*party.campaign.omen_events(omen), *moved.events]
    return _moved(party, replace(moved, events=events))


@public
@command
def end_tide(party: Party) -> Outcome[Party, NoResult]:
    running_tide(party)  # This refuses the command if no Tide is running.
    after = replace(party.campaign, tide=None, sides={}, linked_rolls={})
    headline = sentence("tide_ends", "The Tide ends")
    return Outcome(party.with_campaign(after), headline, highlights=[FIGHT_END])
