"""Meat Space: Turns, Abilities and Exhaustion."""

from wherewithal.games.core import Commands, Game
from wherewithal.games.meat_space.abilities import add_ability, edit_ability, remove_ability
from wherewithal.games.meat_space.changes import changes
from wherewithal.games.meat_space.editing import edit
from wherewithal.games.meat_space.exhaustion import perform
from wherewithal.games.meat_space.sheet import Ability, Sheet
from wherewithal.games.meat_space.strain import add_condition, adjust_strain, clear_condition
from wherewithal.games.meat_space.turns import adjust_points, end_turn, start_turn

__all__ = [
    "Ability", "Sheet", "add_ability", "add_condition", "adjust_points", "adjust_strain",
    "clear_condition", "edit", "edit_ability", "end_turn", "perform", "remove_ability",
    "start_turn",
]  # fmt: skip

GAME = Game(
    Sheet,
    Commands(globals()[name] for name in __all__),
    changes=changes,
    unharmed=Sheet.unharmed,
    sample_name="Dez Marrow",
    sample={
        "strain": 11,
        "abilities": [{"name": name} for name in ("Move", "Combat", "Dodge", "Take cover")],
        # One is already spent, so that a newcomer sees what a repeat looks like.
        "performed": ["Take cover"],
    },
)
