"""Money: one number, which takes no slot."""

from dataclasses import replace
from typing import Annotated

from wherewithal.dice import Dice, RefusedError
from wherewithal.games.core import Event, NoResult, Outcome, command, sentence
from wherewithal.games.meteor.sheet import MAX_MONEY, Sheet
from wherewithal.schema import between
from wherewithal.text.words import phrase

Payment = Annotated[int, between(-MAX_MONEY, MAX_MONEY)]


@phrase
def cannot_afford(amount: int, money: int) -> str:
    return f"There is only {money:,}, which is {amount - money:,} short of {amount:,}."


@phrase
def too_much_money(limit: int) -> str:
    return f"Money cannot go above {limit:,}."


def balance(money: int, amount: int) -> int:
    if money + amount < 0:
        raise RefusedError(cannot_afford(-amount, money))
    if money + amount > MAX_MONEY:
        raise RefusedError(too_much_money(MAX_MONEY))
    return money + amount


@phrase
def money_moved(before: int, now: int) -> str:
    return f"Money stays at {now:,}." if before == now else f"Money {before:,} → {now:,}."


@phrase
def money_changed(amount: int) -> str:
    return f"Paid {-amount:,}" if amount < 0 else f"Received {amount:,}"


def roll_money(notation: str, dice: Dice, events: list[Event]) -> int:
    """Money that is given as dice, such as 3d6, is rolled when it is taken."""
    if not notation:
        return 0
    from wherewithal.dice.notation import parse  # Few sheets have dice for money.

    roll = parse(notation).roll(dice)
    amount = max(0, roll.total)
    text = f"{notation} in money comes to {amount:,}."
    events.append(Event(sentence("money_rolled", text, dice=notation, amount=amount), roll.dice))
    return amount


@command
def adjust_money(sheet: Sheet, amount: Payment) -> Outcome[Sheet, NoResult]:
    """Receive money or, with a negative amount, pay it."""
    after = replace(sheet, money=balance(sheet.money, amount))
    events = [Event(money_moved(sheet.money, after.money))]
    return Outcome(after, money_changed(amount), events)
