"""A campaign: who sits at the GM's table, who opposes them, and what each game's party shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any

from wherewithal.engine.catalogue import TITLES, party_rules, rules
from wherewithal.engine.model.character import ByGame, Character, read_by_game
from wherewithal.engine.model.clock import MAX_CLOCKS, Clock
from wherewithal.engine.model.names import copy_of, the_table
from wherewithal.schema import (
    Checked,
    InvalidError,
    Name,
    Notes,
    as_object,
    at,
    at_most,
    between,
    fields_of,
)
from wherewithal.text.words import phrase

MAX_SEATS = 48
MAX_OPPONENTS = 24
MAX_ROSTER = 100
MAX_GROUPS = 50

_Count = Annotated[int, between(0, 10**9)]
Copies = Annotated[int, between(1, MAX_OPPONENTS)]
# For each game, the switches on its sheets that the campaign sets for everyone.
HouseRules = Annotated[Mapping[Name, Annotated[Mapping[Name, bool], at_most(50)]], at_most(20)]


@phrase
def table_is_full(seats: int) -> str:
    return f"the table is full: it has {seats} seats"


@dataclass(frozen=True)
class Group(Checked):
    """Prepared opponents who come to the table together."""

    name: Name
    # How many of each, by their key in the roster.
    copies: Annotated[Mapping[Name, Copies], at_most(MAX_OPPONENTS)] = field(default_factory=dict)


@dataclass(frozen=True)
class Campaign(Checked):
    # Characters' and opponents' ids, in the order that they sit.
    seats: Annotated[tuple[Name, ...], at_most(MAX_SEATS)] = ()
    # Opponents are stored here, whereas each character has a record of their own.
    opponents: Annotated[Mapping[Name, Character], at_most(MAX_OPPONENTS)] = field(
        default_factory=dict
    )
    # Each game's shared state: an instance of the `Campaign` class in that game's `party` module.
    shared: ByGame = field(default_factory=dict)
    # Blank for a table that nobody has named.
    name: Annotated[str, at_most(120, "characters")] = ""
    archived: bool = False
    # Members who keep their seat and miss this evening.
    absent: Annotated[tuple[Name, ...], at_most(MAX_SEATS)] = ()
    # The GM's private notes. They leave the device only in a backup.
    notes: Notes = ""
    house_rules: HouseRules = field(default_factory=dict)
    # House rules that no switch covers, in the GM's words.
    house_text: Notes = ""
    # Prepared opponents. Copies of them come to the table.
    roster: Annotated[Mapping[Name, Character], at_most(MAX_ROSTER)] = field(default_factory=dict)
    groups: Annotated[Mapping[Name, Group], at_most(MAX_GROUPS)] = field(default_factory=dict)
    # How many opponents have come to the table, so that no id is given twice.
    arrivals: _Count = 0
    # The last number given to a copy, for each name that has copies at the table.
    numbered: Annotated[Mapping[Name, _Count], at_most(2 * MAX_OPPONENTS)] = field(
        default_factory=dict
    )
    # Members from before format 3, whose older entries are only in their own logs.
    earlier_members: Annotated[tuple[Name, ...], at_most(MAX_SEATS)] = ()
    # The clocks and tasks of its books that have been touched, by a key that the book gives.
    clocks: Annotated[Mapping[Name, Clock], at_most(MAX_CLOCKS)] = field(default_factory=dict)
    # Plain text that the players are being shown. A blank line parts its paragraphs.
    passage: Notes = ""
    # The sync state for each member's phone, as JSON. See `sync/state.py`.
    sync: Annotated[Any, as_object] = field(default_factory=dict, repr=False)

    plain_json = ("sync",)
    omitted_by_default = ("earlier_members", "clocks", "passage", "sync")
    public = ("name", "shared", "house_rules", "house_text", "passage")

    def validate(self) -> None:
        seats = tuple(dict.fromkeys([*self.seats, *self.opponents]))
        if len(seats) > MAX_SEATS:
            raise InvalidError(table_is_full(MAX_SEATS))
        read = partial(read_by_game, kind_of=lambda game: party_rules(game).campaign)
        shared = at("shared", read, self.shared)
        # A blank state is left out, so that an unused one and a cleared one compare equal.
        used = {g: state for g, state in shared.items() if g not in TITLES or state != _blank(g)}
        for game in self.house_rules.keys() & TITLES:
            check = partial(at, game, fields_of(rules(game).sheet))
            at("house_rules", check, self.house_rules[game])
        self.fill(seats=seats, shared=used, name=self.name.strip())
        self.fill(absent=tuple(seat for seat in self.members if seat in self.absent))

    def blank_part(self, name: str, key: str) -> object:
        return _blank(key) if name == "shared" and key in TITLES else None

    @property
    def title(self) -> str:
        return self.name or the_table()

    @property
    def members(self) -> list[str]:
        """The ids of the seated characters."""
        return [seat for seat in self.seats if seat not in self.opponents]

    @property
    def present(self) -> list[str]:
        return [seat for seat in self.members if seat not in self.absent]

    @property
    def shown_clocks(self) -> tuple[Clock, ...]:
        """Those that the players see. The others are secret, and so is their number."""
        return tuple(clock for clock in self.clocks.values() if clock.shown)

    def differs_from_house_rules(self, character: Character) -> bool:
        """Whether any of the character's sheets differs from this campaign's house rules."""
        return any(
            getattr(character.sheets[game], name) != on
            for game, switches in self.house_rules.items()
            if game in character.games
            for name, on in switches.items()
        )

    def with_house_rules(self, character: Character) -> Character:
        """The character, under this campaign's house rules."""
        if not self.differs_from_house_rules(character):
            return character
        for game in character.games:
            sheet = replace(character.sheets[game], **self.house_rules.get(game, {}))
            character = character.with_sheet(game, sheet)
        return character

    def state(self, game: str) -> Any:
        return self.shared.get(game) or _blank(game)

    def with_state(self, game: str, state: object) -> "Campaign":
        if state == self.state(game):
            return self
        return replace(self, shared={**self.shared, game: state})

    def with_opponent(self, seat: str, opponent: Character) -> "Campaign":
        return replace(self, opponents={**self.opponents, seat: opponent})

    def without(self, seat: str) -> "Campaign":
        left = {g: self.shared[g].without(seat, self.seats) for g in self.shared if g in TITLES}
        return replace(
            self,
            seats=tuple(each for each in self.seats if each != seat),
            opponents={key: each for key, each in self.opponents.items() if key != seat},
            shared={**self.shared, **left},
        )

    def renumbered(self, ids: Mapping[str, str]) -> "Campaign":
        """The same campaign, for members who have been given new ids."""
        moved = {g: self.shared[g].renumbered(ids) for g in self.shared if g in TITLES}
        seats = tuple(ids.get(seat, seat) for seat in self.seats)
        absent = tuple(ids.get(seat, seat) for seat in self.absent)
        earlier = tuple(ids.get(seat, seat) for seat in self.earlier_members)
        shared = {**self.shared, **moved}
        return replace(self, seats=seats, absent=absent, earlier_members=earlier, shared=shared)

    def copy(self) -> "Campaign":
        return replace(self, name=copy_of(self.title), archived=False, earlier_members=(), sync={})

    def without_sync(self) -> "Campaign":
        return replace(self, sync={}) if self.sync else self


def _blank(game: str) -> Checked:
    return party_rules(game).campaign()
