"""The Exhaustion panel, and the warnings on a tap that would bring Exhaustion."""

import htpy as h
from htpy import Node

from wherewithal.games import meat_space
from wherewithal.games.meat_space.odds import exhaustion_odds
from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.dice import decimal, percent, shape
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import HOUSE_RULE, RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


def downing_warning(sheet: Sheet) -> str:
    """The mark on a tap that brings Exhaustion, if that could leave the character Downed."""
    chance = exhaustion_odds(sheet).downed
    if chance == 1:
        return "Downs"
    return "May Down" if chance else ""


def repeat_warning(sheet: Sheet, *, odds: bool) -> tuple[str, ...]:
    """The die that a repeat would roll and, with `odds`, the average loss and the risk."""
    headline = f"Exhausts: d{sheet.next_exhaustion_die}"
    if not odds:
        return (headline,)
    if not sheet.strain:
        return headline, "No Strain left ", "100% Downed"
    chances = exhaustion_odds(sheet)
    loss = f"−{decimal(chances.expected_loss)} Strain on average"
    if not chances.downed:
        return headline, loss
    return headline, f"{loss} ", f"{percent(chances.downed)} Downed"


@dialog
def exhaustion_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Exhaustion",
        "The first Exhaustion in a Turn rolls the die where it stands. Each further one moves it "
        "up a size first.",
        "The die goes back to a d4 when your own Turn starts.",
        RULING("the ladder runs d4, d6, d8, d10, d12, and stays there."),
        HOUSE_RULE("the ladder goes on to a d20."),
        RULING(
            "tap End Turn after anyone's Turn. Abilities are fresh again but the die stays up, so"
            " a repeated reaction rolls the bigger die."
        ),
        "While your table takes Turns, it starts yours for you, and End my Turn passes it on.",
    )


@remembered()
def _ladder(rungs: tuple[int, ...], standing: int, risk: str, turns: Node) -> Node:
    dice = [
        h.li(aria_current="step" if sides == standing else None)[
            shape(sides, f"d{sides}", "mark" if sides == standing else "", f"d{sides}"),
            h.small["next" if sides == standing else None],
        ]
        for sides in rungs
    ]
    return panel(
        "exhaustion",
        "Exhaustion",
        h.ol(".ladder")[dice],
        row(turns, look="even"),
        aside=h.span(".price", data_price=risk) if risk else None,
        help=exhaustion_help(),
    )


def _turn_buttons(screen: Screen) -> Node:
    if screen.is_seated or screen.is_live:
        from wherewithal.games.meat_space.ui.table_turn import passing  # Not for a lone sheet.

        if own := passing(screen):
            return own
    look = "" if screen.has_remote_party(Sheet) else "primary"
    return [
        button("Start my Turn", do(meat_space.start_turn), look),
        button("End Turn", do(meat_space.end_turn)),
    ]


def exhaustion_panel(sheet: Sheet, screen: Screen) -> Node:
    # The odds are the same on every tile, so a phone shows them once.
    risk = "\n".join(each.strip() for each in repeat_warning(sheet, odds=screen.odds)[1:])
    return _ladder(sheet.ladder, sheet.next_exhaustion_die, risk, _turn_buttons(screen))
