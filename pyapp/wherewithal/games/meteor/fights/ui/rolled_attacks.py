"""An attack that a player rolled on their phone. It shows on the cards until it has a target."""

from dataclasses import dataclass

import htpy as h
from htpy import Node

from wherewithal.games.meteor.campaign import Party, RolledAttack
from wherewithal.games.meteor.fights.rolled_attacks import apply_attack, blow_of, dismiss_attack
from wherewithal.games.meteor.ui.dangers import MAY_KILL, damage_warning
from wherewithal.schema import Name
from wherewithal.ui.kit.controls import button, icon_button, row
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import do, harmless_action


@dataclass(frozen=True)
class ChosenAttack(Picks):
    """Whose rolled attack the opponents' cards offer, where several are waiting."""

    rolled_by: Name | None = None

    transient = ("rolled_by",)


@harmless_action
def choose(screen: Screen, who: Name) -> None:
    screen.pick(ChosenAttack(who))


def current(party: Party, screen: Screen) -> RolledAttack | None:
    """The one that the GM chose, or else a blast that is under way, or else the oldest."""
    chosen = screen.picked(ChosenAttack).rolled_by
    able = [key for key, sheet in party.members.items() if sheet.can_fight]
    waiting = [each for each in party.campaign.rolled_attacks if each.who in able]
    return min(waiting, key=lambda each: (each.who != chosen, not each.struck), default=None)


def _on_attacker(party: Party, rolled: RolledAttack, *, is_current: bool) -> Node:
    name = party.name(rolled.who)
    state = "More targets?" if rolled.struck else f"Rolled {rolled.damage}"
    label: Node = [h.b[state], " ", h.small[h.bdi[rolled.attack.name]]]
    return row(
        button(label, choose(rolled.who), pressed=is_current),
        icon_button("close", f"Dismiss {name}'s attack", do(dismiss_attack, rolled.who)),
        look="rolled-attack",
    )


def _on_target(party: Party, rolled: RolledAttack, key: str) -> Node:
    blow = blow_of(party, rolled, key)
    target, attack = party.members[key], blow.attack
    warning = damage_warning(
        target, blow.rolled or attack.most_damage, ignores_armor=attack.ignores_armor
    )
    if blow.rolled:
        amount = str(blow.rolled)
    else:
        amount = f"a new {attack.notation}"
        warning = MAY_KILL if warning else ""
    attacker = party.name(rolled.who)
    label: Node = [h.b[f"Hit for {amount}"], " ", h.small["by ", h.bdi[attacker]]]
    name = f"Hit for {amount} by {attacker}: {party.name(key)}"
    tap = do(apply_attack, rolled.who, key)
    return row(button(label, tap, "primary", name=name, warning=warning), look="rolled-attack")


def on_card(party: Party, offered: RolledAttack | None, key: str) -> Node:
    """What one card shows of the rolled attacks. `offered` is the `current` one."""
    if not (offered and party.members[key].can_fight):
        return None
    for rolled in party.campaign.rolled_attacks:
        if rolled.who == key:
            return _on_attacker(party, rolled, is_current=rolled == offered)
    if key in party.opponents and key not in offered.struck:
        return _on_target(party, offered, key)
    return None
