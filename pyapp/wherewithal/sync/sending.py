"""Writes the updates that leave a device, each short enough for one chat message if it can be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from wherewithal.engine.log import Entry, read_line
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import short_id
from wherewithal.engine.model.table import Table
from wherewithal.engine.visibility import entry_for, view
from wherewithal.schema import Json, dump
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.transfer import links
from wherewithal.sync import gm, player, public_state, things
from wherewithal.sync.inbox import FROM_THE_TABLE
from wherewithal.sync.outbox import table_key
from wherewithal.sync.protocol import (
    MAX_LOG_SENT,
    Invitation,
    PlayerReport,
    PublicState,
    SeatUpdate,
    TableMove,
    TableUpdate,
    code_of,
)
from wherewithal.sync.state import (
    Membership,
    Seat,
    applied_of,
    membership_of,
    play_marks,
    seat_at,
    text_checksum,
)

# A message also holds the site's address.
MAX_CODE_CHARACTERS = links.MESSAGE_CHARACTERS - 100
# How many of the newest entries keep their dice and reasons, tried in turn until an update fits.
_WITH_WORKING = (40, 10, 3, 0)
_LINES_SEARCHED = 5 * MAX_LOG_SENT
# How far back a player's undo still reaches the table's log.
_UNDO_REACH = 30


def _first_that_fits(codes: Iterable[str]) -> str:
    """Or else the last, which is the shortest."""
    code = ""
    for code in codes:
        if len(code) <= MAX_CODE_CHARACTERS:
            break
    return code


# From a phone


def own_entries(repo: Repository, record: Record) -> Iterator[Entry]:
    """The player's own entries in their present campaign, newest first."""
    campaign = record.character.remote_campaign
    lines = islice(repo.logs.lines(record.id, repo.history(record.id)), _LINES_SEARCHED)
    for entry in map(read_line, lines):
        is_own = isinstance(entry, Entry) and not entry.id.startswith(FROM_THE_TABLE)
        if is_own and isinstance(entry, Entry) and entry.campaign == campaign:
            yield entry


def unsent_at_phone(repo: Repository, record: Record, membership: Membership) -> int:
    """How many of the player's changes the table has not been sent. Joining counts as one."""
    count = 0
    for entry in islice(own_entries(repo, record), 99):
        if entry.id in (membership.sent_entry, membership.last_entry):
            break
        count += not entry.replaces
    return count or int(membership.sent_entry is None or player.has_unsent_business(membership))


def own_play(repo: Repository, record: Record) -> str:
    """A mark that changes with all that the player does, including undo and amended rolls."""
    last_step = [step.move.id for step in repo.history(record.id).undo[-1:]]
    return short_id(play_marks(record.character)[0], last_step)


def _report(character: Character) -> PlayerReport:
    report = PlayerReport(applied=applied_of(character))
    if not (membership := membership_of(character)):
        return report
    keys = [membership.gifts_after, *(each.key for each in membership.gifts)]
    # If the table's last gift is unknown here, one of the two has been restored from a backup.
    start = keys.index(membership.last_gift) if membership.last_gift in keys else 0
    played, turn_played = play_marks(character)
    return replace(
        report,
        table=character.remote_campaign,
        played=played,
        turn_played=turn_played,
        house_checksum=text_checksum(membership.house_text),
        gifts=membership.gifts[start:],
        gifts_after=keys[start],
        has_no_older_gifts=start == 0 and bool(keys[0]),
        requests=membership.requests,
        skipped=membership.skipped,
    )


def _link_code(
    dispatcher: Dispatcher, record: Record, report: PlayerReport, *, with_notes: bool
) -> str:
    more: Json = {
        "device": dispatcher.keep_device_id(),
        "order": dispatcher.repo.history(record.id).order,
    }
    if sync := dump(report, brief=True):
        more["sync"] = sync
    if report.log:
        # The table has no use for the earlier runs, and they do not compress.
        more["lineage"] = record.lineage[-1:]
    return links.share_code(record, with_notes=with_notes, more=more)


