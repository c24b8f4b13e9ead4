"""The interface to localStorage, its keys, and writing several of them whole or not at all."""

from collections.abc import Mapping
from typing import Protocol

# Project sites on one host share an origin, and so share storage.
PREFIX = "wherewithal:"
RECORD = f"{PREFIX}record:"
# A second copy of each record, used if the first is corrupt.
FALLBACK = f"{PREFIX}spare:"
HISTORY = f"{PREFIX}history:"
LOG = f"{PREFIX}log:"
MOVE = f"{PREFIX}move:"
TYPED = f"{PREFIX}typed:"
DAMAGED = f"{PREFIX}damaged:"
SETTING = f"{PREFIX}setting:"
BOOK = f"{PREFIX}book:"
VIEW = f"{PREFIX}view"

# Every browser gives an origin at least this many characters.
CAPACITY = 2_500_000


class StorageError(Exception):
    """Storage would not take a write."""


class Storage(Protocol):
    is_available: bool

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str) -> list[str]: ...

    def size(self) -> int:
        """Counts the characters in use, including those of other sites on the same origin."""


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

    def size(self) -> int:
        return sum(len(key) + len(text) for key, text in self.texts.items())


def try_write(storage: Storage, key: str, text: str) -> bool:
    """Tries to write a text, and returns whether storage took it."""
    try:
        storage.set(key, text)
    except StorageError:
        return False
    return True


def write_all(storage: Storage, texts: Mapping[str, str]) -> bool:
    """Writes every text, in order. If one does not fit, storage is put back as it was."""
    before: dict[str, str | None] = {}
    for key, text in texts.items():
        before[key] = storage.get(key)
        is_written = try_write(storage, key, text)
        # The cached view only saves a wait at the next start, so it gives way to anything.
        if not is_written and storage.get(VIEW):
            storage.remove(VIEW)
            is_written = try_write(storage, key, text)
        if not is_written:
            put_back(storage, before)
            return False
    return True


def put_back(storage: Storage, before: Mapping[str, str | None]) -> None:
    """Restores earlier texts. Those that have grown go first, which makes space for the rest."""
    for key in [key for key, old in before.items() if old is None]:
        storage.remove(key)
    for key in sorted(before, key=lambda key: len(before[key] or "") - len(storage.get(key) or "")):
        if (old := before[key]) is not None and storage.get(key) != old:
            try_write(storage, key, old)
