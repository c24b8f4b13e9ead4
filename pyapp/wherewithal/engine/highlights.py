"""Highlights: what a command says belongs in the evening's recap, besides its turning points.

They are kept in the log entry, and whoever may read the entry may read them. So a highlight holds
no opponent's numbers, and nothing else that an event keeps from the players.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from wherewithal.schema import at_most

MOST_HIGHLIGHTS = 60
HIGHLIGHT_CHARACTERS = 1_000
_Words = Annotated[str, at_most(HIGHLIGHT_CHARACTERS, "characters")]


class Highlight(NamedTuple):
    """What `words` and `name` hold depends on the role.

    | Role | `words` | `name` |
    | blank | What happened | Who it happened to, if the entry does not say |
    | scene | The start of a passage | Its section, which only the GM may read |
    | loot | One thing | Who got it, if the entry does not say |
    | fight | Its title, unless its opponents name it | One of its opponents |
    | fight_end | Blank | Blank |
    """

    words: _Words
    role: Literal["", "scene", "loot", "fight", "fight_end"] = ""
    name: _Words = ""


FIGHT_END = Highlight("", "fight_end")


def fight_against(names: Iterable[str]) -> list[Highlight]:
    return [Highlight("", "fight", name) for name in names] or [Highlight("", "fight")]


def loot_taken(things: Iterable[str], taker: str = "") -> list[Highlight]:
    return [Highlight(thing, "loot", taker) for thing in things]