def share_code(dispatcher: Dispatcher, record: Record, *, with_notes: bool = False) -> str:
    """The character as a link, with no log."""
    return _link_code(dispatcher, record, _report(record.character), with_notes=with_notes)


def player_code(dispatcher: Dispatcher, record: Record, *, must_fit: bool = True) -> str:
    """The character as a link, with all that the table has not heard of."""
    report, membership = _report(record.character), membership_of(record.character)
    if not membership:
        return _link_code(dispatcher, record, report, with_notes=False)
    entries = own_entries(dispatcher.repo, record)
    new, undone = list[Entry](), dict[str, bool]()
    for entry in islice(entries, MAX_LOG_SENT):
        if entry.id == membership.last_entry:
            earlier = [entry, *islice(entries, _UNDO_REACH)]
            redone = {step.move.id for step in dispatcher.repo.history(record.id).undo[-1:]}
            undone = {each.id: each.undone for each in earlier if each.undone or each.id in redone}
            break
        if shown := entry_for(entry, "everyone"):
            new.insert(0, replace(shown, order=0, campaign=None))

    def code(log: Sequence[Entry]) -> str:
        whole = replace(report, log=tuple(log), undone=undone)
        return _link_code(dispatcher, record, whole, with_notes=False)

    return _first_that_fits(map(code, _shorter_logs(new))) if must_fit else code(new)


