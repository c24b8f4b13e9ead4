"""An Ability's cost and text in words, and buttons for the dice that its text names."""

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.sheet import Ability
from wherewithal.schema import Line
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action, do


def cost(ability: Ability) -> str:
    prices = {"AP": ability.action_points, "Quick": ability.quick_points}
    return " + ".join(f"{points} {kind}" for kind, points in prices.items() if points)


@action
def roll_dice(screen: Screen, notation: Line) -> None:
    from wherewithal.engine.table_commands.characters import throw  # Not needed to start.

    screen.run(do(throw, notation, screen.who))


def described(ability: Ability) -> Node:
    """Its text, with a button for each roll in it."""
    if not ability.text:
        return None
    from wherewithal.books.inline_dice import find_dice  # Only a sheet with such text needs it.

    pieces: list[Node] = []
    position = 0
    for start, end, expression in find_dice(ability.text):
        written = ability.text[start:end]
        roll = roll_dice(expression.text)
        pieces.append(ability.text[position:start])
        pieces.append(button(written, roll, name=f"Roll {written} for {ability.name}"))
        position = end
    return h.p(".effect", dir="auto")[pieces, ability.text[position:]]
