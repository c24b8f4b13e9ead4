"""What a button does: play a command, call an action or open a dialog.

A button refers to the function itself, so mypy checks its arguments. It is written into the HTML
as JSON, because a page can be tapped before Python has started.
"""

import json
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar

from wherewithal.engine.catalogue import game_of
from wherewithal.engine.commands import Arguments, Command, Step, step_of
from wherewithal.schema import Json, dump
from wherewithal.text.json_text import compact

if TYPE_CHECKING:
    from wherewithal.ui.kit.forms import Form
    from wherewithal.ui.kit.panels import Dialog

P = ParamSpec("P")
T = TypeVar("T")
_ROOT = "wherewithal."


class Tap(NamedTuple):
    text: str

    @classmethod
    def of(cls, data: Json) -> "Tap":
        return cls(compact(data))

    @property
    def data(self) -> Json:
        data: Json = json.loads(self.text)
        return data

    @property
    def step(self) -> Step:
        """A command's step, for a command that is made of others."""
        return Step(self.data["play"])

    def _with(self, key: str, value: object) -> "Tap":
        return Tap(f"{self.text[:-1]},{compact(key)}:{compact(value)}}}")

    def by(self, who: str) -> "Tap":
        """Makes the tap about `who`, instead of the character whose sheet or card it is on."""
        return self._with("who", who)

    def staying(self) -> "Tap":
        """The open dialog stays open."""
        return self._with("stay", True)

    def holding(self) -> "Tap":
        """The move does not reset the transient picks."""
        return self._with("hold", True)

    def repeating(self) -> "Tap":
        """Quick taps all count. Elsewhere, the second half of a double tap is ignored."""
        return self._with("repeats", True)

    def stepping(self, control: str, adds: str = "") -> "Tap":
        """For a − or +: every tap counts, and a run of them is one log entry.

        `adds` names the argument that the entry sums.
        """
        return self.repeating()._with("stepping", [control, adds])


def do(command: Command[Any, P, object], /, *args: P.args, **kwargs: P.kwargs) -> Tap:
    """Play a command on whatever it takes first: the sheet, the draft, the party or the table."""
    step = step_of(command, *args, **kwargs)
    if game := game_of(command.__module__):
        step["game"] = game
    return Tap(compact({"play": step}))


class Target(Generic[P]):
    """An action or a dialog. Calling it, without the screen, gives the tap that runs it."""

    def __init__(
        self, function: Callable[..., object], kind: Literal["call", "open"], *, harmless: bool
    ) -> None:
        self._function = function
        self._arguments = Arguments(function, given=1 if kind == "call" else 2)
        self.head: Json = {kind: f"{function.__module__.removeprefix(_ROOT)}:{function.__name__}"}
        # What is typed in a dialog is stored under this. It stays the same when its module moves.
        self.key = f"{game_of(function.__module__) or 'app'}:{function.__name__}"
        if harmless:
            self.head["harmless"] = True

    @property
    def uses_form(self) -> bool:
        """A dialog that has no fields calls its second parameter `_form`."""
        return "open" in self.head and not self._function.__code__.co_varnames[1].startswith("_")

    @property
    def is_help(self) -> bool:
        """Whether it is a dialog of rules, made with `panels.explain`, that needs no arguments."""
        code = self._function.__code__
        return "open" in self.head and "explain" in code.co_names and code.co_argcount == 2

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Tap:
        given = dump(self._arguments.named(args, kwargs), brief=True)
        return Tap(compact({**self.head, "args": given} if given else self.head))

    def run(self, given: Json, *first: object) -> object:
        return self._function(*first, **self._arguments.read(given))


def action(function: Callable[Concatenate[T, P], None]) -> Target[P]:
    """Declares an action, whose first parameter is the screen.

    Running it closes the open dialog, unless its tap is `staying`.
    """
    return Target(function, "call", harmless=False)


def harmless_action(function: Callable[Concatenate[T, P], None]) -> Target[P]:
    """An action that changes nothing stored, so the second half of a double tap may run it."""
    return Target(function, "call", harmless=True)


def dialog(function: Callable[Concatenate[T, "Form", P], "Dialog"]) -> Target[P]:
    """Declares a dialog, whose first parameters are the screen and the form.

    The function runs again for every drawing.
    """
    return Target(function, "open", harmless=True)


def draft_key(key: str) -> Callable[[Target[P]], Target[P]]:
    """Sets the key that a dialog's typed text is stored under. It goes above `@dialog`.

    Use it when another dialog has the same function name, or after renaming the function.
    """

    def decorate(opener: Target[P]) -> Target[P]:
        opener.key = f"{opener.key.partition(':')[0]}:{key}"
        return opener

    return decorate


def game_of_target(path: str) -> str | None:
    return game_of(_ROOT + path.partition(":")[0])


def target(path: str) -> Target[...]:
    module, _, name = path.partition(":")
    found = getattr(import_module(_ROOT + module), name)
    if not isinstance(found, Target):
        raise TypeError(path)
    return found
