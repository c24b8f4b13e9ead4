"""What a Meat Space player sees of the table on their own device."""

from collections.abc import Iterator

from wherewithal.engine.commands import step_of
from wherewithal.engine.player_view import Fact, Glance, Offer, PlayerView, Seen, Status
from wherewithal.games.meat_space.party import next_turn, whose_turn
from wherewithal.games.meat_space.sheet import Sheet


def _glance(sheet: Sheet) -> Glance:
    conditions = tuple(each.title() for each in sheet.conditions)
    return Glance("Strain", sheet.strain, sheet.strain_max, conditions)


def _describe(seen: Seen) -> dict[str, Fact]:
    facts: dict[str, Fact] = {}
    if seen.shared.round:
        facts["Round"] = str(seen.shared.round)
    if seen.shared.turn:
        facts["Turn"] = seen.names.get(seen.shared.turn, "An opponent")
    return facts


def _status(seen: Seen) -> Status | None:
    turn = seen.shared.turn
    words = []
    if seen.shared.round:
        words.append(f"Round {seen.shared.round}")
    if turn == seen.who:
        words.append("Your Turn")
    elif turn:
        words.append(whose_turn(seen.names.get(turn, "the GM")))
    if not words:
        return None
    return Status(" · ".join(words), waits_for_them=turn == seen.who)


def _offers(seen: Seen) -> Iterator[Offer]:
    """A player may pass on their own Turn, and nobody else's."""
    if seen.shared.turn == seen.who:
        yield Offer("", "End my Turn", step_of(next_turn))


PLAYER_VIEW = PlayerView(describe=_describe, status=_status, glance=_glance, offers=_offers)
