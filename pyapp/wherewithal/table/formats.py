"""What records, backups and links have in common. See docs/saved-formats.md."""

import json
import re
from importlib import import_module
from os import urandom
from typing import Annotated, Any, Literal

from wherewithal.schema import Checked, InvalidError, at, between, checker, load

FORMAT = 1
PARTY_ID = "party"
DRAFT_ID = "draft"

Kind = Literal["character", "party", "draft"]
# Imported on first use, as each brings a game's rules with it.
_CLASSES = {
    "character": ("wherewithal.table.character", "Character"),
    "party": ("wherewithal.table.party", "Party"),
    "draft": ("wherewithal.games.kodranni.making", "Draft"),
}


class NewerFormatError(InvalidError):
    """Written by a later version, and so not ours to change."""


def _plain_id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", text):
        raise InvalidError("must be 1 to 40 letters, digits, dashes or underscores")
    return text


RecordId = Annotated[str, _plain_id]
# Milliseconds since 1970, up to the year 3000.
LAST_TIME = 32_503_680_000_000
Time = Annotated[int, between(0, LAST_TIME)]


def new_id() -> str:
    return urandom(5).hex()


def kind_of(record_id: str) -> Kind:
    return "party" if record_id == PARTY_ID else "draft" if record_id == DRAFT_ID else "character"


def read_value(record_id: str, data: object) -> Any:
    module, name = _CLASSES[kind_of(record_id)]
    cls: type[Checked] = getattr(import_module(module), name)
    return load(cls, data)


def check_format(version: object) -> None:
    number = at("format", checker(Annotated[int, between(1, 10**6)]), version)
    if number > FORMAT:
        raise NewerFormatError("it was made by a newer version of Wherewithal; update to open it")


compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
