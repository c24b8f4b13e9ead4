"""The party as a player sees it: everyone's state, and what they all share."""

from collections.abc import Mapping
from dataclasses import replace

import htpy as h
from htpy import Node

from wherewithal.engine.model.character import Character
from wherewithal.engine.player_view import Contest, Fact, Glance, player_view
from wherewithal.sync.protocol import Member, PublicState
from wherewithal.ui.kit.controls import bar
from wherewithal.ui.kit.emblems import badge_for, emblem
from wherewithal.ui.kit.panels import flag, tags


def crest(member: Member) -> Node:
    return emblem(
        badge_for(member.id, next(iter(member.glances), ""), member.emblem, member.colour)
    )


def _glance(glance: Glance) -> Node:
    level = h.p(".level")[h.small[glance.track], " ", h.b[glance.now], h.small[f"/{glance.top}"]]
    states = [[flag(each), " "] for each in glance.states]
    return [level, bar(glance.now, glance.top), h.p(".states")[states] if states else None]


def _member(member: Member, *, is_own: bool) -> Node:
    return h.li(class_="own" if is_own else None, aria_current="true" if is_own else None)[
        h.p(".name")[crest(member), h.b(dir="auto")[member.name], " "],
        [_glance(each) for each in member.glances.values() if each],
    ]


def with_own_sheet(public: PublicState, who: str, character: Character) -> PublicState:
    """The player's own sheet is newer than what the table last said of it."""
    glances = {game: player_view(game).glance(character.sheets[game]) for game in character.games}
    shown = (m._replace(glances=glances) if m.id == who else m for m in public.members)
    return replace(public, members=tuple(shown))


def members(public: PublicState, own_id: str = "") -> Node:
    if not public.members:
        return None
    return h.ul(".glances")[[_member(each, is_own=each.id == own_id) for each in public.members]]


def _contest(contest: Contest) -> Node:
    sides = [h.p[h.b(dir="auto")[name], " ", h.small[words]] for name, words in contest[:2]]
    return [bar(contest.now, contest.top), h.div(".sides")[sides]]


def _fact(heading: str, fact: Fact) -> Node:
    if isinstance(fact, str):
        return h.div(".figure")[h.dt[heading], h.dd(dir="auto")[fact]]
    if isinstance(fact, Contest):
        return h.div(".contest")[h.dt[heading], h.dd[_contest(fact)]]
    return h.div[h.dt[heading], h.dd[tags(fact)]]


def facts(by_heading: Mapping[str, Fact]) -> Node:
    shown = [_fact(heading, fact) for heading, fact in by_heading.items() if fact]
    return h.dl(".facts")[shown] if shown else None
