"""The interface between the pages and each game's `ui/` folder, which is loaded on first use."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import get_data
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from htpy import Node

from wherewithal.engine.catalogue import package_of
from wherewithal.engine.model.character import Character
from wherewithal.schema import Json, Name
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import Tap, do, harmless_action

if TYPE_CHECKING:
    from wherewithal.ui.kit.fields import Field
    from wherewithal.ui.kit.forms import Form

S = TypeVar("S")
P = TypeVar("P")


def _nothing(*_: object) -> None:
    return None


def _no_words(*_: object) -> str:
    return ""


def _no_keys(*_: object) -> Sequence[str]:
    return ()


def _never(*_: object) -> bool:
    return False


class About(NamedTuple):
    """`about.json`: a game on the front page, known without loading its rules."""

    tagline: str
    credit: str
    die: int
    # Dice with this role are drawn with a plus, which tells them apart without colour.
    badged_role: str = ""
    # A few words above its name.
    genre: str = ""
    # The default emblems, as names from game-icons.net. The first three are also on its cover.
    emblems: Sequence[str] = ()
    foe_emblems: Sequence[str] = ()
    # Pictures for items, each with the words in an item's name that suggest it.
    item_emblems: Mapping[str, str] = {}
    # Another tool's file that its `importing.py` reads, and the JSON keys that mark such a file.
    foreign_file: str = ""
    foreign_keys: Sequence[str] = ()
    # The title of the folder's `adventure.md`, which Try a campaign opens.
    adventure: str = ""


class SheetUI(NamedTuple, Generic[S]):
    """`UI`, in `ui/sheet.py`."""

    draw: Callable[[S, Screen], Node]
    # The fields and buttons that make a character, given the field for their name.
    new: "Callable[[Form, Field[str]], Node]"
    edit: Tap
    # Banners for the states that must not be missed.
    status: Callable[[S], Node] = _nothing
    # Single mechanics, for widgets.
    parts: Mapping[str, Callable[[S, Screen], Node]] = {}
    # Buttons for what may follow the last move, given the sheet, that move's step and its result.
    follow_up: Callable[[S, Json, Json], Node] = _nothing
    # Takes its place where the table is on another device, if the roll must outlast its updates.
    follow_up_on_phone: Callable[[Screen, Json, Json], Node] | None = None
    uses_icepool: bool = False
    # Whether Notes hold a secret from the other players, so that a table's device folds them away.
    has_secret_notes: bool = False
    # What a blank sheet on paper has between the name and the notes, made with `kit/paper.py`.
    blank: Callable[[], Node] = _nothing


# Returns the fields for a new or existing opponent, and a function that builds it from a name.
OpponentFields = Callable[["Form", Character | None], tuple[Node, Callable[[str], Character]]]


@dataclass(frozen=True)
class Chosen(Picks):
    """The members whom the next group action is for. If there are none, it is for everyone.

    The choice ends with the next move, so that a later action leaves nobody out by oversight.
    """

    only: tuple[Name, ...] = ()

    transient = ("only",)


class Marks(NamedTuple):
    """What the party's state, or the GM's picks, add to one card. Equal marks are not redrawn."""

    # Classes for the card, which the game's CSS styles.
    look: str = ""
    # A word or two each, beside the name.
    flags: tuple[str, ...] = ()
    # These go under the card's tracks. Give `Markup`, since the card's cache compares values.
    buttons: Node = None
    # One round button for the card's header, also as `Markup`.
    corner: Node = None


class Many(NamedTuple):
    """A game's own way to add several opponents at once, to the table or to the roster."""

    # The button, and the dialog's title.
    title: str
    # Fields with their preview, and the opponents that they hold so far.
    read: "Callable[[Screen, Form], tuple[Node, Sequence[Character]]]"


class SubPage(NamedTuple, Generic[P]):
    """A page of a campaign that belongs to one game. It has the table's undo, result and log."""

    title: str
    draw: Callable[[P, Screen], Node]


