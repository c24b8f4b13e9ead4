"""Attacks that players rolled on their own devices, which wait at the table for a target.

An attack stays in the campaign after it is used, and the player and the GM change different fields
of it. That lets each of them undo their own part, whatever the other has done since.
"""

from dataclasses import replace

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.model.ids import Uid
from wherewithal.games.core import (
    Amount,
    Event,
    NoResult,
    NothingToDoError,
    Outcome,
    command,
    public,
)
from wherewithal.games.meteor.campaign import MAX_ROLLED_ATTACKS, Party, RolledAttack
from wherewithal.games.meteor.fights.combat import Edge
from wherewithal.games.meteor.fights.counting import Counted, counted_before
from wherewithal.games.meteor.fights.strikes import (
    Blow,
    Struck,
    blow_against,
    check_can_fight,
    resolve,
)
from wherewithal.games.meteor.sheet import Attack
from wherewithal.schema import Name
from wherewithal.text.words import listed, phrase, sentence


def waiting_attacks(party: Party) -> list[RolledAttack]:
    """Each character's latest attack, if it can still hit someone. The oldest is first."""
    standing = [each for each in party.campaign.rolled_attacks if not each.is_undone]
    latest = {each.who: each for each in standing}
    able = [key for key, sheet in party.members.items() if sheet.can_fight]
    return [
        each for each in standing if latest[each.who] is each and each.who in able and each.is_open
    ]


def _waiting(party: Party, key: str) -> RolledAttack:
    for each in waiting_attacks(party):
        if each.who == key:
            return each
    name = party.name(key)
    raise NothingToDoError(sentence("no_rolled_attack", f"{name} has rolled no attack.", name=name))


def _replacing(party: Party, old: RolledAttack, new: RolledAttack) -> Party:
    rolled = tuple(new if each is old else each for each in party.campaign.rolled_attacks)
    return party.with_campaign(replace(party.campaign, rolled_attacks=rolled))


@phrase
def attack_reported(name: str, attack: str, damage: int, undone: bool) -> str:
    verb = "takes back an attack" if undone else "attacks"
    return f"{name} {verb} for {damage} ({attack})"


@phrase
def hit_stands(targets: list[str]) -> str:
    return f"It has already hit {listed(targets)}. That stands unless the GM undoes it."


@phrase
def impossible_damage(damage: int, dice: str) -> str:
    return f"An attack of {dice} cannot deal {damage}."


@public
@command
def report_attack(
    party: Party,
    who: Name,
    attack: Attack,
    damage: Amount,
    edge: Edge | None = None,
    *,
    roll: Uid = "",
    undone: bool = False,
) -> Outcome[Party, NoResult]:
    """Keep an attack that a player has rolled, in place of their last one.

    `roll` identifies it. Reporting the same roll again only says whether the player has undone it.
    """
    key, kept = party.find(who), party.campaign.rolled_attacks
    if not 1 <= damage <= attack.most_damage:
        raise RefusedError(impossible_damage(damage, attack.notation))
    headline = attack_reported(party.name(key), attack.name, damage, undone)
    known = next((each for each in kept if roll and (each.uid, each.who) == (roll, key)), None)
    if not known:
        new = RolledAttack(key, attack, damage, edge, is_undone=undone, uid=roll)
        fight = replace(party.campaign, rolled_attacks=(*kept, new)[-MAX_ROLLED_ATTACKS:])
        return Outcome(party.with_campaign(fight), headline)
    hit = party.names_of(each for each in known.struck if each in party.members)
    events = [Event(hit_stands(hit))] if undone and hit else []
    return Outcome(_replacing(party, known, replace(known, is_undone=undone)), headline, events)


def blow_of(party: Party, rolled: RolledAttack, target: str) -> Blow:
    """The player's roll stands, unless the rules call for another die against this target."""
    sheet, victim = party.members[rolled.who], party.members[target]
    planned = blow_against(victim, rolled.who, sheet, rolled.attack, rolled.edge)
    if rolled.struck or planned.edge != rolled.edge:
        # A blast is rolled afresh for each further target, and a detachment can change the die.
        return planned
    return Blow(rolled.who, rolled.attack, rolled.edge, rolled.damage)


@phrase
def already_hit(name: str) -> str:
    return f"That blast has hit {name}."


def counted_against(party: Party, rolled: RolledAttack, target: str) -> Counted:
    """A blast's further target is part of the same attack, and not a second one."""
    return counted_before(party, [] if rolled.struck else [rolled.who], [target])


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
        raise RefusedError(already_hit(party.name(victim)))
    after = _replacing(party, rolled, replace(rolled, struck=(*rolled.struck, victim)))
    planned = {victim: [blow_of(party, rolled, victim)]}
    return resolve(after, planned, dice, counted_against(party, rolled, victim))


@command
def dismiss_attack(party: Party, who: Name) -> Outcome[Party, NoResult]:
    """Stop offering the attack that `who` rolled."""
    rolled = _waiting(party, party.find(who))
    name = party.name(rolled.who)
    headline = sentence("attack_dismissed", f"{name}'s rolled attack is put away", name=name)
    return Outcome(_replacing(party, rolled, replace(rolled, is_dismissed=True)), headline)
