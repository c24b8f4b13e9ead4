"""Rest, treatment and Deprivation."""

from dataclasses import replace
from typing import Literal

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Amount, Event, NoResult, Outcome, command
from wherewithal.games.meteor.inventory import carrying
from wherewithal.games.meteor.sheet import Ability, Sheet, label
from wherewithal.games.meteor.tracks import Track, shifted

Length = Literal["moment", "night", "week"]
_NIGHTS = {"moment": 0, "night": 1, "week": 7}


@command
def rest(sheet: Sheet, length: Length, *, dice: Dice = SECURE) -> Outcome[Sheet, NoResult]:
    """Rest for a moment, a night or a week."""
    nights, headline = _NIGHTS[length], f"A {length}'s rest"
    if sheet.deprived and length == "week":
        raise RefusedError("A deprived week is played day by day: each day adds a Fatigue.")
    events: list[Event] = []
    if nights:
        sheet = _slept(sheet, events)
    if sheet.deprived:
        events.append(Event("Deprived: HP and Abilities do not recover."))
        return Outcome(sheet, headline, events)

    rolls, regained = [], 0
    for _ in range(nights):
        if sheet.resolve + regained < sheet.resolve_max:
            rolls.append(dice.roll(6, "the Resolve regained"))
            regained += rolls[-1].face
    if rolls:
        events.append(Event(f"Sleep gives back up to {regained} Resolve.", tuple(rolls)))
    gains: dict[Track, int] = {
        "resolve": regained,
        "body": nights,
        "training": sheet.training_max if length == "week" else 0,
        "hp": 0 if sheet.is_full and sheet.house_full_slots_drain_hp else sheet.hp_max,
    }
    for track, gain in gains.items():
        if gain and sheet.score(track) < sheet.maximum(track):
            sheet = shifted(sheet, track, gain, dice, events)
    if sheet.is_full:
        events.append(Event("HP counts as 0 while all ten slots are full."))
    events = events or [Event("There was nothing to recover.")]
    if not nights:
        events.append(Event("Stopping may leave the character exposed."))
    return Outcome(sheet, headline, events, tone="good")


def _slept(sheet: Sheet, events: list[Event]) -> Sheet:
    if sheet.panic:
        events.append(Event("The Panic ends."))
        sheet = replace(sheet, panic=None)
    if not sheet.fatigue:
        return sheet
    if sheet.deprived and not sheet.house_deprived_night_clears_fatigue:
        events.append(Event("A deprived night clears no Fatigue."))
        return sheet
    events.append(Event(f"{sheet.fatigue} Fatigue cleared."))
    return carrying(sheet, tuple(item for item in sheet.items if item.kind != "fatigue"), events)


@command
def treat(sheet: Sheet, ability: Ability, amount: Amount) -> Outcome[Sheet, NoResult]:
    """A medic or a counsellor restores the amount that the GM names."""
    if sheet.deprived:
        raise RefusedError("While deprived, treatment restores nothing.")
    events: list[Event] = []
    after = shifted(sheet, ability, amount, SECURE, events)
    if ability == "body" and sheet.critical:
        events.append(Event("The Critical Damage is treated."))
        after = replace(after, critical=False)
    return Outcome(after, f"{label(ability)} treated", events, tone="good")


@command
def set_deprived(sheet: Sheet, deprived: bool) -> Outcome[Sheet, NoResult]:
    """A crucial need goes unmet, or is met again."""
    after = replace(sheet, deprived=deprived)
    if not deprived:
        return Outcome(after, "Not deprived", [Event("Rest and treatment work as usual.")])
    return Outcome(after, "Deprived", [Event("Nothing recovers, and each day adds a Fatigue.")])
