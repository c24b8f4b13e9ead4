"""The Hierarchy Diagram. People are moved by a tap on their name, then a tap on a place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import htpy as h
from htpy import Node

from wherewithal.games.kodranni import community
from wherewithal.games.kodranni.campaign import RANKS, Campaign, Party, Rank, among
from wherewithal.games.kodranni.ui import party_help, people
from wherewithal.kit.controls import button, icon_button, switch
from wherewithal.kit.emblems import Badge, emblem
from wherewithal.kit.memo import remembered
from wherewithal.kit.panels import panel
from wherewithal.kit.screen import Picks, Screen
from wherewithal.kit.taps import Tap, do, harmless_action
from wherewithal.schema import Name
from wherewithal.words import name_key, sort_key

# By a name's key, for those who have a character's sheet.
Lives = Mapping[str, Literal["living", "dead"]]


@dataclass(frozen=True)
class Lifted(Picks):
    """Who is about to be moved."""

    lifted: Name | None = None
    lifted_from: Name | None = None
    # Whether a move to another axis leaves them on this one too.
    keeps_axis: bool = False

    fleeting = ("lifted", "lifted_from", "keeps_axis")


@harmless_action
def lift(screen: Screen, person: Name | None = None, axis: Name | None = None) -> None:
    screen.pick(Lifted(person, axis))


@harmless_action
def keep_axis(screen: Screen, on: bool) -> None:
    screen.pick(replace(screen.picked(Lifted), keeps_axis=on))


@dataclass(frozen=True)
class _Diagram:
    campaign: Campaign
    lives: Lives
    unplaced: Sequence[str]
    hand: Lifted
    # By a name's key, as `lives` is.
    badges: Mapping[str, Badge]

    def _name(self, person: str, axis: str | None, where: str, *, is_covered: bool) -> Node:
        life = self.lives.get(name_key(person), "")
        badge = self.badges.get(name_key(person))
        label = h.span(dir="auto")[badge and emblem(badge), person]
        if is_covered:
            return h.span(class_=["person", life])[label]
        is_lifted = (person, axis) == (self.hand.lifted, self.hand.lifted_from)
        return button(
            label,
            lift() if is_lifted else lift(person, axis),
            f"person {life}".strip(),
            name=f"{person}{', dead' * (life == 'dead')}, {where}",
            pressed=is_lifted,
        )

    def _spot(self, where: str, names: Sequence[str], move: Tap | None, axis: str = "") -> Node:
        """Those who stand somewhere. While someone can be moved here, it is all one button."""
        person = self.hand.lifted
        move = None if person in names else move
        target = move and button("", move, "target", name=f"Move {person}: {where}")
        standing = [self._name(name, axis or None, where, is_covered=bool(move)) for name in names]
        return h.div(".spot", role="group", aria_label=where)[standing, target]

    def _cell(self, axis: str, rank: Rank) -> Node:
        campaign, hand, move = self.campaign, self.hand, None
        names = [name for name, held in campaign.ranks.items() if held.get(axis) == rank]
        # Outsiders enter as Outcasts.
        if hand.lifted and (rank == "outcast" or hand.lifted not in campaign.outsiders):
            leaving = None if hand.keeps_axis else hand.lifted_from
            move = do(community.place, hand.lifted, axis, rank, leaving=leaving)
        return self._spot(f"{rank.title()} in {axis}", sorted(names, key=sort_key), move, axis)

    def _band(self, look: str, title: str, names: Sequence[str], move: Tap | None) -> Node:
        return h.div(class_=["band", look])[h.h3[title], self._spot(title, names, move)]

    def tools(self) -> Node:
        person, axis, keeps = self.hand.lifted, self.hand.lifted_from, self.hand.keeps_axis
        if not person:
            return [h.span["Tap a name, then its new place."], button("Add a person", people.add())]
        return [
            h.span(role="status")["Where to, for ", h.b(dir="auto")[person], "?"],
            axis and switch(f"Also stay in {axis}", keeps, keep_axis(not keeps)),
            person not in self.unplaced
            and icon_button("menu", f"Options for {person}", people.options(person, axis)),
            icon_button("close", f"Leave {person} where they are", lift()),
        ]

    def drawing(self) -> Node:
        campaign, person = self.campaign, self.hand.lifted
        may_rule = person and person not in campaign.outsiders
        crown = do(community.crown, person) if may_rule else None
        apart = do(community.set_apart, person) if person else None
        tiers = [
            h.div(class_=["tier-row", rank])[
                h.h3[rank.title()], [self._cell(axis, rank) for axis in campaign.axes]
            ]
            for rank in RANKS
        ]
        axes = h.div(".axes")[[h.b[h.span(dir="auto")[axis]] for axis in campaign.axes]]
        return h.div(".drawing", style=f"--axes:{max(1, len(campaign.axes))}")[
            self._band("ruler", "Ruler", [campaign.ruler] if campaign.ruler else [], crown),
            [axes, tiers] if campaign.axes else None,
            h.div(".beyond")[
                self.unplaced and self._band("unplaced", "Not placed", self.unplaced, None),
                self._band("outsiders", "Outsiders", campaign.outsiders, apart),
            ],
        ]


@remembered()
def _panel(diagram: _Diagram) -> Node:
    return panel(
        "diagram",
        "Hierarchy",
        diagram.drawing(),
        aside=diagram.tools(),
        edit=people.axes(),
        help=party_help.diagram(),
    )


def draw(party: Party, screen: Screen) -> Node:
    campaign, characters = party.campaign, party.characters
    names = {key: party.name(key) for key in characters}
    # The living come last, so that an heir who bears a dead one's name is shown alive.
    bearers = {
        name_key(names[key]): key
        for key in sorted(characters, key=lambda key: not characters[key].dead)
    }
    lives: Lives = {n: "dead" if characters[key].dead else "living" for n, key in bearers.items()}
    badges = {name: screen.badge(key) for name, key in bearers.items()}
    placed = campaign.people
    unplaced = [n for key, n in names.items() if not (characters[key].dead or among(placed, n))]
    hand = screen.picked(Lifted)
    # An undo, or another tab, may have moved them since they were tapped.
    held = campaign.ranks_of(hand.lifted or "")
    if hand.lifted not in [*placed, *unplaced] or hand.lifted_from not in [None, *held]:
        hand = Lifted()
    return _panel(_Diagram(campaign, lives, unplaced, hand, badges))
