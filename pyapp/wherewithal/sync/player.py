"""A phone's moves: taking in the table's update, answering its questions, and asking for things."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.engine.changes import MOST_CHANGES, Change
from wherewithal.engine.effects import effect_rules
from wherewithal.engine.log import Entry, MoveId, Order, Strike, new_entry
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import short_id
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, Outcome
from wherewithal.engine.player_view import player_view
from wherewithal.engine.reducer import Move, Played
from wherewithal.engine.summary import own_changes
from wherewithal.schema import Json, Line, Name, dump
from wherewithal.sync import public_state, things
from wherewithal.sync.commands import Context, SyncCommand
from wherewithal.sync.inbox import Inbox, entry_id
from wherewithal.sync.protocol import (
    MAX_REQUESTS,
    Invitation,
    Key,
    PublicState,
    Request,
    SeatUpdate,
    TableMove,
    Transfer,
)
from wherewithal.sync.questions import Question, Side
from wherewithal.sync.queue import is_applied
from wherewithal.sync.state import (
    AskedRoll,
    Membership,
    Reconnection,
    applied_of,
    membership_of,
    memberships_of,
    play_marks,
    with_applied,
    with_membership,
    with_sync,
)

_KEPT_STREAMS = 24
_KEPT_ROLLS = 5


def _membership(character: Character) -> Membership:
    if not (membership := membership_of(character)):
        raise RefusedError(f"{character.title} has not joined a game. Open your GM's invitation.")
    return membership


def _stored(table: Table, who: str, character: Character, membership: Membership) -> Played:
    after = with_membership(character, character.remote_campaign, membership)
    return Outcome(table.with_character(who, after), "")


def _at_table(character: Character, table_key: str) -> tuple[Character, Membership]:
    """The character, as one who now plays in this campaign and whose own changes are marked."""
    played, turn_played = play_marks(character)
    joined = with_sync(
        character, table=table_key, played=played, turn_played=turn_played, owner=None
    )
    return joined, memberships_of(character).get(table_key) or Membership()


@SyncCommand
def join(context: Context, who: Name, invitation: Invitation) -> Played:
    before = context.table.character(who)
    ruled = Campaign(house_rules=invitation.house_rules).with_house_rules(before)
    character, membership = _at_table(ruled, invitation.invites_to)
    public = replace(membership.party, title=invitation.title)
    membership = replace(
        membership, party=public, house_text=invitation.house_text, sent_entry=None
    )
    return _stored(context.table, who, character, membership)


@SyncCommand
def leave(context: Context, who: Name) -> Played:
    """What was applied is remembered, in case they come back."""
    character = context.table.character(who)
    membership = replace(_membership(character), reconnection=None)
    character = with_membership(character, character.remote_campaign, membership)
    return Outcome(context.table.with_character(who, with_sync(character, table=None)), "")


def _inbox(character: Character, membership: Membership, moves: list[TableMove]) -> Inbox:
    return Inbox(character, moves, *play_marks(character), list(membership.gifts), membership.done)


def open_question(character: Character) -> tuple[TableMove, Question | None] | None:
    """The move that holds the others back. It has no question if it has come to fit since."""
    membership = membership_of(character)
    if not membership or not membership.inbox:
        return None
    inbox = _inbox(character, membership, moves := membership.moves)
    question = inbox.run()
    if inbox.finished or not question:
        return (moves[0], None) if moves else None
    return next((move for move in moves if move.copy), moves[0]), question


def _after_inbox(table: Table, who: str, membership: Membership, inbox: Inbox) -> Played:
    """Stores all that the inbox has done."""
    applied = {move.stream: move.number for move in inbox.finished if move.stream}
    character = with_applied(inbox.character, applied)
    membership = replace(
        membership.with_gifts(inbox.gifts[len(membership.gifts) :]),
        inbox=dump(inbox.moves, brief=True),
        done=inbox.done,
        asked_rolls=_with_asked_rolls(membership.asked_rolls, inbox.finished),
    )
    campaign = character.remote_campaign
    lines = [e if isinstance(e, Strike) else replace(e, campaign=campaign) for e in inbox.log]
    played = _stored(table.with_log(who, *lines), who, character, membership)
    return replace(played, result={"entries": sum(isinstance(each, Entry) for each in lines)})


def _with_asked_rolls(
    known: tuple[AskedRoll, ...], moves: list[TableMove]
) -> tuple[AskedRoll, ...]:
    """Only the game's own rolls can be asked for, and asking twice is asking once."""
    asked = [each for move in moves if (each := _as_asked_roll(move.asks))]
    return tuple(dict.fromkeys([*known, *asked]))


