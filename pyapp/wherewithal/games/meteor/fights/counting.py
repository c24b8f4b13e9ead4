"""Of all the dice on one target in a round, one counts, even when they are applied one by one.

The campaign keeps the die that counts so far on each target. A later attack deals only what it gets
past Armor beyond that die, so the target ends as if everyone had rolled together.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from wherewithal.games.meteor.campaign import MAX_KEYS, CountedDie, Party

# By the key of the target.
Counted = Mapping[str, CountedDie]


def counted_before(party: Party, attackers: Collection[str], targets: Collection[str]) -> Counted:
    """The dice that still count when these attackers strike these targets.

    Nobody attacks twice at once, so whoever strikes a target again starts a new attack on it.
    Outside a fight there are no rounds, and anyone's second attack starts afresh on every target.
    """
    fight = party.campaign
    repeated = [each.target for each in fight.counted if set(each.by) & set(attackers)]
    if repeated and not fight.round:
        return {}
    return {
        each.target: each
        for each in fight.counted
        if not (each.target in repeated and each.target in targets)
    }


def joined(earlier: CountedDie | None, new: CountedDie) -> CountedDie:
    """The die that counts once both have been rolled. A target makes only one Body Save."""
    if not earlier:
        return new
    best = new if new.taken > earlier.taken else earlier
    by = tuple(dict.fromkeys([*earlier.by, *new.by]))[-MAX_KEYS:]
    return replace(best, by=by, save=earlier.save or new.save)
