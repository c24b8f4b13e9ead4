"""The table's dialogs for seating, opponents and group actions, and its help."""

from collections.abc import Sequence
from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games import TITLES
from wherewithal.games.meteor.odds import panic_chance, save_chance
from wherewithal.games.meteor.saves import StressDie
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.schema import Json
from wherewithal.table.character import Character
from wherewithal.table.party import Opponent
from wherewithal.table.record import Summary
from wherewithal.views import forms
from wherewithal.views.controls import button, do, opens, row, ui
from wherewithal.views.dice import percent, shape
from wherewithal.views.panels import Dialog
from wherewithal.views.party.seats import points_name, sheet_address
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


def seat_dialog(seat: str, name: str, order: Sequence[str], *, is_opponent: bool) -> Dialog:
    place = order.index(seat)

    def move(label: str, to: int) -> Node:
        exists = 0 <= to < len(order)
        action = ui("move_seat", seat=seat, other=order[to] if exists else seat, stay=True)
        return button(label, action, enabled=exists)

    options = [
        move("Move earlier", place - 1),
        move("Move later", place + 1),
        button("Edit", opens("quick_opponent", seat=seat))
        if is_opponent
        else h.a(".button", href=sheet_address(seat))["Open the sheet"],
        button("Leave the table", ui("unseat", seat=seat), "danger"),
    ]
    return Dialog(name, [forms.hint(f"Seat {place + 1} of {len(order)}."), h.div(".menu")[options]])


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


def _stress_odds(name: str, sheet: Sheet) -> Node:
    return h.tr[
        h.th(scope="row", dir="auto")[name],
        h.td[percent(save_chance(sheet, "resolve"))],
        [h.td[percent(panic_chance(sheet, die))] for die in get_args(StressDie)],
    ]


def stress_dialog(members: Sequence[Character]) -> Dialog:
    """The dice, and the odds for each of `members`."""

    def everyone(die: int) -> Json:
        steps = {"meteor": do("stress_save", die=die)}
        return ui("everyone", title=f"Stress Save d{die} for everyone", steps=steps)

    dice = [
        button(shape(die, f"d{die}"), everyone(die), "die-button", name=f"Stress Save d{die}")
        for die in get_args(StressDie)
    ]
    sheets = [(each.name, each.sheets.get("meteor")) for each in members]
    rows = [_stress_odds(name, sheet) for name, sheet in sheets if sheet and not sheet.dead]
    titles = ["Who", "Passes", *(f"Panic on d{die}" for die in get_args(StressDie))]
    odds = h.table(".odds")[h.tr[[h.th(scope="col")[title] for title in titles]], rows]
    return Dialog("A Stress Save for everyone", [row(dice, look="even"), odds if rows else None])


def award_dialog() -> Dialog:
    def everyone(amount: int) -> Json:
        steps = {"kodranni": do("restore" if amount > 0 else "drain", amount=abs(amount))}
        return ui("everyone", title=f"Exertion {signed(amount)} for everyone", steps=steps)

    pad = [button(signed(amount), everyone(amount)) for amount in (1, 2, 3, 4, 5, 6, -1, -2, -3)]
    return Dialog(
        "Exertion for everyone", [forms.hint("Award it, or drain it."), h.div(".pad")[pad]]
    )
