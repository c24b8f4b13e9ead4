"""The names of characters' colours, and which one a character has."""

from collections.abc import Collection
from zlib import crc32

# Red is kept for opponents, and a slate emblem could be mistaken for a dead character's.
DEFAULT_COLOURS = (
    "copper",
    "gold",
    "olive",
    "green",
    "teal",
    "sky",
    "blue",
    "violet",
    "plum",
    "rose",
)
COLOURS = ("red", *DEFAULT_COLOURS, "slate")


def stable_hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def colour_of(key: str, chosen: str) -> str:
    """A colour that was not chosen is derived from `key`, alike on every device."""
    if chosen in COLOURS:
        return chosen
    return DEFAULT_COLOURS[stable_hash(key) % len(DEFAULT_COLOURS)]


def free_colour(taken: Collection[str]) -> str | None:
    """The free colour that is furthest round the colour wheel from any that is taken."""
    size = len(DEFAULT_COLOURS)
    places = [place for place, colour in enumerate(DEFAULT_COLOURS) if colour in taken]

    def distance(colour: str) -> int:
        gaps = [abs(DEFAULT_COLOURS.index(colour) - place) for place in places]
        return min((min(gap, size - gap) for gap in gaps), default=0)

    free = [colour for colour in DEFAULT_COLOURS if colour not in taken]
    return max(free, key=distance, default=None)
