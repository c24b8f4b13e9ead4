"""What the benchmark's players have stored, and what they tap."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle, islice

from wherewithal.dice import seeded
from wherewithal.engine.history import History
from wherewithal.engine.log import Entry
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character, sample
from wherewithal.games import TITLES, rules
from wherewithal.schema import Json, load
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import PREFIX, MemoryStorage
from wherewithal.store.transfer.backups import write_backup

# Each list of taps leaves the sheet about as it began, so it can be repeated without end.
TAPS = {
    "meteor": [
        "Body Save",
        "Lower HP",
        "Stress Save d4",
        "Raise Resolve",
        "Raise HP",
        "Raise Resolve",
    ],
    "kodranni": ["Archery", "Roll with Exertion", "Raise Exertion", "Scouting", "Roll"],
    "meat-space": ["Move", "Move", "Strain +3", "Raise Strain", "Start my Turn"],
}
STRIKE = [f"Strike with {sample('meteor').name} 1", "Target Drone 1", "Roll the strike", "Undo"]
CARD_TAPS = ["Lower HP", "Raise HP"]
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


@cache
def _played(game: str, steps: int) -> tuple[Character, tuple[Entry, ...]]:
    """The game's sample after so many steps, with its log."""
    dispatcher, dice = Dispatcher(repo := Repository(MemoryStorage())), seeded(1)
    repo.save([record := Record(game, sample(game))])
    for step in islice(cycle(_STEPS[game]), steps):
        dispatcher.play(dispatcher.move({**step, "game": game, "who": game}), dice)
    return record.character, tuple(repo.entries(game))[::-1]


def _repo(games: Sequence[str], steps: int) -> Repository:
    """The first character of each game has that game's key as its id."""
    repo = Repository(MemoryStorage())
    for index, game in enumerate(games):
        character, log = _played(game, steps)
        key = game if game not in games[:index] else f"extra-{index}"
        # The ids must differ, or the entries would be taken for one move that all characters
        # shared.
        history = History([replace(entry, id=f"{entry.id}{index}").line for entry in log])
        history.order = max((entry.place for entry in log), default=0)
        record = Record(key, replace(character, name=f"{character.name} {index + 1}"))
        repo.save([repo.hold(record, history)])
    return repo


def texts_of(repo: Repository) -> dict[str, str]:
    return {key: repo.storage.get(key) or "" for key in repo.storage.keys(PREFIX)}


def _mixed(number: int) -> list[str]:
    return list(islice(cycle(TITLES), number))


def newcomer(*games: str) -> dict[str, str]:
    return texts_of(_repo(games, 0))


def veteran() -> dict[str, str]:
    """A hundred characters, each with a log of 200 entries."""
    return texts_of(_repo(_mixed(100), 200))


def table(seats: int, entries: int) -> dict[str, str]:
    repo = _repo(["meteor"] * seats, entries)
    members = repo.ids()
    history = History([entry.line for who in members for entry in repo.entries(who)])
    repo.save([repo.hold(Record(FIRST_CAMPAIGN, Campaign(tuple(members))), history)])
    return texts_of(repo)


def fight(characters: int, opponents: int) -> dict[str, str]:
    repo = _repo(["meteor"] * characters, 20)
    drone = {"opponent": True, "hp": 2, "armor": 1, "attacks": [{"name": "cutters", "dice": [6]}]}
    sheets = {"meteor": load(rules("meteor").sheet, drone)}
    foes = {f"foe{n}": Character(f"Drone {n + 1}", sheets=sheets) for n in range(opponents)}
    campaign = Campaign(tuple(repo.ids()), opponents=foes)
    repo.save([Record(FIRST_CAMPAIGN, campaign)])
    return texts_of(repo)


def backup(characters: int, entries: int) -> str:
    repo = _repo(_mixed(characters), entries)
    return write_backup(repo, list(filter(None, map(repo.get, repo.ids())))).text


def script(steps: int) -> Json:
    """Each step reports the whole sheet, so this one is full of long notes."""
    items = [{"name": f"Case {number}", "notes": "n" * 1_000} for number in range(9)]
    saves = [{"do": "save", "ability": "body"}] * steps
    return {"game": "meteor", "sheet": {"items": items}, "steps": saves}
