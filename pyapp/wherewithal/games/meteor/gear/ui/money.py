"""Paying and receiving money."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.sheet import MAX_MONEY, Sheet
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do


def payment(form: Form, money: int, tap: Callable[[int], Tap]) -> tuple[Node, Node, int]:
    """The field for an amount, the buttons that pay and receive it, and the amount."""
    field = form.optional_number("Amount", "amount", None, 1, MAX_MONEY)
    draw, amount = field.draw, field.value or 0
    field.draw = lambda own: draw({**own, "autofocus": True, "required": True})
    if not (amount or field.problem):
        field.problem = "Type the amount first"
    form.is_transient = True
    left = money - amount
    paying = f"leaves {left:,}" if left >= 0 else f"is {-left:,} too much"
    sums = f"Paying {paying}. Receiving makes {money + amount:,}." if amount else ""
    buttons = [form.submit("Pay", tap(-amount)), form.submit("Receive", tap(amount), main=False)]
    return (
        [h.p(".purse")["Money ", h.b[f"{money:,}"]], field, h.p(".hint.sums")[sums]],
        buttons,
        amount,
    )


@dialog
def money(screen: Screen, form: Form) -> Dialog:
    held = screen.sheet(Sheet).money
    fields, buttons, _ = payment(form, held, lambda amount: do(meteor.adjust_money, amount))
    return Dialog("Money", [fields, form.actions(buttons)])
