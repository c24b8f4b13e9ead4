"""A character: a name, notes, and one sheet for each game that they are played in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from wherewithal.dice import RefusedError
from wherewithal.games import TITLES, GameKey, rules
from wherewithal.schema import Checked, InvalidError, Name, Notes, at, load


@dataclass(frozen=True)
class Character(Checked):
    name: Name
    sheets: Mapping[GameKey, Any]
    notes: Notes = ""

    def settle(self) -> None:
        if not self.sheets:
            raise InvalidError("must hold at least one game's sheet", "sheets")
        self.fill(sheets=at("sheets", _read_sheets, self.sheets))

    def sheet(self, game: str) -> Any:
        if game not in self.sheets:
            raise RefusedError(f"There is no {TITLES[game]} sheet.")
        return self.sheets[game]

    def with_sheet(self, game: str, sheet: object) -> "Character":
        return replace(self, sheets={**self.sheets, game: sheet})

    def copy(self) -> "Character":
        return replace(self, name=f"{self.name[:110]} (copy)")


def _read_sheets(sheets: Mapping[str, object]) -> dict[str, Checked]:
    return {game: at(game, partial(load, rules(game).sheet), data) for game, data in sheets.items()}


def sample(game: str) -> Character:
    return Character(rules(game).sample_name, {game: rules(game).sample})
