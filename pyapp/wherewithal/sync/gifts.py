"""Gifts at the table, where a giver or a taker is played on a phone.

A gift leaves its giver's device first, and only then reaches its taker, so nobody has it twice.
Each phone reports the gifts that it took part in, and the table remembers those it has heard of.
Whichever of them is restored from a backup then learns what it has missed.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from wherewithal.engine.log import new_entry
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import STOPS, Event, NothingToDoError
from wherewithal.engine.visibility import with_private_parts
from wherewithal.schema import dump
from wherewithal.store.migrations import from_2
from wherewithal.sync import things
from wherewithal.sync.protocol import PlayerReport, TableMove, Transfer
from wherewithal.sync.queue import is_applied, queued
from wherewithal.sync.state import Seat, seat_at, with_seat_at


def _name(table: Table, holder: str, game: str) -> str:
    if not holder:
        return things.gift_rules(game).store
    character = table.find(holder)
    return character.title if character else "someone who has left"


def _headline(table: Table, giver: str, taker: str, transfer: Transfer) -> str:
    ends = (_name(table, holder, transfer.game) for holder in (giver, taker))
    return "{}: from {} to {}".format(things.name_of(transfer), *ends)


def _logged(table: Table, headline: str, *details: str) -> Table:
    entry = new_entry(headline, list(map(Event, details)), campaign=table.campaign_id)
    return table.with_log(table.campaign_id, entry)


def _arrived(table: Table, transfer: Transfer, headline: str) -> Table:
    if transfer.is_quiet:
        return table
    entry = new_entry(f"Arrived: {headline}", tone="good", campaign=table.campaign_id)
    return table.with_log(table.campaign_id, entry)


def _with_queued(table: Table, who: str, transfer: Transfer, headline: str, at: int) -> Table:
    """Queues one side of a gift, and shows on the table's copy what that will do."""
    expected = transfer
    try:
        if transfer.is_outgoing:
            table, expected = things.take(table, who, transfer)
        else:
            table = things.put(table, who, transfer)
    except STOPS:
        expected = transfer.failed()
    seat = seat_at(table, who)
    assert seat
    seat = replace(seat, expected=(*seat.expected, expected))
    move = TableMove(at=at, headline=headline[:1_000], transfer=transfer)
    return with_seat_at(table, who, queued(seat, move, table.character(who)))


def give(table: Table, giver: str, transfer: Transfer, at: int) -> Table:
    """Starts a gift at the table. Refuses if the giver lacks it or the taker has no room."""
    taker = transfer.other
    taken, transfer = things.take(table, giver, transfer)
    given = things.put(taken, taker, transfer)
    headline = _headline(table, giver, taker, transfer)
    if seat_at(table, giver):
        return _with_queued(table, giver, transfer, headline, at)
    if seat_at(table, taker):
        return _with_queued(taken, taker, replace(transfer, kind="got", other=giver), headline, at)
    return given


def give_back(table: Table, holder: str, transfer: Transfer, at: int) -> Table:
    """Undoes a gift that `transfer.other` made to `holder`, however far it has got."""
    owner, transfer = transfer.other, things.returning(transfer)
    if (seat := seat_at(table, owner)) and (move := _waiting(seat, "gave", holder, transfer)):
        assert move.transfer
        if _can_withdraw(seat, move):
            table = with_seat_at(table, owner, _without(seat, move))
            return things.put(table, owner, things.returning(move.transfer))
        # The phone may have let go of it already, so it is sent back when the phone says so.
        recalled = replace(move, transfer=replace(move.transfer, other=owner))
        seat = seat.with_moves(recalled if each == move else each for each in seat.moves)
        return with_seat_at(table, owner, seat)
    seat = seat_at(table, holder)
    if seat and (move := _waiting(seat, "got", owner, transfer)) and _can_withdraw(seat, move):
        table, transfer = things.take(
            with_seat_at(table, holder, _without(seat, move)), holder, transfer
        )
        return _delivered(table, holder, transfer, at)
    return give(table, holder, transfer, at)


def _waiting(seat: Seat, kind: str, other: str, like: Transfer) -> TableMove | None:
    for move in reversed(seat.moves):
        found = move.transfer
        if found and (found.kind, found.other) == (kind, other) and things.is_same(found, like):
            return move
    return None


def _can_withdraw(seat: Seat, move: TableMove) -> bool:
    """Only while it has not left the tablet, and no later move can depend on it."""
    later = (each for each in seat.moves if each.number > move.number)
    return seat.is_unsent(move) and all(each.transfer for each in later)


def _without(seat: Seat, move: TableMove) -> Seat:
    assert move.transfer
    expected = tuple(each for each in seat.expected if each.key != move.transfer.key)
    return replace(seat.with_moves(each for each in seat.moves if each != move), expected=expected)


