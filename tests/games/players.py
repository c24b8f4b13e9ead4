"""Plays a character or a party through the public script format, a command at a time."""

import wherewithal
from wherewithal.games import rules
from wherewithal.schema import dump, load

# One Echo keeps Decadence out of the way.
OATH = {"echoes": [{"title": "Oath"}]}


class Scripted:
    """Faces are always given, so a rule that rolls one die too many or too few fails its test."""

    # The attributes that a script starts from, and that each of its entries gives back.
    state = ()
    game = message = ""

    def step(self, status, command, /, *faces, **arguments):
        step = {"do": command, "dice": list(faces), **arguments}
        before = {key: getattr(self, key) for key in self.state}
        [entry] = wherewithal.run({"game": self.game, **before, "steps": [step]})
        after = {key: entry[key] for key in self.state}
        assert entry["status"] == status, entry["message"]
        assert status == "done" or after == before
        vars(self).update(after, message=entry["message"])
        return entry["result"]

    def do(self, command, /, *faces, **arguments):
        return self.step("done", command, *faces, **arguments)

    def refusal(self, command, /, *faces, **arguments):
        self.step("refused", command, *faces, **arguments)
        return self.message


class ScriptedParty(Scripted):
    state = ("members", "campaign")

    def __init__(self, campaign=None, **members):
        self.members, self.campaign = members, campaign or {}
        # A step that changes nothing gives every field its value.
        self.do("edit", who=next(iter(members)), values={})

    def __getitem__(self, name):
        return self.members[name]


class KodranniParty(ScriptedParty):
    game = "kodranni"

    def __init__(self, campaign=None, **members):
        sheets = {name: {**OATH, **sheet} for name, sheet in (members or {"Leif": {}}).items()}
        super().__init__(campaign, **sheets)


class Player(Scripted):
    state = ("sheet",)

    def __init__(self, game, **sheet):
        self.game = game
        self.sheet = dump(load(rules(game).sheet, sheet))

    def __getitem__(self, fields):
        if isinstance(fields, tuple):
            return tuple(self.sheet[field] for field in fields)
        return self.sheet[fields]

    @property
    def zones(self):
        return {item["name"]: item["zone"] for item in self["items"]}


def meteor(**sheet):
    return Player("meteor", **sheet)


def meat_space(**sheet):
    return Player("meat-space", **sheet)


def kodranni(**sheet):
    return Player("kodranni", **{**OATH, **sheet})


def gear(number, name="Thing", **fields):
    return [{"name": f"{name} {index}", **fields} for index in range(1, number + 1)]


def fatigue(number):
    return [{"kind": "fatigue"}] * number
