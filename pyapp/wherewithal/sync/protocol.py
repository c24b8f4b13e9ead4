"""The messages that devices exchange, and how one is read from a link."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from wherewithal.engine.effects import Effect
from wherewithal.engine.log import ENTRY_EVENTS, Entry, MoveId, Order, Time
from wherewithal.engine.model.campaign import MAX_SEATS, HouseRules
from wherewithal.engine.model.character import Token
from wherewithal.engine.model.clock import MAX_CLOCKS, Clock
from wherewithal.engine.model.ids import Uid
from wherewithal.engine.outcome import Event, Tone
from wherewithal.engine.patch import Patch
from wherewithal.engine.player_view import Glance
from wherewithal.schema import (
    Checked,
    InvalidError,
    Json,
    Line,
    Name,
    Notes,
    as_object,
    at,
    at_most,
    between,
    dump,
    load,
)
from wherewithal.store import migrations
from wherewithal.store.formats import RecordId
from wherewithal.store.transfer import links
from wherewithal.store.transfer.imported_records import ImportedRecord
from wherewithal.store.unknown import read_known

T = TypeVar("T")

# Past this many waiting moves, the table sends its copy of the sheet instead.
MAX_QUEUE = 200
MAX_REQUESTS = 20
# How many gifts each side remembers, for when the other is restored from a backup.
KEPT_TRANSFERS = 60
MAX_LOG_SENT = 200

Key = Annotated[str, at_most(60, "characters")]
Number = Annotated[int, between(0, 10**18)]


def load_known(cls: type[T], data: object) -> T:
    """Passes over the fields that a later version has added."""
    try:
        return load(cls, data)
    except InvalidError as error:
        if error.kind != "unknown_key":
            raise
    return read_known(partial(load, cls), json.loads(json.dumps(data)))[0]


@dataclass(frozen=True)
class Transfer(Checked):
    """One character's side of a gift."""

    id: Key
    # A gift is "missing" if its giver no longer had it, and "declined" if its taker had no room.
    kind: Literal["gave", "missing", "got", "declined"]
    game: Name
    # The game's JSON for what changed hands.
    thing: Json
    # Who is on the other side. It is blank for the party's shared store.
    other: Key = ""
    # Whether the player gave it on their own phone.
    by_player: bool = False
    # Whether the GM's own entry is the whole account of it, so that only a failure is logged.
    is_quiet: bool = False
    # Format 2 reported no gifts, so that it took this move is all that such a phone says.
    is_unreported: bool = False
    # At the table, once it is heard of: any copy of the character that holds this move reflects it.
    stream: Key = ""
    number: Number = 0

    @property
    def is_outgoing(self) -> bool:
        return self.kind in ("gave", "missing")

    def failed(self) -> "Transfer":
        return replace(self, kind="missing" if self.is_outgoing else "declined")

    @property
    def key(self) -> str:
        """A gift that comes back to its giver has both sides on one character."""
        return self.id + ("-" if self.is_outgoing else "+")


@dataclass(frozen=True)
class TableMove(Checked):
    """One character's part in a move that was made at the table."""

    # A seat numbers its moves. A table that is restored from a backup starts a new stream, so
    # that its numbers are not taken for those that it used after the backup.
    stream: Key = ""
    number: Number = 0
    # The table's log entry. With no headline, the phone words the effects itself.
    at: Time = 0
    headline: Line = ""
    events: Annotated[tuple[Event, ...], at_most(ENTRY_EVENTS)] = ()
    tone: Tone = ""
    effects: Annotated[tuple[Effect, ...], at_most(200)] = ()
    # The ids that the table gave to the things that the effects add.
    uids: Annotated[tuple[Uid, ...], at_most(200)] = ()
    # The key of an earlier move to take back first, and the table's patch for doing so. The phone
    # prefers its own record of what that move did.
    undoes: Key = ""
    patch: Annotated[Patch, at_most(5_000)] = ()
    # Whether the patch takes back only a part of that move. The effects are then the rest of it.
    is_partial: bool = False
    transfer: Transfer | None = None
    # A roll that the GM asks the player to make.
    asks: Json = field(default_factory=dict)
    # The table's whole copy of the character, in place of a queue that grew too long.
    copy: Json = field(default_factory=dict)
    # For a copy: the last gift that it reflects.
    last_gift: Key = ""
    # Whether its effects only follow whose turn it is.
    is_turn: bool = False
    # For a copy or a turn: the mark of the player's last own play that the table had heard of.
    as_of: Key = ""
    # Set on the phone, when the player's answer makes it end otherwise than at the table.
    difference: Line = ""

    plain_json = ("copy",)

    def validate(self) -> None:
        # It becomes an entry of a log, so it has the same limits.
        Entry(0, self.headline, self.events)

    @property
    def key(self) -> str:
        return f"{self.stream}:{self.number}"


class Member(NamedTuple):
    id: RecordId
    name: Name
    # For each of their games.
    glances: Annotated[Mapping[Name, Glance | None], at_most(20)]
    emblem: Token = ""
    colour: Token = ""


