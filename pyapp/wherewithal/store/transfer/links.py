"""Share links: a whole character in a URL's fragment, which no server ever sees."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.visibility import view
from wherewithal.schema import InvalidError, Json
from wherewithal.store.formats import FORMAT, is_campaign, read_format
from wherewithal.store.record import Record
from wherewithal.store.transfer.imported_records import ImportedRecord, read_imported
from wherewithal.text.json_text import compact, read_json
from wherewithal.text.unwrapping import MAX_CHARACTERS, fragment_in
from wherewithal.text.words import phrase, sentence

MESSAGE_CHARACTERS = 2_000
MAX_LINK_CHARACTERS = 400_000
MAX_UNPACKED_BYTES = 1_000_000


@phrase
def incomplete() -> str:
    return "it is incomplete; it may have been cut short on the way, so ask for it again"


@phrase
def link_too_long(limit: int) -> str:
    return f"it is too long: the limit is {limit:,} characters"


def pack(data: object, version: int = FORMAT) -> str:
    # The closing zero ends the text in a letter: chat apps drop a final dash or underscore.
    packed = zlib.compress(compact(data).encode(), 9) + b"\0"
    return f"{version}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def unpack(code: str) -> tuple[object, int]:
    """Returns the JSON that a code holds, and its format."""
    if len(code) > MAX_LINK_CHARACTERS:
        raise InvalidError(link_too_long(MAX_LINK_CHARACTERS))
    found = re.match(r"([0-9]{1,6})\.([A-Za-z0-9_-]*)", code)
    if not found:
        raise InvalidError(incomplete())
    version = read_format(int(found[1]))
    letters = found[2][:-1] if len(found[2]) % 4 == 1 else found[2]
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(letters + "=="), MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise InvalidError(
            sentence("damaged", "it is damaged or incomplete; ask for it again")
        ) from None
    if not stream.eof and len(data) <= MAX_UNPACKED_BYTES:
        raise InvalidError(incomplete())
    return read_json(data, MAX_UNPACKED_BYTES), version


def share_code(record: Record, *, with_notes: bool = False, more: Json | None = None) -> str:
    """The code for a character's share link. Notes are private, so they are left out by default."""
    data: Json = {"id": record.id, "changed": record.changed, "lineage": record.lineage}
    data["value"] = view(record.value, "player" if with_notes else "everyone")
    if not with_notes:
        data["withheld"] = ["notes"]
    if applied := record.value.sync.get("applied"):
        # The copy must say which of the GM's moves it already holds, or they would be applied
        # twice.
        data["sync"] = {"applied": applied}
    return checked_code({**record.with_unknown_fields(data), **(more or {})})


def checked_code(data: object) -> str:
    """Like `pack`, but refuses data that is too large to be opened again."""
    code = pack(data)
    if len(code) > MAX_LINK_CHARACTERS or len(compact(data).encode()) > MAX_UNPACKED_BYTES:
        raise RefusedError(
            sentence(
                "too_large_to_share",
                "This character is too large for any link. Export it to a file instead.",
            )
        )
    return code


def code_in(text: str) -> str:
    """Extracts a link's code, even after mail or chat has mangled it. Empty if there is none."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidError(link_too_long(MAX_LINK_CHARACTERS))
    key, _, code = fragment_in(text).partition("=")
    return code if key == "share" else ""


def unpack_link(text: str) -> tuple[object, int]:
    """As `unpack`, for a whole link or only its code."""
    code = code_in(text)
    if not code and "share=" not in text and not re.match(r"\s*[0-9]*(\.|$)", text):
        raise InvalidError(sentence("not_a_link", "it is not a Wherewithal share link"))
    return unpack(code)


def character_in(data: object, version: int) -> ImportedRecord:
    imported = read_imported(data, version)
    if is_campaign(imported.id):
        raise InvalidError(sentence("no_character", "it does not hold a character"))
    # A link cannot bring a seat or a campaign with it, only which moves its character holds.
    applied = imported.sync.get("applied")
    return replace(
        imported, value=replace(imported.value, sync={"applied": applied} if applied else {})
    )


def read_link(text: str) -> ImportedRecord:
    return character_in(*unpack_link(text))
