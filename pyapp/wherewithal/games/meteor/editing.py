"""Rolling a new sheet, and editing one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice
from wherewithal.games.core import Event, NoResult, Outcome, bookkeeping
from wherewithal.games.editing import FieldSentences, How, edit_headline, edited
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.panic import panic_over
from wherewithal.games.meteor.saves.tracks import after_loss
from wherewithal.games.meteor.sheet import ABILITIES, Sheet
from wherewithal.schema import fields_of
from wherewithal.text.words import count, phrase


@phrase
def panic_set(response: str, rounds: int) -> str:
    return f"Panic: {response.title()} for {count(rounds, 'round')}."


@phrase
def panic_order_set(order: Sequence[str]) -> str:
    return f"The Panic order is now {', '.join(each.title() for each in order)}."


@phrase
def house_rule_for_hp_set(on: bool) -> str:
    if on:
        return "House rule on: full slots empty HP until a rest."
    return "House rule off: full slots only hide HP until one is free."


@phrase
def house_rule_for_fatigue_set(on: bool) -> str:
    if on:
        return "House rule on: a deprived night clears Fatigue."
    return "House rule off: a deprived night clears no Fatigue."


_TELLERS: FieldSentences = {
    "panic": lambda new: panic_set(new.response, new.rounds) if new else panic_over(),
    "panic_order": panic_order_set,
    "house_full_slots_drain_hp": house_rule_for_hp_set,
    "house_deprived_night_clears_fatigue": house_rule_for_fatigue_set,
}


@phrase
def for_score(track: str) -> str:
    return label(track)


@phrase
def score_rolled(track: str, score: int) -> str:
    return f"{label(track)} {score}."


@phrase
def character_rolled() -> str:
    return "Rolled a character"


@bookkeeping
def roll_character(sheet: Sheet, *, dice: Dice = SECURE) -> Outcome[Sheet, NoResult]:
    """Roll 3d6 for each Ability and a d6 for HP, as Cairn does."""
    values: dict[str, Any] = {}
    events = []
    for track, number in [*((ability, 3) for ability in ABILITIES), ("hp", 1)]:
        rolled = tuple(dice.roll(6, for_score(track))._replace(role=track) for _ in range(number))
        values[track] = values[f"{track}_max"] = sum(die.face for die in rolled)
        events.append(Event(score_rolled(track, values[track]), rolled))
    return Outcome(replace(sheet, **values), character_rolled(), events)


@phrase
def dead_without_body() -> str:
    return "At 0 Body the character stays dead: raise Body too."


@phrase
def stays_dead() -> str:
    return "The character stays dead: more Body does not change that until Dead is switched off."


@bookkeeping
def edit(
    sheet: Sheet,
    values: Annotated[Mapping[str, Any], fields_of(Sheet)],
    how: How = "typed",
    *,
    dice: Dice = SECURE,
) -> Outcome[Sheet, NoResult]:
    """Set any fields by hand. Resolve set to 0 starts a Panic, as any other cause does."""
    after, events = edited(sheet, values, _TELLERS)
    if sheet.dead and after.dead and values.get("dead") is False:
        events.append(Event(dead_without_body()))
    elif sheet.dead and after.dead and after.body > sheet.body:
        events.append(Event(stays_dead()))
    if "panic" not in values:
        after = after_loss(sheet, after, dice, events)
    return Outcome(after, edit_headline(how), events)
