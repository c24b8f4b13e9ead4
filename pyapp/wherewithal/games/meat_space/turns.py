"""One character's Turn: what its start and its end reset, and the points left in it."""

from dataclasses import replace
from typing import Any

from wherewithal.games.core import (
    Event,
    NoResult,
    NothingToDoError,
    Outcome,
    SignedAmount,
    command,
    phrase,
    sentence,
)
from wherewithal.games.meat_space.sheet import LABELS, Points, Sheet
from wherewithal.text.words import signed


@phrase
def turn_refreshed(counted: bool) -> str:
    if counted:
        return "Every Ability is fresh, points refill and the die is a d4."
    return "Every Ability is fresh and the die is a d4."


@phrase
def abilities_fresh(kept_die: int | None) -> str:
    if not kept_die:
        return "Every Ability is fresh again."
    return f"Every Ability is fresh again. The next Exhaustion still rolls a d{kept_die}."


@command
def start_turn(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """The character's own Turn starts."""
    after = replace(
        end_turn(sheet).sheet,
        exhaustion_die=sheet.ladder[0],
        action_points=sheet.action_points_max,
        quick_points=sheet.quick_points_max,
    )
    counted = sheet.action_points is not None or sheet.quick_points is not None
    events = [Event(turn_refreshed(counted))] if after != sheet else []
    return Outcome(after, sentence("turn_starts", "Turn starts"), events)


@command
def end_turn(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """Anyone's Turn ends. The upgraded die is kept until the character's own next Turn."""
    upgraded = sheet.exhaustion_die > sheet.ladder[0]
    text = abilities_fresh(sheet.exhaustion_die if upgraded else None)
    after = replace(sheet, performed=(), exhausted_this_turn=False)
    return Outcome(
        after, sentence("turn_ends", "Turn ends"), [Event(text)] if after != sheet else []
    )


@command
def adjust_points(sheet: Sheet, points: Points, amount: SignedAmount) -> Outcome[Sheet, NoResult]:
    """Spend or regain points without performing an Ability."""
    held, label = getattr(sheet, points), LABELS[points]
    if held is None:
        text = f"This sheet does not count {label}."
        raise NothingToDoError(sentence("points_not_counted", text, points=points))
    left: dict[str, Any] = {points: max(0, min(getattr(sheet, f"{points}_max"), held + amount))}
    text = f"{label} {signed(amount)}"
    headline = sentence("points_adjusted", text, points=points, amount=amount)
    return Outcome(replace(sheet, **left), headline)
