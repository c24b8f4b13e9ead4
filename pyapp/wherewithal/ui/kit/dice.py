"""Dice drawn in their own shapes, and odds drawn as charts."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count, groupby
from math import ceil

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.dice import Die
from wherewithal.engine.catalogue import TITLES
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.memo import html

# Outline, facets and the height of the number, on a 48-unit grid.
_SQUARE = ("M10 5h28a5 5 0 015 5v28a5 5 0 01-5 5H10a5 5 0 01-5-5V10a5 5 0 015-5z", "", 24)
_ROUND = ("M24 3a21 21 0 100 42 21 21 0 000-42z", "", 24)
_SHAPES = {
    4: ("M24 3l22 40H2z", "", 30),
    6: _SQUARE,
    8: ("M24 1l23 23-23 23L1 24z", "M1 24l23 12 23-12", 22),
    10: ("M24 1l22 21v8L24 47 2 30v-8z", "M24 1L10 29l14 9 14-9zM2 30l8-1M46 30l-8-1M24 38v9", 24),
    12: ("M24 2l23 17-9 27H10L1 19z", "M24 9l16 12-6 19H14L8 21z", 26),
    20: ("M24 1l20 11v24L24 47 4 36V12z", "M24 6L7 35h34zM4 12l20-6 20 6M7 35l17 12 17-12", 26),
}
# These roles say how a die counts. Any other role says what the die is for.
_COUNTING = ("dropped", "mark", "fate")
_MOST_BARS = 40
_BADGE = Markup('<g class="badge"><circle cx="41" cy="8" r="7.5"/><path d="M37 8h8M41 4v8"/></g>')


def _named(role: str) -> str:
    """Turns a role into a caption. A role of two letters is an abbreviation."""
    return role.upper() if len(role) == 2 else role.replace("-", " ").title()


def _purpose(die: Die) -> str:
    return next((role for role in die.role.split() if role not in _COUNTING), "")


def describe(die: Die) -> str:
    roles = [role for role in die.role.split() if role != "fate"]
    named = ", ".join(role if role == "dropped" else _named(role) for role in roles)
    return f"{die.text} ({named})" if named else die.text


@lru_cache(maxsize=256)
def shape(sides: int, text: str, role: str = "", label: str | None = None) -> Markup:
    """Draws a die showing `text`. Without a `label`, screen readers skip it."""
    outline, facets, middle = _SHAPES.get(sides, _ROUND)
    is_badged = text and any(about(game).badged_role in role.split() for game in TITLES if role)
    spoken = {"role": "img", "aria-label": label} if label else {"aria-hidden": "true"}
    size = {1: 20, 2: 17, 3: 13}.get(len(text), 10)
    if sides == 4:
        size -= 2  # A triangle has less room.
    return html(
        h.svg(".die", spoken, viewBox="0 0 48 48", data_role=role or None)[
            h.path(d=outline),
            h.path(".facets", d=facets) if facets else None,
            _BADGE if is_badged else None,
            h.text(x=24, y=middle + size // 3 + 1, font_size=size)[text] if text else None,
        ]
    )


def _drawn(die: Die) -> Markup:
    return shape(die.sides, die.shown, die.role, describe(die))


@lru_cache(maxsize=128)
def _captioned(purpose: str, dice: tuple[Die, ...]) -> Markup:
    # The caption is hidden from screen readers, because each die's label already has it.
    caption = h.small(aria_hidden="true")[_named(purpose) or "Pool"]
    return html(h.div(".run")[h.div[[_drawn(die) for die in dice]], caption])


def _size_class(number: int) -> str | None:
    """The more dice there are, the smaller the style sheet draws them."""
    if number > 12:
        return "heap"
    if number > 5:
        return "many"
    return "pair" if number < 3 else None


def rolled(dice: Iterable[Die]) -> Node:
    """Draws rolled dice. Neighbouring dice with the same purpose share a caption."""
    if not (thrown := tuple(dice)):
        return None
    size = _size_class(len(thrown))
    if not any(map(_purpose, thrown)):
        return h.div(class_=["dice", size])[[_drawn(die) for die in thrown]]
    runs = [_captioned(purpose, tuple(same)) for purpose, same in groupby(thrown, _purpose)]
    return h.div(class_=["dice", size])[runs]


def percent(chance: Fraction) -> str:
    """Formats a chance. Only an impossible or a certain one reads 0% or 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


def decimal(value: Fraction) -> str:
    return f"{float(value):.1f}".replace("-", "−")


def _span(totals: range) -> str:
    first, last = (str(total).replace("-", "−") for total in (totals[0], totals[-1]))
    return first if first == last else f"{first} to {last}"


def chart(chances: Mapping[int, Fraction], name: str, *, lit: int | None = None) -> Node:
    """A bar for each total. With many totals, each bar stands for an equal run of them."""
    low, high = min(chances), max(chances)
    if len(chances) <= _MOST_BARS:
        bins = [range(total, total + 1) for total in chances]
    else:
        # The width is a round number, so that a d100 has no short last bar.
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width = next(each for each in widths if (high - low) // each < _MOST_BARS)
        bins = [range(start, min(start + width, high + 1)) for start in range(low, high + 1, width)]
    shares = [
        sum((p for total, p in chances.items() if total in each), Fraction()) for each in bins
    ]
    tallest, label_every = max(shares), ceil(len(bins) / 10)
    bars = [
        h.span(
            style=f"--share:{int(100 * share / tallest)}%",
            class_="lit" if lit is not None and lit in each else None,
        )[
            h.small[percent(share)] if len(bins) <= 8 else None,
            h.i,
            h.b[None if index % label_every else _span(each[:1])],
        ]
        for index, (each, share) in enumerate(zip(bins, shares, strict=True))
    ]
    spoken = ", ".join(f"{_span(each)}: {percent(s)}" for each, s in zip(bins, shares, strict=True))
    drawn = h.div(".chart", role="img", aria_label=f"{name}. {spoken}")[bars]
    if len(bins[0]) == 1:
        return drawn
    runs = f"Each bar is {len(bins[0])} totals together: the first is {_span(bins[0])}."
    return [drawn, h.p(".hint")[runs]]
