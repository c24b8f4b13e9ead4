"""The large, slow store beside localStorage: texts by key. In a browser it is IndexedDB.

Python cannot block there, so every call returns a `Request` that is answered later.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from wherewithal.store.long_work import Work

T = TypeVar("T")


class Request(Generic[T]):
    """An answer that may not have come yet. The answer is None if the request failed."""

    def __init__(self) -> None:
        self.is_done = False
        self.answer: T | None = None
        self._listeners: list[Callable[[T | None], None]] = []

    def finish(self, answer: T | None) -> None:
        self.is_done, self.answer = True, answer
        while self._listeners:
            self._listeners.pop(0)(answer)

    def then(self, listener: Callable[[T | None], None]) -> "Request[T]":
        """Calls the listener with the answer, at once if it has already come."""
        if self.is_done:
            listener(self.answer)
        else:
            self._listeners.append(listener)
        return self

    def wait(self) -> Work[T | None]:
        """For use with `yield from` in a job, which pauses until the answer has come."""
        while not self.is_done:
            yield 0
        return self.answer


class Database(Protocol):
    """Requests are carried out in the order in which they were made."""

    def keys(self, prefix: str) -> Request[list[str]]: ...

    def read(self, prefix: str) -> Request[dict[str, str]]:
        """Gets every text whose key starts with the prefix."""

    def write(self, texts: Mapping[str, str]) -> Request[bool]:
        """Stores all of the texts or none. It answers True only once they are stored."""

    def remove(self, keys: Sequence[str]) -> Request[bool]: ...


class MemoryDatabase:
    """A database that answers at once. One that is not available fails every request."""

    def __init__(self, *, is_available: bool = True) -> None:
        self.texts: dict[str, str] = {}
        self.is_available = is_available

    def _request(self, run: Callable[[], T]) -> Request[T]:
        request: Request[T] = Request()
        request.finish(run() if self.is_available else None)
        return request

    def _under(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if key.startswith(prefix)}

    def keys(self, prefix: str) -> Request[list[str]]:
        return self._request(lambda: sorted(self._under(prefix)))

    def read(self, prefix: str) -> Request[dict[str, str]]:
        return self._request(lambda: self._under(prefix))

    def write(self, texts: Mapping[str, str]) -> Request[bool]:
        def run() -> bool:
            self.texts.update(texts)
            return True

        return self._request(run)

    def remove(self, keys: Sequence[str]) -> Request[bool]:
        def run() -> bool:
            for key in keys:
                self.texts.pop(key, None)
            return True

        return self._request(run)
