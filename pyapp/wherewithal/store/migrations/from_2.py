"""Format 2 to 3. What a record remembered of other devices moves into its value, in new shapes.

Lists' entries get their ids as they are read, and patches for undo need no change.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from wherewithal.engine.model.ids import short_id
from wherewithal.schema import InvalidError, Json, as_object, at, checker
from wherewithal.store.formats import is_campaign, new_move_id
from wherewithal.store.migrations import edits_2
from wherewithal.store.migrations.edits_2 import Edit

# One move could give several things, and each gift now has a number. So numbers are spread out.
_SPREAD = 100
_Rows = tuple[Any, ...]


class _Sent(NamedTuple):
    number: int
    id: str
    headline: str
    steps: tuple[Json, ...] = ()
    faces: tuple[int, ...] = ()
    kind: str = ""
    edits: tuple[Edit, ...] = ()
    of: str = ""
    events: _Rows = ()
    tone: str = ""


class _Owed(NamedTuple):
    id: str
    to: str
    headline: str
    edits: tuple[Edit, ...]
    giver: str = ""
    refund: tuple[Edit, ...] = ()


class _Waiting(NamedTuple):
    sent: _Sent
    if_applied: tuple[_Owed, ...] = ()
    if_skipped: tuple[_Owed, ...] = ()


class _Seat(NamedTuple):
    id: str
    campaign: str
    heard: _Rows
    device: str = ""
    order: int = 0
    last: int = 0
    served: int = 0
    waiting: tuple[_Waiting, ...] = ()
    owed: tuple[_Owed, ...] = ()
    failed: tuple[str, ...] = ()


class _Dealt(NamedTuple):
    last: int = 0
    undecided: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()
    requested: int = 0
    requests: tuple[tuple[int, str, Json], ...] = ()


class _Board(NamedTuple):
    title: str
    serial: int
    members: _Rows = ()
    shared: Json = {}  # noqa: RUF012


class _Visit(NamedTuple):
    board: _Board
    undecided: tuple[_Sent, ...] = ()
    effects: Any = None
    followed: _Rows = ()


class _Bundle(NamedTuple):
    who: str
    seat: str
    last: int
    served: int
    moves: tuple[_Sent, ...] = ()


def _after(number: int) -> int:
    """The last new number that belongs to an old one."""
    return number * _SPREAD + _SPREAD - 1


def _things(edits: tuple[Edit, ...], giver: str) -> tuple[bool, list[Json]]:
    """Whether a gift's edits are its giver's, and what they move. Only Meteor had gifts."""
    is_given, things = False, list[Json]()
    for edit in edits:
        if edit.holds(int) and edit.path[-1] == "money":
            is_given = edit.new[0] < edit.old[0]
            things.append({"money": abs(edit.new[0] - edit.old[0])})
        elif edit.holds(list):
            is_given = bool(edit.old[0])
            for item in map(as_object, edit.old[0] or edit.new[0]):
                # The id that the item gets on its giver's sheet, as that is read.
                uid = short_id(giver, item.get("name"), None, item.get("id"))
                things.append({"items": [{**edits_2.without_place(item), "uid": uid}]})
    return is_given, things


def _gifts(who: str, move_id: str, edits: tuple[Edit, ...], other: str) -> list[Json]:
    is_given, things = _things(edits, who)
    if not is_given:
        _, things = _things(edits, move_id)
    about = {"kind": "gave" if is_given else "got", "game": "meteor", "is_unreported": True}
    other = "" if is_campaign(other) else other
    return [
        {"id": short_id(move_id, number), **about, "thing": thing, "other": other}
        for number, thing in enumerate(things[:_SPREAD])
    ]


def _moves(who: str, stream: str, waiting: tuple[_Waiting, ...]) -> list[Json]:
    moves, keys = list[Json](), dict[str, str]()
    for sent, if_applied, if_skipped in waiting:
        number = sent.number * _SPREAD
        move = {"stream": stream, "number": number, "headline": sent.headline, "tone": sent.tone}
        if sent.kind in ("gift", "refund"):
            other = next((owed.to for owed in (*if_applied, *if_skipped)), "")
            gifts = _gifts(who, sent.id, sent.edits, other)
            moves += [{**move, "number": number + n, "transfer": g} for n, g in enumerate(gifts)]
            continue
        if sent.kind == "call" and sent.steps:
            move["asks"] = sent.steps[0]
        elif sent.of in keys:
            move["undoes"] = keys[sent.of]
        elif sent.steps:
            # Its faces have no purposes, and it is played again as format 2 would have.
            rolls = [["", 0, face] for face in sent.faces]
            move["effects"] = [[step, rolls, {}, {}, "mine"] for step in sent.steps]
        else:
            move["effects"] = [[{"do": edits_2.COMMAND, "edits": sent.edits}]]
        keys[sent.of or sent.id] = f"{stream}:{number}"
        moves.append({**move, "events": sent.events})
    return moves


def _request_ids(seat: str, served: int) -> list[str]:
    return [f"{seat}:{number}" for number in range(max(served - 20, 0) + 1, served + 1)]


def _requests(seat: str, dealt: _Dealt) -> list[Json]:
    return [
        {"id": f"{seat}:{n}", "label": label, "step": step} for n, label, step in dealt.requests
    ]


def _skipped(dealt: _Dealt) -> list[int]:
    return [number * _SPREAD for number in dealt.skipped]


def was_skipped(number: int, skipped: Collection[int]) -> bool:
    return number - number % _SPREAD in skipped


def _table_side(who: str, seat: _Seat, stream: str) -> Json:
    moves = _moves(who, seat.id, seat.waiting)
    # A gift that waited for room had left its giver, so it counts as taken by the phone already.
    owed = [gift for each in seat.owed for gift in _gifts(who, each.id, each.edits, each.to)]
    for number, gift in enumerate(owed[:_SPREAD]):
        moves.append({"stream": seat.id, "number": number, "transfer": {**gift, "kind": "gave"}})
    failed = {short_id(move_id, n) for move_id in seat.failed for n in range(_SPREAD)}
    expected = [dict(move["transfer"]) for move in moves if "transfer" in move]
    for gift in (each for each in expected if each["id"] in failed):
        gift["kind"] = "missing" if gift["kind"] == "gave" else "declined"
    new_seat = {
        "table": seat.id,
        "stream": stream,
        "device": seat.device,
        "order": seat.order,
        "queue": {str(move["number"]): move for move in moves},
        "last": _after(seat.last),
        "recent": {w.sent.id: f"{seat.id}:{w.sent.number * _SPREAD}" for w in seat.waiting[-40:]},
        "expected": expected,
        "served": _request_ids(seat.id, seat.served),
    }
    return {
        "seats": {seat.campaign: new_seat},
        "owner": {"device": seat.device, "order": seat.order, "campaigns": [seat.campaign]},
        "applied": {seat.id: _after(seat.last)},
    }


def _public_state(board: _Board) -> Json:
    return {"title": board.title, "members": board.members, "shared": board.shared}


def _phone_side(who: str, dealt: Mapping[str, _Dealt], visits: Mapping[str, _Visit]) -> Json:
    tables: Json = {}
    for seat, each in dealt.items():
        tables[seat] = {"requests": _requests(seat, each), "skipped": _skipped(each)}
        if visit := visits.get(seat):
            undecided = [sent for sent in visit.undecided if sent.number in each.undecided]
            waiting = tuple(_Waiting(sent) for sent in undecided if sent.kind != "call")
            tables[seat] |= {
                "party": _public_state(visit.board),
                "inbox": _moves(who, "", waiting),
                # Only Meteor's GM could ask for a roll.
                "asked_rolls": [["meteor", s.headline] for s in undecided if s.kind == "call"],
            }
            tables[seat] |= {"seen": {seat: visit.board.serial}, "sent_entry": ""}
    sync: Json = {
        "tables": tables,
        "applied": {seat: _after(each.last) for seat, each in dealt.items()},
    }
    if joined := [seat for seat in visits if seat in dealt]:
        # The table has no mark of this phone's play yet, so no turn or copy can match this one.
        sync |= {"table": joined[-1], "played": "format 2", "turn_played": "format 2"}
    return sync


_seat, _dealt = checker(_Seat), checker(Mapping[str, _Dealt])
_visits, _board = checker(Mapping[str, _Visit]), checker(_Board)
_bundles = checker(tuple[_Bundle, ...])


def _sync(who: str, ties: object, *, is_backup: bool) -> Json:
    """What is damaged counts as absent, as it did in format 2."""
    with suppress(InvalidError):
        ties = as_object(ties)
        if "seat" in ties:
            seat = _seat(ties["seat"])
            is_restored = is_backup or "restored" in ties
            seed = new_move_id() if is_backup else ties.get("restored")
            return _table_side(who, seat, short_id(seat.id, is_restored and seed)[:5])
        if "dealt" in ties:
            return _phone_side(who, _dealt(ties["dealt"]), _visits(ties.get("visits", {})))
    return {}


def _upgraded(record_id: str, data: Json, *, is_backup: bool) -> Json:
    after = {key: part for key, part in data.items() if key != "ties"}
    if not isinstance(value := data.get("value"), dict):
        return after
    if not is_campaign(record_id):
        sync = _sync(record_id, data.get("ties", {}), is_backup=is_backup)
        return {**after, "value": {**value, "sync": _as_json(sync)}} if sync else after
    seats, opponents = value.get("seats"), value.get("opponents", {})
    if not isinstance(seats, list | tuple) or not isinstance(opponents, dict):
        return after
    members = [seat for seat in seats if isinstance(seat, str) and seat not in opponents]
    return {**after, "value": {**value, "earlier_members": members}}


def _as_json(data: Any) -> Any:
    """With lists for tuples, as it will be once it has been stored."""
    if isinstance(data, dict):
        return {key: _as_json(part) for key, part in data.items()}
    return [_as_json(part) for part in data] if isinstance(data, list | tuple) else data


def record(record_id: str, data: Json) -> Json:
    return {**_upgraded(record_id, data, is_backup=False), "format": 3}


def imported(data: Json) -> Json:
    after = _upgraded(str(data.get("id")), data, is_backup=True)
    if not (dealt := at("dealt", _dealt, after.pop("dealt", {}))):
        return after
    # A link's log was for the table, and its entries had no times.
    seat, latest = list(dealt.items())[-1]
    after["sync"] = {
        "table": seat,
        "applied": {key: _after(each.last) for key, each in dealt.items()},
        "requests": _requests(seat, latest),
        "skipped": _skipped(latest),
        "log": after.pop("log", ()),
    }
    return after


def message(data: Json) -> Json:
    if "news" not in data:
        return data
    board: _Board = at("board", _board, data.get("board"))
    seats = [
        {
            "who": bundle.who,
            "table": bundle.seat,
            "stream": bundle.seat,
            "moves": _moves(bundle.who, bundle.seat, tuple(map(_Waiting, bundle.moves))),
            "served": _request_ids(bundle.seat, bundle.served),
        }
        for bundle in at("news", _bundles, data["news"])
    ]
    upgraded: Json = _as_json(
        {"seats": seats, "party": _public_state(board), "order": board.serial}
    )
    return upgraded


def journal(note: list[Any]) -> list[Any]:
    """A move that was being stored as its tab closed. Each record's share had one line of log."""
    _, time, receipt = note
    shares = {
        key: [patch, [line] if line else [], after, logged_after]
        for key, (patch, line, after, logged_after, *_) in receipt[5].items()
    }
    return [3, time, [*receipt[:5], shares]]


def history(record_id: str, text: str, record_text: str) -> str:
    return text


def new_id(record_id: str, changed: int) -> str:
    return record_id
