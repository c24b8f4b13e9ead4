"""Dialogs for the opponent's pool before a roll, and for their Marks after it."""

from htpy import Node

from wherewithal.engine.commands import OMITTED
from wherewithal.games.kodranni.lists import TIERS
from wherewithal.games.kodranni.rolls.roll import Marks, roll
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, pick_opponent
from wherewithal.ui.kit.controls import button, hint, number_pad, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action, dialog


@action
def add_marks(screen: Screen, marks: Marks | None) -> None:
    screen.amend(roll, OMITTED, against=marks)


@dialog
def against(_screen: Screen, _form: Form) -> Dialog:
    pad = number_pad(range(15), add_marks, "{} Marks")
    return Dialog("The opponent's Marks", [pad, row(button("Unopposed", add_marks(None)))])


@dialog
def opponent(screen: Screen, _form: Form) -> Dialog:
    chosen = screen.picked(Chosen)
    dice, theirs = chosen.their_dice, chosen.their_tier
    tiers = [
        button(f"d{tier} {name}", pick_opponent(dice, tier).staying(), pressed=tier == theirs)
        for tier, name in TIERS.items()
    ]
    body: Node = [
        hint("How many dice will they roll? This is for the odds; add their Marks afterwards."),
        row(tiers, look="even"),
        number_pad(range(1, 13), lambda number: pick_opponent(number, theirs), "{} dice"),
        row(button("Unopposed", pick_opponent(None, theirs))),
    ]
    return Dialog("The opponent's pool", body)
