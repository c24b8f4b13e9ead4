"""Harm, healing and Dying."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.games.core import (
    Amount,
    Event,
    NoResult,
    NothingToDoError,
    Outcome,
    command,
    sentence,
)
from wherewithal.games.kodranni import wording as say
from wherewithal.games.kodranni.exertion import Length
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


def suggested_healing(length: Length, *, tended: bool, lacking: bool) -> int:
    """Points off one track, after a rest."""
    return max(0, (length == "long") + tended - lacking)


def can_heal(sheet: Sheet, track: Track) -> bool:
    return 0 < sheet.harm[track] < TOP_HARM + (not sheet.dying)


def worst_healable(sheet: Sheet) -> Track | None:
    tracks = (track for track in sheet.harm if can_heal(sheet, track))
    return max(tracks, key=sheet.harm.__getitem__, default=None)


def would_start_dying(sheet: Sheet, track: Track, points: int) -> bool:
    return not sheet.dying and points > 0 and sheet.harm[track] + points >= TOP_HARM


def _marked(sheet: Sheet, track: Track, points: int) -> tuple[Sheet, list[Event]]:
    now = max(0, min(TOP_HARM, sheet.harm[track] + points))
    event = Event(say.harm_moved(track, sheet.harm[track], now))
    return replace(sheet, harm={**sheet.harm, track: now}), [event]


@command
def harm(sheet: Sheet, track: Track, points: Amount) -> Outcome[Sheet, NoResult]:
    """Take Harm on the track that the Storyteller picks."""
    sheet, events = _marked(sheet, track, points)
    if points and sheet.harm[track] == TOP_HARM:
        sheet = replace(sheet, dying=True)
        events.append(Event(say.dying(0 if sheet.opponent else sheet.exertion)))
    return Outcome(sheet, say.harmed(track, points), events, tone="bad")


@command
def heal(sheet: Sheet, track: Track, points: Amount) -> Outcome[Sheet, NoResult]:
    """Recover from Harm."""
    if sheet.dying and sheet.harm[track] == TOP_HARM:
        raise RefusedError(say.cannot_heal_dying(track))
    if not sheet.harm[track]:
        return Outcome(sheet, say.nothing_to_heal(track))
    sheet, events = _marked(sheet, track, -points)
    return Outcome(sheet, say.healed(track), events, tone="good")


@command
def stabilise(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """End Dying. The Harm stays."""
    if not sheet.dying:
        raise NothingToDoError(say.not_dying())
    events = [Event(say.no_longer_dying())]
    return Outcome(replace(sheet, dying=False), say.stabilised(), events, tone="good")


@command
def die(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """The Storyteller decides that someone who is Dying dies."""
    if not sheet.dying:
        raise RefusedError(sentence("only_the_dying_die", "They are not Dying."))
    return Outcome(replace(sheet, dead=True), sentence("dies", "Dies"), tone="bad")
