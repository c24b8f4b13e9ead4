"""The GM's table: who sits at it, who opposes them, and the state of the scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from wherewithal.games import GameKey
from wherewithal.games.core import Amount, Event
from wherewithal.games.kodranni.tide import Tide
from wherewithal.schema import Checked, InvalidError, Json, Name, at_most, between, load
from wherewithal.table.formats import RecordId, kind_of

MAX_MEMBERS = 24


@dataclass(frozen=True)
class Opponent(Checked):
    """Someone with no sheet: dice to roll, and one number to count down or up."""

    id: RecordId
    name: Name
    game: GameKey
    dice: Annotated[int, between(1, 20)] = 1
    sides: Annotated[int, between(2, 20)] = 8
    points: Amount = 0
    protection: Annotated[int, between(1, 3)] = 1


@dataclass(frozen=True)
class SceneOmen(Checked):
    face: Annotated[int, between(1, 20)]
    meaning: Name


@dataclass(frozen=True)
class Party(Checked):
    # Characters and opponents, in Turn order.
    seats: Annotated[tuple[RecordId, ...], at_most(2 * MAX_MEMBERS)] = ()
    opponents: Annotated[tuple[Opponent, ...], at_most(MAX_MEMBERS)] = ()
    turn: RecordId | None = None
    omens: Annotated[tuple[SceneOmen, ...], at_most(20)] = ()
    tide: Tide | None = None

    def settle(self) -> None:
        seats = tuple(dict.fromkeys([*self.seats, *(each.id for each in self.opponents)]))
        if any(kind_of(seat) != "character" for seat in seats):
            raise InvalidError("only characters and opponents have seats", "seats")
        if len(seats) > 2 * MAX_MEMBERS:
            raise InvalidError(f"the table is full: it has {2 * MAX_MEMBERS} seats")
        self.fill(seats=seats)

    @property
    def members(self) -> list[str]:
        return [seat for seat in self.seats if not self.opponent(seat)]

    def opponent(self, seat: str) -> Opponent | None:
        return next((each for each in self.opponents if each.id == seat), None)

    def omen_events(self, faces: Sequence[int]) -> list[Event]:
        rolled = [omen for omen in self.omens if omen.face in faces]
        return [Event(f"Omen {omen.face} in this scene: {omen.meaning}.") for omen in rolled]

    def with_opponent(self, opponent: Opponent) -> "Party":
        by_id = {each.id: each for each in (*self.opponents, opponent)}
        return replace(self, opponents=tuple(by_id.values()))

    def tide_from(self, values: Json) -> Tide:
        """A new Tide, or the running one edited. A marker left alone follows the new weights."""
        old, given = self.tide, dict(values)
        if not old or given.get("marker", old.marker) != old.marker:
            return load(Tide, given)
        given.pop("marker", None)
        new = load(Tide, given)
        if old.marker == old.weight_a:
            return new
        # A shorter bar does not rout anyone by itself.
        return replace(new, marker=min(old.marker, new.end - (old.marker != old.end)))

    def without(self, seat: str) -> "Party":
        seats = tuple(each for each in self.seats if each != seat)
        opponents = tuple(each for each in self.opponents if each.id != seat)
        # The Turn falls back a seat, so that the next one goes to whoever was next.
        turn = self.turn
        if turn == seat and seat in self.seats:
            turn = seats[self.seats.index(seat) - 1] if seats else None
        return replace(self, seats=seats, opponents=opponents, turn=turn)

    def swapped(self, seat: str, other: str) -> "Party":
        if not {seat, other} <= set(self.seats):
            raise InvalidError("one of the two has left the table")
        places = {seat: other, other: seat}
        return replace(self, seats=tuple(places.get(each, each) for each in self.seats))

    def renumbered(self, ids: Mapping[str, str]) -> "Party":
        seats = tuple(ids.get(seat, seat) for seat in self.seats)
        return replace(self, seats=seats, turn=self.turn and ids.get(self.turn, self.turn))
