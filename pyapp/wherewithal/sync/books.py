"""The players' books over a live connection. Each travels apart from the updates, in parts."""

from contextlib import suppress
from dataclasses import replace

from wherewithal.books.entry import Entry
from wherewithal.books.library import Library
from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError
from wherewithal.store.transfer import books
from wherewithal.store.transfer.links import MAX_LINK_CHARACTERS

# A part starts with one of these. No link's code does.
PART = "book:"
_MORE, _LAST = f"{PART}more:", f"{PART}last:"
# Every browser's data channel carries a message of this size.
_PART_CHARACTERS = 16_000


def parts_to_send(
    library: Library, campaign: str, table: str, who: str, sent: dict[str, int]
) -> list[str]:
    """The messages for the players' books that this connection has not carried.

    `sent` is the checksum of each book that it has carried, and is brought up to date.
    """
    parts = []
    for entry in library.for_players(campaign):
        if sent.get(entry.id) == entry.checksum:
            continue
        try:
            # The page is drawn again once the text is here, and that sends it.
            if (text := library.text(entry.id)) is None:
                continue
            code = books.code_of(entry, text, table)
        except RefusedError:
            sent[entry.id] = entry.checksum
            continue
        *pieces, last = (
            code[at : at + _PART_CHARACTERS] for at in range(0, len(code), _PART_CHARACTERS)
        )
        parts += [*(_MORE + piece for piece in pieces), _LAST + last]
        sent[entry.id] = entry.checksum
        library.change(entry.sent_to_also([who]))
    return parts


def receive(library: Library, table: str, so_far: str, part: str) -> str:
    """Adds a part to those before it, and stores the book after its last. Returns what is left."""
    code = (so_far + part[len(_MORE) :])[: MAX_LINK_CHARACTERS + 1]
    if not part.startswith(_LAST):
        return code
    # Play goes on if the phone has no room for another book.
    with suppress(InvalidError, RefusedError):
        book = replace(books.read_code(code), sent_by=table)
        if table and book.own_id:
            known = library.get(book.own_id)
            if not known or not books.is_same_text(known, book.text):
                entry = known or Entry(book.own_id, for_players=True, sent_by=table)
                entry = replace(entry, title=book.title, replaces=book.replaces, changed=0)
                library.insert(entry, book.text)
    return ""
