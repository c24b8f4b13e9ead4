"""A card for everyone at the table: the party first, and then its opponents."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.model.campaign import MAX_SEATS, Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.campaigns import set_absent
from wherewithal.engine.table_commands.characters import throw
from wherewithal.pages.campaign import addresses, seats
from wherewithal.ui.kit.controls import button, hint, icon_button, row
from wherewithal.ui.kit.emblems import badge_of, emblem, foe_badge
from wherewithal.ui.kit.game import Marks, table_ui
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import flag
from wherewithal.ui.kit.taps import do


class Standing(NamedTuple):
    """All that a card shows beyond the character."""

    is_opponent: bool
    is_absent: bool
    # A word for why this card stands out, if it does.
    spotlight: str
    marks: tuple[Marks, ...]
    # Whether it has left its place, and collapsed behind the others.
    is_aside: bool


def out_of_play(campaign: Campaign, seated: Mapping[str, Character]) -> set[str]:
    """The dead and the absent."""
    return {
        seat
        for seat, each in seated.items()
        if seat in campaign.absent
        or (each.games and all(table_ui(g).is_dead(each.sheets[g]) for g in each.games))
    }


def _body(seat: str, character: Character, marks: Sequence[Marks]) -> Node:
    if not character.sheets:
        carry_on = h.a(".button", href=addresses.sheet_of(seat))["Go on making them"]
        return [hint("Not finished yet."), row(carry_on, look="even")]
    sheets = [
        h.div(".card-sheet", data_game=game)[table_ui(game).card(character.sheets[game])]
        for game in character.games
    ]
    rolls = [button(f"Roll {text}", do(throw, text, seat)) for text in character.rolls]
    buttons = [each.buttons for each in marks]
    return [sheets or hint("No sheet to show yet."), buttons, rolls and row(rolls, look="rolls")]


def _card(seat: str, character: Character, standing: Standing) -> Node:
    name, games = character.title, character.games
    is_opponent, is_absent, spotlight, marks, is_aside = standing
    badge = foe_badge(character) if is_opponent else badge_of(seat, character)
    is_fallen = bool(games) and all(table_ui(g).is_fallen(character.sheets[g]) for g in games)
    flags = [
        is_absent and flag("Absent", grave=False),
        is_aside and not is_absent and flag("Dead"),
        spotlight and flag(spotlight),
        [flag(text, grave=False) for each in marks for text in each.flags],
    ]
    title = h.span[name]
    header = h.header(data_colour=badge.colour)[
        emblem(badge),
        h.h3(dir="auto")[title if is_opponent else h.a(href=addresses.sheet_of(seat))[title]],
        any(flags) and h.div(".standing")[flags],
        [each.corner for each in marks],
        icon_button("menu", f"Options for {name}", seats.options(seat)),
    ]
    states = {"foe": is_opponent, "absent": is_absent, "fallen": is_fallen, "spotlit": spotlight}
    look = [
        "card",
        *filter(states.get, states),
        is_aside and "collapsed",
        *(each.look for each in marks),
    ]
    about = {"id": f"seat-{seat}", "data-who": seat, "data-skin": next(iter(games), None)}
    back = button("Back at the table", do(set_absent, seat, absent=False))
    body = row(back, look="even") if is_absent else not is_aside and _body(seat, character, marks)
    return h.div(about, class_=look, role="group", aria_label=name)[header, body]


@lru_cache(maxsize=2 * MAX_SEATS)
def _memo_of(_seat: str) -> Callable[[str, Character, Standing], Markup]:
    """One for each seat, so that finding a card takes no longer at a full table."""
    return remembered()(_card)


def cards(
    campaign: Campaign,
    seated: Mapping[str, Character],
    lit: Mapping[str, str],
    marked: Sequence[Mapping[str, Marks]],
    aside: Collection[str],
) -> Node:
    def side(key: str, title: str, members: list[str]) -> Node:
        drawn = Markup().join([card(seat) for seat in sorted(members, key=aside.__contains__)])
        return (
            members
            and h.section(class_=f"seating {key}", data_key=key)[
                h.h2(".visually-hidden")[title], h.div(".cards")[drawn]
            ]
        )

    def card(seat: str) -> Markup:
        marks = tuple(each[seat] for each in marked if seat in each)
        is_opponent, is_absent = seat in campaign.opponents, seat in campaign.absent
        standing = Standing(is_opponent, is_absent, lit.get(seat, ""), marks, seat in aside)
        return _memo_of(seat)(seat, seated[seat], standing)

    return [
        side("friends", "At the table", [s for s in seated if s not in campaign.opponents]),
        side("foes", "Opponents", [s for s in seated if s in campaign.opponents]),
    ]
