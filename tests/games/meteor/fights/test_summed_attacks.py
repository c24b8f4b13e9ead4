"""Attacks that roll a sum, attacks that share a name, and money that is dice."""

from fractions import Fraction
from itertools import product

import pytest

from wherewithal.dice import Faces
from wherewithal.games import meteor
from wherewithal.games.meteor import Attack, Sheet
from wherewithal.games.meteor import party as rules
from wherewithal.games.meteor.campaign import Campaign, Party
from wherewithal.games.meteor.fights.odds import strike_chances
from wherewithal.games.meteor.fights.strikes import Attacker
from wherewithal.schema import InvalidError

MAUL = Attack("maul", (4, 4), summed=True, bonus=1)


def party_of(**members):
    return Party(members, Campaign())


@pytest.mark.parametrize(
    ("attack", "notation", "faces", "damage"),
    [
        (MAUL, "2d4+1", (2, 3), 6),
        (Attack("maul", (8, 8)), "d8+d8", (2, 3), 3),
        (Attack("maul", (4,), bonus=-2), "d4-2", (1,), 0),
    ],
)
def test_an_attack_rolls_what_its_notation_says(attack, notation, faces, damage):
    outcome = meteor.roll_attack(Sheet(attacks=(attack,)), "maul", dice=Faces(*faces))
    assert (attack.notation, outcome.result["damage"]) == (notation, damage)


def test_a_sum_counts_as_one_die_and_its_odds_match_every_fall_of_the_dice():
    party = party_of(
        Ogre=Sheet(opponent=True, attacks=(MAUL,)),
        Rat=Sheet(opponent=True, attacks=(Attack("nip", (6,)),)),
        Ada=Sheet(hp=2, body=6, armor=1),
    )
    attackers = (Attacker("Ogre"), Attacker("Rat"))
    falls = list(product(range(1, 5), range(1, 5), range(1, 7), range(1, 21)))
    deaths = criticals = 0
    for faces in falls:
        outcome = rules.strike(party, attackers, ("Ada",), dice=Faces(*faces))
        assert outcome.result["damage"] == [max(faces[0] + faces[1] + 1, faces[2]) - 1]
        deaths += outcome.sheet.members["Ada"].dead
        criticals += outcome.result["critical"][0]
    chances = strike_chances(party, attackers, ["Ada"])["Ada"]
    assert chances == (Fraction(criticals, len(falls)), Fraction(1, 16))
    assert deaths == len(falls) / 16


def test_an_edge_replaces_the_whole_sum():
    party = party_of(Ogre=Sheet(opponent=True, attacks=(MAUL,)), Ada=Sheet(hp=9))
    outcome = rules.strike(party, (Attacker("Ogre", edge="impaired"),), ("Ada",), dice=Faces(3))
    assert outcome.result["damage"] == [3]


def test_two_attacks_of_one_name_each_roll_their_own_die():
    sheet = Sheet(attacks=(Attack("sword", (8,)), Attack("Sword", (10,))))
    rolls = [meteor.roll_attack(sheet, key, dice=Faces(1)) for key in sheet.attacks_by_key]
    assert [roll.events[0].dice[0].sides for roll in rolls] == [8, 10]


def test_money_that_is_dice_is_rolled_once_when_it_is_looted():
    party = party_of(Rat=Sheet(opponent=True, dead=True, money=5, money_dice="2d6"), Ada=Sheet())
    after = rules.loot(party, "Rat", "Ada", dice=Faces(3, 4)).sheet
    assert (after.members["Ada"].money, after.members["Rat"].money_dice) == (12, "")
    assert rules.end_fight(party, dice=Faces(1, 1)).sheet.campaign.money == 7
    with pytest.raises(InvalidError):
        Sheet(money_dice="lots")
