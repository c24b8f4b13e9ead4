"""What records, backups and links have in common: the format's number, and ids."""

import re
from base64 import urlsafe_b64encode
from os import urandom
from typing import TYPE_CHECKING, Annotated

from wherewithal.engine.model.character import Character
from wherewithal.schema import InvalidError, at, between, checker, load
from wherewithal.text.words import phrase, predicate, sentence

if TYPE_CHECKING:
    from wherewithal.engine.model.table import Value

FORMAT = 3
# From this format on, a link or a backup may hold fields that this version does not know.
FIRST_OPEN_FORMAT = 3
# A campaign's id is this, a full stop, and more. No character's id has a full stop. Before
# format 3, every device's first campaign had just this for an id, and keeps it.
FIRST_CAMPAIGN = "party"
# Archived campaigns count towards this, and deleted ones do not.
MAX_CAMPAIGNS = 50
_format = checker(Annotated[int, between(1, 10**6)])


@predicate
def bad_id() -> str:
    return "must be 1 to 40 letters, digits, dashes or underscores"


@phrase
def too_many_campaigns(limit: int) -> str:
    return f"One device holds up to {limit} campaigns. Back one up and delete it first."


class NewerFormatError(InvalidError):
    """The data was written by a later version, so this one must not change it."""


def _plain_id(text: str) -> str:
    if not re.fullmatch(rf"({FIRST_CAMPAIGN}\.)?[A-Za-z0-9_-]{{1,40}}", text):
        raise InvalidError(bad_id())
    return text


RecordId = Annotated[str, _plain_id]


def new_id() -> str:
    return urandom(5).hex()


def new_campaign_id() -> str:
    return f"{FIRST_CAMPAIGN}.{new_id()}"


def new_move_id() -> str:
    return urlsafe_b64encode(urandom(6)).decode()


def is_campaign(record_id: str) -> bool:
    return record_id.partition(".")[0] == FIRST_CAMPAIGN


def read_value(record_id: str, data: object) -> "Value":
    if not is_campaign(record_id):
        return load(Character, data)
    from wherewithal.engine.model.campaign import Campaign  # A lone player never needs it.

    return load(Campaign, data)


def read_format(version: object) -> int:
    number: int = at("format", _format, version)
    if number > FORMAT:
        raise NewerFormatError(
            sentence(
                "newer_format", "it was made by a newer version of Wherewithal; update to open it"
            )
        )
    return number
