"""localStorage, with a cache of its texts. The browser may deny even reading it."""

from js import window
from pyodide.ffi import JsException, create_proxy

from wherewithal.store.storage import StorageError


class LocalStorage:
    def __init__(self) -> None:
        # This object is defined in static/js/storage/local-storage.js.
        self._storage = window.wherewithal.storage
        # These texts were used in the current browser task, during which no other tab can write.
        self._known: dict[str, str | None] = {}
        # These were used in the task before, and are reused if they have not changed since.
        self._recent: dict[str, str | None] = {}
        self._end_task = create_proxy(self._rotate_cache)
        try:
            self._storage.get("")
        except JsException:
            self.is_available = False
        else:
            self.is_available = True

    def _rotate_cache(self) -> None:
        self._recent, self._known = self._known, {}

    def _begin_task(self) -> None:
        window.queueMicrotask(self._end_task)
        for key in self._storage.changed("\0".join(self._recent)).split("\0"):
            self._recent.pop(key, None)

    def _touch(self, key: str) -> None:
        if not self._known:
            self._begin_task()
        self._known[key] = None

    def get(self, key: str) -> str | None:
        if key not in self._known and self.is_available:
            self._touch(key)
            text = self._recent[key] if key in self._recent else self._storage.get(key)
            # JavaScript's null is not None.
            self._known[key] = text if isinstance(text, str) else None
        return self._known.get(key)

    def set(self, key: str, text: str) -> None:
        if not self.is_available:
            raise StorageError(key)
        try:
            self._storage.set(key, text)
        except JsException as error:
            raise StorageError(key) from error
        self._touch(key)
        self._known[key] = text

    def remove(self, key: str) -> None:
        if self.is_available:
            self._storage.remove(key)
            self._touch(key)

    def size(self) -> int:
        return int(self._storage.size()) if self.is_available else 0

    def keys(self, prefix: str) -> list[str]:
        joined: str = self._storage.keys(prefix) if self.is_available else ""
        return joined.split("\0") if joined else []
