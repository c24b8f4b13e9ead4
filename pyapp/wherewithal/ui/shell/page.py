"""What every page has, whether it fills the tab or sits in a widget."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.log import Entry
from wherewithal.engine.model.table import gone
from wherewithal.engine.reducer import Played
from wherewithal.engine.visibility import Audience, entry_for
from wherewithal.schema import Json
from wherewithal.store.record import Record
from wherewithal.store.undo import Scope
from wherewithal.ui.kit.emblems import Badge
from wherewithal.ui.kit.taps import Tap

if TYPE_CHECKING:
    from wherewithal.engine.player_view import Offer
    from wherewithal.ui.shell.session import Session

RECENT = 12


class Notice(NamedTuple):
    """A message that is not part of the log. It stays until the next tap."""

    text: str
    is_problem: bool = False
    offer: tuple[str, Tap] | None = None


class Logged(NamedTuple):
    """An entry, with whose it is where a page shows several logs as one."""

    who: str
    entry: Entry
    badge: Badge | None = None

    def for_audience(self, audience: Audience) -> "Logged | None":
        entry = entry_for(self.entry, audience)
        return self._replace(entry=entry) if entry else None

    @property
    def for_export(self) -> tuple[str, Entry]:
        """What plain text can show of it."""
        return self.who, self.entry


class Page:
    """What is on screen, and so what a move, an undo and the log refer to."""

    # Whether a picture of it may be stored, to show at the next start.
    may_be_cached = True
    shows_odds = True

    def __init__(self, session: "Session") -> None:
        self.session = session
        # The steps that Undo has refused, which its next tap passes over.
        self.passed_over: set[str] = set()

    def records(self) -> list[Record]:
        """Those that undo reaches. The first is the page's own."""
        return []

    def subject(self) -> Record:
        if not (records := self.records()):
            raise RefusedError(gone())
        return records[0]

    @property
    def campaign(self) -> str:
        """The id of the campaign that this page's moves are made in, if there is one."""
        return ""

    @property
    def undo_scope(self) -> Scope:
        return Scope(
            [record.id for record in self.records()], self.campaign if self.records() else ""
        )

    def log(self, words: Sequence[str] = ()) -> Iterator[Logged]:
        """Newest first, and only entries with all of `words`. The GM's secrets are left out."""
        for record in self.records()[:1]:
            for entry in self.session.repo.entries(record.id, words):
                if shown := entry_for(entry, "player"):
                    yield Logged("", shown)

    def recent(self) -> list[Logged]:
        """The top of the log."""
        return list(islice(self.log(), RECENT))

    def last_result(self) -> Logged | None:
        """The newest entry that still stands."""
        standing = (line for lines in (self.recent, self.log) for line in lines())
        return next((line for line in standing if not line.entry.undone), None)

    def follow_up(self, step: Json, result: Json) -> Node:
        """Buttons for what can still be added to the last roll."""
        return None

    def requests(self) -> "Sequence[tuple[Offer, Tap]]":
        """What its character may ask of a table on another device."""
        return ()

    def keep(self) -> None:
        """Store the page's own record, if it is so far only in memory."""
        for record in self.records()[:1]:
            if record.stored is None:
                self.session.repo.save([record])

    def completed(self, step: Json) -> Json:
        """A button's step, with whatever has been picked for it on this page."""
        return step

    def after_move(self, outcome: Played) -> None:
        """Told of each move that is made on it."""

    def after_making(self, record: Record) -> bool:
        """Told of a character that was made on it. Gives whether it has gone on to their page."""
        return False

    def guest(self) -> "Session | None":
        """A session inside this page, whose taps are its own."""
        return None

    def draw(self) -> Node:
        raise NotImplementedError
