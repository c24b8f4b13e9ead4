"""Meat Space on the players' screen."""

from wherewithal.games.meat_space.party import Party
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.ui.kit.players import Gauge, PlayersUI, Turn


def _looks(sheet: Sheet) -> str:
    if sheet.is_downed:
        return "Downed"
    if 2 * sheet.strain < sheet.strain_max:
        return "Badly hurt"
    return "Hurt" if sheet.strain < sheet.strain_max else "Unhurt"


def _turn(party: Party) -> Turn | None:
    key, number = party.campaign.turn, party.campaign.round
    if not key or key not in party.members:
        return None
    whose = f"{party.name(key)}'s Turn"
    return Turn(f"Round {number}: {whose}" if number else whose, [key])


UI: PlayersUI[Sheet, Party] = PlayersUI(
    gauges=lambda sheet: [Gauge("Strain", sheet.strain, sheet.strain_max)],
    states=lambda sheet: [each.title() for each in sheet.conditions],
    looks=_looks,
    turn=_turn,
)
