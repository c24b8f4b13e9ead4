"""Keys and writes. When storage is full, what matters less makes way for a character."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Protocol

from wherewithal.table.formats import FORMAT
from wherewithal.table.history import shortened

# Project sites on one host share an origin, and so share storage.
PREFIX = "wherewithal:"
RECORD = f"{PREFIX}record:"
SPARE = f"{PREFIX}spare:"
HISTORY = f"{PREFIX}history:"
DAMAGED = f"{PREFIX}damaged:"
SETTING = f"{PREFIX}setting:"
VIEW = f"{PREFIX}view"

SHORT_LOG = 20


class StorageError(Exception):
    """Storage would not take a write."""


class Storage(Protocol):
    is_available: bool

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str) -> list[str]: ...


class MemoryStorage:
    """Storage that lasts as long as the page, as a widget's does."""

    is_available = True

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self.texts if key.startswith(prefix)]


def _cuts(storage: Storage, *, vital: bool) -> Iterator[tuple[str, str]]:
    """Keys with the shorter text that each could hold, the least missed first."""
    if storage.get(VIEW):
        yield VIEW, ""
    ours = f'{{"format":{FORMAT},'
    passes: list[tuple[str, Callable[[str], str]]] = [
        (HISTORY, lambda text: shortened(text, SHORT_LOG))
    ]
    if vital:
        passes += [(HISTORY, lambda _: ""), (SPARE, lambda _: "")]
    for prefix, cut in passes:
        texts = [(storage.get(key) or "", key) for key in storage.keys(prefix)]
        # Each text opens with its format and stamp, so this sorts the longest unplayed first.
        for text, key in sorted(texts):
            if text.startswith(ours) and len(shorter := cut(text)) < len(text):
                yield key, shorter


# Each key that was written, and what it held before.
_Journal = list[tuple[str, str | None]]


def _set(storage: Storage, key: str, text: str, journal: _Journal) -> None:
    old = storage.get(key)
    storage.set(key, text)
    journal.append((key, old))


def _fit(storage: Storage, texts: Mapping[str, str], journal: _Journal, *, vital: bool) -> None:
    cuts = _cuts(storage, vital=vital)
    for key, text in texts.items():
        while True:
            with suppress(StorageError):
                _set(storage, key, text, journal)
                break
            if not (cut := next(cuts, None)):
                raise StorageError(key)
            # Cut by writing, not removing: where every write is refused, nothing is lost in vain.
            _set(storage, *cut, journal)


def write(storage: Storage, key: str, text: str) -> None:
    """Write what is worth shortening a log for. Raises `StorageError` if that does not help."""
    with suppress(StorageError):
        return storage.set(key, text)
    return _fit(storage, {key: text}, [], vital=False)


def write_all(storage: Storage, texts: Mapping[str, str]) -> None:
    """Write every text, or leave storage as it was, with the logs that were cut for room."""
    journal: _Journal = []
    try:
        _fit(storage, texts, journal, vital=True)
    except StorageError:
        for key, old in reversed(journal):
            if old is None:
                storage.remove(key)
            else:
                with suppress(StorageError):
                    storage.set(key, old)
        raise
