"""Rest, treatment and Deprivation."""

from dataclasses import replace
from typing import Literal

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Amount, Event, NoResult, Outcome, command
from wherewithal.games.meteor.gear.inventory import with_items
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.tracks import Track, change_track
from wherewithal.games.meteor.sheet import Ability, Sheet
from wherewithal.text.words import phrase, sentence

Length = Literal["moment", "night", "week"]
_NIGHTS = {"moment": 0, "night": 1, "week": 7}
_TITLES = {"moment": "Short rest", "night": "Night's rest", "week": "Week's rest"}


@phrase
def deprived_week() -> str:
    return "A deprived week is played day by day: each day adds a Fatigue."


@phrase
def critical_remains() -> str:
    return "The Critical Damage remains: rest does not lift it, but treating Body does."


@phrase
def sleep_restores(resolve: int) -> str:
    return f"Sleep gives back up to {resolve} Resolve."


@command
def rest(sheet: Sheet, length: Length, *, dice: Dice = SECURE) -> Outcome[Sheet, NoResult]:
    """Rest for a moment, a night or a week."""
    nights = _NIGHTS[length]
    headline = sentence("rested", _TITLES[length], length=length)
    if sheet.deprived and length == "week":
        raise RefusedError(deprived_week())
    events: list[Event] = []
    if nights:
        sheet = _sleep(sheet, events)
    untreated = [Event(critical_remains())] if sheet.critical else []
    if sheet.deprived:
        text = sentence("deprived_rest", "Deprived: HP and Abilities do not recover.")
        events.append(Event(text))
        return Outcome(sheet, headline, events + untreated)

    rolls, regained = [], 0
    for _ in range(nights):
        if sheet.resolve + regained < sheet.resolve_max:
            purpose = sentence("for_resolve_regained", "the Resolve regained")
            rolls.append(dice.roll(6, purpose)._replace(role="resolve"))
            regained += rolls[-1].face
    if rolls:
        events.append(Event(sleep_restores(regained), tuple(rolls)))
    gains: dict[Track, int] = {
        "resolve": regained,
        "body": nights,
        "training": sheet.training_max if length == "week" else 0,
        "hp": 0 if sheet.is_full and sheet.house_full_slots_drain_hp else sheet.hp_max,
    }
    for track, gain in gains.items():
        if gain and sheet.score(track) < sheet.maximum(track):
            sheet = change_track(sheet, track, gain, dice, events)
    if sheet.is_full:
        events.append(Event(sentence("hp_hidden", "HP counts as 0 while all ten slots are full.")))
    events += untreated
    if not events:
        events.append(Event(sentence("nothing_to_recover", "There was nothing to recover.")))
    if not nights:
        events.append(Event(sentence("exposed", "Stopping may leave the character exposed.")))
    return Outcome(sheet, headline, events, tone="good")


@phrase
def fatigue_cleared(fatigue: int) -> str:
    return f"{fatigue} Fatigue cleared."


def _sleep(sheet: Sheet, events: list[Event]) -> Sheet:
    if sheet.panic:
        events.append(Event(sentence("panic_slept_off", "The Panic is over.")))
        sheet = replace(sheet, panic=None)
    if not sheet.fatigue:
        return sheet
    if sheet.deprived and not sheet.house_deprived_night_clears_fatigue:
        events.append(Event(sentence("deprived_night", "A deprived night clears no Fatigue.")))
        return sheet
    events.append(Event(fatigue_cleared(sheet.fatigue)))
    kept = tuple(item for item in sheet.items if item.kind != "fatigue")
    return with_items(sheet, kept, events, resting=True)


@command
def treat(sheet: Sheet, ability: Ability, amount: Amount) -> Outcome[Sheet, NoResult]:
    """A medic or a counsellor restores the amount that the GM names."""
    if sheet.deprived:
        reason = sentence("deprived_treatment", "While deprived, treatment restores nothing.")
        raise RefusedError(reason)
    events: list[Event] = []
    after = change_track(sheet, ability, amount, SECURE, events)
    if ability == "body" and sheet.critical:
        events.append(Event(sentence("critical_treated", "No more Critical Damage.")))
        after = replace(after, critical=False)
    headline = sentence("treated", f"{label(ability)} treated", ability=ability)
    return Outcome(after, headline, events, tone="good")


@command
def set_deprived(sheet: Sheet, deprived: bool) -> Outcome[Sheet, NoResult]:
    """A crucial need goes unmet, or is met again."""
    after = replace(sheet, deprived=deprived)
    if not deprived:
        headline = sentence("not_deprived", "Not deprived")
        text = sentence("recovery_resumes", "Rest and treatment work as usual.")
        return Outcome(after, headline, [Event(text)])
    headline = sentence("deprived", "Deprived")
    text = sentence("recovery_stops", "Nothing recovers, and each day adds a Fatigue.")
    return Outcome(after, headline, [Event(text)])
