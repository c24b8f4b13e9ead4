"""The game's fixed lists: Foundations, Harm tracks, die tiers and the 72 Skills."""

import json
from collections.abc import Iterable
from pkgutil import get_data
from typing import Literal, get_args

from wherewithal.games.core import name_key

Foundation = Literal[
    "strength", "dexterity", "constitution",
    "intellect", "perception", "resolve",
    "charisma", "guile", "authority",
]  # fmt: skip
Track = Literal[
    "crushed", "bleeding", "fever",
    "fog", "disoriented", "shock",
    "tarnished", "exposed", "disgrace",
]  # fmt: skip

FOUNDATIONS: tuple[Foundation, ...] = get_args(Foundation)
TRACKS: tuple[Track, ...] = get_args(Track)
TRACK_OF = dict(zip(FOUNDATIONS, TRACKS, strict=True))
GROUPS = {"Physical": FOUNDATIONS[:3], "Mental": FOUNDATIONS[3:6], "Social": FOUNDATIONS[6:]}
WEIGHTS = {1: "Individual", 2: "Group", 3: "Pivotal"}
# The axes that a new Hierarchy Diagram has.
AXES = ("Arms", "Faith", "Coin", "Blood")

ARCHETYPES: dict[str, dict[str, Foundation]] = json.loads(
    get_data(__package__, "skills.json") or b""
)
RULING_FOUNDATION = {name: ruling for each in ARCHETYPES.values() for name, ruling in each.items()}
_SPELLING = {name_key(name): name for name in RULING_FOUNDATION}


def spelled(name: str) -> str:
    """A listed Skill in the list's own spelling. Any other name is returned unchanged."""
    return name if name in RULING_FOUNDATION else _SPELLING.get(name_key(name), name)


def among(names: Iterable[str], wanted: str) -> str | None:
    """The one of `names` that matches `wanted`, ignoring letter case and spacing."""
    key = name_key(wanted)
    return next((name for name in names if name_key(name) == key), None)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Of names that differ only in letter case or spacing, the first is kept."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name_key(name), name)
    return tuple(first.values())


Tier = Literal[6, 8, 12]
TIERS: dict[Tier, str] = {6: "Disadvantage", 8: "Ordinary", 12: "Advantage"}
