"""The Tide: one bar for a contest between two sides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NoResult, Outcome
from wherewithal.schema import AUTO, Checked, InvalidError, Name, between
from wherewithal.text.words import count, phrase, predicate

Side = Literal["a", "b"]
HEAVIEST = 50
SideWeight = Annotated[int, between(2, HEAVIEST)]
# How far behind a side is: not at all, slightly or severely.
Setback = Annotated[int, between(0, 2)]
SIZES = {1: "Small skirmish", 2: "Skirmish", 3: "Battle"}


@predicate
def marker_off_the_bar(end: int) -> str:
    return f"must be from 0 to {end}"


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
    # Whether side A is the community's, and so starts with its Myths' steps.
    community: bool = True

    public = (
        "weight_a", "weight_b", "size", "setback_a", "setback_b", "name_a", "name_b", "marker",
        "community",
    )  # fmt: skip
    counters = ("marker",)

    def validate(self) -> None:
        if self.marker is AUTO:
            self.fill(marker=self.weight_a)
        if not 0 <= self.marker <= self.end:
            raise InvalidError(marker_off_the_bar(self.end), "marker")

    @property
    def end(self) -> int:
        return self.weight_a + self.weight_b - 1

    @property
    def routed(self) -> str | None:
        """The name of the side that has routed, if one has."""
        if self.marker == 0:
            return self.name_a
        if self.marker == self.end:
            return self.name_b
        return None

    def name(self, side: Side) -> str:
        return self.name_a if side == "a" else self.name_b

    def favouring(self, side: Side) -> range:
        """The Omen faces that move the marker a side's way."""
        faces = max(1, self.size - (self.setback_a if side == "a" else self.setback_b))
        return range(21 - faces, 21) if side == "a" else range(1, 1 + faces)

    def favoured(self, steps: int) -> str:
        return self.name_a if steps > 0 else self.name_b


@phrase
def rout(side: str) -> str:
    return f"Rout: {side}."


def _outcome(tide: Tide, headline: str, events: Sequence[Event]) -> Outcome[Tide, NoResult]:
    if tide.routed:
        return Outcome(tide, headline, [*events, Event(rout(tide.routed))], tone="bad")
    return Outcome(tide, headline, events)


@phrase
def tide_placed(marker: int, end: int, routed: bool) -> str:
    text = f"The Tide stands at {marker}, on a bar from 0 to {end}"
    return f"{text}: a rout" if routed else text


def placed(tide: Tide, events: Sequence[Event] = ()) -> Outcome[Tide, NoResult]:
    """Start a Tide, or set one by hand."""
    return _outcome(tide, tide_placed(tide.marker, tide.end, bool(tide.routed)), events)


@phrase
def tide_moved(before: int, now: int, routed: bool) -> str:
    moved = f"Tide holds at {now}" if now == before else f"Tide {before} → {now}"
    return f"{moved}: a rout" if routed else moved


def pushed(tide: Tide, steps: int, events: list[Event]) -> Outcome[Tide, NoResult]:
    """Move the marker; `steps` above 0 favour side A."""
    after = replace(tide, marker=max(0, min(tide.end, tide.marker + steps)))
    return _outcome(after, tide_moved(tide.marker, after.marker, bool(after.routed)), events)


@phrase
def tide_has_ended(routed: str) -> str:
    return f"The Tide has ended in a rout of {routed}."


@phrase
def margin_steps(margin: int, size: int, steps: int, side: str) -> str:
    worth = f"{count(steps, 'step')} for {side}" if steps else "no step"
    return f"Margin {margin} ÷ size {size}: {worth}."


@phrase
def omen_step(omen: int | None, side: str) -> str:
    return f"Omen {omen}: 1 step for {side}."


def steps_of_roll(tide: Tide, margin: int, omen: int | None) -> tuple[int, list[Event]]:
    """The steps for side A that an opposed roll is worth, and why."""
    steps = abs(margin) // tide.size
    if margin < 0:
        steps = -steps
    events = [Event(margin_steps(abs(margin), tide.size, abs(steps), tide.favoured(steps)))]
    swing = 0
    if omen in tide.favouring("a"):
        swing = 1
    elif omen in tide.favouring("b"):
        swing = -1
    if swing:
        events.append(Event(omen_step(omen, tide.favoured(swing))))
    return steps + swing, events


def linked_roll(tide: Tide, margin: int, omen: int | None = None) -> Outcome[Tide, NoResult]:
    """Apply an opposed roll. `margin` is side A's Marks less side B's."""
    if tide.routed:
        raise RefusedError(tide_has_ended(tide.routed))
    return pushed(tide, *steps_of_roll(tide, margin, omen))