def _shorter_logs(log: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """First the working goes, then the small changes, and last the oldest entries."""
    for kept in _WITH_WORKING:
        yield [e if n >= len(log) - kept else replace(e, events=()) for n, e in enumerate(log)]
    log = [replace(e, events=(), changes=tuple(c for c in e.changes if c.next)) for e in log]
    yield log
    for dropped in range(8, len(log) + 8, 8):
        yield [entry for n, entry in enumerate(log) if n >= dropped or entry.changes]
    yield log[-1:]


def update_from_phone(dispatcher: Dispatcher, record: Record) -> str:
    """Also notes that it has been sent."""
    _mark_own_sent(dispatcher, record)
    return player_code(dispatcher, record)


def _mark_own_sent(dispatcher: Dispatcher, record: Record) -> None:
    latest = next(own_entries(dispatcher.repo, record), None)
    mark = own_play(dispatcher.repo, record)
    play(dispatcher, player.mark_sent(record.id, latest.id if latest else "", mark))


def note_heard_live(dispatcher: Dispatcher, record: Record) -> None:
    """Over a live connection, changes count as sent once the table has answered them."""
    membership = membership_of(record.character)
    if not membership or membership.sent_play == own_play(dispatcher.repo, record):
        return
    if not unsent_at_phone(dispatcher.repo, record, membership):
        _mark_own_sent(dispatcher, record)


# From the table


def play(dispatcher: Dispatcher, step: Json, campaign: str = "") -> Json:
    """Plays one of sync's own moves, which Undo passes by. Gives its result."""
    return dict(dispatcher.play(dispatcher.move(step, campaign), can_undo=False).result)


def followed_seats(table: Table) -> dict[str, Seat]:
    found = {who: seat_at(table, who) for who in table.campaign.members}
    return {who: seat for who, seat in found.items() if seat}


def _for_players(move: TableMove) -> TableMove:
    if not move.transfer:
        return move
    thing = view(things.thing_of(move.transfer), "everyone")
    return replace(move, transfer=replace(move.transfer, thing=thing))


def _seat_update(who: str, seat: Seat) -> SeatUpdate:
    """Only what has been marked as sent leaves, since the rest may still be merged."""
    moves = tuple(_for_players(move) for move in seat.moves if move.number <= seat.sent)
    served = tuple(each for each in seat.requested if each in seat.served)
    heard = {"last_gift": seat.last_gift, "last_entry": seat.last_entry}
    return SeatUpdate(who, seat.table, seat.device, seat.stream, moves, served=served, **heard)


def table_code(
    dispatcher: Dispatcher, campaign: str, members: Sequence[str], public: PublicState | None = None
) -> str:
    """`public` is given by a live connection, which has no limit to fit."""
    table = dispatcher.table(campaign)
    seats = [
        _seat_update(who, seat) for who, seat in followed_seats(table).items() if who in members
    ]
    order = dispatcher.repo.history(campaign).order
    if public:
        return code_of(TableUpdate(tuple(seats), _for_members(public, table, members), order))
    return _fitted(seats, _for_members(public_state.of_campaign(table), table, members), order)


def _for_members(public: PublicState, table: Table, members: Sequence[str]) -> PublicState:
    """The house rules can be long, so they are left out once all of these phones hold them."""
    seats, wanted = followed_seats(table), text_checksum(table.campaign.house_text)
    if all(seats[who].house_checksum == wanted for who in members if who in seats):
        return replace(public, house_text=None)
    return public


def fits_one_message(dispatcher: Dispatcher, campaign: str, members: Sequence[str]) -> bool:
    """Whether one update for all of them would, with all that waits."""
    table, order = dispatcher.table(campaign), dispatcher.repo.history(campaign).order
    seats = followed_seats(table)
    whole = [_seat_update(who, replace(seats[who], sent=seats[who].last)) for who in members]
    public = _for_members(public_state.of_campaign(table), table, members)
    return len(_fitted(whole, public, order)) <= MAX_CODE_CHARACTERS


def _fitted(seats: Sequence[SeatUpdate], public: PublicState, order: int) -> str:
    if public.passage:
        whole = code_of(TableUpdate(tuple(seats), public, order))
        if len(whole) <= MAX_CODE_CHARACTERS:
            return whole
        # A passage that is read aloud is the first thing to go from a message that is too long.
        public = replace(public, passage="")
    shorter = (tuple(replace(s, moves=cut(s.moves)) for s in seats) for cut in _cuts(len(seats)))
    return _first_that_fits(code_of(TableUpdate(each, public, order)) for each in shorter)


_Moves = tuple[TableMove, ...]


def _cuts(seats: int) -> Iterator[Callable[[_Moves], _Moves]]:
    """An update for several is not cut far, since each player can be sent their own instead."""

    def without_working(kept: int) -> Callable[[_Moves], _Moves]:
        return lambda moves: tuple(
            move if n >= len(moves) - kept else replace(move, events=())
            for n, move in enumerate(moves)
        )

    def without_words(kept: int) -> Callable[[_Moves], _Moves]:
        """The phone words the older effects itself, and older rolls stay in the table's log."""
        return lambda moves: tuple(
            replace(move, events=())
            if n >= len(moves) - kept or move.asks or move.transfer
            else replace(move, events=(), headline="", tone="", at=0)
            for n, move in enumerate(moves)
        )

    yield from map(without_working, _WITH_WORKING)
    if seats == 1:
        yield from map(without_words, (40, 20, 10, 0))


def mark_sent(
    dispatcher: Dispatcher, campaign: str, members: Sequence[str], *, is_live: bool = False
) -> None:
    table = dispatcher.table(campaign)
    shared, seats = public_state.shared_checksum(table), followed_seats(table)
    unsent = [
        who
        for who, seat in seats.items()
        if who in members
        and (seat.sent, seat.shared_sent, seat.was_live) != (seat.last, shared, is_live)
    ]
    if unsent:
        play(dispatcher, gm.mark_sent(tuple(unsent), is_live=is_live), campaign)


def invitation(dispatcher: Dispatcher, campaign_id: str, games: Sequence[str]) -> Invitation:
    shown = view(campaign := dispatcher.table(campaign_id).campaign, "everyone")
    key = table_key(campaign_id, dispatcher.keep_device_id())
    rules, text = shown.get("house_rules", {}), shown.get("house_text", "")
    return Invitation(key, campaign.title, tuple(games), rules, text)


def moving_code(dispatcher: Dispatcher, campaign: str, record: Record) -> str:
    """The table's copy of a character, for a phone to keep and play."""
    seat = seat_at(dispatcher.table(campaign), record.id)
    invited = invitation(dispatcher, campaign, record.character.games)
    if seat:
        invited = replace(invited, invites_to=seat.table)
    report = PlayerReport(applied=applied_of(record.character), invitation=invited)
    return _link_code(dispatcher, record, report, with_notes=False)
