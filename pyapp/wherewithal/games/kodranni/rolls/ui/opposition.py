"""The opponent's pool before a roll, and their Marks and what follows from them after it."""

from htpy import Node

from wherewithal.engine.commands import OMITTED
from wherewithal.games.kodranni.lists import TIERS
from wherewithal.games.kodranni.rolls.roll import roll
from wherewithal.games.kodranni.rolls.sent import offer_to_tide, settle_roll
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, pick_opponent
from wherewithal.games.kodranni.sheet import Marks, Sheet
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.schema import Json, Name
from wherewithal.ui.kit.controls import button, hint, number_pad, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, action, dialog, do


@action
def add_marks(screen: Screen, marks: Marks | None) -> None:
    screen.amend(roll, OMITTED, against=marks)


@dialog
def against(_screen: Screen, _form: Form, sent: Name | None = None) -> Dialog:
    """`sent` is the id of a sent roll. Without one, the last roll is played again."""

    def add(marks: int | None) -> Tap:
        return do(settle_roll, sent, marks) if sent else add_marks(marks)

    pad = number_pad(range(15), add, "{} Marks")
    return Dialog("The opponent's Marks", [pad, row(button("Unopposed", add(None)))])


def _buttons(harm: int, sent: str | None = None) -> list[Node]:
    buttons = [button("Opponent's Marks", against(sent))]
    if harm:
        buttons.append(button("Take Harm…", wounds_ui.harm(harm)))
    return buttons


def follow_up(_sheet: Sheet, step: Json, result: Json) -> Node:
    return _buttons(result["harm"]) if step.get("do") in ("roll", "roll_pool") else None


def follow_up_on_phone(screen: Screen, step: Json, result: Json) -> Node:
    """The last roll stays open through the table's updates, until the table has answered it."""
    # A lone sheet never needs it.
    from wherewithal.games.kodranni.campaign import Party

    rolls, command = screen.sheet(Sheet).sent_rolls, step.get("do")
    if not rolls or (last := rolls[-1]).answered:
        return None
    is_last_roll = (result.get("marks"), result.get("omen")) == (last.marks, last.omen)
    buttons = []
    if is_last_roll or command == "offer_to_tide":
        buttons = _buttons(last.harm, last.uid)
    elif command != "harm":
        return None
    tide = screen.party(Party).campaign.tide if screen.has_remote_party(Sheet) else None
    if tide and not tide.routed and last.against is not None and not last.linked:
        buttons.append(button("Move the Tide", do(offer_to_tide, last.uid)))
    return buttons


@dialog
def opponent(screen: Screen, _form: Form) -> Dialog:
    chosen = screen.picked(Chosen)
    dice, theirs = chosen.their_dice, chosen.their_tier
    tiers = [
        button(f"d{tier} {name}", pick_opponent(dice, tier).staying(), pressed=tier == theirs)
        for tier, name in TIERS.items()
    ]
    body: Node = [
        hint("How many dice will they roll? This is for the odds; add their Marks afterwards."),
        row(tiers, look="even"),
        number_pad(range(1, 13), lambda number: pick_opponent(number, theirs), "{} dice"),
        row(button("Unopposed", pick_opponent(None, theirs))),
    ]
    return Dialog("The opponent's pool", body)
