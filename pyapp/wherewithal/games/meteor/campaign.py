"""What a Meteor party shares: its stash, and the fight that it is in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from wherewithal.engine.model import party
from wherewithal.games.core import Amount, Identified
from wherewithal.games.meteor.fights.combat import Edge
from wherewithal.games.meteor.gear.slots import Item, with_ids
from wherewithal.games.meteor.saves.panic import end_round
from wherewithal.games.meteor.sheet import Attack, Money, Sheet
from wherewithal.schema import Checked, InvalidError, Name, at_most, between
from wherewithal.text.words import predicate

MAX_STASH = 200
MAX_ROUND = 999
MAX_KEYS = 100
MAX_ROLLED_ATTACKS = 30
Keys = Annotated[tuple[Name, ...], at_most(MAX_KEYS)]
MAX_MARKS = 500
Marks = Annotated[tuple[Name, ...], at_most(MAX_MARKS)]


@predicate
def only_gear_is_stashed() -> str:
    return "cannot hold a Fatigue or an Augmentation"


@dataclass(frozen=True)
class RolledAttack(Identified):
    """An attack that a player rolled on their own device, for the GM to give a target."""

    who: Name
    # Its dice are those that were rolled.
    attack: Attack
    damage: Amount
    edge: Edge | None = None
    # Those whom it has hit so far.
    struck: Keys = ()
    # The player undoes an attack, and the GM dismisses one.
    is_undone: bool = False
    is_dismissed: bool = False

    @property
    def is_open(self) -> bool:
        """Whether the GM has yet to finish with it."""
        return not self.is_dismissed and (self.attack.blast or not self.struck)


@dataclass(frozen=True)
class CountedDie(Checked):
    """The die that counts on one target so far in this round."""

    target: Name
    # Everyone who has attacked them.
    by: Keys
    face: Amount
    # What it got past Armor.
    taken: Amount
    # The face of their Body Save, or 0 if they have needed none.
    save: Annotated[int, between(0, 20)] = 0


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
    # This fight's latest, used or not, oldest first.
    rolled_attacks: Annotated[tuple[RolledAttack, ...], at_most(MAX_ROLLED_ATTACKS)] = ()
    counted: Annotated[tuple[CountedDie, ...], at_most(MAX_KEYS)] = ()
    # The marks of the books' loot that has been handed out, oldest first.
    given: Marks = ()

    public = ("stash", "money", "round")
    counters = ("money",)
    omitted_by_default = (
        "removed_casualties",
        "removed_others",
        "rolled_attacks",
        "counted",
        "given",
    )

    def validate(self) -> None:
        if any(item.kind != "item" for item in self.stash):
            raise InvalidError(only_gear_is_stashed(), "stash")
        loose = tuple(replace(item, zone=None) if item.zone else item for item in self.stash)
        self.fill(stash=with_ids(loose, "stash"))

    def _with_keys(self, change: Callable[[Keys], Iterable[str]]) -> Self:
        rolled = tuple(
            replace(each, who=who) for each in self.rolled_attacks for who in change((each.who,))
        )
        counted = tuple(
            replace(each, target=target, by=tuple(change(each.by)))
            for each in self.counted
            for target in change((each.target,))
        )
        return replace(
            self,
            rolled_attacks=rolled,
            counted=counted,
            acted=tuple(change(self.acted)),
            lost_turn=tuple(change(self.lost_turn)),
            morale=tuple(change(self.morale)),
        )

    def in_next_round(self) -> Self:
        # A blast takes no more targets once its round is over.
        rolled = tuple(
            replace(each, is_dismissed=True) if each.struck else each
            for each in self.rolled_attacks
        )
        number = min(self.round + 1, MAX_ROUND)
        return replace(
            self, round=number, acted=(), lost_turn=(), rolled_attacks=rolled, counted=()
        )

    def after_fight(self) -> Self:
        return type(self)(stash=self.stash, money=self.money, given=self.given)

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

    @property
    def is_fighting(self) -> bool:
        """A fight that nobody started is on from the first strike or casualty, until it is won."""
        if self.campaign.round:
            return True
        standing = [sheet.can_fight for sheet in self.opponents.values()]
        return any(standing) and (bool(self.campaign.counted) or not all(standing))

    def holder(self, key: str | None) -> Sheet | Campaign:
        """A member's sheet or, for None, what holds the stash."""
        return self.members[key] if key else self.campaign

    def names_of(self, keys: Iterable[str]) -> list[str]:
        return [self.name(key) for key in keys]

    def has_turn(self, key: str) -> bool:
        """Whether they are still to act in this round."""
        fight = self.campaign
        return self.members[key].can_fight and key not in (*fight.acted, *fight.lost_turn)
