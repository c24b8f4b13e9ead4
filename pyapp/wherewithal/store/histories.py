"""A history's text in storage: one line for its steps, then its newest lines of log.

Older lines are packed into blocks, each under a key of its own that is never written again. So a
tap writes about as much whether the log is long or empty.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from wherewithal.engine.history import History, Step
from wherewithal.engine.log import Order
from wherewithal.reading import compact, read_json
from wherewithal.schema import InvalidError, as_object, checker
from wherewithal.store import migrations
from wherewithal.store.formats import FORMAT, read_format
from wherewithal.store.storage import LOG, Storage, offer

SAVED_STEPS = 10
SAVED_STEP_CHARACTERS = 12_000
# Lines stay unpacked while they are among the newest, which is what the page shows.
OPEN_LINES = 20
BLOCK_LINES = 40
# In `History.blocks`, a block that has found no key yet stands whole, behind this mark.
_INLINE = "="
_MAX_BLOCK_BYTES = 10_000_000


class _Head(NamedTuple):
    order: Order = 0
    moves: str = ""
    blocks: str = ""


_head, _steps = checker(_Head), checker(tuple[Step, ...])


def _packed(lines: Sequence[str]) -> str:
    return b64encode(zlib.compress("\n".join(lines).encode(errors="replace"), 9)).decode()


@lru_cache(maxsize=16)
def unpacked(block: str) -> list[str]:
    with suppress(ValueError, zlib.error):
        return (
            zlib.decompressobj().decompress(b64decode(block), _MAX_BLOCK_BYTES).decode().split("\n")
        )
    return []


def block_key(record_id: str, name: str) -> str:
    return f"{LOG}{record_id}:{name}"


def lines_of(storage: Storage, record_id: str, history: History) -> Iterator[str]:
    """The whole log, newest first. A block is opened only when it is reached."""
    yield from reversed(history.lines)
    for name in reversed(history.blocks):
        block = name[1:] if name[0] == _INLINE else storage.get(block_key(record_id, name))
        yield from reversed(unpacked(block or ""))


def pack(history: History) -> None:
    while len(history.lines) >= OPEN_LINES + BLOCK_LINES:
        history.blocks.append(_INLINE + _packed(history.lines[:BLOCK_LINES]))
        del history.lines[:BLOCK_LINES]


def shelve_blocks(storage: Storage, record_id: str, history: History) -> bool:
    """Give each new block its own key, if there is room. Gives whether there was such a block."""
    pack(history)
    waiting = [index for index, name in enumerate(history.blocks) if name[0] == _INLINE]
    for index in waiting:
        block = history.blocks[index][1:]
        # Named after its content, so that two tabs that pack the same lines agree.
        name = f"{zlib.crc32(block.encode()):x}"
        if offer(storage, block_key(record_id, name), block):
            history.blocks[index] = name
    return bool(waiting)


def _saved(steps: Sequence[Step]) -> str:
    texts, size = [], 0
    for step in reversed(steps[-SAVED_STEPS:]):
        if size > SAVED_STEP_CHARACTERS:
            break
        texts.append(_step_text(step))
        size += len(compact(step.patch))
    return f"[{','.join(reversed(texts))}]"


def _step_text(step: Step) -> str:
    # Only a roll can be amended or followed up, so only a roll needs its command.
    is_roll = step.move.faces or step.result
    saved = step if is_roll else step._replace(move=step.move._replace(step={}, first={}))
    return compact(saved)


def history_text(history: History, *, lines: int | None = None) -> str:
    """With `lines`, only that many of the newest are kept, and no steps."""
    head = {"format": FORMAT, "order": history.order, "moves": " ".join(history.moves)}
    if lines is not None:
        return "\n".join([compact(head), *history.lines[-lines:]])
    undo, redo = _saved(history.undo), _saved(history.redo)
    steps = f'"undo":{undo},"redo":{redo}'
    start = compact({**head, "blocks": " ".join(history.blocks)})[:-1]
    return "\n".join([f'{start},{steps},"check":{_check(f"{{{steps}}}")}}}', *history.lines])


def _check(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def format_of(text: str) -> int:
    """Raises `InvalidError` for a damaged first line, and for a later version's."""
    return read_format(as_object(read_json(text.partition("\n")[0])).get("format"))


def read_history(record_id: str, text: str, record_text: str) -> History:
    """Damaged steps are dropped, and the log stays."""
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
        if version < FORMAT or data.get("check") == _check(compact(steps)):
            history.undo, history.redo = (list(_steps(each)) for each in steps.values())
    return history
