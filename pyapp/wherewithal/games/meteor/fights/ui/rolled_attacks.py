"""The attacks that players rolled on their phones. They wait beside the result for a target."""

from dataclasses import dataclass

import htpy as h
from htpy import Node

from wherewithal.games.meteor.campaign import Party, RolledAttack
from wherewithal.games.meteor.fights.odds import chances_of
from wherewithal.games.meteor.fights.rolled_attacks import (
    already_hit,
    apply_attack,
    blow_of,
    counted_against,
    dismiss_attack,
    waiting_attacks,
)
from wherewithal.games.meteor.fights.strikes import fate, out_of_the_fight
from wherewithal.games.meteor.ui.dangers import death_warning
from wherewithal.schema import Name
from wherewithal.ui.kit.controls import button, icon_button, row
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import do, harmless_action


@dataclass(frozen=True)
class ChosenAttack(Picks):
    """Whose rolled attack is offered, where several are waiting."""

    rolled_by: Name | None = None

    transient = ("rolled_by",)


@harmless_action
def choose(screen: Screen, who: Name) -> None:
    screen.pick(ChosenAttack(who))


def _targets(party: Party, rolled: RolledAttack) -> list[str]:
    standing = (key for key, sheet in party.opponents.items() if sheet.can_fight)
    return [key for key in standing if key not in (rolled.who, *rolled.struck)]


def _buttons(party: Party, rolled: RolledAttack) -> list[Node]:
    """Those who have fallen in this round keep their place, so that no button moves under a tap."""
    targets, hit = _targets(party, rolled), {each.target for each in party.campaign.counted}
    return [
        _target(party, rolled, key) if key in targets else _past_target(party, rolled, key)
        for key in party.opponents
        if key in targets or key in hit
    ]


def _past_target(party: Party, rolled: RolledAttack, key: str) -> Node:
    name, state = party.name(key), fate(party.members[key])
    why = out_of_the_fight(name, state) if state else already_hit(name)
    label: Node = [h.bdi[name], " ", h.small[state.title() or "Hit"]]
    return button(label, do(apply_attack, rolled.who, key), off=why)


def _target(party: Party, rolled: RolledAttack, key: str) -> Node:
    sheet, name, blow = party.members[key], party.name(key), blow_of(party, rolled, key)
    earlier = counted_against(party, rolled, key).get(key)
    notes = [f"HP {sheet.hp_effective}"]
    if earlier:
        notes.append(f"{earlier.face} to beat")
    if blow.rolled is None:
        notes.append(f"new {blow.attack.notation}")
    amount = f"a new {blow.attack.notation}" if blow.rolled is None else blow.rolled
    details = " · ".join(notes)
    return button(
        [h.bdi[name], " ", h.small[details]],
        do(apply_attack, rolled.who, key),
        "primary",
        name=f"Hit for {amount} by {party.name(rolled.who)}: {name} {details}",
        warning=death_warning([chances_of(sheet, [blow], earlier).death]),
    )


def _other(party: Party, rolled: RolledAttack) -> Node:
    name, roll = party.name(rolled.who), "blast" if rolled.struck else rolled.damage
    return button([h.bdi[name], " ", h.b[roll]], choose(rolled.who))


def _heading(party: Party, rolled: RolledAttack) -> Node:
    name, weapon = party.name(rolled.who), h.bdi[rolled.attack.name]
    if rolled.struck:
        words: Node = [h.b[h.bdi[name], "'s blast"], " ", h.small[weapon, " also hits…"]]
    else:
        roll = f" rolled {rolled.damage}"
        words = [h.b[h.bdi[name], roll], " ", h.small[weapon, " hits…"]]
    dismiss = icon_button("close", f"Dismiss {name}'s attack", do(dismiss_attack, rolled.who))
    return h.header[h.p(role="status")[words], dismiss]


def panel(party: Party, screen: Screen) -> Node:
    """Offers the one that the GM chose, or else a blast that is under way, or else the oldest."""
    waiting = [each for each in waiting_attacks(party) if _targets(party, each)]
    if not waiting:
        return None
    chosen = screen.picked(ChosenAttack).rolled_by
    offered = min(waiting, key=lambda each: (each.who != chosen, not each.struck))
    others = [_other(party, each) for each in waiting if each is not offered]
    about = {"data-key": "rolled-attacks", "data-skin": "meteor", "aria-label": "Rolled attacks"}
    return h.section(".rolled-attacks", about)[
        row(h.small["Next:"], others, look="others") if others else None,
        _heading(party, offered),
        h.div(".targets")[_buttons(party, offered)],
    ]
