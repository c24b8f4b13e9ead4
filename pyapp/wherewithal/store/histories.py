"""Reads and writes a history's text: one line for undo and redo, then the newest log lines.

Older lines are packed into blocks (`blocks.py`), so a tap writes about as much whether the log is
long or empty.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from wherewithal.engine.history import History, UndoStep
from wherewithal.engine.log import Order
from wherewithal.schema import InvalidError, as_object, checker
from wherewithal.store import migrations
from wherewithal.store.formats import FORMAT, read_format
from wherewithal.text.json_text import compact, read_json

SAVED_STEPS = 10
SAVED_STEP_CHARACTERS = 12_000


class _Head(NamedTuple):
    order: Order = 0
    moves: str = ""
    blocks: str = ""


_head, _steps = checker(_Head), checker(tuple[UndoStep, ...])


def _saved(steps: Sequence[UndoStep]) -> str:
    """The newest steps, as JSON."""
    texts, size = [], 0
    for step in reversed(steps[-SAVED_STEPS:]):
        if size > SAVED_STEP_CHARACTERS:
            break
        texts.append(_step_text(step))
        size += len(compact(step.patch)) + len(compact(step.earlier_taps))
    return f"[{','.join(reversed(texts))}]"


def _step_text(step: UndoStep) -> str:
    # Only a roll can be amended or followed up, so only a roll needs its command.
    is_roll = step.move.faces or step.result
    saved = step if is_roll else step._replace(move=step.move._replace(step={}, first={}))
    return compact(saved)


def history_text(history: History) -> str:
    head = {"format": FORMAT, "order": history.order, "moves": " ".join(history.moves)}
    undo, redo = _saved(history.undo), _saved(history.redo)
    steps = f'"undo":{undo},"redo":{redo}'
    start = compact({**head, "blocks": " ".join(history.blocks)})[:-1]
    return "\n".join([f'{start},{steps},"check":{_checksum(f"{{{steps}}}")}}}', *history.lines])


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def format_of(text: str) -> int:
    """The format of a stored history. Raises `InvalidError` if it is corrupt or too new."""
    return read_format(as_object(read_json(text.partition("\n")[0])).get("format"))


def read_history(record_id: str, text: str, record_text: str) -> History:
    """If the undo steps are corrupt they are dropped, and the log is still read."""
    version = FORMAT
    with suppress(InvalidError):
        version = format_of(text)
    for migration in migrations.since(version):
        text = migration.history(record_id, text, record_text)
    first, *lines = text.split("\n")
    history = History(lines)
    with suppress(InvalidError):
        data = as_object(read_json(first))
        head = _head([data.get(name, blank) for name, blank in _Head._field_defaults.items()])
        history.order, history.moves = head.order, head.moves.split()
        history.blocks = head.blocks.split()
        steps = {name: data.get(name, []) for name in ("undo", "redo")}
        # Format 1's steps have been checked by its migration.
        if version == 1 or data.get("check") == _checksum(compact(steps)):
            history.undo, history.redo = (list(_steps(each)) for each in steps.values())
    return history
