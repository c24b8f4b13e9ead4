"""What a Kodranni party shares: the community's record, and the scene."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from wherewithal.dice import RefusedError
from wherewithal.engine.model import party
from wherewithal.games.core import Event, Identified, NoResult, NothingToDoError, Outcome, name_key
from wherewithal.games.kodranni.lists import AXES, among, distinct
from wherewithal.games.kodranni.myths import Myth, Omens, meaning_of
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.tide import Side, Tide
from wherewithal.schema import InvalidError, Name, at_most, between
from wherewithal.text.words import phrase, predicate, remark, sentence

Fortune = Literal["vitality", "cohesion", "surplus", "standing", "tradition"]
FORTUNES: tuple[Fortune, ...] = get_args(Fortune)
FORTUNE_NAMES = ("Crisis", "Strained", "Steady", "Abundance")
TOP_FORTUNE = len(FORTUNE_NAMES) - 1
FortuneRating = Annotated[int, between(0, TOP_FORTUNE)]
# The Diagram's tiers, from the top. The code says rank, because `Tier` means the size of a die.
Rank = Literal["honoured", "trusted", "acknowledged", "outcast"]
RANKS: tuple[Rank, ...] = get_args(Rank)
MOST_AXES = 5
MOST_PEOPLE = 200
ACTIVE_MYTHS = 3
MOST_LINKED_ROLLS = 60


def _starting_fortunes() -> dict[Fortune, int]:
    return dict.fromkeys(FORTUNES, 2)


@predicate
def listed_twice(name: str) -> str:
    return f"lists “{name}” twice"


def _refuse_repeats(names: Iterable[str], place: str) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise InvalidError(listed_twice(name), place)
        seen.add(name_key(name))


@dataclass(frozen=True)
class Person(Identified):
    """Who a name on the Diagram stands for."""

    # It is unique on the Diagram.
    name: Name
    # The key of their seat, which they keep after leaving the table.
    member: Name | None = None
    # This is copied from their sheet, so that it is still known after they leave the table.
    dead: bool = False

    public = ("uid", "name", "member", "dead")

    @property
    def key(self) -> str:
        """How a command refers to them."""
        return self.member or self.uid or self.name


@remark
def scene_omen(face: int | None, meaning: str, roller: str) -> str:
    whose = f"{roller}’s " if roller else ""
    return f"{whose}Omen {face} in this scene: {meaning}."


@predicate
def names_no_axis(axis: str) -> str:
    return f"names “{axis}”, which is not an axis"


@phrase
def myth_has_faded(title: str) -> str:
    return f"The Myth “{title}” has faded. Only the three newest are active."


@dataclass(frozen=True)
class Campaign(party.Shared):
    fortunes: Mapping[Fortune, FortuneRating] = field(default_factory=_starting_fortunes)
    axes: Annotated[tuple[Name, ...], at_most(MOST_AXES)] = AXES
    # `ranks`, `ruler` and `outsiders` hold the names of `persons`.
    ranks: Annotated[Mapping[Name, Mapping[Name, Rank]], at_most(MOST_PEOPLE)] = field(
        default_factory=dict
    )
    ruler: Name | None = None
    outsiders: Annotated[tuple[Name, ...], at_most(MOST_PEOPLE)] = ()
    # The newest comes first.
    myths: Annotated[tuple[Myth, ...], at_most(200)] = ()
    omens: Omens = ()
    tide: Tide | None = None
    # Only members who are not on their usual side of the Tide are listed, by their key.
    sides: Annotated[Mapping[Name, Side], at_most(100)] = field(default_factory=dict)
    # The steps by which each of the players' sent rolls has moved this Tide, by the roll's id.
    linked_rolls: Annotated[Mapping[Name, int], at_most(MOST_LINKED_ROLLS)] = field(
        default_factory=dict
    )
    # Scripts, and campaigns of formats 1 and 2, have none: see `Party.persons`.
    persons: Annotated[tuple[Person, ...], at_most(2 * MOST_PEOPLE + 1)] = ()

    public = (
        "fortunes", "axes", "ranks", "ruler", "outsiders", "myths", "omens", "tide", "sides",
        "persons",
    )  # fmt: skip
    omitted_by_default = ("linked_rolls", "persons")

    def validate(self) -> None:
        _refuse_repeats(self.axes, "axes")
        _refuse_repeats(self.ranks, "ranks")
        _refuse_repeats(self.outsiders, "outsiders")
        _refuse_repeats((myth.title for myth in self.myths), "myths")
        ranks = {person: self._checked_ranks(person) for person, held in self.ranks.items() if held}
        self.fill(fortunes={**_starting_fortunes(), **self.fortunes}, ranks=ranks)
        # Someone who has no place left is forgotten. Of two with one name, the later is kept.
        placed = set(map(name_key, self.people))
        by_name = {name_key(person.name): person for person in self.persons}
        self.fill(persons=tuple(by_name[name] for name in by_name if name in placed))

    def _checked_ranks(self, person: str) -> dict[str, Rank]:
        spelled = {}
        for axis, rank in self.ranks[person].items():
            if not (known := axis if axis in self.axes else among(self.axes, axis)):
                raise InvalidError(names_no_axis(axis), f"ranks.{person}")
            spelled[known] = rank
        return spelled

    def without(self, key: str, seats: Sequence[str]) -> Self:
        return replace(self, sides={who: side for who, side in self.sides.items() if who != key})

    def renumbered(self, keys: Mapping[str, str]) -> Self:
        sides = {keys.get(who, who): side for who, side in self.sides.items()}
        persons = tuple(
            replace(each, member=keys.get(each.member, each.member)) if each.member else each
            for each in self.persons
        )
        return replace(self, sides=sides, persons=persons)

    def for_script(self) -> Self:
        return replace(self, persons=())

    def before_leaving(self, party: "Party", key: str) -> Self:
        return replace(self, persons=party.persons)

    def before_rename(self, party: "Party", key: str, name: str) -> Self:
        after = replace(self, persons=party.persons)
        if person := party.placed_member(key):
            return after.renamed(person.name, self.free_name(name, own=person.name))
        return after

    def free_name(self, name: str, own: str = "") -> str:
        """`name`, with a number if someone other than `own` has it on the Diagram."""
        taken = set(map(name_key, self.people)) - {name_key(own)}
        free, number = name, 1
        while name_key(free) in taken:
            number += 1
            free = f"{name[:110]} ({number})"
        return free

    def renamed(self, old: str, new: str) -> Self:
        """Renames someone on the Diagram. The caller makes sure that `new` is free."""

        def now(name: str) -> str:
            return new if name_key(name) == name_key(old) else name

        return replace(
            self,
            ranks={now(name): held for name, held in self.ranks.items()},
            ruler=now(self.ruler) if self.ruler else None,
            outsiders=tuple(map(now, self.outsiders)),
            persons=tuple(replace(each, name=now(each.name)) for each in self.persons),
        )

    def axis(self, wanted: str) -> str:
        if not (found := among(self.axes, wanted)):
            raise RefusedError(
                sentence("no_such_axis", f"The Diagram has no axis called “{wanted}”.", axis=wanted)
            )
        return found

    @property
    def people(self) -> list[str]:
        """Everyone on the Diagram, once each."""
        rulers = [self.ruler] if self.ruler else []
        named = [*self.outsiders, *rulers, *self.ranks]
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
        return RANKS.index("outcast") - RANKS.index(rank or "outcast")

    @property
    def active_myths(self) -> tuple[Myth, ...]:
        return self.myths[:ACTIVE_MYTHS]

    @property
    def myth_traits(self) -> tuple[str, ...]:
        """The Traits that every member has for now. They are never written on a sheet."""
        return distinct(myth.trait for myth in self.active_myths if myth.trait)

    def myth(self, title: str) -> Myth:
        """The Myth with this id or title."""
        for myth in self.myths:
            if myth.uid == title:
                return myth
        for myth in self.myths:
            if name_key(myth.title) == name_key(title):
                return myth
        raise NothingToDoError(
            sentence("no_such_myth", f"The community has no Myth called “{title}”.", title=title)
        )

    def tagged(self, title: str | None) -> Myth | None:
        """The Myth that a roll is tagged with, which must be active."""
        myth = self.myth(title) if title else None
        if myth and myth not in self.active_myths:
            raise RefusedError(myth_has_faded(myth.title))
        return myth

    def meaning(self, face: int | None) -> str | None:
        return meaning_of(self.omens, face)

    def omen_events(self, face: int | None, roller: str = "") -> list[Event]:
        """`roller` says whose Omen it was, where several rolled."""
        meaning = self.meaning(face)
        return [Event(scene_omen(face, meaning, roller))] if meaning else []


@phrase
def is_dead(name: str) -> str:
    return f"{name} is dead."


@dataclass(frozen=True)
class Party(party.Party[Sheet, Campaign]):
    campaign: Campaign = Campaign()

    @property
    def living(self) -> dict[str, Sheet]:
        return {key: sheet for key, sheet in self.members.items() if not sheet.dead}

    @property
    def with_absent(self) -> Self:
        """The party with its absent players as members, for commands that concern them too."""
        seated = {**self.members, **self.absent}
        order = [key for key in self.names if key in seated] or list(seated)
        return replace(self, members={key: seated[key] for key in order}, absent={})

    @property
    def characters(self) -> dict[str, Sheet]:
        """Everyone but the opponents: the living, the dead and the absent."""
        return {key: each for key, each in self.with_absent.members.items() if not each.opponent}

    def alive(self, who: str) -> str:
        """The key of the member with this key or name. It refuses the dead."""
        key = self.find(who)
        if self.members[key].dead:
            raise RefusedError(is_dead(self.name(key)))
        return key

    def key_of(self, person: str) -> str | None:
        """The key of the member with this key or name, or None if there is no such member."""
        if person in self.members:
            return person
        named = (key for key in self.members if name_key(self.name(key)) == name_key(person))
        return next(named, None)

    @cached_property
    def persons(self) -> tuple[Person, ...]:
        """Everyone on the Diagram.

        A script, or a campaign of format 1 or 2, has only names. Such a name stands for whoever is
        seated under it, the living before the dead, until `with_diagram` records who that is.
        """
        sheets = dict(self.with_absent.members)
        names = {key: self.name(key) for key in (*self.names, *sheets)}
        # Deleting a character does not change who they were, or whether they died.
        for key, (name, sheet) in self.deleted.items():
            names[key], sheets[key] = name, sheet
        dead = {key for key, sheet in sheets.items() if sheet.dead}
        known = {name_key(each.name): each for each in self.campaign.persons}
        placed = {each.member for each in known.values()}
        unplaced: dict[str, str] = {}
        for key in sorted(names, key=lambda key: key in dead):
            if key not in placed:
                unplaced.setdefault(name_key(names[key]), key)
        found = []
        for name in self.campaign.people:
            person = known.get(name_key(name)) or Person(name, unplaced.get(name_key(name)))
            if person.member in sheets:
                person = replace(person, dead=person.member in dead)
            found.append(person)
        return tuple(found)

    def is_seated(self, key: str | None) -> bool:
        return key in self.names or key in self.members

    def placed_member(self, key: str) -> Person | None:
        return next((each for each in self.persons if each.member == key), None)

    def person(self, who: str) -> Person:
        """The person with this key or name, as the Diagram has them or would add them."""
        for person in self.persons:
            if who in (person.member, person.uid):
                return person
        if not self.is_seated(who):
            for person in self.persons:
                if name_key(person.name) == name_key(who):
                    return person
        seats = [*self.members, *self.names]
        named = (key for key in seats if name_key(self.name(key)) == name_key(who))
        key = who if who in seats else next(named, None)
        if not key:
            return Person(who)
        return self.placed_member(key) or Person(self.campaign.free_name(self.name(key)), key)

    def with_diagram(self, campaign: Campaign, changed: Person | None = None) -> Self:
        """Stores a changed Diagram, and records whom each name on it stands for."""
        keys_are_names = all(key == name for key, name in self.names.items())
        if keys_are_names and not self.campaign.persons:
            # A script knows its members by name alone, so there is nothing to record.
            return self.with_campaign(campaign)
        persons = (*self.persons, changed) if changed else self.persons
        return self.with_campaign(replace(campaign, persons=persons))

    def usual_side(self, key: str) -> Side:
        """Characters are with side A of the Tide, and everyone else with side B."""
        sheet = self.members.get(key)
        return "a" if sheet and not sheet.opponent else "b"

    def side(self, key: str) -> Side:
        return self.campaign.sides.get(key) or self.usual_side(key)


Changed = Outcome[Party, NoResult]


def campaign_changed(
    party: Party, after: Campaign, headline: str, events: Sequence[Event] = ()
) -> Changed:
    return Outcome(party.with_campaign(after), headline, events)
