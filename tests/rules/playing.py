"""Plays one character through the public script format, a command at a time."""

import wherewithal
from wherewithal.games import rules
from wherewithal.schema import dump, load


class Player:
    """Faces are always given, so a rule that rolls one die too many or too few fails its test."""

    def __init__(self, game, **sheet):
        self.game = game
        self.sheet = dump(load(rules(game).sheet, sheet))
        self.message = ""

    def __getitem__(self, fields):
        if isinstance(fields, tuple):
            return tuple(self.sheet[field] for field in fields)
        return self.sheet[fields]

    def step(self, status, command, /, *faces, **arguments):
        step = {"do": command, "dice": list(faces), **arguments}
        [entry] = wherewithal.run({"game": self.game, "sheet": self.sheet, "steps": [step]})
        assert entry["status"] == status, entry["message"]
        assert status == "done" or entry["sheet"] == self.sheet
        self.sheet, self.message = entry["sheet"], entry["message"]
        return entry["result"]

    def do(self, command, /, *faces, **arguments):
        return self.step("done", command, *faces, **arguments)

    def refusal(self, command, /, *faces, **arguments):
        self.step("refused", command, *faces, **arguments)
        return self.message

    @property
    def zones(self):
        return {item["name"]: item["zone"] for item in self["items"]}


def meteor(**sheet):
    return Player("meteor", **sheet)


def meat_space(**sheet):
    return Player("meat-space", **sheet)


def kodranni(**sheet):
    """With one Echo unless told otherwise, so that Decadence stays out of the way."""
    return Player("kodranni", **{"echoes": [{"title": "Oath"}], **sheet})


def gear(number, name="Thing", **fields):
    return [{"name": f"{name} {index}", **fields} for index in range(1, number + 1)]


def fatigue(number):
    return [{"kind": "fatigue"}] * number
