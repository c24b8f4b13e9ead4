"""The Hierarchy Diagram. People are moved by a tap on their name, then a tap on a place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import RANKS, Campaign, Party, Person, Rank
from wherewithal.games.kodranni.community import diagram
from wherewithal.games.kodranni.community.diagram import place, set_apart
from wherewithal.games.kodranni.community.ui import help, people
from wherewithal.games.kodranni.lists import among
from wherewithal.schema import Name
from wherewithal.text.words import name_key, sort_key
from wherewithal.ui.kit.controls import button, icon_button, switch
from wherewithal.ui.kit.emblems import Badge, emblem
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import Tap, do, harmless_action


@dataclass(frozen=True)
class Lifted(Picks):
    """Who is about to be moved, by their key, and the axis on which they were tapped."""

    lifted: Name | None = None
    lifted_from: Name | None = None
    # Whether a move to another axis leaves them on this one too.
    keeps_axis: bool = False

    transient = ("lifted", "lifted_from", "keeps_axis")


@harmless_action
def lift(screen: Screen, person: Name | None = None, axis: Name | None = None) -> None:
    screen.pick(Lifted(person, axis))


@harmless_action
def keep_axis(screen: Screen, on: bool) -> None:
    screen.pick(replace(screen.picked(Lifted), keeps_axis=on))


@dataclass(frozen=True)
class _Diagram:
    campaign: Campaign
    placed: Sequence[Person]
    unplaced: Sequence[Person]
    hand: Lifted
    # For those who have a character's sheet, by their key.
    badges: Mapping[str, Badge]

    @property
    def lifted(self) -> Person | None:
        everyone = (*self.placed, *self.unplaced)
        return next((each for each in everyone if each.key == self.hand.lifted), None)

    def _named(self, names: Iterable[str]) -> list[Person]:
        by_name = {name_key(each.name): each for each in self.placed}
        return [by_name[name_key(name)] for name in names]

    def _name(self, person: Person, axis: str | None, where: str, *, is_covered: bool) -> Node:
        badge = self.badges.get(person.key)
        look, spoken = "person", person.name
        if person.dead:
            look, spoken = "person dead", f"{person.name}, dead"
        elif badge:
            look = "person living"
        label = h.span(dir="auto")[emblem(badge) if badge else None, person.name]
        if is_covered:
            return h.span(class_=look)[label]
        is_lifted = (person.key, axis) == (self.hand.lifted, self.hand.lifted_from)
        tap = lift() if is_lifted else lift(person.key, axis)
        return button(label, tap, look, name=f"{spoken}, {where}", pressed=is_lifted)

    def _spot(
        self, where: str, here: Sequence[Person], move: Tap | None, axis: str | None = None
    ) -> Node:
        """Those who stand somewhere. While someone can be moved here, it is all one button."""
        lifted, target = self.lifted, None
        if move and lifted and lifted not in here:
            target = button("", move, "target", name=f"Move {lifted.name}: {where}")
        standing = [self._name(each, axis, where, is_covered=bool(target)) for each in here]
        return h.div(".spot", role="group", aria_label=where)[standing, target]

    def _cell(self, axis: str, rank: Rank) -> Node:
        campaign, lifted, move = self.campaign, self.lifted, None
        names = [name for name, held in campaign.ranks.items() if held.get(axis) == rank]
        # Outsiders enter as Outcasts.
        if lifted and (rank == "outcast" or not among(campaign.outsiders, lifted.name)):
            leaving = None if self.hand.keeps_axis else self.hand.lifted_from
            move = do(place, lifted.key, axis, rank, leaving=leaving)
        here = self._named(sorted(names, key=sort_key))
        return self._spot(f"{rank.title()} in {axis}", here, move, axis)

    def _band(self, look: str, title: str, here: Sequence[Person], move: Tap | None) -> Node:
        return h.div(class_=["band", look])[h.h3[title], self._spot(title, here, move)]

    def tools(self) -> Node:
        lifted, axis, keeps = self.lifted, self.hand.lifted_from, self.hand.keeps_axis
        if not lifted:
            return [h.span["Tap a name, then its new place."], button("Add a person", people.add())]
        name = lifted.name
        tools: list[Node] = [h.span(role="status")["Where to, for ", h.b(dir="auto")[name], "?"]]
        if axis:
            tools.append(switch(f"Also stay in {axis}", keeps, keep_axis(not keeps)))
        if lifted in self.placed:
            options = people.options(lifted.key, axis)
            tools.append(icon_button("menu", f"Options for {name}", options))
        return [tools, icon_button("close", f"Leave {name} where they are", lift())]

    def drawing(self) -> Node:
        campaign, lifted = self.campaign, self.lifted
        crown = apart = None
        if lifted:
            apart = do(set_apart, lifted.key)
            if not among(campaign.outsiders, lifted.name):
                crown = do(diagram.crown, lifted.key)
        ruler = self._named([campaign.ruler] if campaign.ruler else [])
        tiers = [
            h.div(class_=["tier-row", rank])[
                h.h3[rank.title()], [self._cell(axis, rank) for axis in campaign.axes]
            ]
            for rank in RANKS
        ]
        axes = h.div(".axes")[[h.b[h.span(dir="auto")[axis]] for axis in campaign.axes]]
        return h.div(".drawing", style=f"--axes:{max(1, len(campaign.axes))}")[
            self._band("ruler", "Ruler", ruler, crown),
            [axes, tiers] if campaign.axes else None,
            h.div(".beyond")[
                self._band("unplaced", "Not placed", self.unplaced, None)
                if self.unplaced
                else None,
                self._band("outsiders", "Outsiders", self._named(campaign.outsiders), apart),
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
        help=help.diagram(),
    )


def draw(party: Party, screen: Screen) -> Node:
    characters = party.characters
    badges = {key: screen.badge(key) for key in characters}
    unplaced = [
        party.person(key)
        for key, sheet in characters.items()
        if not (sheet.dead or party.placed_member(key))
    ]
    diagram = _Diagram(party.campaign, party.persons, unplaced, screen.picked(Lifted), badges)
    # An undo, or another tab, may have moved them since they were tapped.
    lifted, axis = diagram.lifted, diagram.hand.lifted_from
    if not lifted or (axis and axis not in party.campaign.ranks_of(lifted.name)):
        diagram = replace(diagram, hand=Lifted())
    return _panel(diagram)
