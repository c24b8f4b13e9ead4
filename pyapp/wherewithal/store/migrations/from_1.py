"""Format 1 to 2. A character is unchanged; the table, the draft and histories take new shapes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

from wherewithal.engine.log import Time, id_at
from wherewithal.engine.patch import difference
from wherewithal.schema import InvalidError, Json, as_object, at, checker, dump
from wherewithal.store.formats import read_value
from wherewithal.text.json_text import compact, read_json

_PARTY, _DRAFT = "party", "draft"
_time = checker(Time)


def value(record_id: str, data: object) -> Any:
    if record_id == _PARTY:
        from wherewithal.store.migrations.party_1 import campaign

        return campaign(data)
    if record_id == _DRAFT:
        draft = dict(as_object(data))
        return {"name": draft.pop("name", None) or "", "drafts": {"kodranni": draft}}
    return data


def _lineage(changed: object) -> list[list[object]]:
    """Format 1 had no lineage. Copies with the same time of change are the same revision."""
    return [[id_at(at("changed", _time, changed)), 0]]


def new_id(record_id: str, changed: int) -> str:
    """The draft had a fixed id. It needs another, since an older tab may still erase that key."""
    return f"{_DRAFT}-{changed:x}" if record_id == _DRAFT else record_id


def record(record_id: str, data: Json) -> Json:
    kept = {key: each for key, each in data.items() if key != "stamp"}
    after = at("value", lambda each: value(record_id, each), data.get("value"))
    return {**kept, "format": 2, "lineage": _lineage(data.get("changed")), "value": after}


def _event(event: object) -> object:
    """Format 1 stored an event's lead as the first line of its text."""
    match event:
        case [str(text), dice] if "\n" in text:
            lead, _, rest = text.partition("\n")
            return [rest, dice, lead]
    return event


def _entry(entry: object) -> object:
    match entry:
        case {"events": list(events), **rest}:
            return {**rest, "events": [_event(each) for each in events]}
    return entry


def imported(data: Json) -> Json:
    after = {**data, "lineage": _lineage(changed := data.get("changed", 0))}
    if isinstance(record_id := data.get("id"), str) and "value" in data:
        after["value"] = at("value", lambda each: value(record_id, each), data["value"])
        after["id"] = new_id(record_id, int(changed))
    if isinstance(log := data.get("log"), list):
        after["log"] = [_entry(each) for each in log]
    return after


class _Step(NamedTuple):
    at: Time
    moved: Time
    headline: str
    # The whole value that undoing or redoing this step leads to, as JSON.
    value: str
    roll: Json | None


def _canonical(record_id: str, data: object) -> Json:
    """A value as format 2 writes it, since patches are made from that form."""
    if record_id in (_PARTY, _DRAFT):
        data = dump(read_value(record_id, value(record_id, data)), brief=True)
    return dict(as_object(data))


def _step(record_id: str, step: _Step, before: Json, after: Json) -> list[object]:
    move: list[object] = [id_at(step.at), {}]
    result: object = {}
    match step.roll:
        case {"game": game, "step": dict(command), "faces": faces, "result": result}:
            move[1:] = [{**command, "game": game, "who": record_id}, faces]
        case {"loser": _, "margin": _, "harm": _}:
            move[1], result = {"do": "oppose", "game": "kodranni"}, step.roll
    return [move, step.moved, step.headline, difference(before, after), [], result]


def _stacks(record_id: str, head: str, lines: list[str], record_text: str) -> Json:
    """Converts undo and redo, if their checksum is right and they match the stored record."""
    about, stored = checker(dict[str, int])(read_json(head)), as_object(read_json(record_text))
    is_whole = about.get("check") == crc32("".join(lines).encode(errors="replace"))
    if not is_whole or about.get("stamp") != stored.get("stamp"):
        return {}
    steps, split = [checker(_Step)(read_json(line)) for line in lines], about.get("undo", 0)
    undo, redo, now = steps[:split], steps[split:], _canonical(record_id, stored.get("value"))

    def sides(stack: list[_Step]) -> Iterator[tuple[_Step, tuple[Json, Json]]]:
        values = [*(_canonical(record_id, read_json(step.value)) for step in stack), now]
        return zip(stack, pairwise(values), strict=True)

    return {
        "undo": [_step(record_id, step, far, near) for step, (far, near) in sides(undo)],
        "redo": [_step(record_id, step, near, far) for step, (far, near) in sides(redo)],
        "order": about["stamp"],
    }


def _line(line: str) -> str:
    with suppress(InvalidError):
        return compact(_entry(read_json(line))) if "\\n" in line else line
    return line


def history(record_id: str, text: str, record_text: str) -> str:
    head, *lines = text.split("\n")
    stacks = {}
    with suppress(InvalidError):
        stacks = _stacks(record_id, head, [each for each in lines if each[:1] == "["], record_text)
    log = [_line(each) for each in lines if each[:1] == "{"]
    return "\n".join([compact({"format": 2, **stacks}), *log])


def message(data: Json) -> Json:
    """Format 1 sent only characters."""
    return data


def journal(note: list[Any]) -> list[Any]:
    """Format 1 had no journal."""
    return note
