"""A strike at the table: tap who, tap whom, confirm."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.dice import RefusedError
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.fights import strikes
from wherewithal.games.meteor.fights.combat import EDGE_DIE
from wherewithal.games.meteor.fights.counting import counted_before
from wherewithal.games.meteor.fights.odds import Chances, strike_chances
from wherewithal.games.meteor.fights.strikes import Attacker, weapon
from wherewithal.games.meteor.gear.slots import default_weapon
from wherewithal.games.meteor.sheet import Attack, Sheet
from wherewithal.games.meteor.ui.dangers import death_warning
from wherewithal.schema import Json, Name
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.dice import percent
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import Tap, do, harmless_action


@dataclass(frozen=True)
class Aim(Picks):
    attackers: tuple[Attacker, ...] = ()
    targets: tuple[Name, ...] = ()
    # Whether the attackers' own side can be picked as targets.
    own_side: bool = False

    transient = ("attackers", "targets", "own_side")


@harmless_action
def aim(screen: Screen, picks: Aim) -> None:
    screen.pick(picks)


def _can_attack(party: Party, attacker: Attacker) -> bool:
    sheet = party.members.get(attacker.who)
    try:
        return bool(sheet and sheet.can_fight and weapon(sheet, attacker))
    except RefusedError:
        return False


def aimed(party: Party, screen: Screen) -> Aim:
    """The GM's picks, without anyone who has since left the fight, as in another tab."""
    picks = screen.picked(Aim)
    if not (attackers := tuple(each for each in picks.attackers if _can_attack(party, each))):
        return Aim()
    standing = (key for key in picks.targets if key in party.members)
    return Aim(attackers, tuple(k for k in standing if party.members[k].can_fight), picks.own_side)


def _described(attack: Attack) -> str:
    text = f"{attack.name} {attack.notation}"
    return f"{text} blast" if attack.blast else text


def _risks(sheet: Sheet, chances: Chances) -> str:
    death, critical = percent(chances.death), percent(chances.critical)
    if sheet.detachment:
        return f"{critical} routed, {death} destroyed"
    # An opponent's Critical Damage is death, and so is in that figure.
    return f"{death} death" if sheet.opponent else f"{critical} Critical Damage, {death} death"


def _armed(party: Party, who: str) -> Attacker:
    """A card offers the readiest weapon wherever it is carried, as the sheet's Attack does."""
    sheet = party.members.get(who)
    item = default_weapon(sheet.items) if sheet and not sheet.attacks else None
    if item and item.uses == 0:
        return Attacker(who, unarmed=True)
    return Attacker(who, item.key if item else None)


def _with_target(party: Party, picks: Aim, key: str) -> Aim:
    """A blast gains a target. Any other attack changes its one."""
    if key in picks.targets:
        return replace(picks, targets=tuple(each for each in picks.targets if each != key))
    try:
        strikes.blows(party, picks.attackers, (*picks.targets, key))
    except RefusedError:
        return replace(picks, targets=(key,))
    return replace(picks, targets=(*picks.targets, key))


@harmless_action
def attacker(screen: Screen, who: Name) -> None:
    """Join the strike, or leave it."""
    party = screen.party(Party)
    picks = aimed(party, screen)
    others = tuple(each for each in picks.attackers if each.who != who)
    joined = others if len(others) < len(picks.attackers) else (*others, _armed(party, who))
    screen.pick(replace(picks, attackers=joined) if joined else Aim())


@harmless_action
def target(screen: Screen, who: Name) -> None:
    party = screen.party(Party)
    screen.pick(_with_target(party, aimed(party, screen), who))


@lru_cache(maxsize=256)
def _strike_button(label: str, tap: Tap, name: str, caption: str, *, pressed: bool) -> Markup:
    look = "covers" if label == "Target" else ""
    return html(captioned(button(label, tap, look, name=name, pressed=pressed), caption, "fights"))


def captioned(control: Node, caption: str, look: str) -> Node:
    """The caption is drawn over the bottom of the button, and is not in its accessible name."""
    return h.span(class_=f"{look} two-lines" if "\n" in caption else look)[
        control, h.small[caption]
    ]


def _is_on_attacking_side(party: Party, picks: Aim, key: str) -> bool:
    """Until someone is picked to attack, anyone may be."""
    if not picks.attackers:
        return True
    opponents = party.opponents
    return (picks.attackers[0].who in opponents) == (key in opponents)


