"""What a device knows about a book without fetching its text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from wherewithal.engine.catalogue import TITLES
from wherewithal.schema import Checked, InvalidError, Name, at_most, between

MAX_BOOKS = 50
MAX_CHARACTERS = 500_000
MAX_TITLE = 120
_MAX_SENT_TO = 100
UNTITLED = "Untitled book"
# The ids of the books that come with the app, and of campaigns' notes, start with these.
STARTER = "starter-"
NOTES = "notes-"


def _plain_id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,60}", text):
        raise InvalidError("that is not a book's id")
    return text


BookId = Annotated[str, _plain_id]
Title = Annotated[str, at_most(MAX_TITLE, "characters")]


@dataclass(frozen=True)
class Entry(Checked):
    id: BookId
    title: Title = UNTITLED
    # The ids of the campaigns that it is attached to.
    campaigns: Annotated[tuple[Name, ...], at_most(200)] = ()
    # A book is the GM's secret unless this is set.
    for_players: bool = False
    # The games whose starter book it stands in for.
    replaces: Annotated[tuple[Name, ...], at_most(20)] = ()
    # For a book that a GM sent to this device: the id of their campaign.
    sent_by: Annotated[str, at_most(60, "characters")] = ""
    deleted: bool = False
    added: Annotated[int, between(0, 10**15)] = 0
    changed: Annotated[int, between(0, 10**15)] = 0
    # The text's length, and its checksum, which tells two versions apart without fetching them.
    length: Annotated[int, between(0, MAX_CHARACTERS)] = 0
    checksum: Annotated[int, between(0, 2**32)] = 0
    # The members whose phones have been sent it, and the checksum of the version that they got.
    sent_to: Annotated[tuple[Name, ...], at_most(_MAX_SENT_TO)] = ()
    sent_checksum: Annotated[int, between(0, 2**32)] = 0

    def was_sent_to(self, member: str) -> bool:
        return member in self.sent_to and self.sent_checksum == self.checksum

    def sent_to_also(self, members: Iterable[str]) -> "Entry":
        everyone = tuple(dict.fromkeys([*filter(self.was_sent_to, self.sent_to), *members]))
        return replace(self, sent_to=everyone[-_MAX_SENT_TO:], sent_checksum=self.checksum)

    @property
    def starter_of(self) -> str:
        """The game whose starter book this is. It is blank for any other book."""
        game = self.id.removeprefix(STARTER)
        return game if self.id.startswith(STARTER) and game in TITLES else ""

    @property
    def is_notes(self) -> bool:
        """Whether this is a campaign's notes. Every line break in those is meant."""
        return self.id.startswith(NOTES)

    @property
    def is_secret(self) -> bool:
        """Whether the players cannot read it."""
        return not (self.for_players or self.starter_of)

    @property
    def has_own_text(self) -> bool:
        """A starter book's text is the app's, and the notes are in their campaign's record."""
        return not self.id.startswith((STARTER, NOTES))
