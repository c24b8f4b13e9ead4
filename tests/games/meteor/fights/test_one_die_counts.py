"""Attacks on one target in a round end as one strike would, though they are applied one by one."""

from fractions import Fraction
from itertools import product

import pytest

from wherewithal.dice import Faces, RefusedError
from wherewithal.games import meteor
from wherewithal.games.meteor import Attack, Sheet
from wherewithal.games.meteor.fights.odds import strike_chances
from wherewithal.games.meteor.party import (
    Attacker,
    Campaign,
    Party,
    apply_attack,
    next_round,
    report_attack,
    strike,
)

PISTOL = Attack("Pistol", (6,))
SPRAYER = {"name": "Sprayer", "damage": 6, "uses": 1, "blast": True, "zone": "hands"}


def party_against(target, *, number=1, pierces=False):
    members = {
        "ada": Sheet(attacks=[PISTOL]),
        "bo": Sheet(attacks=[Attack("Lance", (6,), ignores_armor=pierces)]),
        "foe": Sheet(**target),
        "dog": Sheet(opponent=True, hp=20),
    }
    return Party(members, Campaign(round=number))


def struck(party, who, *faces, target="foe"):
    return strike(party, [Attacker(who)], [target], join_earlier=True, dice=Faces(*faces))


def from_a_phone(party, who, face, target="foe", attack=PISTOL):
    return apply_attack(report_attack(party, who, attack, face).sheet, who, target)


@pytest.mark.parametrize("pierces", [False, True])
@pytest.mark.parametrize("is_opponent", [False, True])
def test_one_after_another_ends_as_together_does_for_every_fall(is_opponent, pierces):
    party = party_against(
        {"hp": 1, "body": 4, "armor": 1, "opponent": is_opponent}, pierces=pierces
    )
    both = [Attacker("ada"), Attacker("bo")]
    for first, second, save in product(range(1, 7), range(1, 7), (1, 2, 3, 20)):
        together = strike(party, both, ["foe"], dice=Faces(first, second, save)).sheet
        after = struck(party, "ada", first, save).sheet
        if after.members["foe"].dead:
            assert together.members["foe"].dead
            continue
        # A Save that has been rolled must not be rolled again, so none is left to roll.
        faces = (second,) if after.members["foe"].body < 4 else (second, save)
        ended, wanted = struck(after, "bo", *faces).sheet.members["foe"], together.members["foe"]
        assert (ended.hp, ended.body, ended.dead) == (wanted.hp, wanted.body, wanted.dead)
        assert ended.dead or ended.critical == wanted.critical


@pytest.mark.parametrize("first", [1, 3, 5])
def test_the_odds_of_a_later_strike_allow_for_the_earlier_die(first):
    party = struck(party_against({"hp": 3, "body": 6, "opponent": True}), "ada", first, 4).sheet
    falls = list(product(range(1, 7), range(1, 21)))
    deaths = sum(struck(party, "bo", *fall).sheet.members["foe"].dead for fall in falls)
    chances = strike_chances(party, [Attacker("bo")], ["foe"])
    assert chances["foe"].death == Fraction(deaths, len(falls)) > 0


@pytest.mark.parametrize("number", [0, 1])
def test_a_phones_roll_and_a_strike_at_the_table_share_one_die(number):
    party = party_against({"hp": 9, "armor": 1, "opponent": True}, number=number)
    outcome = struck(from_a_phone(party, "ada", 3).sheet, "bo", 5)
    assert (outcome.sheet.members["foe"].hp, outcome.result["damage"]) == (5, [2])
    assert outcome.events[0].words == (
        "foe takes 2 more. Lance, d6. The roll is 5. One die counts in a round, so it replaces the "
        "earlier 3. 5 − Armor 1 leaves 4. Of that, 2 was already taken. HP 7 → 5."
    )


def test_a_new_round_or_a_second_attack_by_the_same_person_counts_afresh():
    party = struck(party_against({"hp": 20}), "ada", 5).sheet
    assert struck(party, "bo", 4).sheet.members["foe"].hp == 15
    assert struck(party, "ada", 4).sheet.members["foe"].hp == 11
    assert struck(next_round(party).sheet, "bo", 4).sheet.members["foe"].hp == 11


def test_with_no_rounds_anyones_second_attack_starts_afresh_but_a_blast_is_one_attack():
    party = struck(party_against({"hp": 20}, number=0), "ada", 5).sheet
    again = struck(party, "ada", 1, target="dog").sheet
    assert struck(again, "bo", 4).sheet.members["foe"].hp == 11
    blast = from_a_phone(party, "bo", 2, "dog", Attack("Grenade", (6,), blast=True)).sheet
    assert apply_attack(blast, "bo", "foe", dice=Faces(4)).sheet.members["foe"].hp == 15


def test_a_scripts_strikes_stand_apart_and_spend_nothing_unless_it_asks():
    party = party_against({"hp": 20}).with_sheets({"bo": Sheet(items=[SPRAYER])})
    for who in ("ada", "bo"):
        party = strike(party, [Attacker(who)], ["foe"], dice=Faces(5)).sheet
    assert (party.members["foe"].hp, party.members["bo"].items[0].uses) == (10, 1)
    assert meteor.attack(party.members["bo"], 1).sheet == party.members["bo"]


def test_a_blast_spends_one_use_for_all_its_targets_and_an_empty_weapon_is_refused():
    party = party_against({"hp": 20}).with_sheets({"bo": Sheet(items=[SPRAYER])})
    party = strike(party, [Attacker("bo")], ["foe", "dog"], spend_uses=True).sheet
    assert party.members["bo"].items[0].uses == 0
    with pytest.raises(RefusedError, match="Sprayer has no uses"):
        strike(party, [Attacker("bo")], ["foe"], spend_uses=True)
    with pytest.raises(RefusedError, match="Sprayer has no uses"):
        meteor.attack(party.members["bo"], 1, spend_use=True)
