"""The art of the front page, made of emblems and drawn dice. Screen readers skip it."""

from collections.abc import Iterable
from functools import cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.catalogue import TITLES
from wherewithal.store.record import Summary
from wherewithal.ui.kit.dice import shape
from wherewithal.ui.kit.emblems import Badge, badge_for, emblem, emblems_of
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.memo import html

_MOST_EMBLEMS = 8


@cache
def art(game: str | None) -> Markup:
    """A game's first three emblems, or a die for a campaign that has several games or none."""
    drawn = [h.i(data_emblem=name) for name in emblems_of(game)[:3]] if game else shape(20, "20")
    return html(h.span(".art", aria_hidden="true")[drawn])


def own_die(game: str) -> Node:
    return shape(about(game).die, str(about(game).die), "mark")


def thrown_dice() -> Node:
    """Each game's die, in its skin."""
    return h.div(".scatter", aria_hidden="true")[
        [h.span(data_skin=game)[own_die(game)] for game in TITLES], shape(6, "5"), shape(12, "9")
    ]


def badge(character: Summary) -> Badge:
    return badge_for(
        character.id, next(iter(character.games), ""), character.emblem, character.colour
    )


def company(members: Iterable[Summary]) -> Node:
    """A row of the members' emblems."""
    return h.span(".company")[[emblem(badge(each)) for each in members][:_MOST_EMBLEMS]]
