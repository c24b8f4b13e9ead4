"""What a device remembers of the others. It is JSON in `Campaign.sync` and `Character.sync`.

On the GM's tablet, a campaign has a `Seat` for each character who is played on a phone, and that
character has an `Owner`. On the phone, they have a `Membership` of each campaign.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from wherewithal.engine.effects import Effect
from wherewithal.engine.log import MoveId, Order, Time
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import short_id
from wherewithal.engine.model.table import Table
from wherewithal.engine.visibility import view
from wherewithal.schema import Checked, InvalidError, Json, Line, dump
from wherewithal.sync.protocol import (
    KEPT_TRANSFERS,
    Description,
    Key,
    Number,
    PublicState,
    Request,
    TableMove,
    Transfer,
    load_known,
)

T = TypeVar("T")

MAX_TABLES = 8
_KEPT_STREAMS = 24


class Merged(NamedTuple):
    """One of the table's moves that shares a queued move with others."""

    # The key of that queued move.
    move: Key
    # What the queued move did before this one joined it.
    effects: tuple[Effect, ...] = ()
    # If the queued move was sent and then partly undone: the key of that undo.
    undone_by: Key = ""


@dataclass(frozen=True)
class Seat(Checked):
    """What the tablet remembers about one player's phone, in one campaign."""

    # Names the campaign on both devices.
    table: Key
    stream: Key
    # Blank until a phone has answered.
    device: Key = ""
    # False once the GM has taken the character over. The gifts are still remembered.
    is_followed: bool = True

    # The moves that the phone has not acknowledged, as the JSON of a `TableMove` by its number.
    queue: Any = field(default_factory=dict)
    last: Number = 0
    # Moves up to this number have left the tablet, so they can no longer be merged or removed.
    sent: Number = 0
    # A checksum of what the party shared when the last update left.
    shared_sent: Key = ""
    # Whether that was over a live connection. If none is open now, it has been lost.
    was_live: bool = False
    # The key of the queued move for each of the table's latest moves, for undo.
    recent: Mapping[MoveId, Key] = field(default_factory=dict)
    # The table's latest moves that were merged, oldest first, so that each can be undone alone.
    merges: Mapping[MoveId, Merged] = field(default_factory=dict)
    # What the phone will report of the queued gifts, as far as the table can tell.
    expected: tuple[Transfer, ...] = ()

    # The rest is as the phone last reported it.
    order: Order = 0
    played: Key = ""
    turn_played: Key = ""
    gifts: tuple[Transfer, ...] = ()
    house_checksum: Key = ""
    last_entry: MoveId = ""
    undone: Mapping[MoveId, bool] = field(default_factory=dict)
    requested: tuple[Key, ...] = ()
    served: tuple[Key, ...] = ()

    plain_json = ("queue",)

    def validate(self) -> None:
        if not isinstance(self.queue, dict) or not all(key.isdecimal() for key in self.queue):
            self.fill(queue={})

    @property
    def moves(self) -> list[TableMove]:
        """The queue, in order."""
        found = (_read(TableMove, self.queue[key]) for key in sorted(self.queue, key=int))
        return [move for move in found if move]

    def move(self, number: int) -> TableMove | None:
        return _read(TableMove, self.queue.get(str(number)))

    def is_unsent(self, move: TableMove) -> bool:
        """A move of an earlier stream may have been sent before the table was restored."""
        return move.stream == self.stream and move.number > self.sent

    def with_moves(self, moves: Iterable[TableMove]) -> "Seat":
        return replace(self, queue={str(each.number): dump(each, brief=True) for each in moves})

    @property
    def last_gift(self) -> str:
        return self.gifts[-1].key if self.gifts else ""

    def with_gift(self, transfer: Transfer) -> "Seat":
        return replace(self, gifts=(*self.gifts, transfer)[-KEPT_TRANSFERS:])


@dataclass(frozen=True)
class Reconnection(Checked):
    """An offer that the table holds open, so that a lost connection takes one scan to restore."""

    at: Time
    invitation: MoveId
    offer: Description


class AskedRoll(NamedTuple):
    """A roll that the GM has asked for, by its title in the game's `PlayerView.calls`."""

    game: Key
    title: Line


@dataclass(frozen=True)
class Membership(Checked):
    """What a phone remembers about one campaign."""

    party: PublicState = field(default_factory=lambda: PublicState("The GM's table"))
    house_text: str = ""
    # By stream, the order of the latest update, so that a late one is passed over.
    seen: Mapping[Key, Order] = field(default_factory=dict)
    # The table's moves that wait behind a question, as JSON.
    inbox: Any = ()
    # What the table's latest moves really did here, as patches by key, so that its undo fits.
    done: Any = field(default_factory=dict)
    gifts: tuple[Transfer, ...] = ()
    # The key of the gift before those, if older ones have been forgotten.
    gifts_after: Key = ""
    requests: tuple[Request, ...] = ()
    # The reports of the latest rolls, which are sent again if a roll is undone or redone.
    rolls: tuple[Request, ...] = ()
    reconnection: Reconnection | None = None
    skipped: tuple[Number, ...] = ()
    asked_rolls: tuple[AskedRoll, ...] = ()
    # Whether the player has put away the passage that the GM is showing.
    is_passage_closed: bool = False

    # What the table last said that it had heard.
    last_gift: Key = ""
    last_entry: MoveId = ""
    # What the last update that left this phone held. None until there has been one.
    sent_entry: MoveId | None = None
    # See `sending.own_play`.
    sent_play: Key = ""
    sent_gift: Key = ""
    sent_request: Key = ""

    plain_json = ("inbox", "done")

    def validate(self) -> None:
        self.fill(inbox=list(self.inbox) if isinstance(self.inbox, list | tuple) else [])
        self.fill(done=self.done if isinstance(self.done, dict) else {})

    @property
    def moves(self) -> list[TableMove]:
        return [move for data in self.inbox if (move := _read(TableMove, data))]

    def with_gifts(self, new: Iterable[Transfer]) -> "Membership":
        gifts = (*self.gifts, *new)
        forgotten, kept = gifts[:-KEPT_TRANSFERS], gifts[-KEPT_TRANSFERS:]
        after = forgotten[-1].key if forgotten else self.gifts_after
        return replace(self, gifts=kept, gifts_after=after)


