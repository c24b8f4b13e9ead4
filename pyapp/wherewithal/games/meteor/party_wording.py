"""Every sentence of a Meteor party's rules."""

from collections.abc import Sequence

from wherewithal.words import capitalised, count, listed, phrase, predicate

UNARMED = "Unarmed"
_STASH = "the stash"
_FATES = {
    "dead": "is dead",
    "destroyed": "is destroyed",
    "routed": "is routed",
    "fled": "has fled",
    "critical": "has Critical Damage",
}


def _verb(names: Sequence[str], one: str, many: str) -> str:
    return f"{listed(names)} {one if len(names) == 1 else many}"


@phrase
def whose(name: str | None, sentences: Sequence[str]) -> str:
    return f"{name or capitalised(_STASH)}: {' '.join(sentences)}"


# Giving and the stash


@predicate
def only_gear_is_stashed() -> str:
    return "cannot hold a Fatigue or an Augmentation"


@phrase
def already_stashed() -> str:
    return "Name who gives or who receives."


@phrase
def dead_receive_nothing(name: str) -> str:
    return f"{name} is dead, and can receive nothing."


@phrase
def not_stashed(wanted: int | str) -> str:
    which = f"called “{wanted}”" if isinstance(wanted, str) else f"with the id {wanted}"
    return f"Nothing {which} is in the stash."


@phrase
def stash_is_full(limit: int) -> str:
    return f"The stash holds at most {limit} items."


@phrase
def cannot_take(name: str, why: str) -> str:
    return f"{name} has no room. {why}"


@phrase
def cannot_give(name: str, is_fatigue: bool) -> str:
    return f"{name} {'' if is_fatigue else 'is an Augmentation and '}cannot be given."


@phrase
def given(item: str, giver: str | None, taker: str | None) -> str:
    return f"{item}: from {giver or _STASH} to {taker or _STASH}"


@phrase
def money_given(amount: int, giver: str | None, taker: str | None) -> str:
    return f"{amount:,} in money: from {giver or _STASH} to {taker or _STASH}"


@phrase
def nothing_to_share() -> str:
    return "The stash has too little money to share, or nobody to share it among."


@phrase
def money_shared(each: int, names: Sequence[str]) -> str:
    return f"{each:,} in money{' each' * (len(names) > 1)}: from {_STASH} to {listed(names)}"


@phrase
def found_on(name: str, items: Sequence[str], money: int) -> str:
    return f"{name} leaves {listed([*items, *[f'{money:,} in money'] * bool(money)])}."


@phrase
def no_loot(name: str, is_dead: bool) -> str:
    return f"{name} has nothing to take." if is_dead else f"{name} is alive, and cannot be looted."


@phrase
def looted(name: str, taker: str | None) -> str:
    return f"Loot: from {name} to {taker or _STASH}"


@phrase
def stashed() -> str:
    return "Added to the stash"


@phrase
def stash_gains(items: Sequence[str]) -> str:
    return f"The stash gains {listed(items)}."


@phrase
def discarded(item: str) -> str:
    return f"Threw away {item}"


# Strikes


@predicate
def armed_and_unarmed() -> str:
    return "cannot go with using"


@phrase
def no_such_weapon(name: str, wanted: int | str | None) -> str:
    which = f"called “{wanted}”" if isinstance(wanted, str) else f"with the id {wanted}"
    return f"{name} has no attack or item {which}."


@phrase
def out_of_the_fight(name: str, fate: str) -> str:
    return f"{name} {_FATES[fate]}, and is out of the fight."


@phrase
def not_a_blast(name: str, attack: str) -> str:
    return f"Only a blast can have several targets, and {name}'s attack ({attack}) is not one."


@phrase
def for_strike(name: str, attack: str, target: str) -> str:
    return f"{name}'s attack ({attack}) on {target}"


@phrase
def blow(name: str, attack: str, dice: str, edge: str | None) -> str:
    return f"{name}: {attack}{f', {edge}' if edge else ''}, {dice}."


