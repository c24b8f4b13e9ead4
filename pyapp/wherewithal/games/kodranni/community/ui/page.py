"""The community's page: Fortunes, the Hierarchy Diagram, Myths, Echoes and the dead."""

from collections.abc import Mapping

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.games.kodranni.campaign import FORTUNE_NAMES, TOP_FORTUNE, Fortune, Party
from wherewithal.games.kodranni.community.fortunes import set_fortune
from wherewithal.games.kodranni.community.ui import diagram, echoes, help, myths
from wherewithal.ui.kit.controls import button, menu, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import print_page
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

# A leaf, two rings, a sack, a banner and a flame, on a 24-unit grid.
_EMBLEMS: dict[Fortune, str] = {
    "vitality": "M6 18C4 10 10 5 19 5c0 9-5 15-13 13zM4 20l10-10",
    "cohesion": "M9 7a5 5 0 100 10A5 5 0 009 7zM15 7a5 5 0 100 10 5 5 0 000-10z",
    "surplus": "M10 8L8 4h8l-2 4zM10 8c-7 5-7 12 2 12s9-7 2-12",
    "standing": "M7 21V3M7 5h12l-3 4 3 4H7",
    "tradition": "M12 3c1 5 6 7 6 12a6 6 0 01-12 0c0-2 1-4 3-5 0 2 1 3 2 3-1-4-1-7 1-10z",
}


def _seal(fortune: Fortune, rating: int) -> Node:
    """A ring of three arcs, one lit for each point."""
    arcs = [
        h.circle(
            class_="on" if arc < rating else None,
            cx=12, cy=12, r=16, pathLength=360, stroke_dasharray="104 256",
            transform=f"rotate({120 * arc - 82} 12 12)",
        )
        for arc in range(TOP_FORTUNE)
    ]  # fmt: skip
    emblem = Markup('<path d="{}"/>').format(_EMBLEMS[fortune])
    return h.svg(".seal", viewBox="-7 -7 38 38", aria_hidden="true")[arcs, emblem]


@dialog
def choose_fortune(screen: Screen, _form: Form, fortune: Fortune) -> Dialog:
    now = screen.party(Party).campaign.fortunes[fortune]
    choices = [
        button(
            [_seal(fortune, rating), f"{name} ", h.small[rating]],
            do(set_fortune, fortune, rating),
            "fortune-rating",
            pressed=rating == now,
        )
        for rating, name in enumerate(FORTUNE_NAMES)
    ]
    return Dialog(fortune.title(), menu(choices))


@remembered()
def _fortunes(ratings: Mapping[Fortune, int]) -> Node:
    seals = [
        button(
            [
                _seal(fortune, rating),
                h.span[h.b[fortune.title()], " ", h.small[FORTUNE_NAMES[rating]]],
            ],
            choose_fortune(fortune),
            data_rating=str(rating),
        )
        for fortune, rating in ratings.items()
    ]
    return panel("fortunes", "Fortunes", h.div(".seals")[seals], help=help.fortunes())


def draw(party: Party, screen: Screen) -> Node:
    return h.div(".community")[
        _fortunes(party.campaign.fortunes),
        diagram.draw(party, screen),
        myths.draw(party.campaign.myths),
        echoes.carried_panel(party),
        echoes.dead_panel(party),
        row(button("Print this page", print_page())),
    ]
