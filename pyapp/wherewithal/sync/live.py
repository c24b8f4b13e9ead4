"""Live connections. They carry the same updates as links do, whenever there is something new."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol

from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import new_move_id
from wherewithal.store.record import Record
from wherewithal.store.transfer import imported_records
from wherewithal.sync import books, player, public_state, receiving, sending
from wherewithal.sync.protocol import (
    LiveAnswer,
    LiveOffer,
    PlayerUpdate,
    PublicState,
    TableUpdate,
    code_of,
    read_message,
)
from wherewithal.sync.state import Reconnection, Seat, applied_of, membership_of, seat_at

# A channel that is "lost" may open again by itself. One that has "failed" never opened.
State = Literal["preparing", "ready", "linking", "open", "lost", "failed"]
# How long a phone offers to reconnect with one scan.
_EVENING_MS = 8 * 3_600_000


class Channel(Protocol):
    """A direct connection to one other device."""

    state: State
    # What the other end must be given, once this is "ready".
    description: str

    def accept(self, answer: str) -> None: ...

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


# Takes an offer to answer or, to make one, None; and a function for each text that arrives.
Connect = Callable[[str | None, Callable[[str], None]], Channel]


class Unaccepted(NamedTuple):
    """A connected phone's update that changes nothing until the GM accepts it."""

    update: PlayerUpdate
    code: str


class Connection:
    def __init__(self, offer_id: str, *, campaign: str = "", who: str = "") -> None:
        self.offer_id, self.campaign, self.who = offer_id, campaign, who
        self.channel: Channel
        # What the last update was made from, and the part of that which somebody waits to see.
        self.sent: object = None
        self.urgent: object = None
        # On a phone, it is seated once the table has answered.
        self.is_seated = False
        self.has_reconnection = False
        self.unaccepted: Unaccepted | None = None
        # The table notes the checksum of each book sent. A phone gathers the parts of one.
        self.books_sent: dict[str, int] = {}
        self.book_so_far = ""

    def send(self, made_from: object, code: Callable[[], str]) -> None:
        if made_from != self.sent:
            self.sent = made_from
            try:
                self.channel.send(code())
            except (InvalidError, RefusedError):
                self.channel.close()


