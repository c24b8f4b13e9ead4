"""What a campaign adds to a member's own sheet. A lone sheet never loads it."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import FORTUNE_NAMES, Party
from wherewithal.games.kodranni.community.ui import echoes, help
from wherewithal.games.kodranni.lists import among
from wherewithal.games.kodranni.myths import Myth
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.ui.kit.panels import panel, tags
from wherewithal.ui.kit.screen import Screen


def _standing(party: Party, name: str) -> list[str]:
    campaign = party.campaign
    held = [f"{rank.title()} in {axis}" for axis, rank in campaign.ranks_of(name).items()]
    if among(campaign.outsiders, name):
        return ["Outsider"]
    if campaign.is_ruler(name):
        return ["Ruler", *held]
    return held or ["Not placed"]


def _community(party: Party, key: str, *, is_here: bool) -> Node:
    campaign = party.campaign
    fortunes = [f"{name.title()}: {FORTUNE_NAMES[n]}" for name, n in campaign.fortunes.items()]
    myths = [
        h.li[h.b(dir="auto")[myth.title], " ", h.small["; ".join(myth.effects)]]
        for myth in campaign.active_myths
    ]
    omens = [f"{omen.face}: {omen.meaning}" for omen in campaign.omens]
    body: Node = [
        tags(fortunes),
        myths and [h.h3["Active Myths"], h.ul[myths]],
        omens and [h.h3["Scene Omens"], tags(omens)],
        is_here and echoes.on_a_sheet(party, key),
    ]
    aside = ", ".join(_standing(party, party.person(key).name))
    return panel("belonging", "Community", body, aside=aside, help=help.myths())


def additions(sheet: Sheet, screen: Screen) -> tuple[tuple[Myth, ...], tuple[str, ...], Node]:
    """The active Myths, the Traits with those that the Myths give, and the community's panel."""
    party = screen.party(Party)
    if sheet.dead or screen.who not in party.characters:
        return (), sheet.traits, None
    given = [f"{t} (Myth)" for t in party.campaign.myth_traits if not among(sheet.traits, t)]
    community = _community(party, screen.who, is_here=screen.is_seated)
    return party.campaign.active_myths, (*sheet.traits, *given), community
