"""A strike: attackers roll, and each target takes the one die that counts. Cairn's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, TypedDict

from wherewithal.dice import SECURE, Dice, Die, Faces, RefusedError
from wherewithal.engine.model.party import asking, traced
from wherewithal.engine.outcome import Tone
from wherewithal.games.core import Event, NoResult, Outcome, command, public
from wherewithal.games.meteor.campaign import CountedDie, Party
from wherewithal.games.meteor.fights import combat
from wherewithal.games.meteor.fights.combat import (
    EDGE_DIE,
    UNARMED,
    Damaged,
    Edge,
    past_armor,
    weapon_spent,
)
from wherewithal.games.meteor.fights.counting import Counted, counted_before, joined
from wherewithal.games.meteor.fights.morale import check_morale
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.inventory import use_item
from wherewithal.games.meteor.gear.slots import Item, ItemId
from wherewithal.games.meteor.labels import with_verb
from wherewithal.games.meteor.sheet import Attack, Sheet
from wherewithal.schema import Checked, InvalidError, Name, at_most, not_empty
from wherewithal.text.words import capitalised, listed, phrase, predicate

MAX_SIDE = 48
BARE_HANDS = Attack("Unarmed", (UNARMED,))
_FATES = {
    "dead": "is dead",
    "destroyed": "is destroyed",
    "routed": "is routed",
    "fled": "has fled",
    "critical": "has Critical Damage",
}


@predicate
def armed_and_unarmed() -> str:
    return "cannot go with using"


@dataclass(frozen=True)
class Attacker(Checked):
    who: Name
    # An attack's name, or an item.
    using: ItemId | None = None
    edge: Edge | None = None
    unarmed: bool = False

    def validate(self) -> None:
        if self.unarmed and self.using is not None:
            raise InvalidError(armed_and_unarmed(), "unarmed")


class Struck(TypedDict):
    damage: list[int]
    critical: list[bool]
    morale: list[str]


class Blow(NamedTuple):
    """One attacker's attack, as it is rolled against one target."""

    who: str
    attack: Attack
    edge: Edge | None
    # The damage, if the attacker's player has already rolled it.
    rolled: int | None = None

    def with_edge(self, edge: Edge | None) -> "Blow":
        """An edge replaces only the die."""
        if not edge:
            return self
        return Blow(
            self.who, replace(self.attack, dice=(EDGE_DIE[edge],), summed=False, bonus=0), edge
        )


class Hit(NamedTuple):
    """A strike's best face on one target, the damage that they took, and their outcome."""

    face: int
    taken: int
    hurt: Outcome[Sheet, Damaged]
    counted: CountedDie


def as_attack(item: Item) -> Attack:
    return Attack(item.name, item.dice or (UNARMED,), item.blast, item.ignores_armor)


def _item_used(sheet: Sheet, attacker: Attacker) -> Item | None:
    """It is None for bare hands, and for one of the sheet's named attacks."""
    if attacker.using is not None:
        is_named = sheet.find_attack(attacker.using)
        return None if is_named else slots.find(sheet.items, attacker.using)
    if attacker.unarmed or sheet.attacks:
        return None
    return next((item for item in sheet.items if item.zone == "hands" and item.damage), None)


def weapon(sheet: Sheet, attacker: Attacker) -> Attack:
    if item := _item_used(sheet, attacker):
        return as_attack(item)
    if attacker.unarmed or not sheet.attacks:
        return BARE_HANDS
    return sheet.find_attack(attacker.using or "") or sheet.attacks[0]


@phrase
def no_such_weapon(name: str, wanted: int | str | None) -> str:
    which = f"called “{wanted}”" if isinstance(wanted, str) else f"with the id {wanted}"
    return f"{name} has no attack or item {which}."


