"""The base class of every page, whether it fills the tab or sits in a widget."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.log import Entry
from wherewithal.engine.model.table import gone
from wherewithal.engine.reducer import Played
from wherewithal.engine.visibility import Audience, entry_for
from wherewithal.schema import InvalidError, Json
from wherewithal.store.record import Record
from wherewithal.store.undo import Scope
from wherewithal.text.words import capitalised, with_full_stop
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
    # The label and the tap of a button below the text.
    offer: tuple[str, Tap] | None = None
    # Whether it stands above the last result, and not in its place.
    is_brief: bool = False

    @classmethod
    def for_error(cls, error: Exception) -> "Notice":
        """Explains an error to the player. An unexpected one is also printed to the console."""
        if isinstance(error, InvalidError):
            text = error.for_player()
        elif isinstance(error, RefusedError):
            text = str(error)
        else:
            import traceback  # It is slow to import, and rarely needed.

            traceback.print_exception(error)
            text = f"Something went wrong ({type(error).__name__}). Your character is safe"
        return cls(with_full_stop(capitalised(text)), is_problem=True)


class Logged(NamedTuple):
    """A log entry. In a campaign's log, `who` and `badge` name the person whose move it was."""

    who: str
    entry: Entry
    badge: Badge | None = None

    def for_audience(self, audience: Audience) -> "Logged | None":
        entry = entry_for(self.entry, audience)
        return self._replace(entry=entry) if entry else None

    @property
    def for_export(self) -> tuple[str, Entry]:
        """The name and the entry, as the text exports take them."""
        return self.who, self.entry


class Page:
    """Says which records a page's moves, undo and log refer to, and draws the page."""

    # Whether its HTML may be stored, to show while Python starts next time.
    may_be_cached = True
    shows_odds = True

    def __init__(self, session: "Session") -> None:
        self.session = session
        # The ids of moves that could not be undone. The next tap on Undo skips them.
        self.passed_over: set[str] = set()

    def records(self) -> list[Record]:
        """The records that the page shows and that Undo reaches. The first is the page's own."""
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

    def log(self, words: Sequence[str] = (), reach: int | None = None) -> Iterator[Logged]:
        """Like `Repository.entries`, but the GM's secrets are left out."""
        for record in self.records()[:1]:
            for entry in self.session.repo.entries(record.id, words, reach):
                if shown := entry_for(entry, "player"):
                    yield Logged("", shown)

    def recent(self) -> list[Logged]:
        """The newest entries of the log."""
        return list(islice(self.log(), RECENT))

    def last_result(self) -> Logged | None:
        """The newest entry that has not been undone."""
        return next((line for line in self.log() if not line.entry.undone), None)

    def follow_up(self, step: Json, result: Json) -> Node:
        """Buttons for what can still be added to the last roll."""
        return None

    def after_update(self, line: Logged) -> Node:
        """Buttons for an entry that has come from a player's device."""
        return None

    def is_live(self) -> bool:
        """Whether the page's character is seated at a table over an open live connection."""
        return False

    def requests(self) -> "Sequence[tuple[Offer, Tap]]":
        """What its character may ask of a table on another device."""
        return ()

    def keep(self) -> None:
        """Stores the page's own record if it is only in memory, as an unplayed sample is."""
        for record in self.records()[:1]:
            if record.stored is None:
                self.session.repo.save([record])

    def completed(self, step: Json) -> Json:
        """Returns a button's step, with arguments added from what is picked on this page."""
        return step

    def after_move(self, outcome: Played) -> None:
        """Called after each move that is made on this page."""

    def after_making(self, record: Record) -> bool:
        """Called after a character is made here.

        Returns True if it has opened their page itself.
        """
        return False

    def guest(self) -> "Session | None":
        """A widget that is embedded in this page, and that handles the taps made inside it."""
        return None

    def draw(self) -> Node:
        raise NotImplementedError
