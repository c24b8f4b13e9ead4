"""Share links: a whole character in a URL's fragment, which no server ever sees."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from wherewithal.dice import RefusedError
from wherewithal.reading import read_json
from wherewithal.schema import InvalidError, dump, load
from wherewithal.table.backups import Parcel
from wherewithal.table.formats import FORMAT, check_format, compact, kind_of
from wherewithal.table.record import Record

MESSAGE_CHARACTERS = 2_000
MAX_LINK_CHARACTERS = 400_000
MAX_UNPACKED_BYTES = 1_000_000

_INCOMPLETE = "it is incomplete; it may have been cut short on the way, so ask for it again"


def pack(data: object) -> str:
    # The closing zero ends the text in a letter: chat apps drop a final dash or underscore.
    packed = zlib.compress(compact(data).encode(), 9) + b"\0"
    return f"{FORMAT}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def unpack(code: str) -> object:
    if len(code) > MAX_LINK_CHARACTERS:
        raise InvalidError(f"it is too long: the limit is {MAX_LINK_CHARACTERS:,} characters")
    # Mail wraps long lines, and a sentence may run on after the link.
    found = re.match(r"([0-9]{1,6})\.([A-Za-z0-9_-]*)", "".join(code.split()))
    if not found:
        raise InvalidError(_INCOMPLETE)
    check_format(int(found[1]))
    letters = found[2][:-1] if len(found[2]) % 4 == 1 else found[2]
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(letters + "=="), MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise InvalidError("it is damaged or incomplete; ask for it again") from None
    if not stream.eof and len(data) <= MAX_UNPACKED_BYTES:
        raise InvalidError(_INCOMPLETE)
    return read_json(data, MAX_UNPACKED_BYTES)


def share_code(record: Record) -> str:
    data = {"id": record.id, "changed": record.changed, "value": dump(record.value, brief=True)}
    code = pack(data)
    if len(code) > MAX_LINK_CHARACTERS or len(compact(data).encode()) > MAX_UNPACKED_BYTES:
        raise RefusedError("This character is too large for any link. Export it to a file instead.")
    return code


def code_in(text: str) -> str:
    """A link's code, in one piece even if mail wrapped it."""
    return "".join(text.rpartition("share=")[2].split())


def read_link(text: str) -> Parcel:
    """Read a whole link, or only its code."""
    _, found, code = text.rpartition("share=")
    if not found and not re.match(r"\s*[0-9]*(\.|$)", code):
        raise InvalidError("it is not a Wherewithal share link")
    parcel = load(Parcel, unpack(code))
    if kind_of(parcel.id) != "character":
        raise InvalidError("it does not hold a character")
    return parcel