@dataclass(frozen=True)
class PublicState(Checked):
    """What all players may see of a campaign."""

    title: Name
    members: Annotated[tuple[Member, ...], at_most(MAX_SEATS)] = ()
    shared: Annotated[Mapping[Name, Json], at_most(20)] = field(default_factory=dict)
    # What the GM is showing from a book.
    passage: Notes = ""
    clocks: Annotated[tuple[Clock, ...], at_most(MAX_CLOCKS)] = ()
    # The house rules in the GM's words. None once the phones have confirmed that they hold them.
    house_text: Notes | None = None

    omitted_by_default = ("passage", "clocks")


@dataclass(frozen=True)
class SeatUpdate(Checked):
    """What the table has for one character."""

    who: RecordId
    # Names the campaign on both devices.
    table: Key
    # The phone that it is for. Format 2 did not say.
    device: Key | None = None
    stream: Key = ""
    moves: Annotated[tuple[TableMove, ...], at_most(5 * MAX_QUEUE)] = ()
    # What the table has heard from the phone: its last gift, its last log entry, and its requests.
    last_gift: Key = ""
    last_entry: MoveId = ""
    served: Annotated[tuple[Key, ...], at_most(1_000)] = ()


@dataclass(frozen=True)
class TableUpdate(Checked):
    """The table's update, for one player or for all."""

    seats: Annotated[tuple[SeatUpdate, ...], at_most(MAX_SEATS)]
    party: PublicState
    # Greater for a later update from the same table.
    order: Order = 0


@dataclass(frozen=True)
class Request(Checked):
    """Something that a player asks the table to do."""

    id: Key
    label: Line
    step: Json
    # For one that went with a roll by itself: that roll's move.
    roll: MoveId = ""


@dataclass(frozen=True)
class Invitation(Checked):
    """Asks a player to bring a character to a campaign."""

    invites_to: Key
    title: Name
    games: Annotated[tuple[Name, ...], at_most(20)] = ()
    house_rules: HouseRules = field(default_factory=dict)
    house_text: Notes = ""


@dataclass(frozen=True)
class PlayerReport(Checked):
    """What a phone tells the table, beside the character. It is a link's `sync`."""

    table: Key = ""
    # By stream, the number of the last of the tables' moves that the character holds.
    applied: Annotated[Mapping[Key, Number], at_most(100)] = field(default_factory=dict)
    # Marks that change whenever the player changes their sheet, and whenever they play in a turn.
    played: Key = ""
    turn_played: Key = ""
    # A checksum of the house rules that the phone holds.
    house_checksum: Key = ""
    # The gifts that the table may not have heard of, and the key of the one before them.
    gifts: Annotated[tuple[Transfer, ...], at_most(KEPT_TRANSFERS)] = ()
    gifts_after: Key = ""
    has_no_older_gifts: bool = False
    requests: Annotated[tuple[Request, ...], at_most(MAX_REQUESTS)] = ()
    # The player's own entries, oldest first, and whether each of some earlier ones is undone.
    log: Annotated[tuple[Entry, ...], at_most(MAX_LOG_SENT)] = ()
    undone: Annotated[Mapping[MoveId, bool], at_most(MAX_LOG_SENT)] = field(default_factory=dict)
    # The numbers of the moves that the player skipped in format 2.
    skipped: Annotated[tuple[Number, ...], at_most(1_000)] = ()
    # In a link with which the table hands a character to a phone.
    invitation: Invitation | None = None


class PlayerUpdate(NamedTuple):
    """A character's link. Every one can serve as an update, even from a phone with no table."""

    imported: ImportedRecord
    report: PlayerReport


Description = Annotated[str, at_most(20_000, "characters")]


@dataclass(frozen=True)
class LiveOffer(Checked):
    """The first of the two codes that open a live connection."""

    invitation: MoveId
    offer: Description


@dataclass(frozen=True)
class LiveAnswer(Checked):
    """The second. The connection that it opens carries this one character and no other."""

    acceptance: MoveId
    answer: Description
    who: RecordId


Message = PlayerUpdate | TableUpdate | Invitation | LiveOffer | LiveAnswer
# Each kind is told by a key that no other has.
_KINDS: dict[str, Any] = {
    "seats": TableUpdate,
    "invites_to": Invitation,
    "invitation": LiveOffer,
    "acceptance": LiveAnswer,
}


def code_of(message: Checked) -> str:
    return links.checked_code(dump(message, brief=True))


def read_message(text: str) -> Message:
    """From a link, or only its code. Raises `InvalidError`."""
    unpacked, version = links.unpack_link(text)
    data = dict(as_object(unpacked))
    for migration in migrations.since(version):
        data = migration.message(data)
    for key, kind in _KINDS.items():
        if key in data:
            message: Message = load_known(kind, data)
            return message
    imported = links.character_in(unpacked, version)
    return PlayerUpdate(imported, at("sync", partial(load_known, PlayerReport), imported.sync))
