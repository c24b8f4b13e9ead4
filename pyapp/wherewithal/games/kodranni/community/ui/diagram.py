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
class Selection(Picks):
    """Who is about to be moved, by their key, and the axis on which they were tapped."""

    selected_person: Name | None = None
    selected_axis: Name | None = None
    # Whether a move to another axis leaves them on this one too.
    keeps_axis: bool = False

    transient = ("selected_person", "selected_axis", "keeps_axis")


@harmless_action
def select_person(screen: Screen, person: Name | None = None, axis: Name | None = None) -> None:
    screen.pick(Selection(person, axis))


@harmless_action
def keep_axis(screen: Screen, on: bool) -> None:
    screen.pick(replace(screen.picked(Selection), keeps_axis=on))


@dataclass(frozen=True)
class _Diagram:
    campaign: Campaign
    placed: Sequence[Person]
    unplaced: Sequence[Person]
    selection: Selection
    # For those who have a character's sheet, by their key.
    badges: Mapping[str, Badge]

    @property
    def selected(self) -> Person | None:
        everyone = (*self.placed, *self.unplaced)
        return next((each for each in everyone if each.key == self.selection.selected_person), None)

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
        is_selected = person == self.selected and axis == self.selection.selected_axis
        tap = select_person() if is_selected else select_person(person.key, axis)
        return button(label, tap, look, name=f"{spoken}, {where}", pressed=is_selected)

    def _spot(
        self, where: str, here: Sequence[Person], move: Tap | None, axis: str | None = None
    ) -> Node:
        """One place on the Diagram. While the selected person can move here, a button covers it."""
        selected, target = self.selected, None
        if move and selected and selected not in here:
            target = button("", move, "target", name=f"Move {selected.name}: {where}")
        standing = [self._name(each, axis, where, is_covered=bool(target)) for each in here]
        return h.div(".spot", role="group", aria_label=where)[standing, target]

    def _cell(self, axis: str, rank: Rank) -> Node:
        campaign, selected, move = self.campaign, self.selected, None
        names = [name for name, held in campaign.ranks.items() if held.get(axis) == rank]
        # Outsiders enter as Outcasts.
        if selected and (rank == "outcast" or not among(campaign.outsiders, selected.name)):
            leaving = None if self.selection.keeps_axis else self.selection.selected_axis
            move = do(place, selected.key, axis, rank, leaving=leaving)
        here = self._named(sorted(names, key=sort_key))
        return self._spot(f"{rank.title()} in {axis}", here, move, axis)

    def _band(self, look: str, title: str, here: Sequence[Person], move: Tap | None) -> Node:
        return h.div(class_=["band", look])[h.h3[title], self._spot(title, here, move)]

    def tools(self) -> Node:
        selected = self.selected
        axis, keeps = self.selection.selected_axis, self.selection.keeps_axis
        if not selected:
            return [h.span["Tap a name, then its new place."], button("Add a person", people.add())]
        name = selected.name
        tools: list[Node] = [h.span(role="status")["Where to, for ", h.b(dir="auto")[name], "?"]]
        if axis:
            tools.append(switch(f"Also stay in {axis}", keeps, keep_axis(not keeps)))
        if selected in self.placed:
            options = people.options(selected.key, axis)
            tools.append(icon_button("menu", f"Options for {name}", options))
        return [tools, icon_button("close", f"Leave {name} where they are", select_person())]

    def drawing(self) -> Node:
        campaign, selected = self.campaign, self.selected
        crown = apart = None
        if selected:
            apart = do(set_apart, selected.key)
            if not among(campaign.outsiders, selected.name):
                crown = do(diagram.crown, selected.key)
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
    diagram = _Diagram(party.campaign, party.persons, unplaced, screen.picked(Selection), badges)
    # An undo, or another tab, may have moved them since they were tapped.
    selected, axis = diagram.selected, diagram.selection.selected_axis
    if not selected or (axis and axis not in party.campaign.ranks_of(selected.name)):
        diagram = replace(diagram, selection=Selection())
    return _panel(diagram)