def _blow(party: Party, key: str, attacker: Attacker, target: Sheet) -> Blow:
    sheet, edge = party.members[key], attacker.edge
    try:
        attack = weapon(sheet, attacker)
    except RefusedError:
        raise RefusedError(no_such_weapon(party.name(key), attacker.using)) from None
    return blow_against(target, key, sheet, attack, edge)


def blow_against(target: Sheet, key: str, sheet: Sheet, attack: Attack, edge: Edge | None) -> Blow:
    """The attack as the rules for detachments change it. `key` and `sheet` are the attacker's."""
    if sheet.detachment and not target.detachment:
        attack, edge = replace(attack, blast=True), edge or "enhanced"
    elif target.detachment and not sheet.detachment and not attack.blast:
        edge = edge or "impaired"
    return Blow(key, attack, None).with_edge(edge)


@phrase
def out_of_the_fight(name: str, fate: str) -> str:
    return f"{name} {_FATES[fate]}, and is out of the fight."


@phrase
def not_a_blast(name: str, attack: str) -> str:
    return f"Only a blast can have several targets, and {name}'s attack ({attack}) is not one."


def check_can_fight(party: Party, keys: Sequence[str]) -> None:
    for key in keys:
        if not party.members[key].can_fight:
            raise RefusedError(out_of_the_fight(party.name(key), fate(party.members[key])))


def blows(
    party: Party, attackers: Sequence[Attacker], targets: Sequence[str]
) -> dict[str, list[Blow]]:
    """What is rolled against each target, by their key. Refuses a strike that cannot be made."""
    keys = party.cast(*(each.who for each in attackers), *targets)
    check_can_fight(party, keys)
    sides = list(zip(keys, attackers, strict=False))
    found = {
        target: [_blow(party, key, each, party.members[target]) for key, each in sides]
        for target in keys[len(attackers) :]
    }
    single = [one for each in found.values() for one in each if not one.attack.blast]
    if single and len(found) > 1:
        raise RefusedError(not_a_blast(party.name(single[0].who), single[0].attack.name))
    return found


def fate(sheet: Sheet) -> str:
    """Why they are out of the fight, or nothing."""
    if sheet.dead:
        return "destroyed" if sheet.detachment else "dead"
    if sheet.is_routed:
        return "routed"
    return "fled" if sheet.fled else ""


@phrase
def for_strike(name: str, attack: str, target: str) -> str:
    return f"{name}'s attack ({attack}) on {target}"


@phrase
def blow(name: str, attack: str, dice: str, edge: str | None, is_alone: bool) -> str:
    """The headline names an attacker who is alone."""
    rolled = f"{attack}{f', {edge}' if edge else ''}, {dice}."
    return capitalised(rolled) if is_alone else f"{name}: {rolled}"


@phrase
def die_counts(face: int, name: str | None) -> str:
    return f"{name}'s {face} counts." if name else f"The roll is {face}."


@phrase
def one_die_counts(earlier: int, is_beaten: bool) -> str:
    verdict = "it replaces" if is_beaten else "it adds nothing to"
    return f"One die counts in a round, so {verdict} the earlier {earlier}."


@phrase
def one_die_as_seen(name: str) -> str:
    return f"Only this round's best die on {name} counts."


@phrase
def already_taken(taken: int) -> str:
    return f"Of that, {taken} was already taken."


@phrase
def hit(blows: Sequence[str], counted: str, effects: Sequence[str]) -> str:
    return " ".join([*blows, counted, *effects])


@phrase
def takes(name: str, damage: int, fate: str, is_more: bool) -> str:
    taken = (
        f"{name} takes {damage or 'no'} more"
        if is_more
        else f"{name} takes {damage or 'no damage'}"
    )
    return f"{taken} and {_FATES[fate]}." if fate else f"{taken}."


@phrase
def hit_as_seen(name: str, fate: str) -> str:
    return f"{name} {_FATES[fate]}." if fate else f"{name} fights on."