def on_card(party: Party, picks: Aim, key: str, *, odds: bool) -> tuple[str, Node]:
    """A class for a member's card, and its Strike, Join or Target button."""
    sheet, name = party.members[key], party.name(key)
    own = next((each for each in picks.attackers if each.who == key), None)
    if own or (
        _is_on_attacking_side(party, picks, key) and not picks.own_side and key not in picks.targets
    ):
        verb = "Join" if picks.attackers and not own else "Strike"
        dice = weapon(sheet, own or _armed(party, key)).notation
        return "striking" if own else "", _strike_button(
            verb, attacker(key), f"{verb} with {name}", dice, pressed=bool(own)
        )
    [chances] = strike_chances(party, picks.attackers, [key]).values()
    felled = chances.death
    if sheet.detachment or not sheet.opponent:
        # For any other opponent, Critical Damage is already counted as death.
        felled += chances.critical
    is_picked = key in picks.targets
    look = "targeted" if is_picked else "targetable"
    caption = f"{percent(felled)}\nto drop" if odds else ""
    return look, _strike_button("Target", target(key), f"Target {name}", caption, pressed=is_picked)


def _weapons(sheet: Sheet, who: str) -> Iterator[Attacker]:
    yield from (Attacker(who, name) for name in sheet.attacks_by_key)
    yield from (Attacker(who, item.key) for item in sheet.items if item.damage)
    if not sheet.attacks:
        yield Attacker(who, unarmed=True)


def _options(party: Party, picks: Aim) -> Node:
    """The weapon and the edge of whoever joined last."""
    *earlier, last = picks.attackers
    sheet = party.members[last.who]

    def choice(label: Node, changed: Attacker, *, on: bool) -> Node:
        return button(label, aim(replace(picks, attackers=(*earlier, changed))), pressed=on)

    arms = {each: weapon(sheet, each) for each in _weapons(sheet, last.who)}
    held = next((each for each in arms if arms[each] == weapon(sheet, last)), None)
    weapons = [
        choice(h.bdi[_described(attack)], replace(each, edge=last.edge), on=each == held)
        for each, attack in arms.items()
    ]
    edges = [
        choice(e.title(), replace(last, edge=None if e == last.edge else e), on=e == last.edge)
        for e in EDGE_DIE
    ]
    wider = aim(replace(picks, own_side=not picks.own_side))
    return row(
        h.small[h.bdi[party.name(last.who)], ":"] if earlier else None,
        h.span(".arms")[weapons] if len(weapons) > 1 else None,
        edges,
        button("Own side too", wider, pressed=picks.own_side),
        look="options",
    )


def _attackers(party: Party, picks: Aim) -> str:
    """Lists the attackers with their dice, which a chosen target may change."""
    if picks.targets:
        [blows] = strikes.blows(party, picks.attackers, picks.targets[:1]).values()
    else:
        blows = [
            strikes.Blow(each.who, weapon(party.members[each.who], each), None).with_edge(each.edge)
            for each in picks.attackers
        ]
    return listed(
        f"{party.name(who)} ({_described(attack)}{f', {edge}' if edge else ''})"
        for who, attack, edge, _ in blows
    )


def bar(party: Party, screen: Screen) -> Node:
    """What is about to be rolled, with its chances. It covers the last result, never a card."""
    picks = aimed(party, screen)
    if not picks.attackers:
        return None
    off = ""
    try:
        strikes.uses_spent(party, picks.attackers)
        chances = strike_chances(party, picks.attackers, picks.targets)
    except RefusedError as refusal:
        chances, off = {}, str(refusal)
    if not (picks.targets or off):
        off = "Tap a target."
    warning = death_warning([each.death for each in chances.values()])
    counted = counted_before(party, [each.who for each in picks.attackers], picks.targets)
    lines = [
        h.span[
            h.b[h.bdi[party.name(key)]],
            f": {_risks(party.members[key], each)}" if screen.odds else None,
            ". ",
            f"This round's {counted[key].face} is the die to beat. " if key in counted else None,
        ]
        for key, each in chances.items()
    ]
    strike = do(strikes.strike, picks.attackers, picks.targets, join_earlier=True, spend_uses=True)
    return h.section(".strike-bar", data_key="strike", data_skin="meteor", aria_label="Strike")[
        _options(party, picks),
        h.p(role="status")[h.bdi[_attackers(party, picks)], "\u00a0→ ", lines or h.span[h.b[off]]],
        row(
            button("Cancel", aim(Aim()), name="Cancel the strike"),
            button("Roll the strike", strike, "primary", off=off, warning=warning),
            look="confirm",
        ),
    ]


def dealt_critical_damage(party: Party, step: Json, result: Json) -> list[str]:
    """The opponents whose strike this step was, if it dealt Critical Damage."""
    if step["do"] != strikes.strike.__name__ or not any(result["critical"]):
        return []
    keys = [each["who"] for each in step["attackers"]]
    return [key for key in keys if key in party.members and party.members[key].opponent]
