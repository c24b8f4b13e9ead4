"""Meteor on the players' screen."""

from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.fights.strikes import fate
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.ui.kit.players import Gauge, PlayersUI, Turn


def _gauges(sheet: Sheet) -> list[Gauge]:
    return [
        Gauge("HP", sheet.hp_effective, sheet.hp_max),
        Gauge("Body", sheet.body, sheet.body_max),
        Gauge("Resolve", sheet.resolve, sheet.resolve_max),
    ]


def _states(sheet: Sheet) -> list[str]:
    if sheet.dead:
        return ["Dead"]
    states = []
    if sheet.critical:
        states.append("Critical Damage")
    if sheet.panic:
        states.append(f"Panic: {sheet.panic.response.title()}")
    if sheet.deprived:
        states.append("Deprived")
    return states


def _looks(sheet: Sheet) -> str:
    if not sheet.can_fight:
        return fate(sheet).title()
    if sheet.body < sheet.body_max:
        return "Badly hurt"
    return "Hurt" if sheet.hp < sheet.hp_max else "Unhurt"


def _turn(party: Party) -> Turn | None:
    if not (number := party.campaign.round):
        return None
    waiting = [key for key in party.members if party.has_turn(key)]
    if friends := [key for key in waiting if key not in party.opponents]:
        return Turn(f"Round {number}: the party's turn", friends)
    if waiting:
        return Turn(f"Round {number}: the opponents' turn", waiting)
    return Turn(f"Round {number} is over")


UI: PlayersUI[Sheet, Party] = PlayersUI(_gauges, _states, _looks, _turn)
