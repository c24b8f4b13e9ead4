"""Scripts: a starting sheet and a list of commands, in JSON. See docs/script-format.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice, Faces, NeedsDiceError, RefusedError, seeded
from wherewithal.games import GameKey, NeedsChoiceError, rules
from wherewithal.schema import (
    Checked,
    InvalidError,
    Json,
    Line,
    Notes,
    as_object,
    at,
    at_most,
    between,
    dump,
    load,
)

MAX_STEPS = 10_000
Face = Annotated[int, between(-(10**9), 10**9)]


class ScriptError(InvalidError):
    """A script is malformed. The message names the place."""


@dataclass(frozen=True)
class Step(Checked):
    command: Json
    dice: Annotated[tuple[Face, ...], at_most(1_000)] | None = None
    note: Notes = ""


@dataclass(frozen=True)
class Script(Checked):
    game: GameKey
    sheet: Any = field(default_factory=dict)
    steps: Annotated[tuple[Any, ...], at_most(MAX_STEPS)] = ()
    name: Line = ""
    title: Line = ""
    seed: int | Line | None = None

    def settle(self) -> None:
        sheet = at("sheet", lambda data: load(rules(self.game).sheet, data), self.sheet)
        steps = at("steps", self._read_steps, self.steps)
        self.fill(sheet=sheet, steps=steps)

    def _read_steps(self, steps: tuple[object, ...]) -> tuple[Step, ...]:
        return tuple(at(index, self._read_step, step) for index, step in enumerate(steps))

    def _read_step(self, data: object) -> Step:
        command = dict(as_object(data))
        command.pop("expect", None)
        extras = {key: command.pop(key) for key in ("dice", "note") if key in command}
        rules(self.game).commands.read(command)
        return Step(command, **extras)


def read_script(data: object) -> Script:
    try:
        for key in ("game", "sheet", "steps"):
            if key not in as_object(data):
                raise InvalidError("is missing", key)
        return load(Script, data)
    except InvalidError as error:
        raise ScriptError(error.problem, error.place or "script") from None


def run(script: Mapping[str, Any]) -> list[Json]:
    """Play a script. Each step gives its `status`, `message`, `result` and the whole `sheet`."""
    parsed = read_script(script)
    dice = SECURE if parsed.seed is None else seeded(parsed.seed)
    sheet, entries = parsed.sheet, []
    for step in parsed.steps:
        sheet, entry = _run_step(parsed.game, sheet, step, dice)
        entries.append(entry)
    return entries


def step_dice(step: Step, dice: Dice) -> Faces:
    return Faces(then=dice) if step.dice is None else Faces(*step.dice)


def refuse_left_over(faces: Faces) -> None:
    if faces.left_over:
        unused = ", ".join(map(str, faces.left_over))
        raise RefusedError(f"The rules had no use for these faces: {unused}.")


def report(status: str, message: str, result: object, sheet: Checked) -> Json:
    return {"status": status, "message": message, "result": dump(result), "sheet": dump(sheet)}


def report_stop(stop: RefusedError | NeedsDiceError | NeedsChoiceError, sheet: Checked) -> Json:
    """The entry for a command that did not run."""
    if isinstance(stop, NeedsDiceError):
        return report("needs_dice", str(stop), {"sides": stop.sides}, sheet)
    if isinstance(stop, NeedsChoiceError):
        result = {"options": list(stop.options.values()), "ids": list(stop.options)}
        return report("needs_choice", str(stop), result, sheet)
    return report("refused", str(stop), {}, sheet)


def _run_step(game: str, sheet: Checked, step: Step, dice: Dice) -> tuple[Checked, Json]:
    faces = step_dice(step, dice)
    try:
        outcome = rules(game).commands.run(sheet, step.command, faces)
        refuse_left_over(faces)
    except (RefusedError, NeedsDiceError, NeedsChoiceError) as stop:
        return sheet, report_stop(stop, sheet)
    return outcome.sheet, report("done", outcome.message, outcome.result, outcome.sheet)
