"""Log blocks: older lines of a log, compressed, each under a key that is never written again.

A history lists its blocks by name, oldest first. So that this list stays short, its older names are
moved into an *index*: a block that holds names instead of lines, starting with the previous index.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from wherewithal.engine.history import History
from wherewithal.store.storage import LOG

# The newest lines are what the page shows, so they stay unpacked.
OPEN_LINES = 20
BLOCK_LINES = 40
# When space is short, a block is made of as few lines as this.
FEWEST_BLOCK_LINES = 10
_INDEX_NAMES = 32
_UNINDEXED_NAMES = 8
# In `History.blocks`, a block that has no key yet is written out in full after this prefix.
INLINE = "="
_INDEX = "+"
_MAX_BLOCK_BYTES = 10_000_000


def packed(lines: Sequence[str]) -> str:
    return b64encode(zlib.compress("\n".join(lines).encode(errors="replace"), 9)).decode()


@lru_cache(maxsize=16)
def unpacked(block: str) -> tuple[str, ...]:
    """A block's lines, oldest first. A corrupt block has none."""
    with suppress(ValueError, zlib.error):
        data = zlib.decompressobj().decompress(b64decode(block), _MAX_BLOCK_BYTES)
        return tuple(data.decode().split("\n")) if data else ()
    return ()


def name_of(block: str) -> str:
    """A block is named after its content, so two tabs that pack the same lines agree."""
    data = block.encode()
    # With one 32-bit checksum, two of a long log's thousands of blocks could share a name.
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def key_of(record_id: str, name: str = "") -> str:
    """Without a name, this is the prefix of all the record's blocks."""
    return f"{LOG}{record_id}:{name}"


def is_index(name: str) -> bool:
    return name.startswith(_INDEX)


def is_inline(name: str) -> bool:
    return name.startswith(INLINE)


def pack(history: History, fewest_lines: int = BLOCK_LINES) -> None:
    """Turns the history's older lines into inline blocks."""
    while (old_lines := len(history.lines) - OPEN_LINES) >= fewest_lines:
        size = min(old_lines, BLOCK_LINES)
        history.blocks.append(INLINE + packed(history.lines[:size]))
        del history.lines[:size]


def assign_keys(names: Sequence[str], store: Callable[[str, str], bool]) -> list[str]:
    """Passes each inline block, and each new index, to `store` with its name.

    Returns the new list of names. A block that `store` refuses stays inline.
    """
    result: list[str] = []
    can_index = True
    for old_name in names:
        name = old_name
        if is_inline(old_name):
            block = old_name.removeprefix(INLINE)
            if store(name_of(block), block):
                name = name_of(block)
            else:
                can_index = False
        result.append(name)
        if can_index and len(result) >= _INDEX_NAMES + _UNINDEXED_NAMES:
            index = packed(result[:_INDEX_NAMES])
            if can_index := store(_INDEX + name_of(index), index):
                result[:_INDEX_NAMES] = [_INDEX + name_of(index)]
    return result
