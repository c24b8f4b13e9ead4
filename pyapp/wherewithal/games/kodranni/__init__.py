"""Kodranni: dice pools, Exertion, Practice and Harm."""

from wherewithal.games.core import Commands, Game
from wherewithal.games.kodranni.changes import changes
from wherewithal.games.kodranni.editing import (
    add_echo,
    edit,
    edit_echo,
    remove_echo,
    remove_skill,
    set_skill,
)
from wherewithal.games.kodranni.recovery.leap import time_leap
from wherewithal.games.kodranni.recovery.rest import adjust_supply, pass_day, rest
from wherewithal.games.kodranni.rolls.exertion import drain, restore
from wherewithal.games.kodranni.rolls.opponents import adjust_harm, roll_pool
from wherewithal.games.kodranni.rolls.roll import roll
from wherewithal.games.kodranni.rolls.sent import offer_to_tide, settle_roll
from wherewithal.games.kodranni.sheet import Echo, Opponent, Sheet, Skill
from wherewithal.games.kodranni.wounds.harm import die, harm, heal, stabilise

__all__ = [
    "Echo", "Opponent", "Sheet", "Skill", "add_echo", "adjust_harm", "adjust_supply", "die",
    "drain", "edit", "edit_echo", "harm", "heal", "offer_to_tide", "pass_day", "remove_echo",
    "remove_skill", "rest", "restore", "roll", "roll_pool", "set_skill", "settle_roll", "stabilise",
    "time_leap",
]  # fmt: skip

GAME = Game(
    Sheet,
    Commands(globals()[name] for name in __all__),
    changes=changes,
    unharmed=Sheet.unharmed,
    has_making=True,
    sample_name="Sunniva of the Ford",
    sample={
        "foundations": {"dexterity": 1, "intellect": 1, "perception": 3, "guile": 1},
        "skills": {
            "Animal Handling": {"rating": 2, "practice": 31},
            "Archery": {"rating": 1, "practice": 18},
            "Scouting": {"rating": 2, "practice": 4},
            "Pierce": {"rating": 1, "practice": 9},
            "Healing": {"rating": 1},
            "Negotiation": {"rating": 1, "practice": 12},
        },
        "exertion": 4,
        "echoes": [{"title": "Keep the ford open", "weight": 2}],
        "food_days": 3,
        "water_days": 2,
        "armour": "light",
        "donned": True,
        "traits": ["Weather-wise"],
        "items": ["Ash spear", "Hunting bow", "Rope"],
    },
)
