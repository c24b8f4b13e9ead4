"""A strike: attackers roll, and each target takes the one die that counts. Cairn's rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.party import asking, traced
from wherewithal.games.core import Event, Outcome, command, public
from wherewithal.games.meteor import combat, slots, wording
from wherewithal.games.meteor import party_wording as say
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.combat import EDGE_DIE, UNARMED, Damaged, Edge, past_armor
from wherewithal.games.meteor.morale import shaken
from wherewithal.games.meteor.sheet import Attack, Sheet
from wherewithal.games.meteor.slots import Item, ItemId
from wherewithal.schema import Checked, InvalidError, Name, at_most, not_empty

MAX_SIDE = 48
BARE_HANDS = Attack(say.UNARMED, (UNARMED,))


@dataclass(frozen=True)
class Attacker(Checked):
    who: Name
    # An attack's name, or an item.
    using: ItemId | None = None
    edge: Edge | None = None
    unarmed: bool = False

    def settle(self) -> None:
        if self.unarmed and self.using is not None:
            raise InvalidError(say.armed_and_unarmed(), "unarmed")


class Struck(TypedDict):
    damage: list[int]
    critical: list[bool]
    morale: list[str]


class Blow(NamedTuple):
    """One attacker's attack, as it is rolled against one target."""

    who: str
    attack: Attack
    edge: Edge | None

    def with_edge(self, edge: Edge | None) -> "Blow":
        """An edge replaces only the die."""
        return Blow(self.who, replace(self.attack, dice=(EDGE_DIE[edge],)), edge) if edge else self


class Hit(NamedTuple):
    """The face that counted, what of it got past Armor, and what came of that."""

    face: int
    taken: int
    hurt: Outcome[Sheet, Damaged]


def as_attack(item: Item) -> Attack:
    return Attack(item.name, item.dice or (UNARMED,), item.blast, item.ignores_armor)


def weapon(sheet: Sheet, attacker: Attacker) -> Attack:
    if attacker.unarmed:
        return BARE_HANDS
    if attacker.using is None:
        held = (as_attack(item) for item in sheet.items if item.zone == "hands" and item.damage)
        return sheet.attacks[0] if sheet.attacks else next(held, BARE_HANDS)
    return sheet.find_attack(attacker.using) or as_attack(slots.find(sheet.items, attacker.using))


def _blow(party: Party, key: str, attacker: Attacker, target: Sheet) -> Blow:
    sheet, edge = party.members[key], attacker.edge
    try:
        attack = weapon(sheet, attacker)
    except RefusedError:
        raise RefusedError(say.no_such_weapon(party.name(key), attacker.using)) from None
    if sheet.detachment and not target.detachment:
        attack, edge = replace(attack, blast=True), edge or "enhanced"
    elif target.detachment and not sheet.detachment and not attack.blast:
        edge = edge or "impaired"
    return Blow(key, attack, None).with_edge(edge)


def blows(
    party: Party, attackers: Sequence[Attacker], targets: Sequence[str]
) -> dict[str, list[Blow]]:
    """What is rolled against each target, by their key. Refuses a strike that cannot be made."""
    keys = party.cast(*(each.who for each in attackers), *targets)
    for key in keys:
        if not party.members[key].can_fight:
            raise RefusedError(say.out_of_the_fight(party.name(key), fate(party.members[key])))
    sides = list(zip(keys, attackers, strict=False))
    found = {
        target: [_blow(party, key, each, party.members[target]) for key, each in sides]
        for target in keys[len(attackers) :]
    }
    single = [blow for each in found.values() for blow in each if not blow.attack.blast]
    if single and len(found) > 1:
        raise RefusedError(say.not_a_blast(party.name(single[0].who), single[0].attack.name))
    return found


def fate(sheet: Sheet) -> str:
    """Why they are out of the fight, or nothing."""
    if sheet.dead:
        return "destroyed" if sheet.detachment else "dead"
    return "routed" if sheet.is_routed else "fled" if sheet.fled else ""


def _hit(party: Party, key: str, against: list[Blow], dice: Dice, events: list[Event]) -> Hit:
    target, name = party.members[key], party.name(key)
    rolled = [
        (blow, dice.roll(sides, say.for_strike(party.name(blow.who), blow.attack.name, name)))
        for blow in against
        for sides in blow.attack.dice
    ]
    reach = [
        (past_armor(target, die.face, ignores_armor=blow.attack.ignores_armor), die.face)
        for blow, die in rolled
    ]
    best = reach.index(max(reach))
    blow, die = rolled[best]
    with asking(name):
        hurt = traced(
            combat.damage, target, die.face, ignores_armor=blow.attack.ignores_armor, dice=dice
        )
    shown = [combat.as_damage(d, counts=n == best) for n, (_, d) in enumerate(rolled)]
    told = [
        say.blow(party.name(b.who), b.attack.name, wording.dice_text(b.attack.dice), b.edge)
        for b in against
    ]
    counted = say.die_counts(die.face, party.name(blow.who) if len(against) > 1 else None)
    text = say.hit(told, counted, [event.text for event in hurt.events])
    saves = [each for event in hurt.events for each in event.dice]
    state = fate(hurt.sheet) or "critical" * hurt.result["critical"]
    event = Event(text, (*shown, *saves), say.takes(name, reach[best][0], state))
    if target.opponent:
        # The players see the die and the target's fate, but not what Armor and HP made of it.
        seen = say.hit(told, counted, [say.hit_as_seen(name, state)])
        event = event._replace(for_players=seen)
    events.append(event)
    return Hit(die.face, reach[best][0], hurt)


@public
@command
def strike(
    party: Party,
    attackers: Annotated[tuple[Attacker, ...], at_most(MAX_SIDE), not_empty],
    targets: Annotated[tuple[Name, ...], at_most(MAX_SIDE), not_empty],
    *,
    dice: Dice = SECURE,
) -> Outcome[Party, Struck]:
    """Roll, take off Armor, HP and Body, and make the Save against Critical Damage."""
    planned = blows(party, attackers, targets)
    events: list[Event] = []
    hits = {key: _hit(party, key, against, dice, events) for key, against in planned.items()}
    keys = [party.find(each.who) for each in attackers]
    after = party.with_parts({key: hit.hurt for key, hit in hits.items()})
    if after.campaign.round:
        acted = tuple(dict.fromkeys([*after.campaign.acted, *keys]))
        after = after.with_campaign(replace(after.campaign, acted=acted))
    after, due = shaken(party, after, events)
    result: Struck = {
        "damage": [hit.taken for hit in hits.values()],
        "critical": [hit.hurt.result["critical"] for hit in hits.values()],
        "morale": due,
    }
    is_bad = any(hit.taken and not party.members[key].opponent for key, hit in hits.items())
    is_good = any(hit.hurt.sheet.is_casualty for hit in hits.values())
    headline = say.strikes(party.names_of(keys), party.names_of(planned))
    outcome = Outcome(
        after, headline, events, result, "bad" if is_bad else "good" if is_good else ""
    )
    struck = {key: replace(outcome, calls=hit.hurt.calls) for key, hit in hits.items()}
    # An attacker's own device gets only the headline, which holds none of an opponent's numbers.
    seen = [(party.name(key), hit.face, fate(hit.hurt.sheet)) for key, hit in hits.items()]
    own = replace(outcome, headline=say.strike_as_seen(party.names_of(keys), seen))
    return outcome.about(after, dict.fromkeys(keys, own) | struck)