def _roll(party: Party, one: Blow, target: str, dice: Dice) -> list[combat.Throw]:
    if one.rolled is not None:
        # Only the total of a sum is known, and no single die shows that.
        is_sum = one.attack.summed or one.attack.bonus
        shown = () if is_sum else (Die(max(one.attack.dice), one.rolled),)
        return [combat.Throw(shown, one.rolled)]
    purpose = for_strike(party.name(one.who), one.attack.name, party.name(target))
    return combat.throw_all(one.attack, purpose, dice)


def _hurt_further(
    target: Sheet, face: int, taken: int, earlier: CountedDie, dice: Dice
) -> Outcome[Sheet, Damaged]:
    """Deals what a die gets past Armor beyond the earlier one. A Body Save keeps its face."""
    if taken <= earlier.taken:
        return Outcome(target, "", result={"critical": False})
    if earlier.save:
        dice = Faces(earlier.save, then=dice)
    hurt = traced(combat.damage, target, taken - earlier.taken, ignores_armor=True, dice=dice)
    events = [Event(combat.armor_absorbs(face, face - taken, taken))] if taken < face else []
    if earlier.taken:
        events.append(Event(already_taken(earlier.taken)))
    events += [event for event in hurt.events if event.kind != "armor_ignored"]
    return replace(hurt, events=events)


def _hit(
    party: Party,
    key: str,
    against: list[Blow],
    earlier: CountedDie | None,
    dice: Dice,
    events: list[Event],
) -> Hit:
    target, name = party.members[key], party.name(key)
    rolled = [(one, throw) for one in against for throw in _roll(party, one, key, dice)]
    # The die that gets the most past Armor counts. Of equals, the higher face does.
    ranks = [
        (past_armor(target, throw.total, ignores_armor=one.attack.ignores_armor), throw.total)
        for one, throw in rolled
    ]
    taken, face = max(ranks)
    best = ranks.index((taken, face))
    winner, _ = rolled[best]
    is_alone = len(against) == 1
    verdict = die_counts(face, None if is_alone or earlier else party.name(winner.who))
    notes = []
    with asking(name):
        if earlier:
            hurt = _hurt_further(target, face, taken, earlier, dice)
            notes.append(one_die_counts(earlier.face, is_beaten=taken > earlier.taken))
        else:
            ignores_armor = winner.attack.ignores_armor
            hurt = traced(combat.damage, target, face, ignores_armor=ignores_armor, dice=dice)

    saves = [die for event in hurt.events for die in event.dice]
    shown = (*combat.shown_dice([throw for _, throw in rolled], best), *saves)
    attacks = [
        blow(party.name(one.who), one.attack.name, one.attack.notation, one.edge, is_alone)
        for one in against
    ]
    state = fate(hurt.sheet)
    if not state and hurt.result["critical"]:
        state = "critical"
    before = earlier.taken if earlier else 0
    dealt = max(0, taken - before)
    text = hit(attacks, verdict, [*notes, *(event.text for event in hurt.events)])
    event = Event(text, shown, takes(name, dealt, state, is_more=bool(before)))
    if target.opponent:
        # The players see the die and the target's fate, but not what Armor and HP made of it.
        seen = [one_die_as_seen(name)] if earlier else []
        event = event._replace(for_players=hit(attacks, verdict, [*seen, hit_as_seen(name, state)]))
    events.append(event)
    by, save = tuple(one.who for one in against), saves[0].face if saves else 0
    return Hit(face, dealt, hurt, joined(earlier, CountedDie(key, by, face, taken, save)))


@phrase
def strikes(attackers: Sequence[str], targets: Sequence[str]) -> str:
    return f"{with_verb(attackers, 'strikes', 'strike')} {listed(targets)}"


@phrase
def strike_as_seen(attackers: Sequence[str], hits: Sequence[tuple[str, int, str]]) -> str:
    """Each hit is a target, the best face and their fate. Armor may have stopped all of it."""
    dealt = strikes(attackers, [f"{name} with a roll of {face}" for name, face, _ in hits])
    return ". ".join([dealt, *(f"{name} {_FATES[fate]}" for name, _, fate in hits if fate)])


