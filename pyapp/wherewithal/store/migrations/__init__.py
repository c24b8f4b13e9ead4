"""Older formats, brought up to date as they are read. Storage is rewritten only by the next move.

`from_N.py` turns format N into N + 1, with one function for each kind of text. They are chained.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Protocol

from wherewithal.schema import Json
from wherewithal.store.formats import FORMAT


class Migration(Protocol):
    def record(self, record_id: str, data: Json) -> Json: ...

    def imported(self, data: Json) -> Json: ...

    def history(self, record_id: str, text: str, record_text: str) -> str: ...

    def message(self, data: Json) -> Json: ...

    def journal(self, note: list[Any]) -> list[Any]: ...

    def new_id(self, record_id: str, changed: int) -> str: ...


def since(version: int) -> Iterator[Migration]:
    return (import_module(f"{__name__}.from_{n}") for n in range(version, FORMAT))
