"""At the table: after each move, queues every character's part in it for their phone."""

from collections.abc import Sequence
from dataclasses import replace

from wherewithal.engine.catalogue import game_of
from wherewithal.engine.effects import Effect, Gift, effect_rules
from wherewithal.engine.history import changes_sync
from wherewithal.engine.log import new_entry
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import short_id, things_in
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.patch import difference
from wherewithal.engine.reducer import Move, Played
from wherewithal.engine.table_commands.characters import throw
from wherewithal.engine.table_commands.composite import everyone, in_turn
from wherewithal.engine.visibility import entry_for, public_copy
from wherewithal.schema import Json, dump, load
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.sync import effects, gifts, things
from wherewithal.sync.protocol import TableMove, Transfer
from wherewithal.sync.queue import queued, with_copy
from wherewithal.sync.state import (
    Seat,
    any_seat_at,
    checksum,
    owner_of,
    seat_at,
    with_owner,
    with_seat_at,
)
from wherewithal.sync.unmerging import unmerged

# Commands of no game whose entries a player is sent, though they may change nothing.
_ROLLING = {each.__name__ for each in (throw, everyone, in_turn)}


def table_key(campaign_id: str, device: str) -> str:
    """What phones know a campaign by. Before format 3, every first campaign had the same id."""
    return f"{campaign_id}.{device}" if campaign_id == FIRST_CAMPAIGN else campaign_id


def new_seat(table: Table, move: Move, who: str) -> Seat:
    return Seat(table_key(table.campaign_id, move.by), short_id(move.id, who)[:5])


def after_move(before: Table, move: Move, outcome: Played) -> Played:
    is_import = bool(move.first) and not move.of
    if is_import or any(map(changes_sync, move.first.values())):
        # Neither an import nor its undo is something that happened at the table.
        return outcome
    if move.campaign and not outcome.sheet.get(move.campaign):
        return outcome
    table = _with_new_seats(before, move, outcome.sheet)
    by_character: dict[str, list[Effect]] = {}
    given: list[tuple[Gift, str]] = []
    for first, second in effects.declared(outcome.calls):
        if isinstance(first, Gift):
            given.append((first, str(second)))
        elif isinstance(second, Effect):
            by_character.setdefault(first, []).append(second)
    if any(seat_at(table, end or "") for gift, _ in given for end in (gift.giver, gift.taker)):
        return _giving(before, move, replace(outcome, sheet=table), given)
    if move.is_undo_or_redo and move.step.get("gifts"):
        return replace(outcome, sheet=_giving_again(table, move))
    reached = [*by_character, *outcome.parts, *move.first]
    if move.of and move.campaign:
        reached += table.campaign.members
    for who in dict.fromkeys(reached):
        if isinstance(table.get(who), Character):
            table = _queue_part(before, move, outcome, table, who, by_character.get(who, []))
    return replace(outcome, sheet=table)


def _with_new_seats(before: Table, move: Move, table: Table) -> Table:
    """Whoever came by link follows their phone, in every campaign that seats them."""
    for who in table.campaign.members if move.campaign else ():
        character, was = table.get(who), before.get(who)
        if not isinstance(character, Character) or "owner" not in character.sync:
            continue
        if not (owner := owner_of(character)) or any_seat_at(table, who):
            continue
        seat = replace(
            new_seat(table, move, who),
            device=owner.device,
            order=owner.order,
            played=owner.played,
            turn_played=owner.turn_played,
        )
        if isinstance(was, Character) and owner.checksum not in ("", checksum(was)):
            seat = with_copy(seat, was, move.at)
        owner = replace(owner, checksum="", campaigns=(*owner.campaigns, move.campaign))
        table = with_seat_at(table.with_character(who, with_owner(character, owner)), who, seat)
    return table


