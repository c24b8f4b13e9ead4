"""What a command gives back, and how it asks for a choice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from wherewithal.dice import Die, NeedsDiceError, RefusedError
from wherewithal.schema import InvalidError
from wherewithal.text.words import WordedError, kind_of, phrase, values_of, with_full_stop

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R", bound=Mapping[str, object])

Tone = Literal["", "good", "bad"]
NoResult = Mapping[str, object]


@phrase
def about(name: str, text: str) -> str:
    return f"{name}: {text}"


@phrase
def as_sentence(headline: str) -> str:
    return with_full_stop(headline)


class Event(NamedTuple):
    """One thing that happened, with its cause and the dice behind it."""

    text: str
    dice: tuple[Die, ...] = ()
    # For one participant's part in a shared result: a few words that can stand for all of it.
    lead: str = ""
    # What the players are told in its place, if it holds a secret. Empty tells them nothing.
    for_players: str | None = None

    @property
    def kind(self) -> str:
        return kind_of(self.lead or self.text)

    @property
    def values(self) -> Mapping[str, object]:
        return values_of(self.lead or self.text)

    @property
    def words(self) -> str:
        return f"{self.lead} {self.text}".strip()


@dataclass(frozen=True)
class Outcome(Generic[S, R]):
    """`sheet` is what the command worked on, afterwards. What went in is never changed."""

    sheet: S
    headline: str
    events: Sequence[Event] = ()
    result: R = field(default_factory=cast(Any, dict))
    tone: Tone = ""
    # Where several took part: what each one's own log says, by their key.
    parts: "Mapping[str, Outcome[Any, Any]]" = field(default_factory=dict)
    # The GM's preparation: it is logged, and left out of what the players get.
    is_private: bool = False
    # The commands that were run for it, from which their effects are declared.
    calls: "tuple[Call, ...]" = field(default=(), compare=False, repr=False)
    # For a move that is one character's or opponent's own: their key.
    who: str = ""

    def about(
        self, subject: T, parts: "Mapping[str, Outcome[Any, Any]] | None" = None
    ) -> "Outcome[T, R]":
        """The same story, with something else in the sheet's place, such as the whole party."""
        return Outcome(
            subject,
            self.headline,
            self.events,
            self.result,
            self.tone,
            parts or {},
            self.is_private,
            self.calls,
            self.who,
        )

    @property
    def kind(self) -> str:
        return kind_of(self.headline)

    @property
    def values(self) -> Mapping[str, object]:
        return values_of(self.headline)

    @property
    def message(self) -> str:
        return " ".join([with_full_stop(self.headline), *(event.words for event in self.events)])


class Roll(NamedTuple):
    """A die, under the purpose that it was rolled for."""

    purpose: str
    sides: int
    face: int


def purpose_key(purpose: str) -> str:
    """The same for one purpose in every version, however it is worded."""
    if not kind_of(purpose):
        return purpose
    return ":".join([kind_of(purpose), *map(str, values_of(purpose).values())])


class Call(NamedTuple):
    """One run of a command."""

    command: Any
    # The sheet, draft, party or table that it was given.
    before: Any
    # By name, with the defaults of those that were left out.
    arguments: Mapping[str, Any]
    outcome: Outcome[Any, Any]
    rolls: tuple[Roll, ...]
    # The key of the character, for a sheet's or a draft's command that the reducer ran.
    who: str = ""


class NothingToDoError(RefusedError):
    """A refusal because the thing is already there, or already gone.

    When another device's effect is refused for this reason, the player is not asked about it.
    """


class NeedsChoiceError(WordedError):
    """The player must pick. `options` maps each value for `argument` to its name."""

    def __init__(
        self,
        question: str,
        argument: str,
        options: Mapping[int | str, str],
        within: tuple[str, ...] = (),
    ) -> None:
        """`within` leads to the object that takes the argument, where the step itself does not."""
        super().__init__(question)
        self.within = within
        self.argument = argument
        self.options = options


# Every way in which a command can stop without changing anything.
STOPS = (RefusedError, InvalidError, NeedsDiceError, NeedsChoiceError)
