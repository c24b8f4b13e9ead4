"""The table's dialogs for seating, opponents and group actions, and its help."""

from collections.abc import Sequence
from typing import get_args

import htpy as h

from wherewithal.games import TITLES
from wherewithal.games.meteor.saves import StressDie
from wherewithal.schema import Json
from wherewithal.table.party import Opponent
from wherewithal.table.record import Summary
from wherewithal.views import forms
from wherewithal.views.controls import button, do, opens, row, ui
from wherewithal.views.dice import shape
from wherewithal.views.panels import Dialog
from wherewithal.views.party.seats import points_name
from wherewithal.views.transfer import link_form
from wherewithal.words import signed

HELP = {
    "everyone": ("Group actions", (
        "Each reaches every seated character that it applies to, and one undo takes it all back. "
        "The result says who was skipped, and why.",
        "Next round counts Meteor's Panic down. Next Turn ends the Turn for everyone in Meat "
        "Space and starts the next seat's; a card's options change the order.",
        "A short rest is Meteor's moment. Take the night's rest before passing the day.",
    )),
    "tide": ("The Tide", (
        "One bar for a whole contest. A side routs when the marker reaches its end.",
        "A linked opposed roll moves it by the margin divided by the size: 1, 2 or 3.",
        "The lowest and the highest Omens move it one step more. A side at a disadvantage has "
        "fewer faces in its favour, but always one.",
        "Ruling: a weight is at least 2, and the Omen that counts is that of whoever rolls first.",
    )),
    "omens": ("Scene Omens", (
        "An Omen of 7 or 13 is always a Consequence. Other faces can mean something for one "
        "scene.",
        "When a seated character rolls such a face, the result says so.",
    )),
}  # fmt: skip


def join_dialog(summaries: Sequence[Summary], seated: Sequence[str]) -> Dialog:
    listed = [
        button(
            [each.name, " ", h.small[", ".join(TITLES[game] for game in each.games)]],
            ui("unseat" if each.id in seated else "seat", seat=each.id, stay=True),
            pressed=each.id in seated,
        )
        for each in sorted(summaries, key=lambda each: each.name)
        if not each.deleted
    ]
    here = h.div(".menu")[listed] if listed else forms.hint("No characters on this device yet.")
    return Dialog("Seat a character", [here, h.hr, link_form("Or paste a player's link")])


def seat_dialog(seat: str, name: str, *, is_opponent: bool) -> Dialog:
    options = [
        is_opponent and button("Edit", opens("quick_opponent", seat=seat)),
        button("Move earlier", ui("move_seat", seat=seat, places=-1)),
        button("Move later", ui("move_seat", seat=seat, places=1)),
        button("Leave the table", ui("unseat", seat=seat), "danger"),
    ]
    return Dialog(name, h.div(".menu")[options])


def opponent_dialog(old: Opponent | None, game: str) -> Dialog:
    pools = game == "kodranni"
    shown = old or Opponent("new", "Opponent", game, 3 if pools else 1, 8, 0 if pools else 6)
    sides = {n: f"d{n}" for n in ((6, 8, 12) if pools else (4, 6, 8, 10, 12, 20))}
    armour = {1: "None", 2: "Light", 3: "Heavy"}
    body = forms.form(
        forms.text("Name", "values.name", old.name if old else "", autofocus=not old),
        forms.choice("Game", "values.game", TITLES, game),
        forms.fields(
            forms.number("Dice", "values.dice", shown.dice, 1, 20),
            forms.number(points_name(game), "values.points", shown.points, 0, 9_999),
        ),
        forms.choice("Die", "values.sides", sides, shown.sides if shown.sides in sides else 8),
        pools and forms.choice("Armour", "values.protection", armour, shown.protection),
        forms.actions(forms.submit("Save", ui("set_opponent", seat=old and old.id))),
        live=True,
    )
    return Dialog("A quick opponent", body)


def stress_dialog() -> Dialog:
    def everyone(die: int) -> Json:
        steps = {"meteor": do("stress_save", die=die)}
        return ui("everyone", title=f"Stress Save d{die} for everyone", steps=steps)

    dice = [
        button(shape(die, f"d{die}"), everyone(die), "die-button", name=f"Stress Save d{die}")
        for die in get_args(StressDie)
    ]
    return Dialog("A Stress Save for everyone", row(dice, look="even"))


def award_dialog() -> Dialog:
    def everyone(amount: int) -> Json:
        steps = {"kodranni": do("restore" if amount > 0 else "drain", amount=abs(amount))}
        return ui("everyone", title=f"Exertion {signed(amount)} for everyone", steps=steps)

    pad = [button(signed(amount), everyone(amount)) for amount in (1, 2, 3, 4, 5, 6, -1, -2, -3)]
    return Dialog(
        "Exertion for everyone", [forms.hint("Award it, or drain it."), h.div(".pad")[pad]]
    )