class TableUI(NamedTuple, Generic[S, P]):
    """`UI`, in `ui/table.py`: the game at the GM's table."""

    # The few tracks that a GM watches, for a character or an opponent.
    card: Callable[[S], Node]
    # Sheet commands for everyone, by title. One title in two games is one button. The first is in
    # the toolbar and the others are in its menu. None is offered during a fight.
    group_steps: Mapping[str, Tap] = {}
    # Buttons to put before and after the group steps.
    first_buttons: Node = None
    last_buttons: Node = None
    help: Sequence[str] = ()
    # Buttons beneath that help, to longer topics.
    more_help: Node = None
    # A few words beside the buttons, and panels above and below the cards.
    aside: Callable[[P], Node] = _nothing
    above: Callable[[P], Node] = _nothing
    below: Callable[[P], Node] = _nothing
    is_fighting: Callable[[P], bool] = _never
    # The toolbar's buttons that start, advance and end a fight.
    fight_buttons: Callable[[P], Node] = _nothing
    # Rarer actions, for the toolbar's menu.
    menu_buttons: Callable[[P], Node] = _nothing
    # The top of a card's menu: what the GM would otherwise open the sheet for.
    card_menu: Callable[[S, Screen], Node] = _nothing
    # Given a step and its result: the opponents whose notes the GM should now read.
    notes_due: Callable[[P, Json, Json], Sequence[str]] = _no_keys
    # What shows the GM's picks, such as a bar that confirms them.
    picked: Callable[[P, Screen], Node] = _nothing
    # What players have sent that waits for the GM. It stays in view, beside the result.
    waiting: Callable[[P, Screen], Node] = _nothing
    # A member whose card stands out, with a word for why.
    spotlight: Callable[[P], tuple[str, str] | None] = _nothing
    follow_up: Callable[[P, Json, Json], Node] = _nothing
    # Buttons under an entry from a member's own device, given their key and its headline.
    after_update: Callable[[P, str, str], Node] = _nothing
    opponent: OpponentFields | None = None
    many_opponents: Many | None = None
    # For an empty table: a button that starts making its characters there.
    newcomers: Node = None
    # An opponent's sheet in a few words, for the roster.
    in_brief: Callable[[S], str] = _no_words
    # Whether an opponent can be played from the game's own sheet.
    opponents_have_sheets: bool = False
    # The marks for each member's card. A member who is left out has none.
    marks: Callable[[P, Screen], Mapping[str, Marks] | None] = _nothing
    # Whether they are out of play, which dims their card.
    is_fallen: Callable[[S], bool] = _never
    # Whether they are dead, which collapses their card to their name.
    is_dead: Callable[[S], bool] = _never
    # By their key in the address, `#table&page=KEY`. Each gets a tab.
    pages: Mapping[str, SubPage[P]] = {}
    # The sheet's switches that a campaign can set for everyone, with their labels.
    house_rules: Mapping[str, str] = {}


class _Addressed(Protocol):
    route: dict[str, str]

    def go(self, fragment: str) -> None: ...


def _table_of(screen: _Addressed) -> str:
    return f"table={screen.route['table']}" if screen.route.get("table") else "table"


@harmless_action
def show_opponent(screen: _Addressed, seat: str) -> None:
    screen.go(f"{_table_of(screen)}&opponent={seat}")


@harmless_action
def show_page(screen: _Addressed, key: str = "") -> None:
    """Opens one of `TableUI.pages` or, with no key, the table itself."""
    table = _table_of(screen)
    screen.go(f"{table}&page={key}" if key else table)


class _Printer(Protocol):
    def print(self) -> None: ...


class _Hosted(Protocol):
    @property
    def host(self) -> _Printer: ...


@harmless_action
def print_page(screen: _Hosted) -> None:
    screen.host.print()


def for_everyone(title: str, *commands: Tap) -> Tap:
    from wherewithal.engine.table_commands.composite import everyone  # A lone sheet never needs it.

    return do(everyone, tuple(each.step for each in commands), title=title)


def one_after_another(who: str, *commands: Tap) -> Tap:
    """Several of a character's commands as one move."""
    from wherewithal.engine.table_commands.composite import in_turn

    return do(in_turn, tuple(each.step for each in commands), who)


@cache
def about(game: str) -> About:
    package, _, folder = package_of(game).rpartition(".")
    return About(**json.loads(get_data(package, f"{folder}/about.json") or b""))


@cache
def sheet_ui(game: str) -> SheetUI[Any]:
    found: SheetUI[Any] = import_module(f"{package_of(game)}.ui.sheet").UI
    return found


@cache
def table_ui(game: str) -> TableUI[Any, Any]:
    found: TableUI[Any, Any] = import_module(f"{package_of(game)}.ui.table").UI
    return found


def making_ui(game: str) -> Callable[[Any, Screen], Node]:
    """`draw`, in `ui/making.py`."""
    found: Callable[[Any, Screen], Node] = import_module(f"{package_of(game)}.ui.making").draw
    return found
