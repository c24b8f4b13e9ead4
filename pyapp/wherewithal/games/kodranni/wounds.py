"""Harm, healing and Dying."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.games.core import Amount, Event, NoResult, Outcome, change, command
from wherewithal.games.kodranni.lists import Track
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet

_ARMOUR = {"none": 1, "light": 2, "heavy": 3}


def armour_protection(sheet: Sheet) -> int:
    """Protection from physical Harm. Armour counts only when donned."""
    return _ARMOUR[sheet.armour] if sheet.donned else 1


def reputation_protection(lead: int) -> int:
    """Protection from mental and social Harm, for a Reputation lead in tiers."""
    return 1 + max(0, min(lead, 2))


def suggested_harm(points: int, protection: int) -> int:
    return max(0, points) // protection


def _marked(sheet: Sheet, track: Track, points: int) -> tuple[Sheet, list[Event]]:
    now = max(0, min(TOP_HARM, sheet.harm[track] + points))
    event = Event(f"{track.title()} {change(sheet.harm[track], now)}.")
    return replace(sheet, harm={**sheet.harm, track: now}), [event]


@command
def harm(sheet: Sheet, track: Track, points: Amount) -> Outcome[Sheet, NoResult]:
    """Take Harm on the track that the Storyteller picks."""
    sheet, events = _marked(sheet, track, points)
    if points and sheet.harm[track] == TOP_HARM:
        sheet = replace(sheet, dying=True)
        fate = (
            "every roll needs Exertion" if sheet.exertion else "the Storyteller decides their fate"
        )
        events.append(Event(f"The track is full. Dying: {fate}."))
    return Outcome(sheet, f"{points} Harm: {track.title()}", events, tone="bad")


@command
def heal(sheet: Sheet, track: Track, points: Amount) -> Outcome[Sheet, NoResult]:
    """Recover from Harm."""
    if sheet.dying and sheet.harm[track] == TOP_HARM:
        raise RefusedError(f"{track.title()} cannot heal while Dying. Stabilise first.")
    if not sheet.harm[track]:
        return Outcome(sheet, f"There is no Harm on {track.title()} to heal")
    sheet, events = _marked(sheet, track, -points)
    return Outcome(sheet, f"{track.title()} heals", events, tone="good")


@command
def stabilise(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """End Dying. The Harm stays."""
    if not sheet.dying:
        raise RefusedError("Only a Dying character can be stabilised.")
    events = [Event("No longer Dying. More Harm on a full track would bring it back.")]
    return Outcome(replace(sheet, dying=False), "Stabilised", events, tone="good")
