"""Declaring and running commands.

A command is a pure function from a sheet, draft, party or table to an `Outcome`. Its annotations
are checked when it is called, so its signature is also the schema of its JSON form.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, wraps
from inspect import Parameter, Signature, signature
from typing import Any, Concatenate, NewType, ParamSpec, Protocol, TypeVar, cast

from wherewithal.dice import SECURE, Dice, Die, RefusedError
from wherewithal.engine.outcome import (
    Call,
    NoResult,
    NothingToDoError,
    Outcome,
    R,
    Roll,
    S,
    purpose_key,
)
from wherewithal.schema import Check, InvalidError, Json, at, check_keys, checker, dump
from wherewithal.text.problems import clause, missing, not_one_of
from wherewithal.text.words import phrase

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
S_contra = TypeVar("S_contra", contravariant=True)

# A command and its arguments as JSON, such as {"do": "save", "ability": "body"}. Make one with
# `step_of`, so that mypy checks it.
Step = NewType("Step", Json)
# Stands in for an argument that a step leaves out, because it is supplied elsewhere.
OMITTED: Any = object()


@phrase
def character_dead() -> str:
    return "This character is dead. Undo, or edit the sheet, to change that."


@phrase
def does_not_fit(problem: str, subject: str) -> str:
    return f"That does not fit: {clause(problem, subject)}."


class Arguments:
    """Checks a function's arguments against its annotations. The first `given` are skipped."""

    def __init__(self, function: Callable[..., Any], given: int = 1) -> None:
        self._function = function
        self._given = given
        # If this is set, at least one of these optional arguments must be given.
        self.one_of: tuple[str, ...] = ()

    def named(self, args: tuple[object, ...], kwargs: Mapping[str, object]) -> dict[str, object]:
        names = self._function.__code__.co_varnames[self._given :]
        return {**dict(zip(names, args, strict=False)), **kwargs}

    @cached_property
    def signature(self) -> Signature:
        return signature(self._function)

    @cached_property
    def checks(self) -> dict[str, Check]:
        parameters = list(self.signature.parameters.values())[self._given :]
        return {
            each.name: checker(each.annotation)
            for each in parameters
            if each.annotation is not Dice
        }

    @cached_property
    def defaults(self) -> Json:
        parameters = (self.signature.parameters[name] for name in self.checks)
        return {each.name: each.default for each in parameters if each.default is not each.empty}

    def read(self, values: Mapping[str, Any]) -> Json:
        checked = check_keys(self.checks, values)
        for name in self.checks:
            if name not in checked and self.signature.parameters[name].default is Parameter.empty:
                raise InvalidError(missing(), name)
        if self.one_of and all(checked.get(name) is None for name in self.one_of):
            raise InvalidError(missing(), self.one_of[0])
        return checked


class Command(Protocol[S_contra, P, T_co]):
    """A function that was declared with `@command` or `@bookkeeping`."""

    __name__: str
    arguments: Arguments
    # Whether it sets values by hand (`@bookkeeping`) instead of playing a rule.
    is_by_hand: bool
    # Whether players may read its log entry.
    is_public: bool

    def __call__(self, subject: S_contra, /, *args: P.args, **kwargs: P.kwargs) -> T_co: ...


AnyCommand = Command[Any, ..., Any]


def step_of(command: Command[Any, P, object], /, *args: P.args, **kwargs: P.kwargs) -> Step:
    """A call of a command as JSON, without the first argument, which the reducer supplies."""
    named = command.arguments.named(args, kwargs)
    given = {name: value for name, value in named.items() if value is not OMITTED}
    return Step({"do": command.__name__, **dump(given, brief=True)})


def _declare(function: Callable[Concatenate[S, P], T], *, living_only: bool) -> Command[S, P, T]:
    arguments = Arguments(function)

    @wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        bound = arguments.signature.bind(*args, **kwargs)
        for name in arguments.checks.keys() & bound.arguments.keys():
            bound.arguments[name] = at(name, arguments.checks[name], bound.arguments[name])
        if living_only and getattr(bound.args[0], "dead", False):
            raise NothingToDoError(character_dead())
        try:
            return function(*bound.args, **bound.kwargs)
        except InvalidError as error:
            raise RefusedError(does_not_fit(error.problem, error.subject())) from error

    run.__dict__.update(arguments=arguments, is_by_hand=not living_only, is_public=False)
    return cast("Command[S, P, T]", run)


def command(function: Callable[Concatenate[S, P], T]) -> Command[S, P, T]:
    """Declare a rule of play: its arguments are checked, and the dead cannot use it."""
    return _declare(function, living_only=True)


def bookkeeping(function: Callable[Concatenate[S, P], T]) -> Command[S, P, T]:
    """Declare a change made by hand, which also works on a dead character."""
    return _declare(function, living_only=False)


def public(function: Command[S, P, T]) -> Command[S, P, T]:
    """Lets players read the log entry of a party or table command. It goes above `@command`.

    An event that holds a secret gives the players' version in `Event.for_players`.
    """
    function.is_public = True
    return function


class RecordedDice:
    """Wraps a source of dice, and records each roll with its purpose."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def roll(self, sides: int, purpose: str) -> Die:
        die = self._dice.roll(sides, purpose)
        self.rolls.append(Roll(purpose_key(purpose), sides, die.face))
        return die


def recorded_call(function: Any, subject: object, values: Mapping[str, Any], dice: Dice) -> Call:
    """Runs a command, and keeps what it was given and what it rolled."""
    arguments: Arguments = function.arguments
    recorded = RecordedDice(dice)
    if "dice" in arguments.signature.parameters:
        outcome = function(subject, **values, dice=recorded)
    else:
        outcome = function(subject, **values)
    given = {**arguments.defaults, **values}
    return Call(function, subject, given, outcome, tuple(recorded.rolls))


def traced(
    command: Callable[Concatenate[S, P], Outcome[S, R]],
    sheet: S,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Outcome[S, R]:
    """Runs a sheet command from inside a party command.

    The outcome records the call, so that `effects.through_members` can find its effects.
    """
    if not hasattr(command, "arguments"):
        # A plain function is no command, so there is no call to keep.
        return command(sheet, *args, **kwargs)
    values = command.arguments.named(args, kwargs)
    dice = values.pop("dice", SECURE)
    call = recorded_call(command, sheet, values, dice)
    return replace(call.outcome, calls=(call,))


def needs_one_of(*names: str) -> Callable[[Command[S, P, T]], Command[S, P, T]]:
    """Requires at least one of these optional arguments. It goes above `@command`."""

    def declare(function: Command[S, P, T]) -> Command[S, P, T]:
        function.arguments.one_of = names
        return function

    return declare


class Commands:
    """A set of commands, run by name from steps. Candidates that are not commands are ignored."""

    def __init__(self, candidates: Iterable[object]) -> None:
        declared: list[Any] = [each for each in candidates if hasattr(each, "arguments")]
        self.by_name = {each.__name__: each for each in declared}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self.by_name

    def read(self, step: Mapping[str, Any]) -> tuple[Any, Json]:
        """The command that a step names and its arguments, or `InvalidError`."""
        values = dict(step)
        if "do" not in values:
            raise InvalidError(missing(), "do")
        if (name := values.pop("do")) not in self:
            raise InvalidError(not_one_of(tuple(self.by_name), name), "do")
        return self.by_name[name], self.by_name[name].arguments.read(values)

    def run(self, sheet: S, step: Mapping[str, Any], dice: Dice) -> Outcome[S, NoResult]:
        function, values = self.read(step)
        call = recorded_call(function, sheet, values, dice)
        return replace(call.outcome, calls=(call,))
