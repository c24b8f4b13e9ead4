"""Every table command by name. A new module of them must be listed here."""

from wherewithal.engine.commands import Commands
from wherewithal.engine.table_commands import (
    book_play,
    campaigns,
    characters,
    composite,
    conditions,
    kept_rolls,
    roster,
    seats,
    undo,
)

COMMANDS = Commands(
    each
    for module in (
        book_play,
        campaigns,
        characters,
        conditions,
        composite,
        kept_rolls,
        roster,
        seats,
        undo,
    )
    for each in vars(module).values()
)
