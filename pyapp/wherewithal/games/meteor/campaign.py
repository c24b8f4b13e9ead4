"""What a Meteor party shares: its stash, and the fight that it is in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from wherewithal.engine.model import party
from wherewithal.games.core import Amount
from wherewithal.games.meteor.fights.combat import Edge
from wherewithal.games.meteor.gear.slots import Item, with_ids
from wherewithal.games.meteor.saves.panic import end_round
from wherewithal.games.meteor.sheet import Attack, Money, Sheet
from wherewithal.schema import Checked, InvalidError, Name, at_most, between
from wherewithal.text.words import predicate

MAX_STASH = 200
MAX_ROUND = 999
Keys = Annotated[tuple[Name, ...], at_most(100)]


@predicate
def only_gear_is_stashed() -> str:
    return "cannot hold a Fatigue or an Augmentation"


@dataclass(frozen=True)
class RolledAttack(Checked):
    """An attack that a player rolled on their own device, and that waits for its target."""

    who: Name
    # Its dice are those that were rolled.
    attack: Attack
    damage: Amount
    edge: Edge | None = None
    # Those whom a blast has hit so far.
    struck: Keys = ()


@dataclass(frozen=True)
class Campaign(party.Shared):
    stash: Annotated[tuple[Item, ...], at_most(MAX_STASH)] = ()
    money: Money = 0
    # 0 outside a fight.
    round: Annotated[int, between(0, MAX_ROUND)] = 0
    acted: Keys = ()
    # Those who failed the first round's Save.
    lost_turn: Keys = ()
    # The opponents whose morale Save is due.
    morale: Keys = ()
    # Opponents who were taken off the table during this fight. Morale still counts them.
    removed_casualties: Amount = 0
    removed_others: Amount = 0
    # At most one for each character, oldest first.
    rolled_attacks: Annotated[tuple[RolledAttack, ...], at_most(100)] = ()

    public = ("stash", "money", "round")
    counters = ("money",)
    omitted_by_default = ("removed_casualties", "removed_others", "rolled_attacks")

    def validate(self) -> None:
        if any(item.kind != "item" for item in self.stash):
            raise InvalidError(only_gear_is_stashed(), "stash")
        loose = tuple(replace(item, zone=None) if item.zone else item for item in self.stash)
        self.fill(stash=with_ids(loose, "stash"))

    def _with_keys(self, change: Callable[[Keys], Iterable[str]]) -> Self:
        rolled = tuple(
            replace(each, who=who) for each in self.rolled_attacks for who in change((each.who,))
        )
        return replace(
            self,
            rolled_attacks=rolled,
            acted=tuple(change(self.acted)),
            lost_turn=tuple(change(self.lost_turn)),
            morale=tuple(change(self.morale)),
        )

    def in_next_round(self) -> Self:
        waiting = tuple(each for each in self.rolled_attacks if not each.struck)
        number = min(self.round + 1, MAX_ROUND)
        return replace(self, round=number, acted=(), lost_turn=(), rolled_attacks=waiting)

    def after_fight(self) -> Self:
        return type(self)(stash=self.stash, money=self.money)

    def before_leaving(self, party: "Party", key: str) -> Self:
        if not (sheet := party.opponents.get(key)):
            return self
        if len(party.opponents) == 1 and not self.round:
            # No fight was started, so clearing the table is what ends this one.
            return replace(self, removed_casualties=0, removed_others=0)
        if sheet.is_casualty:
            return replace(self, removed_casualties=self.removed_casualties + 1)
        if sheet.fled or self.round:
            return replace(self, removed_others=self.removed_others + 1)
        return self

    def after_everyone(self, command: str) -> Self:
        return self.in_next_round() if self.round and command == end_round.__name__ else self

    def without(self, key: str, seats: Sequence[str]) -> Self:
        return self._with_keys(lambda keys: (each for each in keys if each != key))

    def renumbered(self, keys: Mapping[str, str]) -> Self:
        return self._with_keys(lambda old: (keys.get(each, each) for each in old))


@dataclass(frozen=True)
class Party(party.Party[Sheet, Campaign]):
    campaign: Campaign = Campaign()

    @property
    def opponents(self) -> dict[str, Sheet]:
        """All who are against the party, fallen or not. Allies are left out."""
        return {
            key: sheet
            for key, sheet in self.members.items()
            if sheet.opponent and key not in self.allies
        }

    @property
    def characters(self) -> dict[str, Sheet]:
        return {key: sheet for key, sheet in self.members.items() if not sheet.opponent}

    def holder(self, key: str | None) -> Sheet | Campaign:
        """A member's sheet or, for None, what holds the stash."""
        return self.members[key] if key else self.campaign

    def names_of(self, keys: Iterable[str]) -> list[str]:
        return [self.name(key) for key in keys]

    def has_turn(self, key: str) -> bool:
        """Whether they are still to act in this round."""
        fight = self.campaign
        return self.members[key].can_fight and key not in (*fight.acted, *fight.lost_turn)
