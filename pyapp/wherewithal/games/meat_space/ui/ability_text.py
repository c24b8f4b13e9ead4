"""An Ability's cost and text in words, and buttons for the dice that its text names."""

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.sheet import Ability
from wherewithal.schema import Line, Name
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, action, do


def cost(ability: Ability) -> str:
    prices = {"AP": ability.action_points, "Quick": ability.quick_points}
    return " + ".join(f"{points} {kind}" for kind, points in prices.items() if points)


@action
def roll_dice(screen: Screen, notation: Line, ability: Name) -> None:
    from wherewithal.engine.table_commands.characters import throw  # Not needed to start.

    screen.run(do(throw, notation, screen.who, purpose=ability))


def _rolls(ability: Ability) -> list[tuple[int, int, Tap]]:
    """Where each roll in its text starts and ends, and the tap that makes it."""
    if not ability.text:
        return []
    from wherewithal.books.inline_dice import find_dice  # Only a sheet with such text needs it.

    return [
        (start, end, roll_dice(expression.text, ability.name))
        for start, end, expression in find_dice(ability.text)
    ]


def roll_buttons(ability: Ability) -> list[Node]:
    """For the result of performing it."""
    taps = {ability.text[start:end]: tap for start, end, tap in _rolls(ability)}
    return [button(f"Roll {written}", tap, "primary") for written, tap in taps.items()]


def described(ability: Ability) -> Node:
    """Its text, with a button for each roll in it."""
    if not ability.text:
        return None
    pieces: list[Node] = []
    position = 0
    for start, end, tap in _rolls(ability):
        written = ability.text[start:end]
        pieces.append(ability.text[position:start])
        pieces.append(button(written, tap, "roll", name=f"Roll {written} for {ability.name}"))
        position = end
    return h.p(".effect", dir="auto")[pieces, ability.text[position:]]
