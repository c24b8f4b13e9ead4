"""A record's recent revisions, which tell whether another copy is ahead, behind or diverged.

A lineage is a list of runs, oldest first. A run is the revisions that one tab made in a row, named
after its first move. No two tabs extend the same run, so its name and length identify a state.
Clocks are never compared.
"""

from typing import Annotated, Literal, NamedTuple

from wherewithal.schema import at_most, between

MAX_RUNS = 24


class Run(NamedTuple):
    name: Annotated[str, at_most(24, "characters")]
    length: Annotated[int, between(0, 10**9)]


Lineage = Annotated[tuple[Run, ...], at_most(MAX_RUNS)]


def origin(record_id: str) -> Lineage:
    """The lineage of a new record."""
    return (Run(record_id[-24:], 0),)


def extended(lineage: Lineage, move_id: str, *, is_own_run: bool) -> Lineage:
    """The lineage after one more revision. `is_own_run` is whether this tab made the last one."""
    if is_own_run and lineage:
        return (*lineage[:-1], Run(lineage[-1].name, lineage[-1].length + 1))
    return (*lineage, Run(move_id, 1))[-MAX_RUNS:]


def _descends(lineage: Lineage, ancestor: Lineage) -> bool:
    if not ancestor:
        return False
    last = ancestor[-1]
    return any(run.name == last.name and run.length >= last.length for run in lineage)


def compared(theirs: Lineage, mine: Lineage) -> Literal["same", "ahead", "behind", "diverged"]:
    """Compares their copy with mine. If the common ancestor is forgotten, they have diverged."""
    if _descends(theirs, mine):
        return "same" if theirs[-1] == mine[-1] else "ahead"
    return "behind" if _descends(mine, theirs) else "diverged"
