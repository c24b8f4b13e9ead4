"""Harm, healing and Dying."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.games.core import Amount, Event, NoResult, NothingToDoError, Outcome, command
from wherewithal.games.kodranni.lists import Track
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.text.words import change, phrase, sentence

_ARMOUR = {"none": 1, "light": 2, "heavy": 3}


def armour_protection(sheet: Sheet) -> int:
    """Protection from physical Harm. Armour counts only when donned."""
    return _ARMOUR[sheet.armour] if sheet.donned else 1


def reputation_protection(lead: int) -> int:
    """Protection from mental and social Harm, for a Reputation lead in tiers."""
    return 1 + max(0, min(lead, 2))


def suggested_harm(points: int, protection: int) -> int:
    return max(0, points) // protection


def can_heal(sheet: Sheet, track: Track) -> bool:
    if sheet.dying and sheet.harm[track] == TOP_HARM:
        return False
    return sheet.harm[track] > 0


def worst_healable(sheet: Sheet) -> Track | None:
    tracks = (track for track in sheet.harm if can_heal(sheet, track))
    return max(tracks, key=lambda track: sheet.harm[track], default=None)


def would_start_dying(sheet: Sheet, track: Track, points: int) -> bool:
    return not sheet.dying and points > 0 and sheet.harm[track] + points >= TOP_HARM


@phrase
def harm_moved(track: str, before: int, now: int) -> str:
    return f"{track.title()} {change(before, now)}."


def _add_to_track(sheet: Sheet, track: Track, points: int) -> tuple[Sheet, list[Event]]:
    now = max(0, min(TOP_HARM, sheet.harm[track] + points))
    event = Event(harm_moved(track, sheet.harm[track], now))
    return replace(sheet, harm={**sheet.harm, track: now}), [event]


@phrase
def dying(exertion: int) -> str:
    fate = "every roll needs Exertion" if exertion else "the Storyteller decides their fate"
    return f"The track is full. Dying: {fate}."


@phrase
def harmed(track: str, points: int) -> str:
    return f"{points} Harm: {track.title()}"


@command
def harm(sheet: Sheet, track: Track, points: Amount) -> Outcome[Sheet, NoResult]:
    """Take Harm on the track that the Storyteller picks."""
    sheet, events = _add_to_track(sheet, track, points)
    if points and sheet.harm[track] == TOP_HARM:
        sheet = replace(sheet, dying=True)
        events.append(Event(dying(0 if sheet.opponent else sheet.exertion)))
    return Outcome(sheet, harmed(track, points), events, tone="bad")


@phrase
def cannot_heal_dying(track: str) -> str:
    return f"{track.title()} cannot heal while Dying. Stabilise first."


@phrase
def nothing_to_heal(track: str) -> str:
    return f"There is no Harm on {track.title()} to heal"


@phrase
def healed(track: str) -> str:
    return f"{track.title()} heals"


@command
def heal(sheet: Sheet, track: Track, points: Amount) -> Outcome[Sheet, NoResult]:
    """Recover from Harm."""
    if sheet.dying and sheet.harm[track] == TOP_HARM:
        raise RefusedError(cannot_heal_dying(track))
    if not sheet.harm[track]:
        return Outcome(sheet, nothing_to_heal(track))
    sheet, events = _add_to_track(sheet, track, -points)
    return Outcome(sheet, healed(track), events, tone="good")


@phrase
def no_longer_dying() -> str:
    return "No longer Dying. More Harm on a full track would bring it back."


@phrase
def stabilised() -> str:
    return "Stabilised"


@command
def stabilise(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """End Dying. The Harm stays."""
    if not sheet.dying:
        raise NothingToDoError(sentence("not_dying", "Only a Dying character can be stabilised."))
    events = [Event(no_longer_dying())]
    return Outcome(replace(sheet, dying=False), stabilised(), events, tone="good").highlighted()


@command
def die(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """The Storyteller decides that someone who is Dying dies."""
    if not sheet.dying:
        raise RefusedError(sentence("only_the_dying_die", "They are not Dying."))
    return Outcome(replace(sheet, dead=True), sentence("dies", "Dies"), tone="bad")
