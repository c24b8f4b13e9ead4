"""IndexedDB, through static/js/storage/database.js."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from js import window

from wherewithal.browser.interop import later
from wherewithal.store.database import Request


class IndexedDatabase:
    def __init__(self, on_answer: Callable[[], None]) -> None:
        """`on_answer` is called after each answer, so that the page can be drawn again."""
        self._on_answer = on_answer
        self._unanswered = 0

    def is_busy(self) -> bool:
        return self._unanswered > 0

    def _request(self, operation: str, argument: object) -> Request[Any]:
        request: Request[Any] = Request()
        promise = window.wherewithal.database(operation, json.dumps(argument))
        self._unanswered += 1

        async def answer() -> None:
            text = await promise
            self._unanswered -= 1
            request.finish(json.loads(text))
            self._on_answer()

        later(answer())
        return request

    def keys(self, prefix: str) -> Request[list[str]]:
        return self._request("keys", prefix)

    def read(self, prefix: str) -> Request[dict[str, str]]:
        return self._request("read", prefix)

    def write(self, texts: Mapping[str, str]) -> Request[bool]:
        return self._request("write", dict(texts))

    def remove(self, keys: Sequence[str]) -> Request[bool]:
        return self._request("remove", list(keys))