class Connections:
    """This tab's connections: to players' phones, and to the tables that its characters sit at."""

    def __init__(
        self, dispatcher: Dispatcher, connect: Connect, on_result: Callable[[], None]
    ) -> None:
        """`on_result` is called when another device has added to a log."""
        self._dispatcher, self._repo = dispatcher, dispatcher.repo
        self._connect, self._on_result = connect, on_result
        self._offered: Connection | None = None
        # Each by its character.
        self.players: dict[str, Connection] = {}
        self.tables: dict[str, Connection] = {}
        # An offer that each player is given while connected, so that reconnecting takes one scan.
        self._reconnections: dict[str, Connection] = {}

    def _new_offer(self, campaign: str) -> Connection:
        made = Connection(new_move_id(), campaign=campaign)
        made.channel = self._connect(None, lambda text: self._from_player(made, text))
        return made

    def offer(self, campaign: str) -> Connection:
        """The offer that is on show. It serves one phone."""
        offered = self._offered
        if not offered or offered.campaign != campaign:
            self.withdraw()
            offered = self._offered = self._new_offer(campaign)
        return offered

    def withdraw(self) -> None:
        if self._offered:
            self._offered.channel.close()
        self._offered = None

    def admit(self, answer: LiveAnswer) -> bool:
        """Gives whether it answers an offer that is still open."""
        who, offer_id = answer.who, answer.acceptance
        known, reconnection = self.players.get(who), self._reconnections.get(who)
        if known and known.offer_id == offer_id:
            # The camera has seen the same code again.
            return known.channel.state in ("linking", "open")
        if reconnection and reconnection.offer_id == offer_id:
            connection = self._reconnections.pop(who)
        elif self._offered and self._offered.offer_id == offer_id:
            connection, self._offered = self._offered, None
        else:
            return False
        self.drop(who)
        connection.who, self.players[who] = who, connection
        connection.channel.accept(answer.answer)
        return True

    def join(self, offer: LiveOffer, record: Record) -> None:
        if any(
            seat_at(self._dispatcher.table(each.id), record.id) for each in self._repo.campaigns()
        ):
            raise RefusedError(
                f"{record.value.title} is played on another phone. Connect that one."
            )
        known = self.tables.get(record.id)
        if known and known.offer_id == offer.invitation and known.channel.state != "failed":
            return
        self.drop(record.id)
        made = self.tables[record.id] = Connection(offer.invitation, who=record.id)
        made.channel = self._connect(offer.offer, lambda text: self._from_table(made, text))

    def drop(self, who: str) -> None:
        for connections in (self.players, self.tables, self._reconnections):
            if connection := connections.pop(who, None):
                connection.channel.close()

    def close(self) -> None:
        self.withdraw()
        for each in (*self.players.values(), *self.tables.values(), *self._reconnections.values()):
            each.channel.close()
        self._reconnections = {}

    def _from_player(self, connection: Connection, text: str) -> None:
        """A phone that sends anything but its own character is cut off."""
        with suppress(InvalidError, RefusedError):
            update = read_message(text)
            if isinstance(update, PlayerUpdate) and update.imported.id == connection.who:
                connection.unaccepted = Unaccepted(update, text)
                self._hear(connection)
                return
        connection.channel.close()

    def _hear(self, connection: Connection) -> None:
        if not connection.unaccepted or self._has_left(connection):
            return
        update, who = connection.unaccepted.update, connection.who
        standing, campaign = receiving.arrival(self._dispatcher, update, connection.campaign)
        if campaign != connection.campaign:
            # The phone last played in another of this tablet's campaigns.
            update = update._replace(report=receiving.without_table(update.report))
            standing, _ = receiving.arrival(self._dispatcher, update, connection.campaign)
        # By scanning its answer, the GM has accepted a phone that takes nobody's place.
        is_followed = seat_at(self._dispatcher.table(connection.campaign), who) is not None
        loses_nothing = imported_records.standing(self._repo, update.imported) in (
            "new",
            "same",
            "ahead",
        )
        is_welcome = standing in ("stranger", "other_device") and loses_nothing and not is_followed
        if standing not in ("current", "unseated", "awaited") and not is_welcome:
            return
        connection.unaccepted, logged = None, self._repo.history(who).lines[-1:]
        receiving.hear(self._dispatcher, update, connection.campaign)
        connection.is_seated = True
        if self._repo.history(who).lines[-1:] != logged:
            self._on_result()

    def _has_left(self, connection: Connection) -> bool:
        """Whether the GM has taken the character over, or has unseated or deleted them."""
        table = self._dispatcher.table(connection.campaign)
        if not table.get(connection.campaign):
            return True
        is_there = connection.who in table.campaign.seats and seat_at(table, connection.who)
        return connection.is_seated and not is_there

    def _from_table(self, connection: Connection, text: str) -> None:
        if text.startswith(books.PART) and (record := self._repo.get(connection.who)):
            library, table = self._repo.library, record.character.remote_campaign
            connection.book_so_far = books.receive(library, table, connection.book_so_far, text)
            return
        with suppress(InvalidError, RefusedError):
            message, record = read_message(text), self._repo.get(connection.who)
            if record and isinstance(message, LiveOffer):
                kept = Reconnection(self._repo.clock(), message.invitation, message.offer)
                sending.play(self._dispatcher, player.keep_reconnection(record.id, kept))
                return
            if record and isinstance(message, TableUpdate):
                self._take(connection, record, message)
                return
        connection.channel.close()

    def _take(self, connection: Connection, record: Record, update: TableUpdate) -> None:
        own = tuple(each for each in update.seats if each.who == connection.who)
        result = receiving.take(self._dispatcher, TableUpdate(own, update.party, update.order))
        connection.is_seated = True
        sending.note_heard_live(self._dispatcher, record)
        if result[record.id]["entries"]:
            self._on_result()

    def flush(self, *, only_urgent: bool = False) -> None:
        """Sends each device what it has not been sent. Call it after anything has changed.

        Urgent is what somebody is waiting to see: a move, a roll, or a change to what all share.
        """
        for connection in list(self.players.values()):
            try:
                self._hear(connection)
            except (InvalidError, RefusedError):
                connection.channel.close()
            if self._has_left(connection):
                self.drop(connection.who)
        ready = [
            each
            for each in self.players.values()
            if each.channel.state == "open" and each.is_seated and not each.unaccepted
        ]
        for campaign in {each.campaign for each in ready}:
            self._tell_players(
                [c for c in ready if c.campaign == campaign], only_urgent=only_urgent
            )
        for connection in list(self.tables.values()):
            self._tell_table(connection, only_urgent=only_urgent)

    def _tell_players(self, connections: list[Connection], *, only_urgent: bool) -> None:
        campaign = connections[0].campaign
        members = [each.who for each in connections]
        sending.mark_sent(self._dispatcher, campaign, members, is_live=True)
        table = self._dispatcher.table(campaign)
        public, seats = public_state.of_campaign(table), sending.followed_seats(table)
        # Whoever has a move waiting hears first.
        for connection in sorted(connections, key=lambda each: not seats[each.who].queue):
            self._tell_player(connection, seats[connection.who], public, only_urgent=only_urgent)
            if not (only_urgent or connection.has_reconnection):
                self._give_reconnection(connection)
            if not only_urgent:
                key, who = seats[connection.who].table, connection.who
                for part in books.parts_to_send(
                    self._repo.library, campaign, key, who, connection.books_sent
                ):
                    connection.channel.send(part)

    def _tell_player(
        self, connection: Connection, seat: Seat, public: PublicState, *, only_urgent: bool
    ) -> None:
        urgent = seat.stream, seat.last, public.shared
        if only_urgent and urgent == connection.urgent:
            return
        connection.urgent, who, campaign = urgent, connection.who, connection.campaign
        connection.send(
            (urgent, public, seat.last_gift, seat.last_entry, seat.served),
            lambda: sending.table_code(self._dispatcher, campaign, [who], public),
        )

    def _give_reconnection(self, connection: Connection) -> None:
        if not (offer := self._reconnections.get(connection.who)):
            offer = self._reconnections[connection.who] = self._new_offer(connection.campaign)
        if offer.channel.state == "ready":
            connection.has_reconnection = True
            connection.channel.send(code_of(LiveOffer(offer.offer_id, offer.channel.description)))

    def _tell_table(self, connection: Connection, *, only_urgent: bool) -> None:
        record = self._repo.get(connection.who)
        if not record or record.deleted:
            self.drop(connection.who)
            return
        if connection.channel.state != "open":
            return
        character = record.character
        membership = membership_of(character)
        # The table already shows what its own moves do, so acknowledging them is not urgent.
        urgent = (
            sending.own_play(self._repo, record),
            next(sending.own_entries(self._repo, record), None),
            membership and (membership.gifts[-1:], [each.id for each in membership.requests][-1:]),
        )
        if only_urgent and urgent == connection.urgent:
            return
        connection.urgent = urgent
        heard = membership.last_gift if membership else ""
        connection.send(
            (urgent, record.lineage, applied_of(character), character.remote_campaign, heard),
            lambda: sending.player_code(self._dispatcher, record, must_fit=False),
        )


def reconnection_offer(record: Record, now: int) -> LiveOffer | None:
    """The one that the table left this evening, with which one scan connects them again."""
    membership = membership_of(record.character)
    kept = membership.reconnection if membership else None
    if kept and abs(now - kept.at) < _EVENING_MS:
        return LiveOffer(kept.invitation, kept.offer)
    return None
