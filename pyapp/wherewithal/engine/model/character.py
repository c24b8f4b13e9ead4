"""A character: a name, notes, and one sheet for each game that they are played in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, TypeVar, cast

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, game_of, making_rules, rules
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.model.names import being_made, copy_of
from wherewithal.schema import (
    Checked,
    InvalidError,
    Line,
    Name,
    Notes,
    as_object,
    at,
    at_most,
    checker,
    load,
)
from wherewithal.text.words import phrase, predicate

S = TypeVar("S", bound=Checked)
ByGame = Annotated[Mapping[Name, Any], at_most(20)]
# Any word is kept, since a later version may have more emblems and colours.
Token = Annotated[str, at_most(40, "characters")]
MAX_ROLLS = 30
MAX_CONDITIONS = 20
_name = checker(Name)


@predicate
def needs_a_sheet() -> str:
    return "must hold at least one game's sheet"


@phrase
def no_sheet(titles: Iterable[str]) -> str:
    return f"There is no {' or '.join(titles)} sheet."


def read_by_game(values: Mapping[str, object], kind_of: Callable[[str], type]) -> dict[str, Any]:
    """Loads each game's value. That of a game which this version lacks is kept as JSON."""
    return {
        game: at(game, partial(load, kind_of(game)) if game in TITLES else as_object, data)
        for game, data in values.items()
    }


@dataclass(frozen=True)
class Character(Checked):
    # Blank only while they are being made.
    name: Annotated[str, at_most(120, "characters")]
    sheets: ByGame = field(default_factory=dict)
    notes: Notes = ""
    drafts: ByGame = field(default_factory=dict)
    # Saved rolls, in dice notation.
    rolls: Annotated[tuple[Line, ...], at_most(MAX_ROLLS)] = ()
    # These are blank until the player chooses. Until then, pages derive them from the record's id.
    emblem: Token = ""
    colour: Token = ""
    # The sync state, as JSON. It is kept here so that one move changes both the character and it.
    # See `sync/state.py`.
    sync: Annotated[Any, as_object] = field(default_factory=dict, repr=False)
    # In the table's own words, such as "Poisoned". No rule reads them.
    conditions: Annotated[tuple[Name, ...], at_most(MAX_CONDITIONS)] = ()
    # Whether this is an opponent who is on the party's side, such as a hireling.
    ally: bool = False

    plain_json = ("sync",)
    omitted_by_default = ("sync", "conditions", "ally")
    public = ("name", "sheets", "drafts", "rolls", "emblem", "colour", "conditions")
    player_only = ("notes",)

    def validate(self) -> None:
        if not (self.sheets or self.drafts):
            raise InvalidError(needs_a_sheet(), "sheets")
        sheets = partial(read_by_game, kind_of=lambda game: rules(game).sheet)
        drafts = partial(read_by_game, kind_of=lambda game: making_rules(game).draft)
        self.fill(
            name=at("name", _name, self.name) if self.sheets else self.name.strip(),
            sheets=at("sheets", sheets, self.sheets),
            drafts=at("drafts", drafts, self.drafts),
        )

    @property
    def title(self) -> str:
        return self.name or being_made()

    @property
    def games(self) -> list[str]:
        """The games of those sheets that this version can play."""
        return [game for game in self.sheets if game in TITLES]

    def sheet(self, game: str) -> Checked:
        """For code that serves every game. A game's own code uses `sheet_of`."""
        if game not in self.sheets:
            raise RefusedError(no_sheet([TITLES[game]]))
        return cast(Checked, self.sheets[game])

    def sheet_of(self, kind: type[S]) -> S:
        """The character's sheet of this class."""
        game = game_of(kind.__module__)
        assert game, f"{kind} belongs to no game"
        return cast(S, self.sheet(game))

    def with_sheet(self, game: str, sheet: object) -> "Character":
        if self.sheets.get(game) is sheet:
            return self
        return replace(self, sheets={**self.sheets, game: sheet})

    def with_draft(self, game: str, draft: object) -> "Character":
        return replace(self, drafts={**self.drafts, game: draft})

    def copy(self) -> "Character":
        return without_ids(replace(self, name=copy_of(self.title), sync={}))

    def without_sync(self) -> "Character":
        return replace(self, sync={}) if self.sync else self

    @property
    def is_played_on_a_phone(self) -> bool:
        """Whether this is the GM's copy of a character who is played on a phone."""
        owner = self.sync.get("owner")
        return isinstance(owner, dict) and bool(owner.get("campaigns"))

    @property
    def remote_campaign(self) -> str:
        """The key of the campaign that they play in on another device, if there is one."""
        return str(self.sync.get("table", ""))


def sample(game: str) -> Character:
    return Character(rules(game).sample_name, {game: rules(game).sample})
