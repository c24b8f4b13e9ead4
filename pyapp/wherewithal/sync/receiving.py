"""Decides whom an arriving update is for and whether to trust it, and then plays it."""

from dataclasses import replace
from typing import Literal, NamedTuple

from wherewithal.dice import RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.engine.player_view import player_view
from wherewithal.engine.table_commands import seats
from wherewithal.schema import Json
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import new_move_id
from wherewithal.store.record import Record
from wherewithal.store.transfer import imported_records
from wherewithal.store.transfer.imported_records import Choice
from wherewithal.sync import gm, player
from wherewithal.sync.outbox import table_key
from wherewithal.sync.protocol import PlayerReport, PlayerUpdate, SeatUpdate, TableUpdate
from wherewithal.sync.sending import play
from wherewithal.sync.state import (
    Membership,
    Owner,
    any_seat_at,
    checksum,
    memberships_of,
    owner_of,
    seat_at,
    with_membership,
    with_owner,
    with_sync,
)

FOR_ANOTHER_PHONE = (
    "This update is for a character on another phone. If they are now played on this one, "
    "send your GM their link from Share first."
)

# At the table

Standing = Literal["current", "old", "own", "unseated", "awaited", "other_device", "stranger"]


class Arrival(NamedTuple):
    """How a character's link stands to this device's campaigns."""

    # Only a "current" one is taken in without asking the GM.
    standing: Standing
    # The campaign that it is for. Blank if it names none that is here.
    campaign: str


def arrival(dispatcher: Dispatcher, update: PlayerUpdate, shown: str = "") -> Arrival:
    """`shown` is the campaign that is on the screen, if one is."""
    imported, campaign = update.imported, _campaign_for(dispatcher, update, shown)
    if imported.device == dispatcher.device:
        return Arrival("own", campaign)
    table = dispatcher.table(campaign)
    if not campaign or not (seat := any_seat_at(table, imported.id)):
        return Arrival("stranger", campaign)
    if seat.is_followed and not seat.device and update.report.table == seat.table:
        # The GM has sent the character to a phone, and this is the first to answer.
        return Arrival("awaited", campaign)
    if not (seat.is_followed and imported.device and imported.device == seat.device):
        return Arrival("other_device", campaign)
    if imported.id not in table.campaign.seats:
        return Arrival("unseated", campaign)
    owner = owner_of(table.character(imported.id)) or Owner()
    heard = max(seat.order, owner.order if owner.device == seat.device else 0)
    return Arrival("old" if imported.order < heard else "current", campaign)


def _campaign_for(dispatcher: Dispatcher, update: PlayerUpdate, shown: str) -> str:
    """The one that the phone names, or else the one on show, or else the last that seated them."""
    who, seated_in = update.imported.id, []
    for record in dispatcher.repo.campaigns():
        seat = any_seat_at(dispatcher.table(record.id), who)
        if update.report.table in (
            table_key(record.id, dispatcher.device),
            seat.table if seat else None,
        ):
            return record.id
        if seat:
            seated_in.append(record.id)
    latest = max(seated_in, key=lambda key: dispatcher.repo.history(key).order, default="")
    return shown or latest


def without_table(report: PlayerReport) -> PlayerReport:
    """What a report says to a campaign that it was not written for."""
    return PlayerReport(
        applied=report.applied, played=report.played, turn_played=report.turn_played
    )


