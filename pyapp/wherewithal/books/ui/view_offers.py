"""What a stretch of a book's text offers to a table: the creatures and the loot that it names."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from htpy import Node

from wherewithal.books.mentions import Mention, count_in, mentions
from wherewithal.books.outline import Outline
from wherewithal.books.reader import game_modules
from wherewithal.books.ui.view_actions import Count, Rolled
from wherewithal.books.ui.view_creatures import bring_in_button
from wherewithal.engine.model.clock import Clock
from wherewithal.ui.kit.books import Hoard, book_ui
from wherewithal.ui.kit.memo import html


class Seat(NamedTuple):
    """What a book needs of the campaign that it is played in."""

    clocks: Mapping[str, Clock]
    passage: str
    # The games that the party plays. Gear and rules are offered only for those.
    games: tuple[str, ...]
    # The marks of the loot that has been handed out.
    given: frozenset[str]


@lru_cache(maxsize=256)
def loot_buttons(
    text: str, games: tuple[str, ...], hoard: Hoard, headings: tuple[str, ...] = ()
) -> Node:
    return html([book_ui(game).loot_buttons(text, hoard, headings) for game in game_modules(games)])


@lru_cache(maxsize=64)
def creatures_named(outline: Outline, part: int, text: str) -> tuple[Mention, ...]:
    return tuple(mentions(outline, part, text))


def offers_of_row(
    outline: Outline, part: int, rolled: Rolled, seat: Seat, *, is_secret: bool
) -> Node:
    """Each roll is a new find, so its loot is marked as given only for that roll."""
    texts = [event.text for event in rolled.rolled_events]
    named = creatures_named(outline, part, "\n".join(texts))
    offers = [bring_in_button(creature, count, is_named=True) for creature, count in named]
    for index, text in enumerate(texts):
        hoard = Hoard(f"{rolled.rolled_move} {index}", is_secret, seat.given)
        offers.append(loot_buttons(text, seat.games, hoard, rolled.rolled_headings))
    return offers


def is_offered(count: Count, outline: Outline, part: int, games: tuple[str, ...]) -> bool:
    """Whether a roll may have counted creatures or money. No other roll changes the page."""
    named = creatures_named(outline, part, count.words)
    return bool(named or loot_buttons(count.words, games, Hoard()))


def as_rolled(number: str, name: str | None, counts: Sequence[Count]) -> str:
    """How many of a creature come: the total of its dice, if they were rolled in the text."""
    for count in reversed(counts):
        if name and count.notation == number == count_in(count.words, name):
            return str(count.total)
    return number
