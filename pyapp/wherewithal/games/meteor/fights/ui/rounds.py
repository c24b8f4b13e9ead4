"""A fight at the table: its start, its rounds, morale and its end."""

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor import party as rules
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.fights.morale import can_flee, due_to_save
from wherewithal.games.meteor.fights.rounds import panicking
from wherewithal.games.meteor.gear.stash import has_loot
from wherewithal.games.meteor.odds import save_chance
from wherewithal.games.meteor.sheet import Ability
from wherewithal.schema import Json
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.dice import percent
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import for_everyone, show_page
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


def _savers(
    screen: Screen, form: Form, ticked: dict[str, bool], ability: Ability
) -> tuple[Node, tuple[str, ...]]:
    party = screen.party(Party)
    form.is_transient = True

    def named(key: str) -> str:
        chance = percent(save_chance(party.members[key], ability))
        return party.name(key) + (f": {chance} to pass" if screen.odds else "")

    boxes = {key: form.check(named(key), f"saves.{key}", on) for key, on in ticked.items()}
    return h.div(".savers")[list(boxes.values())], tuple(k for k, b in boxes.items() if b.value)


def _starting(party: Party) -> str:
    """Once blows have been struck, the fight has begun, and only its rounds are left to start."""
    return "Count rounds" if party.is_fighting else "Start a fight"


@dialog
def start(screen: Screen, form: Form) -> Dialog:
    able = [key for key, sheet in screen.party(Party).characters.items() if sheet.can_fight]
    boxes, only = _savers(screen, form, dict.fromkeys(able, True), "training")
    buttons = form.actions(
        form.submit("Roll the Saves", do(rules.start_fight, only)),
        form.submit("Start without Saves", do(rules.start_fight, ()), main=False),
    )
    about = hint("From Cairn: whoever fails a Training Save loses their turn in the first round.")
    return Dialog(_starting(screen.party(Party)), [about, boxes, buttons])


@dialog
def morale(screen: Screen, form: Form) -> Dialog:
    party = screen.party(Party)
    due = due_to_save(party)
    ticked = {key: key in due or not due for key in can_flee(party)}
    boxes, only = _savers(screen, form, ticked, "resolve")
    off = ""
    if not only:
        off = "Nobody is chosen." if ticked else "No opponent is left who could flee."
    roll = form.submit("Roll morale", lambda: do(rules.morale, only), off=off)
    waive = button("They stand firm", do(rules.stand_firm)) if due else None
    about = hint("From Cairn: each makes a Resolve Save, or flees. The mindless make none.")
    return Dialog("Morale", [about, boxes, form.actions(roll, waive)])


@dialog
def end(screen: Screen, form: Form) -> Dialog:
    party = screen.party(Party)
    form.is_transient = True
    fallen = [key for key, sheet in party.opponents.items() if not sheet.can_fight]
    standing = listed(party.name(key) for key in party.opponents if key not in fallen)
    has_gear = any(has_loot(party, key) for key in fallen)
    has_others = len(fallen) < len(party.opponents)
    loot = form.check("Put what the dead carried in the stash", "loot", True) if has_gear else None
    clear = form.check(f"Also clear {standing}", "clear_all") if has_others else None
    afraid = party.names_of(panicking(party))
    calm = form.check(f"End the Panic of {listed(afraid)}", "ends_panic") if afraid else None
    tap = do(
        rules.end_fight,
        loot=loot.value if loot else True,
        clear_all=clear.value if clear else False,
        ends_panic=calm.value if calm else False,
    )
    summary = "No opponent has fallen."
    if fallen:
        summary = f"Leaving the table: {listed(party.names_of(fallen))}."
    confirm = (
        form.submit("End the fight", tap)
        if form.fields
        else button("End the fight", tap, "primary")
    )
    return Dialog(
        "End the fight", [h.p[summary], loot, clear, calm, h.div(".row.actions")[confirm]]
    )


def acted_tick(party: Party, key: str) -> Node:
    """The tick in a card's corner."""
    if not (party.campaign.round and party.members[key].can_fight):
        return None
    is_done = not party.has_turn(key)
    tap, name = do(rules.set_acted, key, not is_done), f"{party.name(key)} has acted"
    return button(icon("check"), tap, "round acted", name=name, pressed=is_done)


def _whose_turn(party: Party) -> str:
    waiting = [key for key in party.members if party.has_turn(key)]
    if not waiting:
        return "all done"
    is_partys = any(key not in party.opponents for key in waiting)
    return "party to act" if is_partys else "opponents to act"


def status(party: Party) -> Node:
    if not party.campaign.round:
        return None
    return h.span(".round-state")[h.b[f"Round {party.campaign.round}"], " ", _whose_turn(party)]


def fight_buttons(party: Party) -> Node:
    """The primary one is whatever the fight is waiting for."""
    has_rounds, due = bool(party.campaign.round), due_to_save(party)
    standing = [sheet.can_fight for sheet in party.opponents.values()]
    is_won = not any(standing)
    buttons = []
    if due:
        buttons.append(button("Morale due", morale(), "primary"))
    if has_rounds:
        is_next = not (due or is_won or any(map(party.has_turn, party.members)))
        buttons.append(button("Next round", do(rules.next_round), "primary" if is_next else ""))
    elif not is_won:
        buttons.append(button(_starting(party), start()))
    if party.is_fighting or not all(standing):
        buttons.append(button("End fight", end(), "primary" if is_won else ""))
    return buttons


def menu_buttons(party: Party) -> Node:
    if party.campaign.round:
        return button("Morale", morale())
    count_down = for_everyone("Count Panic down", do(meteor.end_round))
    return [
        bool(panicking(party)) and button("Count Panic down", count_down),
        button("Reaction", do(rules.reaction)),
    ]


def follow_up(party: Party, step: Json, _result: Json) -> Node:
    if due_to_save(party):
        return [
            button("Roll morale", do(rules.morale), "primary"),
            button("They stand firm", do(rules.stand_firm)),
        ]
    if step["do"] == rules.end_fight.__name__:
        rest = for_everyone("Short rest", do(meteor.rest, "moment"))
        has_stash = bool(party.campaign.stash or party.campaign.money)
        return [
            button("Take a short rest", rest, "primary"),
            button("Share the loot", show_page("gear")) if has_stash else None,
        ]
    is_won = party.opponents and not any(s.can_fight for s in party.opponents.values())
    return button("End fight", end(), "primary") if is_won else None