@dataclass(frozen=True)
class Owner(Checked):
    """The phone that a character came from. Wherever they are seated here, they follow it."""

    device: Key = ""
    order: Order = 0
    played: Key = ""
    turn_played: Key = ""
    # For a link that was only kept: shows whether they have been changed here since.
    checksum: Key = ""
    # The ids of the campaigns that have a seat for them, the latest last.
    campaigns: tuple[Key, ...] = ()


def _read(cls: type[T], data: object) -> T | None:
    """What is damaged counts as absent, so the next update is asked about."""
    if data is None:
        return None
    with suppress(InvalidError):
        return load_known(cls, data)
    return None


def _read_all(cls: type[T], character: Character, name: str) -> dict[str, T]:
    stored = character.sync.get(name)
    found = {key: _read(cls, stored[key]) for key in stored} if isinstance(stored, dict) else {}
    return {key: each for key, each in found.items() if each}


def with_sync(character: Character, **parts: object) -> Character:
    """Empty parts are left out."""
    sync = {**character.sync, **parts}
    return replace(character, sync={name: part for name, part in sync.items() if part})


def _stored(character: Character, name: str) -> Json:
    stored = character.sync.get(name)
    return dict(stored) if isinstance(stored, dict) else {}


def any_seat_at(table: Table, who: str) -> Seat | None:
    """Their seat in the table's campaign, even if it is no longer followed."""
    campaign, character = table.get(table.campaign_id), table.get(who) if who else None
    if not isinstance(campaign, Campaign) or not isinstance(character, Character):
        return None
    if who in campaign.sync:
        return _read(Seat, campaign.sync[who])
    # Format 2 kept it with the character, where it stays until it is first written.
    return _read(Seat, _stored(character, "seats").get(table.campaign_id))


def seat_at(table: Table, who: str) -> Seat | None:
    """Their seat, if they are played on a phone."""
    seat = any_seat_at(table, who)
    return seat if seat and seat.is_followed else None


def with_seat_at(table: Table, who: str, seat: Seat) -> Table:
    character, campaign = table.character(who), table.campaign
    if table.campaign_id in _stored(character, "seats"):
        character = with_sync(character, seats=None)
    if seat.last and applied_of(character).get(seat.stream) != seat.last:
        # The table's copy holds all that is queued, which matters if it is ever kept on a phone.
        character = with_applied(character, {seat.stream: seat.last})
    table = table.with_character(who, character)
    return table.with_campaign(
        replace(campaign, sync={**campaign.sync, who: dump(seat, brief=True)})
    )


def memberships_of(character: Character) -> dict[str, Membership]:
    return _read_all(Membership, character, "tables")


def membership_of(character: Character) -> Membership | None:
    """That of the campaign which they now play in."""
    return _read(Membership, _stored(character, "tables").get(character.remote_campaign))


def with_membership(character: Character, table: str, membership: Membership) -> Character:
    tables = {**_stored(character, "tables"), table: dump(membership, brief=True)}
    if len(tables) > MAX_TABLES:
        del tables[next(key for key in tables if key != table)]
    return with_sync(character, tables=tables)


def applied_of(character: Character) -> dict[str, int]:
    """By stream, the number of the last of the tables' moves that this copy holds."""
    return {key: n for key, n in _stored(character, "applied").items() if type(n) is int}


def with_applied(character: Character, more: Mapping[str, int]) -> Character:
    applied = applied_of(character)
    for stream, number in more.items():
        applied[stream] = max(applied.pop(stream, 0), number)
    return with_sync(character, applied=dict(list(applied.items())[-_KEPT_STREAMS:]))


def owner_of(character: Character) -> Owner | None:
    return _read(Owner, character.sync.get("owner"))


def with_owner(character: Character, owner: Owner | None) -> Character:
    return with_sync(character, owner=dump(owner, brief=True))


def play_marks(character: Character) -> tuple[str, str]:
    """The marks of the player's last own change, and of the last one to a turn.

    Before a phone knows of a table it keeps none, and the character's checksum stands for both.
    """
    if "played" not in character.sync:
        return checksum(character), checksum(character)
    return str(character.sync["played"]), str(character.sync.get("turn_played", ""))


def text_checksum(text: str) -> str:
    return short_id(text) if text else ""


def checksum(value: object) -> str:
    return short_id(view(value, "everyone"))
