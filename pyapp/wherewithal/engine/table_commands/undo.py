"""The commands behind undo and redo. The work is done by the patches in `Move.first`.

`store/undo.py` chooses the step and builds those patches.
"""

from wherewithal.engine.commands import bookkeeping
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Json, Line
from wherewithal.text.words import sentence


@bookkeeping
def undo(table: Table, headline: Line = "", gifts: tuple[Json, ...] = ()) -> Played:
    """Sync reads the undone move's `headline` and `gifts`, to tell the phones that it reached."""
    return Outcome(table, sentence("undone", "Undone"))


@bookkeeping
def redo(table: Table, headline: Line = "", gifts: tuple[Json, ...] = ()) -> Played:
    return Outcome(table, sentence("redone", "Redone"))
