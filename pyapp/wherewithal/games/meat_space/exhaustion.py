"""Performing Abilities, and the Exhaustion that repeating one brings."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Amount, Event, Outcome, command, phrase, sentence
from wherewithal.games.meat_space.sheet import POINTS, Points, Sheet
from wherewithal.games.meat_space.strain import change_strain, with_condition
from wherewithal.schema import Name
from wherewithal.text.words import count

# The Conditions that the GM may say a loss of Strain has caused.
Cause = Literal["flight", "trauma"]


class Performed(TypedDict):
    exhaustion_die: int | None
    strain_loss: int
    resolved: bool


@phrase
def stopped(condition: str) -> str:
    return f"No Ability can be performed until {condition.title()} is cleared."


@phrase
def cannot_pay(ability: str, points: Points, cost: int, held: int) -> str:
    return f"{ability} costs {count(cost, POINTS[points])}, with {held} left this Turn."


@phrase
def points_spent(points: Points, cost: int, left: int) -> str:
    return f"{count(cost, POINTS[points])} spent, {left} left."


@phrase
def repeated(sides: int, face: int, upgraded: bool) -> str:
    die = f"upgraded d{sides}" if upgraded else f"d{sides}"
    return f"Repeated this Turn: the {die} costs {face}."


@phrase
def exhausted(ability: str, resolved: bool) -> str:
    return f"Exhaustion: {ability} {'resolves' if resolved else 'does not resolve'}"


def with_exhaustion(sheet: Sheet) -> Sheet:
    """Counts one more Exhaustion this Turn, which may upgrade the die."""
    return replace(sheet, exhaustion_die=sheet.next_exhaustion_die, exhausted_this_turn=True)


def _pay(sheet: Sheet, ability: str, costs: dict[Points, int], events: list[Event]) -> Sheet:
    left: dict[str, Any] = {}
    for points, cost in costs.items():
        held = getattr(sheet, points)
        if held is None or not cost:
            continue
        if cost > held:
            raise RefusedError(cannot_pay(ability, points, cost, held))
        left[points] = held - cost
        events.append(Event(points_spent(points, cost, held - cost)))
    return replace(sheet, **left)


def _first_time(sheet: Sheet, ability: str, payment: list[Event]) -> Outcome[Sheet, Performed]:
    events = [Event(sentence("no_exhaustion", "First time this Turn, so no Exhaustion.")), *payment]
    if not sheet.strain:
        text = "Strain is at 0: any Exhaustion leaves the character Downed."
        events.append(Event(sentence("no_strain_left", text)))
    after = replace(sheet, performed=(*sheet.performed, ability))
    headline = sentence("resolves", f"{ability} resolves", ability=ability)
    result: Performed = {"exhaustion_die": None, "strain_loss": 0, "resolved": True}
    return Outcome(after, headline, events, result)


@command
def perform(
    sheet: Sheet,
    ability: Name,
    *,
    action_points: Amount = 0,
    quick_points: Amount = 0,
    causes: Cause | None = None,
    dice: Dice = SECURE,
) -> Outcome[Sheet, Performed]:
    """Perform an Ability. `causes` is the GM's call on what an Exhaustion loss brought."""
    if sheet.stopped_by:
        raise RefusedError(stopped(sheet.stopped_by))
    events: list[Event] = []
    costs: dict[Points, int] = {"action_points": action_points, "quick_points": quick_points}
    sheet = _pay(sheet, ability, costs, events)
    if not sheet.would_exhaust(ability):
        return _first_time(sheet, ability, events)

    sheet = with_exhaustion(sheet)
    sides = sheet.exhaustion_die
    die = dice.roll(sides, sentence("for_exhaustion", "Exhaustion"))._replace(role="exhaustion")
    events.append(Event(repeated(sides, die.face, upgraded=sides > sheet.ladder[0]), (die,)))
    sheet = change_strain(sheet, -die.face, events)
    if causes:
        text = f"The loss caused {causes.title()}."
        events.append(Event(sentence("loss_caused", text, condition=causes)))
        sheet = with_condition(sheet, causes)
    resolved = sheet.strain > 0 and not causes
    if not resolved and (action_points or quick_points):
        events.append(Event(sentence("points_stay_spent", "Its points stay spent.")))
    result: Performed = {"exhaustion_die": sides, "strain_loss": die.face, "resolved": resolved}
    return Outcome(sheet, exhausted(ability, resolved), events, result, "" if resolved else "bad")
