"""Undo and redo are moves like any other. The patches in the move's `first` do the work."""

from wherewithal.engine.commands import bookkeeping
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Json, Line
from wherewithal.text.words import sentence


@bookkeeping
def undo(table: Table, headline: Line = "", gifts: tuple[Json, ...] = ()) -> Played:
    """The earlier move's `headline` and `gifts` are for the phones that it reached."""
    return Outcome(table, sentence("undone", "Undone"))


@bookkeeping
def redo(table: Table, headline: Line = "", gifts: tuple[Json, ...] = ()) -> Played:
    return Outcome(table, sentence("redone", "Redone"))
