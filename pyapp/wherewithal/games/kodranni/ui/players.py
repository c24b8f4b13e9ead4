"""Kodranni on the players' screen."""

from wherewithal.games.kodranni.party import Party
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.ui.kit.players import Gauge, PlayersUI


def _states(sheet: Sheet) -> list[str]:
    if sheet.dead:
        return ["Dead"]
    harm = [f"{track.title()} {points}" for track, points in sheet.harm.items() if points]
    return ["Dying", *harm] if sheet.dying else harm


def _looks(sheet: Sheet) -> str:
    if sheet.dead:
        return "Dead"
    if sheet.dying:
        return "Dying"
    harm = sum(sheet.harm.values())
    if sheet.opponent:
        harm += sheet.opponent.harm
    if harm > 1:
        return "Badly hurt"
    return "Hurt" if harm else "Unhurt"


UI: PlayersUI[Sheet, Party] = PlayersUI(
    gauges=lambda sheet: [Gauge("Exertion", sheet.exertion, sheet.exertion_max)],
    states=_states,
    looks=_looks,
)
