"""The Storyteller's own rolls: an opponent's usual pool, or any other."""

from dataclasses import replace
from typing import Annotated

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Event, NoResult, Outcome, SignedAmount, command
from wherewithal.games.kodranni.lists import Tier, Track
from wherewithal.games.kodranni.rolls.pool import Pool, from_exertion, from_harm, pool_rolled
from wherewithal.games.kodranni.rolls.roll import Rolled, throw, verdict
from wherewithal.games.kodranni.sheet import Marks, Opponent, Sheet
from wherewithal.schema import between
from wherewithal.text.words import change, phrase, sentence, signed

MOST_DICE = 20
Size = Annotated[int, between(1, MOST_DICE)]
Spend = Annotated[int, between(0, 2)]


@phrase
def not_an_opponent() -> str:
    return "Only an opponent has a usual pool and a single count of Harm."


def _opponent(sheet: Sheet) -> Opponent:
    if not sheet.opponent:
        raise RefusedError(not_an_opponent())
    return sheet.opponent


def plain_pool(sheet: Sheet, size: int, exertion: int, track: Track | None) -> Pool:
    """A pool that the Storyteller names. `track` is the one whose Harm takes dice from it."""
    parts: list[tuple[str, int]] = [(sentence("from_pool", "Pool"), size)]
    if track and (harm := min(size, sheet.harm[track])):
        parts.append((from_harm(track), -harm))
    if exertion:
        parts.append((from_exertion(), exertion))
    return Pool(tuple(parts))


@command
def roll_pool(
    sheet: Sheet,
    *,
    pool: Size | None = None,
    tier: Tier | None = None,
    exertion: Spend = 0,
    track: Track | None = None,
    against: Marks | None = None,
    dice: Dice = SECURE,
) -> Outcome[Sheet, Rolled]:
    """Roll an opponent's pool, by default their usual one. It costs and earns nothing."""
    usual = _opponent(sheet)
    built, sides = plain_pool(sheet, pool or usual.dice, exertion, track), tier or usual.tier
    why = pool_rolled(built.parts, built.size, sides, None) if len(built.parts) > 1 else ""
    result, events = throw(built.size, sides, dice, why, exertion=exertion, against=against)
    return Outcome(sheet, verdict(result), events, result)


@phrase
def opponent_harm_adjusted(amount: int) -> str:
    return f"Harm {signed(amount)}"


@phrase
def opponent_harm_moved(before: int, now: int) -> str:
    return f"Harm {change(before, now)}."


@command
def adjust_harm(sheet: Sheet, amount: SignedAmount) -> Outcome[Sheet, NoResult]:
    """Add to the Harm that an opponent has on no track, or take from it down to 0."""
    before = _opponent(sheet)
    now = replace(before, harm=max(0, before.harm + amount))
    events = [Event(opponent_harm_moved(before.harm, now.harm))]
    return Outcome(replace(sheet, opponent=now), opponent_harm_adjusted(amount), events)