@phrase
def die_counts(face: int, name: str | None) -> str:
    return f"{name}'s {face} counts." if name else f"It deals {face}."


@phrase
def hit(blows: Sequence[str], counted: str, effects: Sequence[str]) -> str:
    return " ".join([*blows, counted, *effects])


@phrase
def takes(name: str, damage: int, fate: str) -> str:
    return f"{name} takes {damage or 'no damage'}{f' and {_FATES[fate]}' if fate else ''}."


@phrase
def hit_as_seen(name: str, fate: str) -> str:
    return f"{name} {_FATES[fate]}." if fate else f"{name} fights on."


@phrase
def notes_revealed(item: str) -> str:
    return f"The GM reveals more about {item}"


@phrase
def nothing_hidden(item: str) -> str:
    return f"{item} has no hidden notes."


@phrase
def strikes(attackers: Sequence[str], targets: Sequence[str]) -> str:
    return f"{_verb(attackers, 'strikes', 'strike')} {listed(targets)}"


@phrase
def strike_as_seen(attackers: Sequence[str], hits: Sequence[tuple[str, int, str]]) -> str:
    """Each hit is a target, the face that counted and their fate."""
    dealt = strikes(attackers, [f"{name} for {face}" for name, face, _ in hits])
    return ". ".join([dealt, *(f"{name} {_FATES[fate]}" for name, _, fate in hits if fate)])


# Reactions and morale


@phrase
def for_reaction() -> str:
    return "the reaction"


@phrase
def reaction_rolled(total: int) -> str:
    return f"The two dice make {total}."


@phrase
def reacts(reaction: str) -> str:
    return f"Reaction: {reaction}"


@phrase
def morale_due(names: Sequence[str], cause: str) -> str:
    why = {"first": "A first casualty", "half": "Half are down", "lone": "Alone, and at 0 HP"}
    return f"{why[cause]}: {listed(names)} must make a Resolve Save or flee."


@phrase
def makes_no_morale_save(name: str) -> str:
    return f"{name} makes no morale Save: only opponents do who have a mind and still fight."


@phrase
def nobody_can_flee() -> str:
    return "No opponent is left who could flee."


@phrase
def nerve(name: str, holds: bool) -> str:
    return f"{name} {'stands' if holds else 'flees'}."


@phrase
def morale_tested(fled: Sequence[str]) -> str:
    return f"Morale: {_verb(fled, 'flees', 'flee')}" if fled else "Morale holds"


@phrase
def morale_waived() -> str:
    return "The opponents stand firm, with no Save"


# Rounds


@phrase
def no_fight() -> str:
    return "No fight has been started."


@phrase
def fight_is_on(number: int) -> str:
    return f"A fight is already in round {number}."


@phrase
def makes_no_first_save(name: str) -> str:
    return f"{name} makes no Save: only characters do who can still fight."


@phrase
def first_turn(name: str, acts: bool) -> str:
    return f"{name} {'acts' if acts else 'loses the turn'}."


@phrase
def own_first_turn(acts: bool) -> str:
    return f"A fight begins, and the first turn is {'kept' if acts else 'lost'}."


@phrase
def round_begins(number: int) -> str:
    return f"Round {number}"


@phrase
def turn_marked(name: str, acted: bool) -> str:
    return f"{name} {'has acted' if acted else 'is still to act'}"


@phrase
def cleared(names: Sequence[str]) -> str:
    return f"{_verb(names, 'leaves', 'leave')} the table."


@phrase
def still_standing(names: Sequence[str]) -> str:
    return f"{_verb(names, 'is', 'are')} still there."


@phrase
def calmed(names: Sequence[str]) -> str:
    return f"The Panic ends for {listed(names)}."


@phrase
def fight_ends(rounds: int) -> str:
    return f"The fight ends after {count(rounds, 'round')}" if rounds else "The fight ends"
