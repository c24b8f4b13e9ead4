"""The moves with which updates arrive and leave. They take the same path to storage as a tap."""

from collections.abc import Callable
from typing import Concatenate, Generic, NamedTuple, ParamSpec

from wherewithal.dice import Dice
from wherewithal.engine.commands import Arguments
from wherewithal.engine.model.table import Table
from wherewithal.engine.reducer import Move, Played
from wherewithal.schema import Json, dump

P = ParamSpec("P")


class Context(NamedTuple):
    table: Table
    move: Move
    dice: Dice


class SyncCommand(Generic[P]):
    """A decorator. Calling the result, without the context, gives the step that runs it."""

    def __init__(self, function: Callable[Concatenate[Context, P], Played]) -> None:
        self._function: Callable[..., Played] = function
        self._arguments = Arguments(function)
        self._side = function.__module__.rpartition(".")[2]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Json:
        given = dump(self._arguments.named(args, kwargs), brief=True)
        return {"do": self._function.__name__, "sync": self._side, **given}

    def run(self, context: Context) -> Played:
        given = {
            key: value for key, value in context.move.step.items() if key not in ("do", "sync")
        }
        return self._function(context, **self._arguments.read(given))
