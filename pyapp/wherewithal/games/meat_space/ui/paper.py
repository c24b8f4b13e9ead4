"""Meat Space's blank sheet."""

from htpy import Node

from wherewithal.games.meat_space.sheet import CONDITIONS, POINTS, Sheet
from wherewithal.ui.kit.controls import row
from wherewithal.ui.kit.dice import shape
from wherewithal.ui.kit.paper import beside, box, part, table, ticks


def blank() -> Node:
    points = [box(f"{name}s", of="Max") for name in POINTS.values()]
    ladder = [shape(sides, f"d{sides}", "", f"d{sides}") for sides in Sheet().ladder]
    return [
        part(
            "Strain and Conditions",
            beside(box("Strain", of="Max"), points),
            ticks(*(each.title() for each in CONDITIONS)),
        ),
        part(
            "Exhaustion",
            row(ladder),
            note="Keep a token on the die. Repeat an Ability in a Turn, and its roll costs Strain.",
        ),
        part("Abilities", table(["Ability", "AP", "Quick AP", "Used this Turn"], 12)),
    ]
