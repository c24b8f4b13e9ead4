"""A character's home: it takes in the table's moves, and hands its own state over."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from wherewithal.devices import wording as say
from wherewithal.devices.board import tidings
from wherewithal.devices.edits import Edits, edits_between, reverse
from wherewithal.devices.messages import (
    MAX_REQUESTS,
    MAX_SENT,
    MAX_TABLES,
    Board,
    Bundle,
    Dealt,
    Invitation,
    News,
    Request,
    Sent,
)
from wherewithal.devices.replaying import STOPS, replayed
from wherewithal.devices.ties import (
    Batch,
    Spare,
    Visit,
    dealt_of,
    seat_of,
    spare_of,
    told,
    visits_of,
)
from wherewithal.dice import Dice, RefusedError
from wherewithal.engine.changes import MOST_CHANGES, Change
from wherewithal.engine.log import Entry, read_line, strike_line
from wherewithal.engine.outcome import Event
from wherewithal.engine.sharing import Offer
from wherewithal.engine.telling import own_changes
from wherewithal.schema import Json, dump
from wherewithal.store import links
from wherewithal.store.formats import is_campaign, new_id, new_move_id
from wherewithal.store.record import Record
from wherewithal.store.shelf import Shelf

# Begins the id of an entry that the table caused, which need not be told back to it.
_THEIRS = "~"
_KEPT_EFFECTS = 40
# For a table that is restored from a backup, and has forgotten that it heard of them.
_KEPT_SKIPS = 20
_EVENING_MS = 8 * 3_600_000
_LOG_SENT = 12
_LOG_SEARCHED = 1_000
# Left in a message for the site's address.
_ADDRESS_CHARACTERS = 150


def _entry_id(move: str, *, skipped: bool = False) -> str:
    return f"{_THEIRS}{'!' * skipped}{move}"[:24]


class _Guest:
    """One character at one table, while their moves are dealt with."""

    def __init__(self, batch: Batch, record: Record, seat: str, board: Board | None = None) -> None:
        visit = visits_of(record).get(seat) or (board and Visit(board))
        if not visit:
            raise RefusedError(say.already_decided())
        self.batch, self.record, self.seat = batch, record, seat
        self.dealt = dealt_of(record).get(seat, Dealt())
        self.visit = visit
        self.undecided = {sent.number: sent for sent in visit.undecided}
        self.open, self.skipped = set(self.dealt.undecided), set(self.dealt.skipped)
        self.effects = dict(visit.effects)
        self.entries: list[Entry] = []

    def see(self, bundle: Bundle, board: Board) -> tuple[Change, ...]:
        """Gives the turning points that the table has reached since it was last seen."""
        was = self.visit.board
        if (bundle.last, board.serial) < (self.dealt.last, was.serial):
            return ()
        self.visit = self.visit._replace(board=board)
        return tidings(was, board, self.record.id, self.record.character)

    def tell(self, points: tuple[Change, ...]) -> None:
        """Those that came with a single move join its result, rather than take its place."""
        if len(self.entries) == 1:
            entry = self.entries.pop()
            self.batch.shelf.history(self.record.id).lines.pop()
            self._log(replace(entry, changes=(*points, *entry.changes)[:MOST_CHANGES]))
        else:
            events = [Event(say.point_reached(each.name, each.label)) for each in points]
            headline = say.news_from_the_table()
            self._log(told(headline, events, move=_entry_id(new_move_id()), changes=points))

    def take(self, bundle: Bundle) -> None:
        last, sent = self.dealt.last, {each.number: each for each in bundle.moves}
        # What the table no longer sends, it has heard about or has taken back.
        for number in [n for n in self.open if n <= bundle.last and n not in sent]:
            self._close(number)
        heard = sorted(n for n in self.skipped if n <= bundle.last and n not in sent)
        self.skipped -= set(heard[:-_KEPT_SKIPS])
        self.undecided |= {n: sent[n] for n in sorted(self.open & sent.keys())}
        new = [sent[number] for number in sorted(sent) if last < number <= bundle.last]
        logged = self._logged(new)
        for each in new:
            if _entry_id(each.id, skipped=True) in logged:
                self.skipped.add(each.number)
            elif _entry_id(each.id) not in logged:
                self._try(each)
        self.dealt = self.dealt._replace(
            last=max(last, bundle.last),
            requested=max(self.dealt.requested, bundle.served),
            requests=tuple(each for each in self.dealt.requests if each.number > bundle.served),
        )

    def _logged(self, new: list[Sent]) -> set[str]:
        """The log's latest ids, if a restored table may be sending a move a second time."""
        last = self.dealt.last
        follows_on = last and [each.number - n for n, each in enumerate(new, 1)] == [last] * len(
            new
        )
        if not new or (follows_on and not any(each.kind in ("gift", "refund") for each in new)):
            return set()
        shelf, who = self.batch.shelf, self.record.id
        # Lines, since the entries leave out one that a repeat stands in for.
        lines = islice(shelf.logs.lines(who, shelf.history(who)), _LOG_SEARCHED)
        return {each.id for each in map(read_line, lines) if isinstance(each, Entry)}

    def _try(self, sent: Sent) -> None:
        if sent.of:
            for earlier in [s for s in self.undecided.values() if sent.of in (s.id, s.of)]:
                self.skip(earlier, say.withdrawn())
            if sent.of in self.effects:
                if sent.edits and not self.effects[sent.of]:
                    return self.skip(sent, say.nothing_to_take_back())
                sent = sent._replace(edits=reverse(self.effects[sent.of]))
        try:
            if sent.kind != "call":
                return self.apply(sent)
        except STOPS:
            pass
        self.open.add(sent.number)
        self.undecided[sent.number] = sent
        return None

    def apply(
        self, sent: Sent, dice: Dice | None = None, answers: Mapping[str, object] | None = None
    ) -> None:
        before = self.record.character
        outcome = replayed(before, sent, dice, answers)
        self.batch.revise(self.record, outcome.sheet)
        self._did(sent, edits_between(before, outcome.sheet))
        changes = own_changes(before, outcome.sheet, outcome.events)
        if sent.kind == "call":
            return self._log(told(outcome.headline, outcome.events, outcome.tone, "", changes))
        headline = say.from_the_table(outcome.headline)
        if sent.of:
            strike = strike_line(_entry_id(sent.of), undone=sent.kind == "undo")
            self.batch.shelf.history(self.record.id).lines.append(strike)
            headline = say.travelled(sent.headline, back=sent.kind == "undo")
        entry = told(headline, outcome.events, outcome.tone, _entry_id(sent.id), changes)
        is_idle = outcome.sheet == before and sent.steps and not sent.faces
        return self._log(self._as_repeat(entry) if is_idle else entry)

    def _as_repeat(self, entry: Entry) -> Entry:
        """A move that changes nothing stands in for the entry before it, if that reads the same."""
        last = next(self.batch.shelf.entries(self.record.id), None)
        if not last or last.undone or last.changes or last.message != entry.message:
            return entry
        self.entries = [each for each in self.entries if each.id != last.id]
        return replace(entry, replaces=last.id)

    def skip(self, sent: Sent, why: str = "") -> None:
        self._did(sent, ())
        self.skipped.add(sent.number)
        events = [Event(why)] if why else []
        self._log(told(say.skipped(sent.headline), events, move=_entry_id(sent.id, skipped=True)))

    def _did(self, sent: Sent, edits: Edits) -> None:
        self._close(sent.number)
        self.effects.pop(key := sent.of or sent.id, None)
        self.effects[key] = edits

    def _close(self, number: int) -> None:
        self.open.discard(number)
        self.undecided.pop(number, None)

    def _log(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.batch.log(self.record, entry)

    def keep(self) -> None:
        record, seat = self.record, self.seat
        dealt = self.dealt._replace(
            undecided=tuple(sorted(self.open)), skipped=tuple(sorted(self.skipped))
        )
        effects = dict(list(self.effects.items())[-_KEPT_EFFECTS:])
        visit = self.visit._replace(undecided=tuple(self.undecided.values()), effects=effects)
        self.batch.tie(
            record,
            dealt=_with_latest(dealt_of(record), seat, dealt),
            visits=_with_latest(visits_of(record), seat, visit),
        )


def _with_latest(known: Mapping[str, object], seat: str, value: object) -> dict[str, object]:
    others = [(key, each) for key, each in known.items() if key != seat]
    return dict([*others, (seat, value)][-MAX_TABLES:])


def addressed(shelf: Shelf, news: News) -> list[tuple[Record, Bundle]]:
    """The characters in it whose home is this device."""
    found = ((shelf.get(each.who), each) for each in news.news if not is_campaign(each.who))
    return [(r, bundle) for r, bundle in found if r and not r.deleted and not seat_of(r)]


def is_known(shelf: Shelf, news: News) -> bool:
    """Whether it comes from a table that its characters have heard from before."""
    own = addressed(shelf, news)
    return bool(own) and all(bundle.seat in dealt_of(record) for record, bundle in own)


def take_news(shelf: Shelf, news: News) -> dict[str, list[Entry]]:
    """Gives what entered each character's log. Taking the same news again does nothing."""
    batch, entries = Batch(shelf), {}
    for record, bundle in addressed(shelf, news):
        guest = _Guest(batch, record, bundle.seat, news.board)
        points = guest.see(bundle, news.board)
        guest.take(bundle)
        if points:
            guest.tell(points)
        guest.keep()
        entries[record.id] = guest.entries
    if not entries:
        raise RefusedError(say.for_nobody_here())
    batch.save()
    return entries


def undecided(record: Record) -> list[tuple[str, Sent]]:
    """The moves that wait for the player, each with its seat."""
    dealt = dealt_of(record)
    return [
        (seat, sent)
        for seat, visit in visits_of(record).items()
        for sent in visit.undecided
        if seat in dealt and sent.number in dealt[seat].undecided
    ]


def decide(
    shelf: Shelf,
    record: Record,
    seat: str,
    number: int,
    dice: Dice | None,
    answers: Mapping[str, object] | None = None,
) -> None:
    """Finish a move with `dice` or, with none, skip it."""
    guest = _Guest(batch := Batch(shelf), record, seat)
    if number not in guest.open or not (sent := guest.undecided.get(number)):
        raise RefusedError(say.already_decided())
    if dice:
        guest.apply(sent, dice, answers)
    elif sent.kind == "refund":
        raise RefusedError(say.cannot_skip_a_refund())
    else:
        guest.skip(sent)
    guest.keep()
    batch.save()


def request(
    shelf: Shelf, record: Record, seat: str, offer: Offer, roll: tuple[int, ...] = ()
) -> None:
    """Ask the table to play a move. It goes with each hand-over until the table has answered.

    `roll` is the faces of the roll that it follows from, if there is one.
    """
    guest = _Guest(batch := Batch(shelf), record, seat)
    if roll and roll == guest.visit.followed:
        raise RefusedError(say.already_decided())
    guest.visit = guest.visit._replace(followed=roll or guest.visit.followed)
    number, waiting = guest.dealt.requested + 1, guest.dealt.requests
    if len(waiting) >= MAX_REQUESTS:
        raise RefusedError(say.too_many_requests(MAX_REQUESTS))
    asked = Request(number, offer.label, offer.step)
    guest.dealt = guest.dealt._replace(requested=number, requests=(*waiting, asked))
    guest.keep()
    batch.save()


def keep_spare(shelf: Shelf, record: Record, invitation: Invitation) -> None:
    batch = Batch(shelf)
    batch.tie(record, spare=Spare(shelf.clock(), invitation.invitation, invitation.offer))
    batch.save()


def spare_invitation(shelf: Shelf, record: Record) -> Invitation | None:
    """The one that the table left this evening, with which one scan links them again."""
    spare = spare_of(record)
    is_fresh = spare and abs(shelf.clock() - spare.at) < _EVENING_MS
    return Invitation(spare.invitation, spare.offer) if spare and is_fresh else None


def leave(shelf: Shelf, record: Record) -> None:
    """Stop playing by any table's state. What was dealt with is kept, should they come back."""
    batch = Batch(shelf)
    batch.tie(record, visits=None, spare=None)
    batch.save()


def _dealt(record: Record) -> dict[str, Dealt]:
    """A copy that is taken from the table already holds the moves that wait there."""
    if seat := seat_of(record):
        moves = (each.sent for each in seat.waiting)
        left = tuple(s.number for s in moves if s.kind == "call" or s.id in seat.failed)
        return {seat.id: Dealt(seat.last, left[:MAX_SENT], requested=seat.served)}
    return dealt_of(record)


def hand_over(shelf: Shelf, record: Record, *, with_notes: bool = False, live: bool = False) -> str:
    """A share link's code. Once a table is known it has the latest log too, as far as that fits."""
    if not shelf.settings["device"]:
        shelf.settings["device"] = new_id()
    more: Json = {"device": shelf.settings["device"], "order": shelf.history(record.id).order}
    if dealt := _dealt(record):
        more["dealt"] = dump(dealt, brief=True)
    # The table's own log may tell of its opponents.
    tells = (dealt or live) and not seat_of(record)
    recent = islice(shelf.entries(record.id), 5 * _LOG_SENT * bool(tells))
    own = [entry for entry in recent if not entry.id.startswith(_THEIRS)][:_LOG_SENT]
    while True:
        # Only the newest have their dice and their reasons.
        whole = 3 if live else 1
        log = [replace(e, at=0, order=0, events=e.events * (n < whole)) for n, e in enumerate(own)]
        with_log = {**more, "log": dump(log[::-1], brief=True)} if log else more
        code = links.share_code(record, with_notes=with_notes, more=with_log)
        if live or not own or len(code) <= links.MESSAGE_CHARACTERS - _ADDRESS_CHARACTERS:
            return code
        own = own[: len(own) // 2]
