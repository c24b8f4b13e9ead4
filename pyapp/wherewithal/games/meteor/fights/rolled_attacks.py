"""Attacks that players rolled on their own devices, which wait at the table for a target."""

from dataclasses import replace

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Amount, NoResult, NothingToDoError, Outcome, command, public
from wherewithal.games.meteor.campaign import Party, RolledAttack
from wherewithal.games.meteor.fights.combat import Edge
from wherewithal.games.meteor.fights.strikes import (
    Blow,
    Struck,
    blow_against,
    check_can_fight,
    resolve,
)
from wherewithal.games.meteor.sheet import Attack
from wherewithal.schema import Name
from wherewithal.text.words import phrase, sentence


def _replacing(party: Party, key: str, new: RolledAttack | None) -> Party:
    rolled = tuple(each for each in party.campaign.rolled_attacks if each.who != key)
    if new:
        rolled = (*rolled, new)
    return party.with_campaign(replace(party.campaign, rolled_attacks=rolled))


def _waiting(party: Party, key: str) -> RolledAttack:
    for each in party.campaign.rolled_attacks:
        if each.who == key:
            return each
    name = party.name(key)
    raise NothingToDoError(sentence("no_rolled_attack", f"{name} has rolled no attack.", name=name))


@phrase
def attack_reported(name: str, attack: str, damage: int) -> str:
    return f"{name} attacks for {damage} ({attack})"


@phrase
def impossible_damage(damage: int, dice: str) -> str:
    return f"An attack of {dice} cannot deal {damage}."


@public
@command
def report_attack(
    party: Party, who: Name, attack: Attack, damage: Amount, edge: Edge | None = None
) -> Outcome[Party, NoResult]:
    """Keep an attack that a player has rolled, in place of their last one."""
    key = party.find(who)
    if not 1 <= damage <= attack.most_damage:
        raise RefusedError(impossible_damage(damage, attack.notation))
    after = _replacing(party, key, RolledAttack(key, attack, damage, edge))
    return Outcome(after, attack_reported(party.name(key), attack.name, damage))


def blow_of(party: Party, rolled: RolledAttack, target: str) -> Blow:
    """The player's roll stands, unless the rules call for another die against this target."""
    sheet, victim = party.members[rolled.who], party.members[target]
    planned = blow_against(victim, rolled.who, sheet, rolled.attack, rolled.edge)
    if rolled.struck or planned.edge != rolled.edge:
        # A blast is rolled afresh for each further target, and a detachment can change the die.
        return planned
    return Blow(rolled.who, rolled.attack, rolled.edge, rolled.damage)


@public
@command
def apply_attack(
    party: Party, who: Name, target: Name, *, dice: Dice = SECURE
) -> Outcome[Party, Struck]:
    """Strike with the attack that `who` rolled. A blast stays, for further targets."""
    key, victim = party.cast(who, target)
    check_can_fight(party, [key, victim])
    rolled = _waiting(party, key)
    if victim in rolled.struck:
        name = party.name(victim)
        raise RefusedError(sentence("already_hit", f"That blast has hit {name}.", name=name))
    left = replace(rolled, struck=(*rolled.struck, victim)) if rolled.attack.blast else None
    return resolve(_replacing(party, key, left), {victim: [blow_of(party, rolled, victim)]}, dice)


@command
def dismiss_attack(party: Party, who: Name) -> Outcome[Party, NoResult]:
    """Forget the attack that `who` rolled."""
    key = _waiting(party, party.find(who)).who
    name = party.name(key)
    headline = sentence("attack_dismissed", f"{name}'s rolled attack is put away", name=name)
    return Outcome(_replacing(party, key, None), headline)
