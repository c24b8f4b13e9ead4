"""Effects: what a command does to each character, in a form that another device can apply.

A move is rolled once, on the GM's device. Only its effects are sent to the players. An effect is a
sheet command whose result is not in doubt, such as "take 4 damage". Each game declares them in its
`effects.py`, which is loaded only when a character is played on two devices.
See docs/reference/sync.md.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from wherewithal.dice import Dice, Die, NeedsDiceError
from wherewithal.engine.catalogue import game_of, package_of
from wherewithal.engine.commands import Commands
from wherewithal.engine.outcome import Call, Roll, purpose_key
from wherewithal.schema import Checked, Json, at_most, dump

P = ParamSpec("P")
S = TypeVar("S")
Command = Callable[..., Any]


class Effect(NamedTuple):
    """One change to one character."""

    # The command and its arguments, as a script has them.
    step: Json
    # The dice that the table rolled for it. Each is used only for the purpose it was rolled for.
    rolls: Annotated[tuple[Roll, ...], at_most(100)] = ()
    # For a command that sets values: what they were at the table, in the shape of its arguments.
    was: Json = {}  # noqa: RUF012
    # The values in which it left the game's `vitals` on the GM's device, by field.
    left: Json = {}  # noqa: RUF012
    # If the two devices reached different `fates`, this is whose result the player chose.
    ending: Literal["", "table", "mine"] = ""


class Gift(NamedTuple):
    """An item or money that passes between members. None stands for the party's shared store."""

    giver: str | None
    taker: str | None
    # An instance of the game's `GiftRules.thing`.
    thing: Any


# Given a call of a sheet or draft command, lists its effects on that character.
Declaration = Callable[[Call], Iterable[Effect]]
# Given a call of a party command, lists its gifts, and its effects with each member's key.
PartyDeclaration = Callable[[Call], Iterable[tuple[str, Effect] | Gift]]
# Given a sheet and a command's arguments, returns the sheet's present values for those arguments.
Reader = Callable[[Any, Json], Json]


class GiftRules(NamedTuple):
    """How a game moves gifts. A holder is either a sheet or the party's shared state."""

    # The game's class for what one gift holds.
    thing: type[Checked]
    # Returns the holder without the thing, and the thing as they had it. Refuses if they lack it.
    take: Callable[[Any, Any], tuple[Any, Any]]
    # Returns the holder with the thing. Refuses if they cannot receive it.
    put: Callable[[Any, Any], Any]
    # Returns a short name for the thing, such as "Medkit" or "12 money".
    name: Callable[[Any], str]
    # Whether two are the same thing, however it has changed since.
    is_same: Callable[[Any, Any], bool]
    # Given a player's sheet and their request, returns the gift if they are its giver.
    requested: Callable[[Any, Json], Gift | None]
    # What players call the shared store, after "in".
    store: str
    # Whether the thing needs no room, so that a taker has no cause to leave it.
    always_fits: Callable[[Any], bool]
    # Given a thing as its giver had it, returns one that `put` places as it was, for an undo.
    returning: Callable[[Any], Any]


class EffectRules(NamedTuple):
    """The type of `EFFECTS`, in a game's `effects.py`."""

    # Every command of the sheet and of the draft.
    sheet: Mapping[Command, Declaration]
    # Every command of the party.
    party: Mapping[Command, PartyDeclaration]
    # Commands that exist only as effects. Scripts and buttons do not have them.
    commands: Commands = Commands(())
    # Effects that set typed or picked values. If the player has changed the same values meanwhile,
    # they are asked which to keep.
    sets: Mapping[Command, Reader] = {}
    # Effects that add an amount, with the argument that holds it. Two in a row can be merged.
    adds: Mapping[Command, str] = {}
    # Lists a sheet's grave states, such as "Dead". If the GM's device and the player's disagree
    # about one, the player is asked.
    fates: Callable[[Any], Iterable[str]] = lambda _sheet: ()
    # The sheet's fields that `fates` follows from.
    vitals: tuple[str, ...] = ()
    # Effects that only follow whose turn it is, and the sheet's fields that show a turn was played.
    turns: tuple[Command, ...] = ()
    turn_fields: tuple[str, ...] = ()
    # Party commands that have only such effects, but are news to everyone, as a fight's start is.
    announced: tuple[Command, ...] = ()
    gifts: GiftRules | None = None


@cache
def effect_rules(game: str) -> EffectRules:
    found: EffectRules = import_module(f"{package_of(game)}.effects").EFFECTS
    return found


def effect(
    command: Callable[Concatenate[S, P], object], /, *args: P.args, **kwargs: P.kwargs
) -> Effect:
    """Makes an effect from a sheet command and its arguments."""
    return _effect(command, command.__dict__["arguments"].named(args, kwargs))


def _effect(command: Command, arguments: Mapping[str, object]) -> Effect:
    parameters = command.__dict__["arguments"].signature.parameters
    given = {key: value for key, value in arguments.items() if value != parameters[key].default}
    step = {"do": command.__name__, **dump(given, brief=True)}
    if game := game_of(command.__module__):
        step["game"] = game
    return Effect(step)


def same_command(call: Call, **arguments: object) -> Effect:
    """The call's own command, with some arguments replaced, such as a name by an id."""
    return _effect(call.command, {**call.arguments, **arguments})


def nothing(_call: Call) -> tuple[()]:
    """Declares a command that changes no character."""
    return ()


def itself(call: Call) -> list[Effect]:
    """Declares a command that is its own effect: it decides nothing and refers to no item."""
    return [same_command(call)]


def through_members(call: Call) -> Iterator[tuple[str, Effect]]:
    """Declares a party's command that changes sheets only with `traced` or `Party.act`."""
    for key, part in call.outcome.parts.items():
        for inner in part.calls:
            for each in sheet_effects(inner):
                yield key, each


def typed_values(subject: object, arguments: Json) -> Json:
    """A `Reader` for a command whose `values` argument holds fields of `subject`."""
    present = {}
    for name, typed in arguments["values"].items():
        value = dump(getattr(subject, name), brief=True)
        if isinstance(getattr(subject, name), dict):
            # An edit names only the keys that it changes.
            value = {key: value.get(key) for key in typed}
        present[name] = value
    return {"values": present}


def sheet_effects(call: Call) -> list[Effect]:
    """The declared effects of a sheet's or a draft's command, each with all of the call's dice."""
    game = game_of(call.command.__module__)
    assert game
    declare = effect_rules(game).sheet[call.command]
    return [each._replace(rolls=call.rolls) for each in declare(call)]


class DiceByPurpose:
    """The dice that the table rolled for an effect. Any other die comes from `then`."""

    def __init__(self, rolls: Iterable[Roll], then: Dice | None = None) -> None:
        self._left = list(rolls)
        self._then = then
        self.used: list[Roll] = []

    def roll(self, sides: int, purpose: str) -> Die:
        for roll in self._left:
            # Format 2 kept faces in their order, with no purpose and no size.
            is_for_anything = not roll.purpose and 1 <= roll.face <= sides
            if is_for_anything or (roll.purpose, roll.sides) == (purpose_key(purpose), sides):
                self._left.remove(roll)
                self.used.append(roll)
                return Die(sides, roll.face)
        if not self._then:
            raise NeedsDiceError(sides, purpose)
        return self._then.roll(sides, purpose)
