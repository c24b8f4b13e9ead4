"""What a command returns, and the errors with which it stops."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from wherewithal.dice import Die, NeedsDiceError, RefusedError
from wherewithal.engine.highlights import Highlight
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
    # In a result for several characters, a short summary of this one's part. `text` is the detail.
    lead: str = ""
    # If the event holds a secret, this is the players' version. An empty text hides the event.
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
    """A command's result. `sheet` is the new sheet, draft, party or table."""

    sheet: S
    headline: str
    events: Sequence[Event] = ()
    result: R = field(default_factory=cast(Any, dict))
    tone: Tone = ""
    # If several characters took part, the outcome for each one's own log, by their key.
    parts: "Mapping[str, Outcome[Any, Any]]" = field(default_factory=dict)
    # Whether only the GM may read its log entry.
    is_private: bool = False
    # The command calls that produced it. Sync derives the move's effects from them.
    calls: "tuple[Call, ...]" = field(default=(), compare=False, repr=False)
    # The key of the character or opponent, if the move is theirs alone.
    who: str = ""
    highlights: Sequence[Highlight] = field(default=(), compare=False, repr=False)

    def highlighted(self) -> "Outcome[S, R]":
        """A copy whose headline goes in the evening's recap."""
        return replace(self, highlights=[Highlight(self.headline)])

    def about(
        self, subject: T, parts: "Mapping[str, Outcome[Any, Any]] | None" = None
    ) -> "Outcome[T, R]":
        """A copy with another value as its `sheet`, such as the whole party."""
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
            self.highlights,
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
    """A rolled die, with the purpose that it was rolled for."""

    purpose: str
    sides: int
    face: int


def purpose_key(purpose: str) -> str:
    """A key for a die's purpose that stays the same if a later version rewords it."""
    if not kind_of(purpose):
        return purpose
    return ":".join([kind_of(purpose), *map(str, values_of(purpose).values())])


class Call(NamedTuple):
    """One run of a command."""

    command: Any
    # The sheet, draft, party or table that it was given.
    before: Any
    # Its arguments by name, including defaults.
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
        """If the argument belongs in an object inside the step, `within` is the path to it."""
        super().__init__(question)
        self.within = within
        self.argument = argument
        self.options = options


# Every way in which a command can stop without changing anything.
STOPS = (RefusedError, InvalidError, NeedsDiceError, NeedsChoiceError)