def _as_asked_roll(step: Json) -> AskedRoll | None:
    if (game := step.get("game")) not in TITLES:
        return None
    for title, call in player_view(game).calls.items():
        if all(step.get(key) == value for key, value in call.items()):
            return AskedRoll(game, title)
    return None


def _without_asked_roll(character: Character, roll: AskedRoll | None) -> Character:
    membership = membership_of(character)
    if not membership or roll not in membership.asked_rolls:
        return character
    left = tuple(each for each in membership.asked_rolls if each != roll)
    return with_membership(
        character, character.remote_campaign, replace(membership, asked_rolls=left)
    )


@SyncCommand
def decline_roll(context: Context, who: Name, roll: AskedRoll) -> Played:
    after = _without_asked_roll(context.table.character(who), roll)
    return Outcome(context.table.with_character(who, after), "")


@SyncCommand
def close_passage(context: Context, who: Name) -> Played:
    character = context.table.character(who)
    membership = replace(_membership(character), is_passage_closed=True)
    return _stored(context.table, who, character, membership)


@SyncCommand
def receive(
    context: Context, who: Name, seat: SeatUpdate, public: PublicState, order: Order
) -> Played:
    """Taking the same update again, or an older one, does nothing."""
    character, known = _at_table(context.table.character(who), seat.table)
    if order < known.seen.get(seat.stream, 0):
        return Outcome(context.table, "", result={"entries": 0, "facts": []})
    applied, waiting = applied_of(character), {move.key: move for move in known.moves}
    # Those with no stream were left undecided in format 2, and no table sends them again.
    moves = [move for move in waiting.values() if not move.stream]
    moves += [waiting.get(move.key, move) for move in seat.moves if not is_applied(move, applied)]
    seen = {**known.seen, seat.stream: order}
    membership = replace(
        known,
        party=replace(public, house_text=None),
        house_text=known.house_text if public.house_text is None else public.house_text,
        seen=dict(list(seen.items())[-_KEPT_STREAMS:]),
        requests=tuple(each for each in known.requests if each.id not in seat.served),
        last_gift=seat.last_gift,
        last_entry=seat.last_entry,
        sent_entry=known.sent_entry or "",
        is_passage_closed=known.is_passage_closed and public.passage == known.party.passage,
    )
    inbox = _inbox(character, membership, moves)
    inbox.run()
    if known.seen and (points := public_state.turning_points(known.party, public, who, character)):
        _add_turning_points(inbox, points, entry_id(context.move.id))
    played = _after_inbox(context.table, who, membership, inbox)
    facts = public_state.changed_facts(known.party, public, who, character)
    return replace(played, result={**played.result, "facts": facts})


def _add_turning_points(inbox: Inbox, points: tuple[Change, ...], own_id: str) -> None:
    """Those that came with a single move join its result, rather than take its place."""
    if len(inbox.log) == 1 and isinstance(entry := inbox.log[0], Entry):
        inbox.log[0] = replace(entry, changes=(*points, *entry.changes)[:MOST_CHANGES])
        return
    events = [
        Event(f"{each.name}: {each.label}." if each.name else f"{each.label}.") for each in points
    ]
    inbox.log.append(new_entry("News from the table", events, changes=points, id=own_id))


@SyncCommand
def answer(context: Context, who: Name, move: Key, side: Side, choices: Json) -> Played:
    """`move` is the key of the one that was asked about, so that a second tap answers nothing."""
    character = context.table.character(who)
    membership, asked = _membership(character), open_question(character)
    if not asked or asked[0].key != move:
        raise RefusedError("That has already been dealt with.")
    inbox = _inbox(character, membership, membership.moves)
    if asked[1] and (question := inbox.run()):
        inbox.answer(question, side, context.dice, choices)
        is_own_result = side == "mine" or question.kind in ("die", "choice")
    else:
        is_own_result = False
    inbox.run()
    if is_own_result:
        inbox.character = with_sync(inbox.character, played=context.move.id)
    return _after_inbox(context.table, who, membership, inbox)


def _with_request(membership: Membership, request: Request) -> Membership:
    if len(membership.requests) >= MAX_REQUESTS:
        raise RefusedError(
            f"{MAX_REQUESTS} requests are waiting. Send your update to the GM first."
        )
    return replace(membership, requests=(*membership.requests, request))