def _delivered(table: Table, giver: str, transfer: Transfer, at: int) -> Table:
    """Brings a gift that has left its giver to its taker, or else to the shared store."""
    taker = transfer.other
    if taker == giver:
        transfer = things.returning(transfer)
    arriving = Transfer(
        transfer.id, "got", transfer.game, transfer.thing, giver, is_quiet=transfer.is_quiet
    )
    headline = _headline(table, giver, taker, transfer)
    if taker in table.seated and (seat := seat_at(table, taker)):
        known = {each.key: each for each in seat.gifts}.get(arriving.key)
        is_queued = any(move.transfer and move.transfer.key == arriving.key for move in seat.moves)
        if not known:
            return table if is_queued else _with_queued(table, taker, arriving, headline, at)
        if known.kind == "got":
            return table
    elif not taker or taker in table.seated:
        try:
            return _arrived(things.put(table, taker, transfer), transfer, headline)
        except NothingToDoError:
            return table
        except STOPS:
            pass
    return _stored(table, transfer, _name(table, taker, transfer.game))


def _stored(table: Table, transfer: Transfer, taker_name: str) -> Table:
    headline = f"{things.name_of(transfer)} is in {things.gift_rules(transfer.game).store}"
    with suppress(NothingToDoError):
        table = _logged(
            things.put(table, "", transfer), headline, f"{taker_name} could not take it."
        )
    return table


def take_report(
    table: Table, who: str, reported: Iterable[Transfer], was: Character, at: int
) -> Table:
    """Acts on each gift that a phone reports for the first time. `was` is the old copy."""
    reported = list(reported)
    both_ways = {each.id for each in reported if each.kind == "gave"}
    both_ways &= {each.id for each in reported if each.kind == "got"}
    for transfer in reported:
        seat = seat_at(table, who)
        assert seat
        if transfer.key in {each.key for each in seat.gifts}:
            continue
        move = next((m for m in seat.moves if m.transfer and m.transfer.key == transfer.key), None)
        queued_transfer = move.transfer if move else None
        # A phone's copy of a thing lacks what the GM has kept to themselves.
        whole = {
            "sheets": was.sheets,
            "queued": queued_transfer and things.thing_of(queued_transfer),
        }
        thing = with_private_parts(things.thing_of(transfer), whole)
        stream, number = (move.stream, move.number) if move else (seat.stream, seat.last + 1)
        real = replace(transfer, thing=dump(thing, brief=True), stream=stream, number=number)
        table = with_seat_at(table, who, (_without(seat, move) if move else seat).with_gift(real))
        if transfer.id not in both_ways:
            table = _acted_on(table, who, real, queued_transfer, at)
    return table


def _acted_on(table: Table, who: str, real: Transfer, asked: Transfer | None, at: int) -> Table:
    """`asked` is what the table had queued. With none, the player gave it or it was forgotten."""
    name, other = table.character(who).title, (asked or real).other
    if real.kind == "gave":
        return _delivered(table, who, replace(real, other=other), at)
    if real.kind == "missing":
        headline = f"Not given: {_headline(table, who, other, real)}"
        return _logged(table, headline, f"{name} no longer had it.")
    if real.kind == "declined":
        return _stored(table, real, name) if asked else table
    if not asked and not seat_at(table, other):
        # The table was restored from before it gave this away.
        with suppress(*STOPS):
            table, _ = things.take(table, other, real)
    return _arrived(table, real, _headline(table, other, who, real))


def can_follow(seat: Seat, report: PlayerReport) -> bool:
    """Whether a report's gifts carry on from those that the table knows, with no gap."""
    known = {"", *(each.key for each in seat.gifts)}
    return report.gifts_after in known or report.has_no_older_gifts


def unreported(seat: Seat, report: PlayerReport) -> list[Transfer]:
    """The gifts that a phone took part in while it ran format 2, which reported none."""
    found = []
    for move in seat.moves:
        if move.transfer and move.transfer.is_unreported and is_applied(move, report.applied):
            was_skipped = from_2.was_skipped(move.number, report.skipped)
            found.append(move.transfer.failed() if was_skipped else move.transfer)
    return found


def requeue_forgotten(table: Table, who: str, known: Seat, report: PlayerReport, at: int) -> Table:
    """A phone that was restored from a backup gives and gets again what it has forgotten."""
    keys = [each.key for each in known.gifts]
    if report.gifts_after and report.gifts_after not in keys:
        return table
    since = known.gifts[keys.index(report.gifts_after) + 1 :] if report.gifts_after else known.gifts
    remembered = {each.key for each in report.gifts}
    remembered |= {move.transfer.key for move in known.moves if move.transfer}
    for transfer in since:
        is_reflected = transfer.number <= report.applied.get(transfer.stream, 0)
        if transfer.key not in remembered and not is_reflected:
            ends = (who, transfer.other) if transfer.is_outgoing else (transfer.other, who)
            headline = _headline(table, *ends, transfer)
            table = _with_queued(
                table, who, replace(transfer, by_player=False, stream="", number=0), headline, at
            )
    return table
