"""Spending, draining and restoring Exertion."""

from dataclasses import replace

from wherewithal.games.core import Amount, Event, NoResult, Outcome, command
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.text.words import change, phrase


def is_fatal(sheet: Sheet, amount: int) -> bool:
    """Whether losing this much Exertion would kill them."""
    return sheet.dying and not sheet.dead and 0 < sheet.exertion <= amount


@phrase
def exertion_spent(before: int, now: int) -> str:
    return f"Exertion {change(before, now)}."


@phrase
def pool_empty() -> str:
    return "The pool is empty: −2 dice from now on."


@phrase
def died() -> str:
    return "The pool ran out while Dying: this is death."


def spent(sheet: Sheet, amount: int, events: list[Event]) -> Sheet:
    """The sheet after it loses Exertion, which can kill the Dying. Appends to `events`."""
    left = max(0, sheet.exertion - amount)
    events.append(Event(exertion_spent(sheet.exertion, left)))
    if left == sheet.exertion:
        return sheet
    dead = is_fatal(sheet, amount)
    if not left:
        events.append(Event(died() if dead else pool_empty()))
    return replace(sheet, exertion=left, dead=dead)


@phrase
def drained(amount: int) -> str:
    return f"Drained {amount} Exertion"


@command
def drain(sheet: Sheet, amount: Amount) -> Outcome[Sheet, NoResult]:
    """An event in the story takes Exertion, with no roll."""
    events: list[Event] = []
    after = spent(sheet, amount, events)
    return Outcome(after, drained(sheet.exertion - after.exertion), events)


@phrase
def exertion_regained(before: int, now: int, maximum: int) -> str:
    if before == now:
        return f"Exertion stays at {now} of {maximum}."
    return f"Exertion {before} → {now}."


@phrase
def restored(amount: int) -> str:
    return f"Restored {amount} Exertion"


@command
def restore(sheet: Sheet, amount: Amount) -> Outcome[Sheet, NoResult]:
    """The Storyteller gives Exertion back, with no rest."""
    now = min(sheet.exertion_max, sheet.exertion + amount)
    events = [Event(exertion_regained(sheet.exertion, now, sheet.exertion_max))]
    return Outcome(replace(sheet, exertion=now), restored(now - sheet.exertion), events)
