"""Undoes one of several moves that a seat's queue has merged.

The table's own patch would be right only if the value had stopped at a bound on neither device.
So the phone gets the merged move again, as it stood before the undone one joined it.
"""

from dataclasses import replace

from wherewithal.sync.protocol import TableMove
from wherewithal.sync.queue import appended, with_move
from wherewithal.sync.state import Seat


def unmerged(seat: Seat, source: str, undo: TableMove) -> Seat | None:
    """None unless `source` was the last to join. `undo` has the table's patch and headline."""
    before = seat.merges.get(source)
    if not before:
        return None
    if source != [key for key, each in seat.merges.items() if each.move == before.move][-1]:
        return None
    seat = replace(seat, merges={key: each for key, each in seat.merges.items() if key != source})
    moves = seat.moves
    waiting = next((each for each in moves if each.key == before.move), None)
    if waiting and seat.is_unsent(waiting):
        if not before.effects:
            return seat.with_moves(each for each in moves if each != waiting)
        return with_move(seat, replace(waiting, effects=before.effects))

    # With effects left, the phone words the entry from those.
    headline = "" if before.effects else undo.headline
    undo = replace(undo, undoes=before.move, effects=before.effects, headline=headline)
    undo = replace(undo, is_partial=True)
    if not before.undone_by:
        seat = appended(seat, undo)
        key = f"{seat.stream}:{seat.last}"
        merges = {
            other: each._replace(undone_by=key) if each.move == before.move else each
            for other, each in seat.merges.items()
        }
        return replace(seat, merges=merges)
    earlier = next((each for each in moves if each.key == before.undone_by), None)
    if not (earlier and seat.is_unsent(earlier)):
        return None
    patch = (*earlier.patch, *undo.patch)
    return with_move(seat, replace(undo, stream=earlier.stream, number=earlier.number, patch=patch))
