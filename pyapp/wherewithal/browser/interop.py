"""Small helpers for calling JavaScript: background tasks, promises and plain objects."""

from asyncio import Future, ensure_future
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from js import Object
from pyodide.ffi import JsException, to_js

# The event loop holds tasks only weakly, so they are kept here until they end.
_tasks: set[Future[None]] = set()


def later(work: Coroutine[Any, Any, None]) -> None:
    task = ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def plain(**fields: object) -> Any:
    return to_js(fields, dict_converter=Object.fromEntries)


async def settled(promise: Any) -> None:
    """Wait for a request that the player or the browser is free to turn down."""
    with suppress(JsException):
        await promise
