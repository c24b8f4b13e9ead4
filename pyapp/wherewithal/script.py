"""Scripts: a sheet or a party, and a list of commands, in JSON.

See docs/reference/script-format.md.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice, Faces, NeedsDiceError, RefusedError, seeded
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import GameKey, party_rules, rules
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.engine.reducer import Move, Played
from wherewithal.schema import (
    Checked,
    InvalidError,
    Json,
    Line,
    Name,
    Notes,
    as_object,
    at,
    at_most,
    between,
    checker,
    dump,
    load,
    not_empty,
)
from wherewithal.text import problems
from wherewithal.text.words import name_key, predicate, sentence

MAX_STEPS = 10_000
MAX_MEMBERS = 48
Face = Annotated[int, between(-(10**9), 10**9)]
Stop = RefusedError | NeedsDiceError | NeedsChoiceError
# The record ids of a lone sheet and of the campaign. A member's id is their name, which never
# starts with a space.
ALONE, _CAMPAIGN = "sheet", " campaign"


@predicate
def needs_members() -> str:
    return "is for a party, so the script needs members"


class ScriptError(InvalidError):
    """A script is malformed. The message names the place."""


@dataclass(frozen=True)
class ScriptStep(Checked):
    command: Json
    dice: Annotated[tuple[Face, ...], at_most(1_000)] | None = None
    note: Notes = ""

    def faces(self, otherwise: Dice) -> Faces:
        return Faces(then=otherwise) if self.dice is None else Faces(*self.dice)


@dataclass(frozen=True)
class Script(Checked):
    game: GameKey
    sheet: Any = field(default_factory=dict)
    members: Annotated[Mapping[Name, Any], at_most(MAX_MEMBERS), not_empty] | None = None
    campaign: Any = field(default_factory=dict)
    steps: Annotated[tuple[Any, ...], at_most(MAX_STEPS)] = ()
    name: Line = ""
    title: Line = ""
    seed: int | Line | None = None

    def validate(self) -> None:
        sheet = partial(load, rules(self.game).sheet)
        self.fill(sheet=at("sheet", sheet, self.sheet))
        if self.members:
            shared_state = partial(load, party_rules(self.game).campaign)
            self.fill(
                members=at("members", self._read_members, self.members),
                campaign=at("campaign", shared_state, self.campaign),
            )
        self.fill(steps=at("steps", self._read_steps, self.steps))

    def _read_members(self, members: Mapping[str, object]) -> Json:
        read_sheet = partial(load, rules(self.game).sheet)
        return {name: at(name, read_sheet, data) for name, data in members.items()}

    def _read_steps(self, steps: tuple[object, ...]) -> tuple[ScriptStep, ...]:
        return tuple(at(index, self._read_step, step) for index, step in enumerate(steps))

    def _read_step(self, data: object) -> ScriptStep:
        command = dict(as_object(data))
        command.pop("expect", None)
        extras = {key: command.pop(key) for key in ("dice", "note") if key in command}
        self._check(command)
        return ScriptStep(command, **extras)

    def _check(self, command: Json) -> None:
        """Checks a step's command and arguments before any step is played."""
        name, own = command.get("do"), rules(self.game).commands
        if name in own and not self.members:
            own.read(command)
            return
        shared = party_rules(self.game).commands
        if name not in own and name not in shared and name != "everyone":
            known = [*own.by_name, *([*shared.by_name, "everyone"] if self.members else [])]
            problem = problems.not_one_of(known, name) if "do" in command else problems.missing()
            raise InvalidError(problem, "do")
        if not self.members:
            raise InvalidError(needs_members(), "do")
        if name in shared:
            shared.read(command)
        elif name in own:
            if "who" not in command:
                raise InvalidError(problems.missing(), "who")
            at("who", checker(Name), command["who"])
            own.read({key: value for key, value in command.items() if key != "who"})
        else:
            _, arguments = reducer.table_commands().read(command)
            for index, step in enumerate(arguments["steps"]):
                at("steps", partial(at, index, own.read), step)

    @property
    def dice(self) -> Dice:
        return SECURE if self.seed is None else seeded(self.seed)

    @property
    def table(self) -> Table:
        sheets = self.members or {ALONE: self.sheet}
        characters = {name: Character(name, {self.game: sheet}) for name, sheet in sheets.items()}
        if not self.members:
            return Table(characters.get)
        from wherewithal.engine.model.campaign import Campaign

        campaign = Campaign(tuple(characters), shared={self.game: self.campaign})
        return Table(characters.get, _CAMPAIGN).with_campaign(campaign)

    def state(self, table: Table) -> Json:
        """What an entry reports of the table."""
        if not self.members:
            return {"sheet": dump(table.character(ALONE).sheet(self.game))}
        party = table.party(self.game)
        return {"members": dump(party.members), "campaign": dump(party.campaign)}

    def command(self, table: Table, step: ScriptStep) -> Json:
        """The step as the reducer takes it, with keys in the place of members' names."""
        command = {**step.command, "game": self.game}
        if not self.members:
            command["who"] = ALONE
        else:
            find = table.party(self.game).find
            if command.get("who"):
                command["who"] = find(command["who"])
            if command["do"] == "everyone":
                command["only"] = command.get("only") and list(map(find, command["only"]))
                command["choices"] = {find(w): c for w, c in (command.get("choices") or {}).items()}
        return command

    def play(self, table: Table, step: ScriptStep, dice: Faces) -> Played:
        """Raises a `Stop` if the step does not run."""
        _, outcome = reducer.play(table, Move("", self.command(table, step)), dice)
        reducer.refuse_left_over(dice.left_over)
        return outcome


def read_script(data: object) -> Script:
    try:
        given = as_object(data)
        if "sheet" in given and "members" in given:
            raise InvalidError(
                sentence("sheet_or_members", "give either a sheet or members, not both")
            )
        for key in ("game", "members" if "members" in given else "sheet", "steps"):
            if key not in given or (key == "members" and given[key] is None):
                raise InvalidError(problems.missing(), key)
        if "campaign" in given and "members" not in given:
            raise InvalidError(needs_members(), "campaign")
        script = load(Script, data)
        if script.members and len(set(map(name_key, script.members))) < len(given["members"]):
            raise InvalidError(sentence("same_name", "two members have the same name"), "members")
    except InvalidError as error:
        raise ScriptError(error.problem, error.place or "script") from None
    return script


def entries(script: Script) -> Iterator[Json]:
    table, dice = script.table, script.dice
    for step in script.steps:
        try:
            outcome = script.play(table, step, step.faces(dice))
        except (RefusedError, NeedsDiceError, NeedsChoiceError) as stop:
            yield report_stop(stop) | script.state(table)
        else:
            table = outcome.sheet
            yield report("done", outcome.message, outcome.result) | script.state(table)


def run(script: Mapping[str, Any]) -> list[Json]:
    """Play a script. Each step gives `status`, `message`, `result`, and the sheet or the party."""
    return list(entries(read_script(script)))


def report(status: str, message: str, result: object) -> Json:
    return {"status": status, "message": message, "result": dump(result)}


def report_stop(stop: Stop) -> Json:
    """The entry for a command that did not run."""
    if isinstance(stop, NeedsDiceError):
        return report("needs_dice", str(stop), {"sides": stop.sides})
    if isinstance(stop, NeedsChoiceError):
        result = {"options": list(stop.options.values()), "ids": list(stop.options)}
        whose = {"who": stop.within[-1]} if stop.within else {}
        return report("needs_choice", str(stop), result | whose)
    return report("refused", str(stop), {})
