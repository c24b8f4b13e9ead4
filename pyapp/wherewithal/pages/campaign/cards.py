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
from wherewithal.pages.campaign import addresses, card_menu
from wherewithal.ui.kit.controls import button, hint, icon_button, row
from wherewithal.ui.kit.emblems import badge_of, emblem, foe_badge
from wherewithal.ui.kit.game import Marks, table_ui
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import flag
from wherewithal.ui.kit.taps import do


class CardState(NamedTuple):
    """All that a card shows beyond the character."""

    is_opponent: bool
    is_absent: bool
    # A word for why this card stands out, if it does.
    spotlight: str
    marks: tuple[Marks, ...]
    # Whether it has shrunk to its header, and moved to the end.
    is_collapsed: bool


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


def _header(seat: str, character: Character, state: CardState) -> Node:
    name = character.title
    badge = foe_badge(character) if state.is_opponent else badge_of(seat, character)
    flags = []
    if state.is_absent:
        flags.append(flag("Absent", grave=False))
    elif state.is_collapsed:
        flags.append(flag("Dead"))
    if state.spotlight:
        flags.append(flag(state.spotlight))
    if character.ally:
        flags.append(flag("Ally", grave=False))
    flags += [flag(text, grave=False) for each in state.marks for text in each.flags]
    title = h.span[name]
    if not state.is_opponent:
        title = h.a(href=addresses.sheet_of(seat))[title]
    return h.header(data_colour=badge.colour)[
        emblem(badge),
        h.h3(dir="auto")[title],
        bool(flags) and h.div(".standing")[flags],
        [each.corner for each in state.marks],
        icon_button("menu", f"Options for {name}", card_menu.options(seat)),
    ]


def _conditions(character: Character) -> Node:
    if not character.conditions:
        return None
    return h.ul(".marks", aria_label="Conditions")[
        [h.li(dir="auto")[each] for each in character.conditions]
    ]


def _card(seat: str, character: Character, state: CardState) -> Node:
    games = character.games
    is_fallen = bool(games) and all(table_ui(g).is_fallen(character.sheets[g]) for g in games)
    classes = {
        "card": True,
        "foe": state.is_opponent,
        "ally": character.ally,
        "absent": state.is_absent,
        "fallen": is_fallen,
        "spotlit": bool(state.spotlight),
        "collapsed": state.is_collapsed,
    }
    look = [name for name, is_on in classes.items() if is_on]
    look += [each.look for each in state.marks]
    body: Node = None
    if state.is_absent:
        body = row(button("Back at the table", do(set_absent, seat, absent=False)), look="even")
    elif not state.is_collapsed:
        body = [_body(seat, character, state.marks), _conditions(character)]
    about = {"id": f"seat-{seat}", "data-who": seat, "data-skin": next(iter(games), None)}
    return h.div(about, class_=look, role="group", aria_label=character.title)[
        _header(seat, character, state), body
    ]


@lru_cache(maxsize=2 * MAX_SEATS)
def _memo_of(_seat: str) -> Callable[[str, Character, CardState], Markup]:
    """Each seat has its own memo, so that looking a card up stays quick at a full table."""
    return remembered()(_card)


def cards(
    campaign: Campaign,
    seated: Mapping[str, Character],
    spotlights: Mapping[str, str],
    marked: Sequence[Mapping[str, Marks]],
    collapsed: Collection[str],
) -> Node:
    def card(seat: str) -> Markup:
        state = CardState(
            is_opponent=seat in campaign.opponents,
            is_absent=seat in campaign.absent,
            spotlight=spotlights.get(seat, ""),
            marks=tuple(each[seat] for each in marked if seat in each),
            is_collapsed=seat in collapsed,
        )
        return _memo_of(seat)(seat, seated[seat], state)

    def side(key: str, title: str, members: list[str]) -> Node:
        if not members:
            return None
        in_play_first = sorted(members, key=lambda seat: seat in collapsed)
        return h.section(class_=f"seating {key}", data_key=key)[
            h.h2(".visually-hidden")[title], h.div(".cards")[[card(s) for s in in_play_first]]
        ]

    foes = [seat for seat in seated if seat in campaign.opponents and not seated[seat].ally]
    return [
        side("friends", "At the table", [seat for seat in seated if seat not in foes]),
        side("foes", "Opponents", foes),
    ]
