"""All that a game's views, dialogs and actions may ask of the page that they are on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec, Protocol, TypeVar

from wherewithal.engine.catalogue import game_of
from wherewithal.engine.commands import Command
from wherewithal.engine.model.character import Character
from wherewithal.schema import Checked, Json
from wherewithal.ui.kit.taps import Tap, action, harmless_action

if TYPE_CHECKING:
    from wherewithal.books.sources import Sources
    from wherewithal.engine.player_view import Offer
    from wherewithal.ui.kit.emblems import Badge

P = ParamSpec("P")
T = TypeVar("T")


class Picks(Checked):
    """Base of what a player has chosen on a page without changing the sheet, such as an item."""

    # The names of fields that the next move resets, unless its tap is `holding`.
    transient: ClassVar[tuple[str, ...]] = ()


C = TypeVar("C", bound=Picks)


class Screen(Protocol):
    @property
    def who(self) -> str:
        """The id of the character that the current tap or dialog is about."""

    @property
    def is_seated(self) -> bool:
        """Whether the page's moves are made in a campaign, and so there is a `party`."""

    def has_remote_party(self, kind: type) -> bool:
        """Whether the character plays this game in a campaign that is on another device."""

    @property
    def is_live(self) -> bool:
        """Whether that other device is connected, so that the `party` is as it stands now."""

    def requests(self) -> "Sequence[tuple[Offer, Tap]]":
        """What the player may ask of a table on another device, each with the tap that asks."""

    @property
    def odds(self) -> bool: ...

    def has(self, library: str) -> bool:
        """Whether a library can be imported yet. If not, it is fetched and the page redrawn."""

    def books(self, game: str) -> "Sources | None":
        """The books that apply here. None until they are read, and the page is then redrawn."""

    def say(self, text: str) -> None:
        """Shows a message until the next tap. It is not logged."""

    def character(self) -> Character: ...

    def badge(self, who: str) -> "Badge":
        """The emblem and colour of the page's character, or of anyone at its table."""

    def sheet(self, kind: type[T]) -> T:
        """The character's sheet, or draft, of this class."""

    def party(self, kind: type[T]) -> T: ...

    def picked(self, kind: type[C]) -> C: ...

    def pick(self, picks: Picks) -> None: ...

    def run(self, tap: Tap) -> None:
        """Do what another button does, as part of this tap."""

    def amend(self, command: Command[Any, P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Plays their last roll again on the same faces, with these arguments added.

        `command` only gives the arguments their types. Pass `OMITTED` for those that it requires.
        """

    def begin(self, character: Character, first: Json | None) -> None:
        """Store a new character, after the step `first` if there is one, and go to them."""

    def enrol(self, characters: Sequence[Character]) -> None:
        """Store new characters, and seat them in this page's campaign."""

    def close(self) -> None: ...


@harmless_action
def close(screen: Screen) -> None:
    screen.close()


@action
def begin(screen: Screen, character: Character, first: Json | None) -> None:
    screen.begin(character, first)


@action
def _enrol(screen: Screen, characters: tuple[Character, ...]) -> None:
    screen.enrol(characters)


def game_for(kind: type) -> str:
    game = game_of(kind.__module__)
    assert game, f"{kind} belongs to no game"
    return game


def create(name: str, sheet: Checked, first: Tap | None = None) -> Tap:
    """Make a character. `first` is a command to start with, such as one that rolls their values."""
    character = Character(name.strip() or "Unnamed", {game_for(type(sheet)): sheet})
    return begin(character, first.step if first else None)


def start_making(name: str, draft: Checked) -> Tap:
    return begin(Character(name, drafts={game_for(type(draft)): draft}), None)


def start_making_together(names: Sequence[str], draft: Checked) -> Tap:
    """A seated character for each name, all starting from the same draft."""
    return _enrol(tuple(Character(name, drafts={game_for(type(draft)): draft}) for name in names))