def _queue_part(
    before: Table, move: Move, outcome: Played, table: Table, who: str, declared: Sequence[Effect]
) -> Table:
    character, owner = table.character(who), owner_of(table.character(who))
    campaign = move.campaign or (owner.campaigns[-1] if owner and owner.campaigns else "")
    at_table = table._replace(campaign_id=campaign)
    if not (seat := seat_at(at_table, who)):
        return table
    start = before.patched(move.first).character(who)
    part = _taking_back(before.character(who), start, move, seat, who)
    if move.is_undo_or_redo:
        verb = "Undone" if move.step["do"] == "undo" else "Redone"
        # A move that the phone was never sent may have been the GM's secret.
        what = move.step.get("headline") if part.undoes in seat.recent.values() else ""
        part = replace(part, headline=f"{verb}: {what}"[:1_000] if what else f"{verb} by the GM")
        if verb == "Undone" and (split := unmerged(seat, move.of, replace(part, at=move.at))):
            return with_seat_at(at_table, who, split)._replace(campaign_id=table.campaign_id)
        if not (part.undoes or part.patch):
            return table
    else:
        part = _with_entry(part, outcome, who)
        is_roll = "game" in move.step or move.step["do"] in _ROLLING
        if not declared and not (is_roll and part.headline):
            return table
        known = things_in(start)
        uids = tuple(uid for uid in things_in(character) if uid not in known)
        part = replace(part, effects=effects.ready_to_send(start, declared), uids=uids)
        if declared and all(_follows_the_turn(character, each) for each in declared):
            part = replace(part, is_turn=True, as_of=seat.turn_played)
            if not _is_announced(outcome):
                part = replace(part, headline="", events=())
    source = move.of if move.is_undo_or_redo else move.id
    seat = queued(seat, replace(part, at=move.at), character, source)
    return with_seat_at(at_table, who, seat)._replace(campaign_id=table.campaign_id)


def _taking_back(was: Character, start: Character, move: Move, seat: Seat, who: str) -> TableMove:
    """For an undo, a redo or an amended roll: what is taken back first."""
    if not move.of:
        return TableMove()
    adds = any(edit.is_counter for edit in move.first.get(who, ()))
    patch = difference(public_copy(was), public_copy(start), adds=adds)
    return TableMove(undoes=seat.recent.get(move.of, ""), patch=patch)


def _with_entry(part: TableMove, outcome: Played, who: str) -> TableMove:
    """With as much of the character's log entry as players may see."""
    if not (own := outcome.parts.get(who)):
        return part
    is_private = outcome.is_private or own.is_private
    whole = new_entry(own.headline, own.events, own.tone, private=is_private, campaign="")
    if not (entry := entry_for(whole, "everyone")):
        return part
    return replace(part, headline=entry.headline, events=entry.events, tone=entry.tone)


def _follows_the_turn(character: Character, effect: Effect) -> bool:
    game = effects.game_of_step(effect.step)
    return bool(game) and effects.command_of(character, effect.step) in effect_rules(game).turns


def _is_announced(outcome: Played) -> bool:
    games = {call.command: game_of(call.command.__module__) for call in outcome.calls}
    return any(game and command in effect_rules(game).announced for command, game in games.items())


def _giving(before: Table, move: Move, outcome: Played, given: list[tuple[Gift, str]]) -> Played:
    """The command moved the things at once. Here they go back, and travel instead."""
    table = outcome.sheet
    for key, value in outcome.sheet.changed.items():
        if old := before.get(key):
            table = table.with_values({key: replace(old, sync=value.sync)})
    # A table that is restored may serve a request again, and the phone must know that gift.
    seed, made = move.step.get("request", {}).get("id") or move.id, list[Json]()
    # What the table itself holds, and any taker has room for, is as sure to arrive as damage is.
    is_quiet = all(
        things.gift_rules(game).always_fits(gift.thing) and not seat_at(table, gift.giver or "")
        for gift, game in given
    )
    for number, (gift, game) in enumerate(given):
        thing, taker = dump(gift.thing, brief=True), gift.taker or ""
        transfer = Transfer(short_id(seed, number), "gave", game, thing, taker, is_quiet=is_quiet)
        table = gifts.give(table, gift.giver or "", transfer, move.at)
        made.append({"giver": gift.giver or "", "transfer": dump(transfer, brief=True)})
    table = table._replace(gifts=tuple(made))
    if is_quiet:
        return replace(outcome, sheet=table)
    told: Played = Outcome(table, f"On its way: {outcome.headline}")
    told = replace(told, highlights=outcome.highlights)
    return told.about(told.sheet, dict.fromkeys([move.campaign, *outcome.parts], told))


def _giving_again(table: Table, move: Move) -> Table:
    """Undo gives each gift back, and redo gives it once more."""
    is_undo, made = move.step["do"] == "undo", list(move.step["gifts"])
    for number, each in enumerate(reversed(made) if is_undo else made):
        transfer = replace(load(Transfer, each["transfer"]), id=short_id(move.id, number))
        if is_undo:
            back = replace(transfer, other=each["giver"])
            table = gifts.give_back(table, transfer.other, back, move.at)
        else:
            table = gifts.give(table, each["giver"], transfer, move.at)
    return table
