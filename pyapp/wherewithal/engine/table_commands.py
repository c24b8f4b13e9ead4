"""The commands that belong to no game. Each takes the whole table."""

from wherewithal.engine import (
    book_play,
    characters,
    group,
    kept_rolls,
    roster,
    running,
    seating,
    undo,
)
from wherewithal.engine.commands import Commands

COMMANDS = Commands(
    each
    for module in (book_play, characters, group, kept_rolls, roster, running, seating, undo)
    for each in vars(module).values()
)
