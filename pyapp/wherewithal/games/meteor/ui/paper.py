"""Meteor's blank sheet."""

from htpy import Node

from wherewithal.games.meteor.gear.slots import SLOTS, ZONES, Zone, free
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import ABILITIES, RESPONSES
from wherewithal.ui.kit.paper import beside, box, circles, column, line, lines, part, ticks


def _zone(zone: Zone) -> Node:
    slot = line(None, circles(3, "Uses"))
    return part(zone.title(), [slot] * free((), zone))


def blank() -> Node:
    zones = {zone: _zone(zone) for zone in ZONES}
    tracks = [box(label(key), of="Max") for key in (*ABILITIES, "hp")]
    return [
        line("Background"),
        part(
            "Abilities and HP",
            beside(tracks, box("Armor")),
            ticks("Deprived", "Critical Damage"),
            note="A Save is a d20, at or under the Ability.",
        ),
        part(
            "Panic",
            beside([line(f"{each.title()}: rank") for each in RESPONSES], line("Rounds left")),
            note="Rank the responses from 1 to 3, likeliest first.",
        ),
        part(
            "Slots",
            beside([column(zones["hands"], zones["body"]), zones["backpack"]]),
            beside(line("Petty items"), line("Money")),
            note=f"Bulky items fill two, and a Fatigue one. With all {SLOTS} full, HP is 0.",
        ),
        part("Skills", beside([column(lines(3))] * 2, column(lines(2), line("Undefined")))),
    ]
