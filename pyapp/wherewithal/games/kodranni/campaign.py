"""What a Kodranni party shares: the community's record, and the scene."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self, get_args

from wherewithal.dice import RefusedError
from wherewithal.engine import party
from wherewithal.games.core import Event, NothingToDoError, name_key
from wherewithal.games.kodranni import party_wording as say
from wherewithal.games.kodranni.lists import AXES
from wherewithal.games.kodranni.myths import Myth, Omens, meaning_of
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.tide import Side, Tide
from wherewithal.schema import InvalidError, Name, at_most, between

Fortune = Literal["vitality", "cohesion", "surplus", "standing", "tradition"]
FORTUNES: tuple[Fortune, ...] = get_args(Fortune)
FORTUNE_NAMES = ("Crisis", "Strained", "Steady", "Abundance")
TOP_FORTUNE = len(FORTUNE_NAMES) - 1
FortuneRating = Annotated[int, between(0, TOP_FORTUNE)]
# A tier of the Hierarchy Diagram, from the top. `Tier` is a die's.
Rank = Literal["honoured", "trusted", "acknowledged", "outcast"]
RANKS: tuple[Rank, ...] = get_args(Rank)
MOST_AXES = 5
MOST_PEOPLE = 200
ACTIVE_MYTHS = 3


def _steady() -> dict[Fortune, int]:
    return dict.fromkeys(FORTUNES, 2)


def among(names: Iterable[str], wanted: str) -> str | None:
    """A name as a list already spells it."""
    key = name_key(wanted)
    return next((name for name in names if name_key(name) == key), None)


def _refuse_repeats(names: Iterable[str], place: str) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise InvalidError(say.listed_twice(name), place)
        seen.add(name_key(name))


@dataclass(frozen=True)
class Campaign(party.Shared):
    fortunes: Mapping[Fortune, FortuneRating] = field(default_factory=_steady)
    axes: Annotated[tuple[Name, ...], at_most(MOST_AXES)] = AXES
    # By name, since the Diagram also holds people who have no sheet.
    ranks: Annotated[Mapping[Name, Mapping[Name, Rank]], at_most(MOST_PEOPLE)] = field(
        default_factory=dict
    )
    ruler: Name | None = None
    outsiders: Annotated[tuple[Name, ...], at_most(MOST_PEOPLE)] = ()
    # Newest first.
    myths: Annotated[tuple[Myth, ...], at_most(200)] = ()
    omens: Omens = ()
    tide: Tide | None = None
    # By key, for the members who are not on their usual side of the Tide.
    sides: Annotated[Mapping[Name, Side], at_most(100)] = field(default_factory=dict)

    public = ("fortunes", "axes", "ranks", "ruler", "outsiders", "myths", "omens", "tide", "sides")

    def settle(self) -> None:
        _refuse_repeats(self.axes, "axes")
        _refuse_repeats(self.ranks, "ranks")
        _refuse_repeats(self.outsiders, "outsiders")
        _refuse_repeats((myth.title for myth in self.myths), "myths")
        ranks = {person: self._spelled(person) for person, held in self.ranks.items() if held}
        self.fill(fortunes={**_steady(), **self.fortunes}, ranks=ranks)

    def _spelled(self, person: str) -> dict[str, Rank]:
        spelled = {}
        for axis, rank in self.ranks[person].items():
            if not (known := axis if axis in self.axes else among(self.axes, axis)):
                raise InvalidError(say.names_no_axis(axis), f"ranks.{person}")
            spelled[known] = rank
        return spelled

    def without(self, key: str, seats: Sequence[str]) -> Self:
        return replace(self, sides={who: side for who, side in self.sides.items() if who != key})

    def renumbered(self, keys: Mapping[str, str]) -> Self:
        return replace(self, sides={keys.get(who, who): side for who, side in self.sides.items()})

    def renamed(self, old: str, new: str) -> Self:
        """Someone keeps their places under a new name, unless the Diagram already has it."""
        person = among(self.people, old)
        if not person or among(self.people, new) not in (None, person):
            return self
        return replace(
            self,
            ranks={new if name == person else name: held for name, held in self.ranks.items()},
            ruler=new if self.is_ruler(old) else self.ruler,
            outsiders=tuple(new if among([name], old) else name for name in self.outsiders),
        )

    def axis(self, wanted: str) -> str:
        if not (found := among(self.axes, wanted)):
            raise RefusedError(say.no_such_axis(wanted))
        return found

    @property
    def people(self) -> list[str]:
        """Everyone on the Diagram, once each."""
        named = [*self.outsiders, *([self.ruler] if self.ruler else []), *self.ranks]
        return list({name_key(name): name for name in named}.values())

    def ranks_of(self, person: str) -> Mapping[str, Rank]:
        return self.ranks.get(among(self.ranks, person) or "", {})

    def is_ruler(self, person: str) -> bool:
        return name_key(self.ruler or "") == name_key(person)

    def height(self, person: str, axis: str) -> int:
        """How many tiers above Outcast someone counts as."""
        if self.is_ruler(person):
            return len(RANKS)
        rank = None if among(self.outsiders, person) else self.ranks_of(person).get(axis)
        return RANKS[::-1].index(rank or "outcast")

    @property
    def active_myths(self) -> tuple[Myth, ...]:
        return self.myths[:ACTIVE_MYTHS]

    @property
    def myth_traits(self) -> tuple[str, ...]:
        """The Traits that every member has for now. They are never written on a sheet."""
        return tuple(dict.fromkeys(myth.trait for myth in self.active_myths if myth.trait))

    def myth(self, title: str) -> Myth:
        """The Myth with this id or title."""
        for myth in self.myths:
            if myth.uid == title:
                return myth
        for myth in self.myths:
            if name_key(myth.title) == name_key(title):
                return myth
        raise NothingToDoError(say.no_such_myth(title))

    def tagged(self, title: str | None) -> Myth | None:
        """The Myth that a roll is tagged with, which must be active."""
        myth = self.myth(title) if title else None
        if myth and myth not in self.active_myths:
            raise RefusedError(say.myth_has_faded(myth.title))
        return myth

    def meaning(self, face: int | None) -> str | None:
        return meaning_of(self.omens, face)

    def omen_events(self, face: int | None, roller: str = "") -> list[Event]:
        """`roller` says whose Omen it was, where several rolled."""
        meaning = self.meaning(face)
        return [Event(say.scene_omen(face, meaning, roller))] if meaning else []


@dataclass(frozen=True)
class Party(party.Party[Sheet, Campaign]):
    campaign: Campaign = Campaign()

    @property
    def living(self) -> dict[str, Sheet]:
        return {key: sheet for key, sheet in self.members.items() if not sheet.dead}

    @property
    def with_absent(self) -> Self:
        """The community's record is also that of those who miss this evening."""
        seated = {**self.members, **self.absent}
        order = [key for key in self.names if key in seated] or list(seated)
        return replace(self, members={key: seated[key] for key in order}, absent={})

    @property
    def characters(self) -> dict[str, Sheet]:
        """Everyone but the opponents: the living, the dead and the absent."""
        return {key: each for key, each in self.with_absent.members.items() if not each.opponent}

    def alive(self, who: str) -> str:
        """The key of a member who is to act or to receive something."""
        key = self.find(who)
        if self.members[key].dead:
            raise RefusedError(say.is_dead(self.name(key)))
        return key

    def key_of(self, person: str) -> str | None:
        """As `find`, for someone who need not be a member."""
        if person in self.members:
            return person
        named = (key for key in self.members if name_key(self.name(key)) == name_key(person))
        return next(named, None)

    def person(self, who: str) -> str:
        """The name that the Diagram has, or would have, for a member or anyone else."""
        name = self.name(self.key_of(who) or who)
        return among(self.campaign.people, name) or name

    def usual_side(self, key: str) -> Side:
        """Characters are with side A of the Tide, and everyone else with side B."""
        sheet = self.members.get(key)
        return "a" if sheet and not sheet.opponent else "b"

    def side(self, key: str) -> Side:
        return self.campaign.sides.get(key) or self.usual_side(key)
