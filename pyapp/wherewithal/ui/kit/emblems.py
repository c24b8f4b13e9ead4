"""A person's emblem and colour. Only their names are here: the drawings come in a style sheet."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.colours import COLOURS, DEFAULT_COLOURS, colour_of, stable_hash
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.memo import html


class Badge(NamedTuple):
    emblem: str
    colour: str
    is_foe: bool = False
    # The 2 of "Wolf 2". It is drawn on the emblem, because a long name may be cut short.
    number: int = 0


@cache
def all_emblems() -> tuple[str, ...]:
    games = [about(game) for game in TITLES]
    return tuple(dict.fromkeys(name for g in games for name in (*g.emblems, *g.foe_emblems)))


def emblems_of(game: str, *, is_foe: bool = False) -> Sequence[str]:
    """The emblems that this game's characters, or its opponents, get by default."""
    own = game in TITLES and (about(game).foe_emblems if is_foe else about(game).emblems)
    return own or all_emblems()


@lru_cache(maxsize=256)
def badge_for(key: str, game: str, emblem: str = "", colour: str = "") -> Badge:
    """An emblem or colour that was not chosen is derived from `key`, alike on every device."""
    emblems = emblems_of(game)
    rest = stable_hash(key) // len(DEFAULT_COLOURS)
    return Badge(
        emblem if emblem in all_emblems() else emblems[rest % len(emblems)],
        colour_of(key, colour),
    )


@lru_cache(maxsize=256)
def _foe_badge(name: str, game: str, emblem: str, colour: str) -> Badge:
    """Derives the emblem from the name, so that copies look alike and a wolf gets the wolf."""
    # This is imported late because a lone sheet never needs it.
    from wherewithal.engine.table_commands.roster import split_number

    kind, number = split_number(name.casefold())
    if emblem not in all_emblems():
        own, words = emblems_of(game, is_foe=True), kind.split()
        named = (each for each in (*own, *all_emblems()) if each.partition("-")[0] in words)
        emblem = next(named, own[stable_hash(kind) % len(own)])
    return Badge(emblem, colour if colour in COLOURS else "red", True, number)


def game_of(character: Character) -> str:
    return next(iter(character.sheets or character.drafts))


def badge_of(key: str, character: Character) -> Badge:
    return badge_for(key, game_of(character), character.emblem, character.colour)


def foe_badge(opponent: Character) -> Badge:
    badge = _foe_badge(opponent.name, game_of(opponent), opponent.emblem, opponent.colour)
    if opponent.ally:
        return badge_for(opponent.name, game_of(opponent), badge.emblem, opponent.colour)
    return badge


@lru_cache(maxsize=256)
def emblem(badge: Badge) -> Markup:
    """Draws an emblem. It is always next to a name, so screen readers skip it."""
    return html(
        h.span(
            class_="emblem hostile" if badge.is_foe else "emblem",
            data_emblem=badge.emblem,
            data_colour=badge.colour,
            data_number=badge.number or None,
            aria_hidden="true",
        )
    )
