"""The table's moves: taking in a player's update, serving their requests, and changing phones."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import GameKey, making_rules
from wherewithal.engine.log import Entry, Order, Strike, new_entry
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import STOPS, Event, Outcome
from wherewithal.engine.player_view import Offer, player_view
from wherewithal.engine.reducer import Played
from wherewithal.engine.summary import own_changes
from wherewithal.engine.visibility import with_private_parts
from wherewithal.schema import Name
from wherewithal.store.migrations import edits_2
from wherewithal.sync import gifts, public_state
from wherewithal.sync.commands import Context, SyncCommand
from wherewithal.sync.outbox import new_seat
from wherewithal.sync.protocol import Key, PlayerReport, Request, TableMove
from wherewithal.sync.queue import is_applied, predicted, queued
from wherewithal.sync.state import (
    Owner,
    Seat,
    any_seat_at,
    checksum,
    owner_of,
    seat_at,
    with_applied,
    with_owner,
    with_seat_at,
)

_KEPT_REQUESTS = 60


def _quietly(table: Table) -> Played:
    """An outcome that adds no entry of its own."""
    return Outcome(table, "")


def _seat(table: Table, who: str) -> Seat:
    if not (seat := seat_at(table, who)):
        raise RefusedError(f"{table.character(who).title} is played on this device.")
    return seat


@SyncCommand
def receive(
    context: Context, who: Name, theirs: Character, device: Key, order: Order, report: PlayerReport
) -> Played:
    """Takes the phone's character as it is, and shows the waiting moves on top."""
    table, move = context.table, context.move
    was = table.character(who)
    known = any_seat_at(table, who) or new_seat(table, move, who)
    seat = replace(
        known,
        device=device,
        is_followed=True,
        order=order,
        played=report.played or checksum(theirs),
        turn_played=report.turn_played or checksum(theirs),
        house_checksum=report.house_checksum,
    )
    table = with_seat_at(table, who, seat)
    is_for_this_table = report.table == seat.table
    knows_gifts = is_for_this_table and gifts.can_follow(seat, report)
    if knows_gifts:
        reported = [*report.gifts, *gifts.unreported(seat, report)]
        table = gifts.take_report(table, who, reported, was, move.at)
        table = gifts.requeue_forgotten(table, who, seat, report, move.at)
    seat = _seat(table, who)
    # A gift waits until the phone has said what became of it.
    seat = seat.with_moves(
        each
        for each in seat.moves
        if not is_applied(each, report.applied) or (each.transfer and not knows_gifts)
    )
    table = _with_prediction(with_seat_at(table, who, seat), who, theirs, report)
    table = _following_changes(table, who, was)
    if is_for_this_table:
        table = _with_entries(table, who, report)
    has_entries = any(key == who for key, _ in table.log)
    if not has_entries and (changes := own_changes(was, table.character(who))):
        events = [Event(" ".join(f"{change.words}." for change in changes))]
        table = _logged(table, who, new_entry("Updated from their phone", events, "", changes))
    return _quietly(table)


def _with_prediction(table: Table, who: str, theirs: Character, report: PlayerReport) -> Table:
    mine, own = table.character(who), _seat(table, who)
    earlier = (owner_of(mine) or Owner()).campaigns
    campaigns = (*(each for each in earlier if each != table.campaign_id), table.campaign_id)
    shown, here = theirs, table.campaign_id
    for campaign in campaigns:
        at_table = table._replace(campaign_id=campaign)
        if seat := seat_at(at_table, who):
            shown, seat = predicted(shown, seat, report.applied)
            table = with_seat_at(at_table, who, seat)._replace(campaign_id=here)
    owner = Owner(own.device, own.order, own.played, own.turn_played, campaigns=campaigns)
    shown = with_applied(with_private_parts(shown, table.character(who)), report.applied)
    return table.with_character(who, with_owner(shown, owner))


def _following_changes(table: Table, who: str, was: Character) -> Table:
    """A new name, or a draft now finished, does what it would have done at this table."""
    now = table.character(who)
    if who not in table.campaign.seats:
        return table
    if now.title != was.title:
        renamed = table.with_values({who: was}).before_rename(who, now.title)
        table = table.with_campaign(renamed.campaign)
    for game in (game for game in now.games if game in was.drafts):
        party = table.party(game)
        joined = making_rules(game).join(party, who, was.drafts[game])
        if joined and joined.sheet != party:
            table = _logged(table.with_party(game, joined.sheet), who, new_entry(joined.headline))
    return table


def _logged(table: Table, who: str, entry: Entry) -> Table:
    """In the character's log and the campaign's."""
    entry = replace(entry, campaign=table.campaign_id, private=False, who="", name="")
    named = replace(entry, who=who, name=table.character(who).title)
    return table.with_log(who, entry).with_log(table.campaign_id, named)


