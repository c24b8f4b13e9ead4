"""What the benchmark's players have stored, and what they tap."""

from itertools import cycle, islice

from wherewithal.dice import Faces, seeded
from wherewithal.games import TITLES
from wherewithal.schema import Json
from wherewithal.table.changes import commit, play
from wherewithal.table.character import sample
from wherewithal.table.history import LOG_ENTRIES
from wherewithal.table.record import Record
from wherewithal.table.shelf import Shelf
from wherewithal.table.storage import MemoryStorage

# Each round ends about where it began, so it can go on for ever.
TAPS = {
    "meteor": ["Body Save", "Lower HP", "Stress Save d4", "Add Fatigue", "Rest a night"],
    "kodranni": ["Archery", "Roll with Exertion", "Raise Exertion", "Scouting", "Roll"],
    "meat-space": ["Move", "Move", "Strain +3", "Raise Strain", "Start my Turn"],
}
_STEPS: dict[str, list[Json]] = {
    "meteor": [
        {"do": "save", "ability": "body"},
        {"do": "stress_save", "die": 4},
        {"do": "rest", "length": "night"},
    ],
    "kodranni": [
        {"do": "roll", "foundation": "perception", "skill": "Pierce", "exertion": 1},
        {"do": "restore", "amount": 1},
    ],
    "meat-space": [
        {"do": "perform", "ability": "Move"},
        {"do": "perform", "ability": "Move"},
        {"do": "adjust_strain", "amount": 4},
        {"do": "start_turn"},
    ],
}


def _stored(games: list[str], steps: int) -> dict[str, str]:
    """The first character of each game has that game's key as its id."""
    storage, dice = MemoryStorage(), seeded(1)
    shelf = Shelf(storage)
    for index, game in enumerate(games):
        record = Record(game if game not in games[:index] else f"extra-{index}", sample(game))
        shelf.save([record])
        for step in islice(cycle(_STEPS[game]), steps):
            commit(shelf, [play(record, game, step, Faces(then=dice))])
    return storage.texts


def newcomer(*games: str) -> dict[str, str]:
    return _stored(list(games), 0)


def veteran() -> dict[str, str]:
    """A hundred characters, each with a full log."""
    return _stored(list(islice(cycle(TITLES), 100)), LOG_ENTRIES)
