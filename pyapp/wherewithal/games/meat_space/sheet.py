"""A Meat Space character's sheet."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from wherewithal.games.core import Amount, Identified, name_key, settle_track
from wherewithal.schema import AUTO, Checked, Line, Name, at_most

Condition = Literal["downed", "flight", "trauma"]
ExhaustionDie = Literal[4, 6, 8, 10, 12, 20]
Points = Literal["action_points", "quick_points"]

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
POINTS: dict[Points, str] = {"action_points": "Action Point", "quick_points": "Quick Action Point"}
LABELS = {
    "action_points": "Action Points",
    "quick_points": "Quick Action Points",
    "performed": "Performed this Turn",
    "exhausted_this_turn": "Exhausted this Turn",
}


def stops_abilities(condition: Condition) -> bool:
    return condition != "flight"


@dataclass(frozen=True)
class Ability(Identified):
    name: Name
    action_points: Amount = 0
    quick_points: Amount = 0
    # What it does, in the words of the book or the player.
    text: Line = ""

    field_labels = LABELS
    public = ("uid", "name", "action_points", "quick_points", "text")
    omitted_by_default = ("uid", "text")


@dataclass(frozen=True)
class Sheet(Checked):
    strain: Amount = AUTO
    strain_max: Amount = AUTO
    action_points: Amount | None = None
    action_points_max: Amount | None = None
    quick_points: Amount | None = None
    quick_points_max: Amount | None = None
    conditions: Annotated[tuple[Condition, ...], at_most(20)] = ()
    abilities: Annotated[tuple[Ability, ...], at_most(100)] = (Ability("Move"), Ability("Combat"))
    performed: Annotated[tuple[Name, ...], at_most(1_000)] = ()
    exhausted_this_turn: bool = False
    exhaustion_die: ExhaustionDie = 4
    house_d20: bool = False
    opponent: bool = False

    derived = ("next_exhaustion_die",)
    field_labels = LABELS
    public = (
        "strain", "strain_max", "action_points", "action_points_max", "quick_points",
        "quick_points_max", "conditions", "abilities", "performed", "exhausted_this_turn",
        "exhaustion_die", "house_d20", "opponent",
    )  # fmt: skip
    counters = ("strain", "action_points", "quick_points")

    def validate(self) -> None:
        settle_track(self, "strain", 10)
        for points in POINTS:
            settle_track(self, points, None)
        self.fill(
            conditions=tuple(each for each in CONDITIONS if each in self.conditions),
            exhaustion_die=min(self.exhaustion_die, self.ladder[-1]),
        )

    @property
    def ladder(self) -> tuple[ExhaustionDie, ...]:
        """The sizes that the Exhaustion die goes through."""
        return get_args(ExhaustionDie) if self.house_d20 else get_args(ExhaustionDie)[:-1]

    def unharmed(self) -> "Sheet":
        return replace(
            self,
            strain=self.strain_max,
            action_points=self.action_points_max,
            quick_points=self.quick_points_max,
            conditions=(),
            performed=(),
            exhausted_this_turn=False,
            exhaustion_die=4,
        )

    @property
    def next_exhaustion_die(self) -> ExhaustionDie:
        """A Turn's first trigger rolls the die as it stands; each later one upgrades it first."""
        if not self.exhausted_this_turn:
            return self.exhaustion_die
        rung = self.ladder.index(self.exhaustion_die) + 1
        return self.ladder[min(rung, len(self.ladder) - 1)]

    @property
    def stopped_by(self) -> Condition | None:
        """The Condition that stops all Abilities, if there is one."""
        return next(filter(stops_abilities, self.conditions), None)

    @property
    def is_downed(self) -> bool:
        return "downed" in self.conditions

    def would_exhaust(self, ability: str) -> bool:
        return name_key(ability) in map(name_key, self.performed)