def hear(dispatcher: Dispatcher, update: PlayerUpdate, campaign: str) -> None:
    """Takes the link as the word of the character's phone, and seats them if they are not."""
    imported, report = update
    record = dispatcher.repo.get(imported.id)
    if not record or record.deleted or not seat_at(dispatcher.table(campaign), imported.id):
        # This can be undone, in case what was played on this device is wanted after all.
        mine = record.character.sync if record else {}
        bare = replace(imported, log=(), value=replace(imported.value, sync=mine))
        imported_records.import_records(dispatcher, [bare], {imported.id: "replace"}, "a link")
    was = dispatcher.table(campaign).seated.get(imported.id)
    play(
        dispatcher,
        gm.receive(
            imported.id, imported.value.without_sync(), imported.device, imported.order, report
        ),
        campaign,
    )
    if imported.id not in dispatcher.table(campaign).campaign.seats:
        dispatcher.play(
            dispatcher.move({"do": seats.seat.__name__, "member": imported.id}, campaign)
        )
    if was:
        _follow_update(dispatcher, campaign, imported.id, was)
    for request in report.requests:
        table = dispatcher.table(campaign)
        seat = seat_at(table, imported.id)
        if seat and seat.table == report.table and request.id not in seat.served:
            # The GM can overrule what a player makes of a roll, but not a gift or the roll itself.
            offer = gm.offer_for(table, imported.id, request)
            can_undo = bool(offer and not offer.group and not offer.reports_a_roll)
            dispatcher.play(
                dispatcher.move(gm.serve(imported.id, request), campaign), can_undo=can_undo
            )


def _follow_update(dispatcher: Dispatcher, campaign: str, who: str, was: Character) -> None:
    """Plays what their games make of the changes to a sheet. The GM can undo each step."""
    for game in was.games:
        party = dispatcher.table(campaign).party(game, who)
        for step in player_view(game).after_update(party, who, was.sheets[game]):
            dispatcher.play(dispatcher.move({**step, "game": game}, campaign))


# On any device


def keep(dispatcher: Dispatcher, update: PlayerUpdate, choice: Choice) -> Record | None:
    """Stores a link's character as this device's own copy. None if the choice was to skip it."""
    imported, report = update
    mine = dispatcher.repo.get(imported.id)
    character: Character = replace(imported.value, sync=mine.character.sync if mine else {})
    character = with_sync(character, applied=dict(report.applied))
    if "played" in character.sync:
        mark = checksum(character) if report.invitation else new_move_id()
        character = with_sync(character, played=mark, turn_played=mark)
    if table := report.table or (report.invitation and report.invitation.invites_to):
        # They may yet be accepted at that table, which must then hear of these gifts.
        membership = Membership(
            gifts=report.gifts, gifts_after=report.gifts_after, requests=report.requests
        )
        character = with_membership(character, table, membership)
    is_anothers = imported.device not in ("", dispatcher.device) and not character.remote_campaign
    if is_anothers and not report.invitation:
        known, mark = owner_of(character) or Owner(), checksum(character)
        marks = report.played or mark, report.turn_played or mark
        owner = Owner(imported.device, imported.order, *marks, mark, known.campaigns)
        character = with_owner(character, owner)
    taken = imported_records.import_records(
        dispatcher, [replace(imported, value=character)], {imported.id: choice}, "a link"
    )
    record = taken.get(imported.id)
    if record and record.id == imported.id and report.invitation:
        play(dispatcher, player.join(record.id, report.invitation))
    return record


# On a phone


def addressed(dispatcher: Dispatcher, update: TableUpdate) -> list[tuple[Record, SeatUpdate]]:
    """The characters in it who are played on this device. A kept copy of a friend's is not."""
    found = []
    for seat in update.seats:
        record = dispatcher.repo.get(seat.who)
        if not record or record.deleted or not isinstance(record.value, Character):
            continue
        # Format 2 did not say which phone it was for.
        is_for_any = seat.device is None and not owner_of(record.value)
        if is_for_any or seat.device == dispatcher.device:
            found.append((record, seat))
    return found


def is_known(dispatcher: Dispatcher, update: TableUpdate) -> bool:
    """Whether it comes from a campaign that its characters here have joined."""
    own = addressed(dispatcher, update)
    return bool(own) and all(
        seat.table in memberships_of(record.character) and record.character.remote_campaign
        for record, seat in own
    )


def take(dispatcher: Dispatcher, update: TableUpdate) -> dict[str, Json]:
    """By character: how many `entries` their log gained, and which shared `facts` changed."""
    if not (own := addressed(dispatcher, update)):
        raise RefusedError(FOR_ANOTHER_PHONE)
    return {
        record.id: play(dispatcher, player.receive(record.id, seat, update.party, update.order))
        for record, seat in own
    }
