"""A fight's rounds, from the first Saves to its end. Cairn's rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.highlights import FIGHT_END, fight_against
from wherewithal.engine.model.party import asking, traced
from wherewithal.games.core import Event, NoResult, Outcome, command, public
from wherewithal.games.meteor.campaign import Keys, Party
from wherewithal.games.meteor.fights.strikes import out_of_the_fight
from wherewithal.games.meteor.gear.stash import has_loot, take_loot, whose
from wherewithal.games.meteor.labels import with_verb
from wherewithal.games.meteor.saves.panic import end_panic, end_round
from wherewithal.games.meteor.saves.rolls import save
from wherewithal.schema import Name
from wherewithal.text.words import count, listed, phrase, sentence


class Started(TypedDict):
    lost_turn: list[str]


class Ended(TypedDict):
    cleared: list[str]


def _in_a_fight(party: Party) -> None:
    if not party.campaign.round:
        raise RefusedError(sentence("no_fight", "No fight has been started."))


@phrase
def fight_is_on(number: int) -> str:
    return f"A fight is already in round {number}."


@phrase
def makes_no_first_save(name: str) -> str:
    return f"{name} makes no Save: only characters do who can still fight."


@phrase
def own_first_turn(acts: bool) -> str:
    return f"A fight begins, and the first turn is {'kept' if acts else 'lost'}."


@phrase
def first_turn(name: str, acts: bool) -> str:
    return f"{name} {'acts' if acts else 'loses the turn'}."


@phrase
def round_begins(number: int) -> str:
    return f"Round {number}"


@public
@command
def start_fight(
    party: Party, only: Keys | None = None, *, dice: Dice = SECURE
) -> Outcome[Party, Started]:
    """Begin round 1. Each character, or `only` these, makes a Training Save or loses the turn."""
    if party.campaign.round:
        raise RefusedError(fight_is_on(party.campaign.round))
    able = [key for key, sheet in party.characters.items() if sheet.can_fight]
    keys = able if only is None else party.cast(*only)
    if unable := [key for key in keys if key not in able]:
        raise RefusedError(makes_no_first_save(party.name(unable[0])))
    parts, events = {}, []
    for key in keys:
        with asking(party.name(key)):
            part = save(party.members[key], "training", dice=dice)
        acts = part.result["success"]
        parts[key] = replace(part, events=[*part.events, Event(own_first_turn(acts))])
        events.append(part.events[0]._replace(lead=first_turn(party.name(key), acts=acts)))
    if keys:
        events += party.skipping_absent()
    lost = [key for key in keys if not parts[key].result["success"]]
    fight = replace(party.campaign, round=1, acted=(), lost_turn=tuple(lost), counted=())
    after = party.with_campaign(fight)
    foes = fight_against(party.name(key) for key, foe in party.opponents.items() if foe.can_fight)
    return Outcome(
        after, round_begins(1), events, {"lost_turn": lost}, parts=parts, highlights=foes
    )


@phrase
def turn_marked(name: str, acted: bool) -> str:
    return f"{name} {'has acted' if acted else 'is still to act'}"


@public
@command
def set_acted(party: Party, who: Name, acted: bool = True) -> Outcome[Party, NoResult]:
    """Mark a turn as taken, or give it back, a lost one too."""
    _in_a_fight(party)
    key, fight = party.find(who), party.campaign
    if party.members[key].dead:
        raise RefusedError(out_of_the_fight(party.name(key), "dead"))
    done = tuple(each for each in fight.acted if each != key)
    lost = tuple(each for each in fight.lost_turn if each != key)
    after = replace(fight, acted=(*done, key) if acted else done, lost_turn=lost)
    return Outcome(party.with_campaign(after), turn_marked(party.name(key), acted=acted))


@public
@command
def next_round(party: Party) -> Outcome[Party, NoResult]:
    """Everyone has a turn again, and each Panic counts down."""
    _in_a_fight(party)
    parts = {key: traced(end_round, party.members[key]) for key in panicking(party)}
    events = [Event(whose(party.name(k), [e.text for e in p.events])) for k, p in parts.items()]
    fight = party.campaign.in_next_round()
    after = party.with_parts(parts).with_campaign(fight)
    return Outcome(after, round_begins(fight.round), events, parts=parts)


def panicking(party: Party) -> list[str]:
    return [key for key, sheet in party.members.items() if sheet.panic and not sheet.dead]


@phrase
def cleared(names: Sequence[str]) -> str:
    return f"{with_verb(names, 'leaves', 'leave')} the table."


@phrase
def still_standing(names: Sequence[str]) -> str:
    return f"{with_verb(names, 'is', 'are')} still there."


@phrase
def calmed(names: Sequence[str]) -> str:
    return f"The Panic ends for {listed(names)}."


@phrase
def fight_ends(rounds: int) -> str:
    return f"The fight ends after {count(rounds, 'round')}" if rounds else "The fight ends"


@public
@command
def end_fight(
    party: Party,
    *,
    loot: bool = True,
    clear_all: bool = False,
    ends_panic: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Party, Ended]:
    """Opponents who fell or fled leave the table, and what the dead ones carried is stashed."""
    gone = [key for key, sheet in party.opponents.items() if clear_all or not sheet.can_fight]
    events = [Event(cleared(party.names_of(gone)))] if gone else []
    after, highlights = party, [FIGHT_END]
    for key in gone:
        if loot and has_loot(after, key):
            after = take_loot(after, key, None, dice, events, highlights)
    if left := [key for key in party.opponents if key not in gone]:
        events.append(Event(still_standing(party.names_of(left))))
    afraid = panicking(party) if ends_panic else []
    parts = {key: traced(end_panic, party.members[key]) for key in afraid}
    if parts:
        events.append(Event(calmed(party.names_of(parts))))
    after = after.with_parts(parts).with_campaign(after.campaign.after_fight()).without(gone)
    headline = fight_ends(party.campaign.round)
    return Outcome(after, headline, events, {"cleared": gone}, parts=parts, highlights=highlights)