@public
@command
def strike(
    party: Party,
    attackers: Annotated[tuple[Attacker, ...], at_most(MAX_SIDE), not_empty],
    targets: Annotated[tuple[Name, ...], at_most(MAX_SIDE), not_empty],
    *,
    join_earlier: bool = False,
    spend_uses: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Party, Struck]:
    """Roll, take off Armor, HP and Body, and make the Save against Critical Damage.

    With `join_earlier`, one die counts among this strike and the round's others on each target.
    """
    planned = blows(party, attackers, targets)
    keys = [party.find(each.who) for each in attackers]
    counted = counted_before(party, keys, planned) if join_earlier else None
    spent = uses_spent(party, attackers) if spend_uses else {}
    return resolve(party, planned, dice, counted, spent)


def uses_spent(party: Party, attackers: Sequence[Attacker]) -> dict[str, Outcome[Sheet, NoResult]]:
    """The outcome for each attacker whose weapon has uses. It refuses a weapon with none left."""
    spent = {}
    for attacker in attackers:
        key = party.find(attacker.who)
        item = _item_used(party.members[key], attacker)
        if item and item.uses is not None:
            used = traced(use_item, party.members[key], item.key)
            text = weapon_spent(item.name, item.uses - 1)
            secret = "" if party.members[key].opponent else None
            spent[key] = replace(used, events=[Event(text, for_players=secret)])
    return spent


def _tone(party: Party, hits: Mapping[str, Hit]) -> Tone:
    if any(each.taken and key not in party.opponents for key, each in hits.items()):
        return "bad"
    return "good" if any(each.hurt.sheet.is_casualty for each in hits.values()) else ""


def resolve(
    party: Party,
    planned: Mapping[str, list[Blow]],
    dice: Dice,
    counted: Counted | None,
    spent: Mapping[str, Outcome[Sheet, NoResult]] | None = None,
) -> Outcome[Party, Struck]:
    """Deal each target its blows, mark the attackers' turns, and see whether morale is due.

    `counted` is None for a strike that stands apart from the round's others.
    """
    events: list[Event] = []
    earlier, spent = counted or {}, spent or {}
    hits = {
        key: _hit(party, key, against, earlier.get(key), dice, events)
        for key, against in planned.items()
    }
    events += [event for each in spent.values() for event in each.events]
    attackers = [one.who for one in next(iter(planned.values()))]
    after = party.with_parts(spent).with_parts({key: each.hurt for key, each in hits.items()})
    if counted is not None:
        now = {**counted, **{key: each.counted for key, each in hits.items()}}
        after = after.with_campaign(replace(after.campaign, counted=tuple(now.values())))
    if after.campaign.round:
        acted = tuple(dict.fromkeys([*after.campaign.acted, *attackers]))
        after = after.with_campaign(replace(after.campaign, acted=acted))
    after, due = check_morale(party, after, events)
    result: Struck = {
        "damage": [each.taken for each in hits.values()],
        "critical": [each.hurt.result["critical"] for each in hits.values()],
        "morale": due,
    }
    headline = strikes(party.names_of(attackers), party.names_of(planned))
    outcome = Outcome(after, headline, events, result, _tone(party, hits))
    struck = {key: replace(outcome, calls=each.hurt.calls) for key, each in hits.items()}
    # In an attacker's own log, the headline also says what came of the strike.
    seen = [(party.name(key), each.face, fate(each.hurt.sheet)) for key, each in hits.items()]
    own = replace(outcome, headline=strike_as_seen(party.names_of(attackers), seen))
    armed = {key: replace(own, calls=each.calls) for key, each in spent.items()}
    return outcome.about(after, dict.fromkeys(attackers, own) | armed | struck)