def _with_entries(table: Table, who: str, report: PlayerReport) -> Table:
    """A phone sends its entries until it hears that they arrived, so some may be known."""
    seat, ids = _seat(table, who), [entry.id for entry in report.log]
    start = ids.index(seat.last_entry) + 1 if seat.last_entry in ids else 0
    undone = {**report.undone, **{entry.id: entry.undone for entry in report.log[:start]}}
    for entry_id, is_undone in undone.items():
        if seat.undone.get(entry_id, False) != is_undone:
            strike = Strike(entry_id, is_undone)
            table = table.with_log(who, strike).with_log(table.campaign_id, strike)
    for entry in report.log[start:]:
        table = _logged(table, who, entry)
    undone |= {entry.id: entry.undone for entry in report.log[start:]}
    seat = replace(
        seat,
        last_entry=ids[-1] if ids else seat.last_entry,
        undone={entry_id: True for entry_id, is_undone in undone.items() if is_undone},
        requested=tuple(each.id for each in report.requests),
    )
    return with_seat_at(table, who, seat)


def offer_for(table: Table, who: str, request: Request) -> Offer | None:
    """The table plays a request only if the player's game offers it to them now."""
    if who not in table.seated:
        return None
    offers = public_state.offers(public_state.of_campaign(table), who, table.character(who))
    return next((offer for offer in offers if offer.allows(request.step)), None)


@SyncCommand
def serve(context: Context, who: Name, request: Request) -> Played:
    table, seat = context.table, _seat(context.table, who)
    if request.id in seat.served:
        return _quietly(table)
    seat = replace(seat, served=(*seat.served, request.id)[-_KEPT_REQUESTS:])
    table = with_seat_at(table, who, seat)
    request = replace(request, step=edits_2.with_ids_for_names(request.step, table, who))
    try:
        if not (offer := offer_for(table, who, request)):
            raise RefusedError("The table has changed, and this is no longer possible.")
        played = reducer.run(table, request.step, context.dice)
        return _quietly(played.sheet) if offer.reports_a_roll and not played.events else played
    except STOPS as stop:
        headline, why = f"Not done: {request.label}"[:1_000], (Event(str(stop)[:1_000]),)
        refusal = TableMove(at=context.move.at, headline=headline, events=why, tone="bad")
        return _quietly(with_seat_at(table, who, queued(seat, refusal, table.character(who))))


@SyncCommand
def ask_to_roll(context: Context, members: tuple[Name, ...], game: GameKey, title: Name) -> Played:
    """Each of these players rolls on their own phone."""
    table, step = context.table, {**player_view(game).calls[title], "game": game}
    for who in members:
        asking = TableMove(at=context.move.at, headline=title, asks=step)
        table = with_seat_at(table, who, queued(_seat(table, who), asking, table.character(who)))
    return _quietly(table)


@SyncCommand
def mark_sent(context: Context, members: tuple[Name, ...], *, is_live: bool) -> Played:
    """What waits for these players is about to leave the tablet."""
    table = context.table
    shared = public_state.shared_checksum(table)
    for who in members:
        seat = _seat(table, who)
        seat = replace(seat, sent=seat.last, shared_sent=shared, was_live=is_live)
        table = with_seat_at(table, who, seat)
    return _quietly(table)


def _taken_over(table: Table, who: str, at: int) -> Table:
    """The table's copy becomes the character, so its gifts arrive as the table foresaw."""
    here, owner = table.campaign_id, owner_of(table.character(who)) or Owner()
    for campaign in dict.fromkeys([here, *owner.campaigns]):
        table = table._replace(campaign_id=campaign)
        # A gift that was taken back comes home in a second round.
        while (seat := seat_at(table, who)) and seat.expected:
            table = gifts.take_report(table, who, seat.expected, table.character(who), at)
            left = (each for each in _seat(table, who).expected if each not in seat.expected)
            table = with_seat_at(table, who, replace(_seat(table, who), expected=tuple(left)))
        if seat:
            seat = replace(seat, is_followed=False, device="", order=0)
            seat = replace(seat, queue={}, recent={}, merges={})
            table = with_seat_at(table, who, replace(seat, sent=seat.last, was_live=False))
    return table._replace(campaign_id=here).with_character(
        who, with_owner(table.character(who), None)
    )


@SyncCommand
def take_over(context: Context, who: Name) -> Played:
    table = _taken_over(context.table, who, context.move.at)
    return _quietly(_logged(table, who, new_entry("Now played on the GM's device")))


@SyncCommand
def hand_to_a_phone(context: Context, who: Name) -> Played:
    """From here on their moves wait, for whichever phone the GM then accepts."""
    table = _taken_over(context.table, who, context.move.at)
    seat = any_seat_at(table, who) or new_seat(table, context.move, who)
    character, mark = table.character(who), checksum(table.character(who))
    table = table.with_character(who, with_owner(character, Owner(campaigns=(table.campaign_id,))))
    seat = replace(seat, is_followed=True, played=mark, turn_played=mark)
    return _quietly(with_seat_at(table, who, seat))
