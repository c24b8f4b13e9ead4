"""The offer to roll again, which a new character's sheet shows until their first move."""

from dataclasses import dataclass

from htpy import Node

from wherewithal.engine.catalogue import GameKey
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import harmless_action

ROLL_AGAIN = "Roll or pick again"


@dataclass(frozen=True)
class JustMade(Picks):
    is_just_made: bool = False

    transient = ("is_just_made",)


@harmless_action
def roll_again(screen: Screen, game: GameKey) -> None:
    from wherewithal.ui.kit import creation  # The books load on first use.

    screen.run(creation.roll_again(game))


def offer(screen: Screen, game: str) -> Node:
    if not screen.picked(JustMade).is_just_made:
        return None
    return row(button(ROLL_AGAIN, roll_again(game)), look="just-made")
