"""Meat Space at the GM's table."""

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.party import Party, end_fight, next_turn, start_fight
from wherewithal.games.meat_space.sheet import Sheet, stops_abilities
from wherewithal.games.meat_space.ui import abilities, opponents
from wherewithal.games.meat_space.ui.strain import condition_toggles, status, strain_stepper
from wherewithal.ui.kit.controls import button, hint, meter, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import TableUI
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@dialog
def choose_ability(screen: Screen, _form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    listed = h.div(".meat-space")[abilities.tiles(sheet, odds=screen.odds)]
    left = abilities.points_left(sheet)
    other = row(button("Perform another…", abilities.perform()))
    body: Node = [
        status(sheet),
        hint(f"Left this Turn: {left}.") if left else None,
        listed,
        other,
    ]
    return Dialog("Perform an Ability", body)


def _card(sheet: Sheet) -> Node:
    strain = strain_stepper(sheet.strain, sheet.strain_max, is_downed=sheet.is_downed)
    track = meter("Strain", strain, sheet.strain, sheet.strain_max)
    die = f"d{sheet.next_exhaustion_die}"
    if not sheet.opponent:
        perform = h.div(".performs")[
            button("Perform…", choose_ability()), h.small[f"Exhaustion {die}"]
        ]
    else:
        # An opponent's card is narrow, and has room for one short fact.
        left = die if sheet.action_points is None else f"{sheet.action_points} AP"
        perform = h.div[button(["Perform…", " ", h.small[left]], choose_ability(), "perform")]
    flags = [flag(each.title(), grave=stops_abilities(each)) for each in sheet.conditions]
    return [h.div(".tracks")[track, perform], row(flags, look="flags")]


def _in_brief(sheet: Sheet) -> str:
    return " · ".join([f"{sheet.strain} Strain", *(each.name for each in sheet.abilities[:4])])


@remembered()
def _order(acting: str, waiting: tuple[str, ...]) -> Node:
    names = [
        h.span[" › " if place else "Next: ", h.bdi[name]] for place, name in enumerate(waiting)
    ]
    return [h.b["Turn: ", h.bdi[acting], ". "] if acting else None, names]


def _fight_button(party: Party) -> Node:
    # Another game at the same table may have fight buttons of its own.
    fight, look = ("Meat Space fight", "long") if party.bystanders else ("fight", "")
    if party.campaign.round:
        return button(f"End {fight}", do(end_fight), look)
    return button(f"Start a {fight}", do(start_fight), look)


def _menu_buttons(party: Party) -> Node:
    if party.campaign.turn and not party.campaign.round:
        return button("Stop taking Turns", do(end_fight))
    return None


def _turns(party: Party) -> Node:
    turn = party.campaign.turn
    waiting = tuple(party.name(key) for key in party.turn_order if key != turn)
    acting = party.name(turn) if turn and turn in party.members else ""
    number = party.campaign.round
    return h.span(".turn-order")[
        h.b[f"Round {number}. "] if number else None, _order(acting, waiting)
    ]


def _spotlight(party: Party) -> tuple[str, str] | None:
    turn = party.campaign.turn
    return (turn, "Turn") if turn and turn in party.members else None


UI: TableUI[Sheet, Party] = TableUI(
    card=_card,
    first_buttons=button("Next Turn", do(next_turn), "primary"),
    help=[
        "Next Turn ends the Turn for everyone in Meat Space and starts the next seat's, an "
        "opponent's too. A card's options change the order.",
        "Start a fight gives the first seat the Turn, and counts rounds until End fight.",
        "Tap the number on a card to take any amount of Strain from it.",
        "Our ruling: a Downed opponent takes no Turn.",
        "Our ruling: the end of a fight resets everyone's Abilities, points and Exhaustion die.",
    ],
    aside=_turns,
    is_fighting=lambda party: party.campaign.round > 0,
    fight_buttons=_fight_button,
    menu_buttons=_menu_buttons,
    card_menu=lambda sheet, _screen: condition_toggles(sheet.conditions),
    spotlight=_spotlight,
    opponent=opponents.fields,
    in_brief=_in_brief,
    opponents_have_sheets=True,
    is_fallen=lambda sheet: sheet.is_downed,
    house_rules={"house_d20": "The Exhaustion ladder goes on to d20"},
)
