"""The Tide: one bar for a contest between two sides."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NoResult, Outcome
from wherewithal.schema import AUTO, Checked, InvalidError, Name, between
from wherewithal.words import count

Side = Literal["a", "b"]
SideWeight = Annotated[int, between(2, 50)]
# How far behind a side is: not at all, slightly or severely.
Setback = Annotated[int, between(0, 2)]
SIZES = {1: "Small skirmish", 2: "Skirmish", 3: "Battle"}


@dataclass(frozen=True)
class Tide(Checked):
    weight_a: SideWeight
    weight_b: SideWeight
    size: Annotated[int, between(1, 3)] = 1
    setback_a: Setback = 0
    setback_b: Setback = 0
    name_a: Name = "Side A"
    name_b: Name = "Side B"
    marker: int = AUTO

    def settle(self) -> None:
        if self.marker is AUTO:
            self.fill(marker=self.weight_a)
        if not 0 <= self.marker <= self.end:
            raise InvalidError(f"must be from 0 to {self.end}", "marker")

    @property
    def end(self) -> int:
        return self.weight_a + self.weight_b - 1

    @property
    def routed(self) -> str | None:
        return {0: self.name_a, self.end: self.name_b}.get(self.marker)

    def favouring(self, side: Side) -> range:
        """The Omen faces that move the marker a side's way."""
        faces = max(1, self.size - (self.setback_a if side == "a" else self.setback_b))
        return range(21 - faces, 21) if side == "a" else range(1, 1 + faces)

    def toward(self, steps: int) -> str:
        return f"{count(abs(steps), 'step')} for {self.name_a if steps > 0 else self.name_b}"


def pushed(tide: Tide, steps: int, events: list[Event]) -> Outcome[Tide, NoResult]:
    """Move the marker; `steps` above 0 favour side A."""
    after = replace(tide, marker=max(0, min(tide.end, tide.marker + steps)))
    if after.routed:
        events.append(Event(f"Rout: {after.routed}."))
    moved = after.marker != tide.marker
    headline = f"Tide {tide.marker} → {after.marker}" if moved else f"Tide holds at {tide.marker}"
    return Outcome(after, headline, events)


def linked_roll(tide: Tide, margin: int, omen: int | None = None) -> Outcome[Tide, NoResult]:
    """Apply an opposed roll. `margin` is side A's Marks less side B's."""
    if tide.routed:
        raise RefusedError(f"The Tide has ended in a rout of {tide.routed}.")
    steps = abs(margin) // tide.size * (1 if margin > 0 else -1)
    worth = tide.toward(steps) if steps else "no step"
    events = [Event(f"Margin {abs(margin)} ÷ size {tide.size}: {worth}.")]
    if swing := (omen in tide.favouring("a")) - (omen in tide.favouring("b")):
        events.append(Event(f"Omen {omen}: {tide.toward(swing)}."))
    return pushed(tide, steps + swing, events)
