"""Kodranni's blank sheet."""

from htpy import Node

from wherewithal.games.kodranni.lists import GROUPS, TRACK_OF, Foundation
from wherewithal.games.kodranni.sheet import TOP_HARM
from wherewithal.ui.kit.paper import beside, box, circles, line, lines, part, table, ticks


def _foundation(name: Foundation) -> Node:
    return line(name.title(), circles(TOP_HARM, TRACK_OF[name].title()))


def blank() -> Node:
    groups = [part(title, [_foundation(name) for name in names]) for title, names in GROUPS.items()]
    skills = table(["Skill", "Rating", "Practice"], 8)
    return [
        part("Foundations and Harm", beside(groups), note="Harm that fills a track means Dying."),
        part(
            "Skills", beside(skills, skills), note="Roll Foundation + Skill dice, and a d20 Omen."
        ),
        beside(
            part(
                "Exertion",
                beside(box("Pool", of="Max"), box("Days of food"), box("Days of water")),
                ticks("Dying"),
                note="Resolve + Constitution + Charisma",
            ),
            part(
                "Echoes",
                lines(3, circles(3, "Weight")),
                line("Capacity"),
                note="Intellect + Authority + Strength or Dexterity",
            ),
        ),
        beside(
            part("Items", lines(3), ticks("Light armour", "Heavy armour", "Donned")),
            part("Traits", lines(3), line("Place in the community")),
        ),
    ]
