"""How opponents take to the party, and when they run. Cairn's rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.model.party import asking
from wherewithal.engine.outcome import R
from wherewithal.games.core import Amount, Event, NoResult, Outcome, command, public
from wherewithal.games.meteor.campaign import Keys, Party
from wherewithal.games.meteor.fights import combat
from wherewithal.games.meteor.labels import with_verb
from wherewithal.games.meteor.saves.rolls import roll_save
from wherewithal.schema import Name, not_empty
from wherewithal.text.words import listed, phrase, sentence

Reaction = Literal["hostile", "wary", "curious", "kind", "helpful"]
# By the highest total that gives each.
_REACTIONS: dict[int, Reaction] = {2: "hostile", 5: "wary", 8: "curious", 11: "kind", 12: "helpful"}


class Reacted(TypedDict):
    reaction: Reaction


class Tested(TypedDict):
    fled: list[str]


@command
def reaction(party: Party, *, dice: Dice = SECURE) -> Outcome[Party, Reacted]:
    """Roll 2d6 for how strangers take to the party."""
    purpose = sentence("for_reaction", "the reaction")
    rolled = tuple(dice.roll(6, purpose)._replace(role="reaction") for _ in range(2))
    total = sum(die.face for die in rolled)
    found = next(mood for highest, mood in _REACTIONS.items() if total <= highest)
    text = sentence("reaction_rolled", f"The two dice make {total}.", total=total)
    events = [Event(text, rolled)]
    headline = sentence("reacts", f"Reaction: {found}", reaction=found)
    return Outcome(party, headline, events, {"reaction": found})


def can_flee(party: Party) -> list[str]:
    return [key for key, s in party.opponents.items() if s.can_fight and not s.is_mindless]


def due_to_save(party: Party) -> list[str]:
    """The opponents whose Save is still due."""
    return [key for key in can_flee(party) if key in party.campaign.morale]


def _casualties(party: Party) -> int:
    at_table = sum(sheet.is_casualty for sheet in party.opponents.values())
    return at_table + party.campaign.removed_casualties


def _cause(before: Party, after: Party) -> str | None:
    """Why a morale Save has just become due, if it has."""
    fight = after.campaign
    total = len(after.opponents) + fight.removed_casualties + fight.removed_others
    if total == 1:
        had_hp = any(sheet.hp_effective for sheet in before.opponents.values())
        has_hp = any(sheet.hp_effective for sheet in after.opponents.values())
        return "lone" if had_hp and not has_hp else None
    had, has = _casualties(before), _casualties(after)
    if 2 * had < total <= 2 * has:
        return "half"
    return "first" if has and not had else None


@phrase
def morale_due(names: Sequence[str], cause: str) -> str:
    why = {"first": "A first casualty", "half": "Half are down", "lone": "Alone, and at 0 HP"}
    return f"{why[cause]}: {listed(names)} must make a Resolve Save or flee."


def check_morale(before: Party, after: Party, events: list[Event]) -> tuple[Party, list[str]]:
    """Marks the morale Saves that this harm makes due. Also returns the keys of who must save."""
    cause = _cause(before, after)
    if not (cause and (due := can_flee(after))):
        return after, []
    events.append(Event(morale_due(after.names_of(due), cause), for_players=""))
    return after.with_campaign(replace(after.campaign, morale=tuple(due))), due


def with_morale(before: Party, outcome: Outcome[Party, R]) -> Outcome[Party, R]:
    """Adds to an outcome any morale Saves that it makes due."""
    events = list(outcome.events)
    after, _ = check_morale(before, outcome.sheet, events)
    return replace(outcome, sheet=after, events=events)


@public
@command
def damage(
    party: Party, who: Name, amount: Amount, *, ignores_armor: bool = False, dice: Dice = SECURE
) -> Outcome[Party, combat.Damaged]:
    """As on a sheet. A casualty shakes the opponents, whatever dealt the damage."""
    hurt = party.act(who, combat.damage, amount, ignores_armor=ignores_armor, dice=dice)
    return replace(with_morale(party, hurt), is_private=party.members[party.find(who)].opponent)


@phrase
def makes_no_morale_save(name: str) -> str:
    return f"{name} makes no morale Save: only opponents do who have a mind and still fight."


@phrase
def nerve(name: str, holds: bool) -> str:
    return f"{name} {'stands' if holds else 'flees'}."


@phrase
def morale_tested(fled: Sequence[str]) -> str:
    return f"Morale: {with_verb(fled, 'flees', 'flee')}" if fled else "Morale holds"


@public
@command
def morale(
    party: Party, only: Annotated[Keys, not_empty] | None = None, *, dice: Dice = SECURE
) -> Outcome[Party, Tested]:
    """Opponents make a Resolve Save or flee: those named, or those who are due, or else all."""
    able = can_flee(party)
    keys = party.cast(*only) if only else due_to_save(party) or able
    if unable := [key for key in keys if key not in able]:
        raise RefusedError(makes_no_morale_save(party.name(unable[0])))
    if not keys:
        raise RefusedError(sentence("nobody_can_flee", "No opponent is left who could flee."))
    events, fled = [], []
    for key in keys:
        own: list[Event] = []
        with asking(party.name(key)):
            holds = roll_save(party.members[key], "resolve", dice, own)
        if not holds:
            fled.append(key)
        verdict = nerve(party.name(key), holds=holds)
        events.append(own[0]._replace(lead=verdict, for_players=verdict))
    due = tuple(key for key in party.campaign.morale if key not in keys)
    after = party.with_sheets({key: replace(party.members[key], fled=True) for key in fled})
    after = after.with_campaign(replace(party.campaign, morale=due))
    headline = morale_tested(party.names_of(fled))
    return Outcome(after, headline, events, {"fled": fled}, "good" if fled else "")


@command
def stand_firm(party: Party) -> Outcome[Party, NoResult]:
    """The GM waives the Saves that are due."""
    headline = sentence("morale_waived", "The opponents stand firm, with no Save")
    return Outcome(party.with_campaign(replace(party.campaign, morale=())), headline)
