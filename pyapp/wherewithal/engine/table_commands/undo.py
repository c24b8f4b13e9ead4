"""Undo and redo are moves like any other. The patches in the move's `first` do the work."""

from wherewithal.engine import wording as say
from wherewithal.engine.commands import bookkeeping
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Json, Line


@bookkeeping
def undo(table: Table, headline: Line = "", gifts: tuple[Json, ...] = ()) -> Played:
    """The earlier move's `headline` and `gifts` are for the phones that it reached."""
    return Outcome(table, say.undone())


@bookkeeping
def redo(table: Table, headline: Line = "", gifts: tuple[Json, ...] = ()) -> Played:
    return Outcome(table, say.redone())
