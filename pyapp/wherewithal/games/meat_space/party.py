"""A Meat Space party: the order of its Turns, and the rounds of a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypedDict

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import PartyRules
from wherewithal.engine.highlights import FIGHT_END, fight_against
from wherewithal.engine.model import party as base
from wherewithal.games.core import (
    Amount,
    Commands,
    Event,
    NoResult,
    Outcome,
    command,
    phrase,
    public,
    sentence,
)
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.games.meat_space.turns import end_turn, start_turn
from wherewithal.schema import Json, Name


@dataclass(frozen=True)
class Campaign(base.Shared):
    # The member whose Turn it is.
    turn: Name | None = None
    # The round of the fight. It is 0 outside a fight, where Turns pass without being counted.
    round: Amount = 0
    # Once whoever had the Turn has left: the seat that was after theirs, unless theirs was last.
    next_seat: Name | None = None

    public = ("turn", "round")
    omitted_by_default = ("round", "next_seat")

    def without(self, key: str, seats: Sequence[str]) -> Self:
        if key not in seats or key not in (self.turn, self.next_seat):
            return self
        later = seats[seats.index(key) + 1 :]
        return replace(self, turn=None, next_seat=later[0] if later else None)

    def renumbered(self, keys: Mapping[str, str]) -> Self:
        def new_key(old: str | None) -> str | None:
            return keys.get(old, old) if old else None

        return replace(self, turn=new_key(self.turn), next_seat=new_key(self.next_seat))


@dataclass(frozen=True)
class Party(base.Party[Sheet, Campaign]):
    campaign: Campaign = Campaign()

    @property
    def seating(self) -> list[str]:
        return list(self.seats or self.names or self.members)

    @property
    def foes(self) -> list[str]:
        """The names of the opponents who can still fight the party."""
        return [
            self.name(key)
            for key, sheet in self.members.items()
            if sheet.opponent and not sheet.is_downed and key not in self.allies
        ]

    @property
    def seats_to_come(self) -> list[str]:
        """The seats that this round has not reached yet."""
        seats, campaign = self.seating, self.campaign
        if campaign.turn in seats:
            return seats[seats.index(campaign.turn) + 1 :]
        if campaign.next_seat in seats:
            return seats[seats.index(campaign.next_seat) :]
        return []

    @property
    def turn_order(self) -> list[str]:
        """The members' keys, from whoever is next."""
        seats = dict.fromkeys([*self.seats_to_come, *self.seating])
        order = [seat for seat in seats if seat in self.members]
        return [seat for seat in order if not _is_out(self.members[seat])] or order


def _is_out(sheet: Sheet) -> bool:
    """Ruling: a Downed opponent takes no Turn. A Downed character's player still has one."""
    return sheet.opponent and sheet.is_downed


class Turned(TypedDict):
    turn: str


@phrase
def whose_turn(name: str) -> str:
    return f"Turn: {name}"


@phrase
def round_starts(round: int) -> str:
    return f"Round {round} starts."


@phrase
def stops_turn(condition: str, name: str) -> str:
    return f"{condition.title()} stops {name} from performing any Ability."


def _passed(sheet: Sheet, *, is_own: bool) -> Outcome[Sheet, NoResult]:
    """One member's part in a new Turn, without the words that would be the same at every Turn."""
    return replace(base.traced(start_turn if is_own else end_turn, sheet), events=())


@public
@command
def next_turn(party: Party) -> Outcome[Party, Turned]:
    """One Turn ends for everyone, and the next member's own Turn starts."""
    if not party.members:
        text = "Nobody at the table has a Meat Space sheet."
        raise RefusedError(sentence("nobody_takes_turns", text))
    turn, *waiting = party.turn_order
    parts = {key: _passed(sheet, is_own=key == turn) for key, sheet in party.members.items()}
    events = []
    number = party.campaign.round
    if number and turn not in party.seats_to_come:
        number += 1
        events.append(Event(round_starts(number)))
    if condition := party.members[turn].stopped_by:
        events.append(Event(stops_turn(condition, party.name(turn))))
    if waiting:
        name = party.name(waiting[0])
        events.append(Event(sentence("next_up", f"Then {name}.", name=name)))
    # Once is enough: the same people would be named at every Turn.
    if party.bystanders and not party.campaign.turn:
        events.append(base.skipping(party.bystanders, sentence("no_sheet", "No Meat Space sheet.")))
    after = party.with_parts(parts).with_campaign(Campaign(turn, number))
    return Outcome(after, whose_turn(party.name(turn)), events, {"turn": turn}, parts=parts)


@public
@command
def start_fight(party: Party) -> Outcome[Party, Turned]:
    """Round 1 starts, with the first seat's Turn."""
    if party.campaign.round:
        raise RefusedError(sentence("already_fighting", "A fight is already going on."))
    first = next_turn(party.with_campaign(Campaign()))
    turn = first.result["turn"]
    after = first.sheet.with_campaign(Campaign(turn, round=1))
    name = party.name(turn)
    events = [Event(sentence("first_turn", f"Round 1: {name} goes first.", name=name))]
    headline = sentence("fight_starts", "The fight starts")
    parts = {
        key: replace(part, headline=headline, events=[Event(round_starts(1))])
        for key, part in first.parts.items()
    }
    events += first.events
    foes = fight_against(party.foes)
    return Outcome(after, headline, events, first.result, parts=parts, highlights=foes)


@public
@command
def end_fight(party: Party) -> Outcome[Party, NoResult]:
    """Nobody has the Turn any more. Ruling: everyone is reset, as when their own Turn starts."""
    if party.campaign == Campaign():
        raise RefusedError(sentence("no_fight", "There is no fight to end."))
    headline = sentence("fight_ends", "The fight ends")
    if not party.campaign.round:
        headline = sentence("turns_stop", "The table stops taking Turns")
    text = "Every Ability is fresh, points refill and each Exhaustion die is a d4."
    events = [Event(sentence("everyone_reset", text))]
    parts = {
        key: replace(base.traced(start_turn, sheet), headline=headline, events=events)
        for key, sheet in party.members.items()
    }
    after = party.with_parts(parts).with_campaign(Campaign())
    return Outcome(after, headline, events, parts=parts, highlights=[FIGHT_END])


def _after_leaving(was: Campaign, party: Party) -> Json | None:
    """If whoever had the Turn has left, it passes on."""
    if was.turn and not party.campaign.turn and party.members:
        return {"do": "next_turn"}
    return None


PARTY = PartyRules(
    Party, Campaign, Commands([next_turn, start_fight, end_fight]), after_leaving=_after_leaving
)
