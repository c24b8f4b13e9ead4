"""The Turn button of a sheet whose table keeps track of whose Turn it is."""

from htpy import Node

from wherewithal.games.meat_space.party import Party, next_turn
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.screen import Screen, close
from wherewithal.ui.kit.taps import do


def passing(screen: Screen) -> Node:
    """None if nobody has the Turn. The sheet then starts and ends its own."""
    if not (screen.is_seated or screen.has_remote_party(Sheet)):
        return None
    party = screen.party(Party)
    if not (turn := party.campaign.turn):
        return None
    if party.is_remote:
        for offer, tap in screen.requests():
            if offer.step["do"] == next_turn.__name__:
                return button(offer.label, tap, "primary")
        return button("Not your Turn", close(), off="Your points refill when your Turn starts.")
    if turn == screen.who:
        return button("End my Turn", do(next_turn), "primary")
    return button(
        f"End {party.name(turn)}'s Turn" if turn in party.members else "Next Turn", do(next_turn)
    )
