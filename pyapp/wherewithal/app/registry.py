"""The actions and dialogs that buttons name."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from wherewithal.dice import Faces
from wherewithal.schema import Json

F = TypeVar("F", bound=Callable[..., Any])

# Reachable from every page, but not needed to start: imported when first asked for.
_LATER = ("tray", "characters", "transfer", "sharing")


class Tap(NamedTuple):
    """An action's arguments, the character and game that it was tapped on, and its dice."""

    args: Json
    who: str | None
    game: str | None
    dice: Faces


class Registry(Generic[F]):
    def __init__(self) -> None:
        self._functions: dict[str, F] = {}

    def __call__(self, function: F) -> F:
        name = function.__name__.removesuffix("_dialog").removesuffix("_")
        self._functions[name] = function
        return function

    def __getitem__(self, name: str) -> F:
        for module in _LATER:
            if name not in self._functions:
                import_module(f"{__package__}.{module}")
        return self._functions[name]


# Each takes the session and the tap. A dialog stays open after an action that returns STAY.
action: Registry[Callable[[Any, Tap], bool | None]] = Registry()
dialog: Registry[Callable[[Any, Tap], Any]] = Registry()
STAY = True
