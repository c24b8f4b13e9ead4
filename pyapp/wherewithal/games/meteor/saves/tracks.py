"""Abilities and HP going down and up, with what follows from that."""

from dataclasses import replace
from typing import Any, Literal

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Amount, Event, NoResult, Outcome, SignedAmount, command
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.panic import roll_panic
from wherewithal.games.meteor.sheet import Ability, Sheet
from wherewithal.text.words import change, phrase, sentence, signed

Track = Ability | Literal["hp"]


@phrase
def track_moved(track: str, before: int, now: int) -> str:
    return f"{label(track)} {change(before, now)}."


def change_track(sheet: Sheet, track: Track, amount: int, dice: Dice, events: list[Event]) -> Sheet:
    """Changes HP or an Ability within its limits. All losses use it, so none skips a Panic."""
    before = sheet.score(track)
    now = max(0, min(sheet.maximum(track), before + amount))
    values: dict[str, Any] = {track: now}
    after = replace(sheet, **values)
    # Read back from the sheet, where a house rule can hold HP at 0.
    events.append(Event(track_moved(track, before, after.score(track))))
    return after_loss(sheet, after, dice, events)


@phrase
def died(opponent: bool = False) -> str:
    return f"At 0 Body the {'opponent' if opponent else 'character'} is dead."


def after_loss(before: Sheet, sheet: Sheet, dice: Dice, events: list[Event]) -> Sheet:
    """Reports a death if Body has just reached 0, or starts a Panic if Resolve has."""
    if before.body and not sheet.body:
        destroyed = sentence("destroyed", "At 0 Body the detachment is destroyed.")
        events.append(Event(destroyed if sheet.detachment else died(sheet.opponent)))
    elif before.resolve and not sheet.resolve and not sheet.opponent:
        return roll_panic(sheet, dice, events)
    return sheet


@phrase
def ability_lost(ability: str, amount: int) -> str:
    return f"Lost {amount} {label(ability)}"


@command
def lose(
    sheet: Sheet, ability: Ability, amount: Amount, *, dice: Dice = SECURE
) -> Outcome[Sheet, NoResult]:
    """Lose points of an Ability with no Save."""
    events: list[Event] = []
    after = change_track(sheet, ability, -amount, dice, events)
    lost = sheet.score(ability) - after.score(ability)
    return Outcome(after, ability_lost(ability, lost), events, tone="bad")


@phrase
def adjusted(track: str, amount: int) -> str:
    return f"{label(track)} {signed(amount)} by hand"


@command
def adjust(
    sheet: Sheet, track: Track, amount: SignedAmount, *, dice: Dice = SECURE
) -> Outcome[Sheet, NoResult]:
    """Move HP or an Ability by hand. Armor and Deprivation do not apply."""
    events: list[Event] = []
    after = change_track(sheet, track, amount, dice, events)
    if track == "hp" and after.is_full:
        text = sentence("hp_still_hidden", "HP still counts as 0 while all ten slots are full.")
        events.append(Event(text))
    return Outcome(after, adjusted(track, amount), events)