@SyncCommand
def request(context: Context, who: Name, game: GameKey, label: Line, step: Json) -> Played:
    """Asks the table to play a step.

    A player's own gift needs nobody's leave, so it leaves their sheet at once.
    """
    table, move = context.table, context.move
    character = table.character(who)
    membership, rules = _membership(character), effect_rules(game).gifts
    gift = rules.requested(character.sheet(game), step) if rules else None
    if not gift:
        asked = Request(short_id(move.id), label, {**step, "game": game})
        return _stored(table, who, character, _with_request(membership, asked))
    thing = dump(gift.thing, brief=True)
    transfer = Transfer(short_id(move.id), "gave", game, thing, gift.taker or "", by_player=True)
    after, transfer = things.taken_from(character, transfer)
    entry = new_entry(
        f"On its way: {label}",
        changes=own_changes(character, after),
        campaign=after.remote_campaign,
    )
    after = with_sync(after, played=move.id)
    return _stored(table.with_log(who, entry), who, after, membership.with_gifts([transfer]))


@SyncCommand
def mark_sent(context: Context, who: Name, last_entry: MoveId, play: Key) -> Played:
    """An update is about to leave the phone."""
    character = context.table.character(who)
    membership = _membership(character)
    gift, asked = _latest_business(membership)
    sent = replace(
        membership, sent_entry=last_entry, sent_play=play, sent_gift=gift, sent_request=asked
    )
    return _stored(context.table, who, character, sent)


def _latest_business(membership: Membership) -> tuple[str, str]:
    """The last gift and the last request that somebody else may be waiting for."""
    gifts = ["", *(each.key for each in membership.gifts if each.kind != "got")]
    requests = ["", *(each.id for each in membership.requests)]
    return gifts[-1], requests[-1]


def has_unsent_business(membership: Membership) -> bool:
    gift, asked = _latest_business(membership)
    is_gift_known = gift in ("", membership.sent_gift, membership.last_gift)
    return not is_gift_known or asked not in ("", membership.sent_request)


@SyncCommand
def keep_reconnection(context: Context, who: Name, offer: Reconnection | None) -> Played:
    character = context.table.character(who)
    return _stored(
        context.table, who, character, replace(_membership(character), reconnection=offer)
    )


def after_own_move(before: Table, move: Move, outcome: Played) -> Played:
    """Marks that the player has played, and sends along a roll that the table can use."""
    table = outcome.sheet
    for who in {*outcome.parts, *move.first}:
        was, now = before.get(who), table.get(who)
        if not (isinstance(was, Character) and isinstance(now, Character) and now.remote_campaign):
            continue
        if was.without_sync() != now.without_sync():
            now = with_sync(now, played=move.id)
        if _turn_state(was) != _turn_state(now):
            now = with_sync(now, turn_played=move.id)
        now = _without_asked_roll(now, _as_asked_roll(move.step))
        table = table.with_character(who, _with_roll_for_the_table(now, who, move, outcome))
    return replace(outcome, sheet=table)


def _turn_state(character: Character) -> list[object]:
    return [
        getattr(character.sheets[game], name)
        for game in character.games
        for name in effect_rules(game).turn_fields
    ]


def _roll_report(
    character: Character, membership: Membership, who: str, move: Move, outcome: Played
) -> Request | None:
    """What the table is told of a move that makes, undoes or redoes a roll that it can use."""
    if move.is_undo_or_redo:
        if not (sent := next((each for each in membership.rolls if each.roll == move.of), None)):
            return None
        step = {**sent.step, "undone": move.step["do"] == "undo"}
        return replace(sent, id=short_id(move.id), step=step)
    game = move.step.get("game")
    seen = dict(public_state.views(membership.party, who, character)) if move.faces else {}
    if game not in TITLES or game not in seen:
        return None
    offer = player_view(game).after_roll(seen[game], move.step, dump(outcome.result))
    if not offer:
        return None
    step = {**offer.step, "game": game, "roll": short_id(move.id)}
    return Request(short_id(move.id), offer.label, step, move.id)


def _with_roll_for_the_table(
    character: Character, who: str, move: Move, outcome: Played
) -> Character:
    membership = membership_of(character)
    if not membership or not (report := _roll_report(character, membership, who, move, outcome)):
        return character
    rolls = membership.rolls
    if not move.is_undo_or_redo:
        rolls = (*rolls, report)[-_KEPT_ROLLS:]
    # Each roll waits once, in the order in which they were made, so that an update stays short.
    waiting = {each.roll: each for each in (*membership.requests, report)}
    reports = [waiting[each.roll] for each in rolls if each.roll in waiting]
    requests = (*(each for each in membership.requests if not each.roll), *reports)
    membership = replace(membership, requests=requests[-MAX_REQUESTS:], rolls=rolls)
    return with_membership(character, character.remote_campaign, membership)
