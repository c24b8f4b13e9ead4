"""A Meteor party: strikes and their odds, morale, rounds and giving."""

from fractions import Fraction
from random import Random

import pytest

import wherewithal
from games.exact_odds import chances
from games.players import ScriptedParty, gear
from wherewithal.games.meteor import Attack, Item, Sheet
from wherewithal.games.meteor.fights.odds import strike_chances
from wherewithal.games.meteor.party import Attacker, Party, strike

FOE = {"opponent": True, "hp": 2, "body": 4}
CROWD = {**FOE, "detachment": True, "attacks": [{"name": "clubs", "dice": [6, 6]}]}
PISTOL = {"name": "Pistol", "damage": 8, "zone": "hands"}
GRENADE = {"name": "Grenade", "damage": 10, "blast": True}
CANNON = {"items": [{**PISTOL, "damage": 20}]}


class Evening(ScriptedParty):
    game = "meteor"

    def strike(self, who, target, *faces):
        return self.do("strike", *faces, **blow(who, target))


def blow(who, *targets, **how):
    return {"attackers": [{"who": who, **how}], "targets": list(targets)}


@pytest.mark.parametrize(
    ("attacker", "how", "target", "sides"),
    [
        ({}, {}, FOE, 4),
        ({"items": [GRENADE, PISTOL]}, {}, FOE, 8),
        ({"items": [GRENADE]}, {}, FOE, 4),
        ({"items": [GRENADE]}, {"using": " grenade"}, FOE, 10),
        ({"items": [PISTOL]}, {"unarmed": True}, FOE, 4),
        ({"items": [PISTOL], "attacks": CROWD["attacks"]}, {}, FOE, 6),
        ({"items": [PISTOL]}, {"edge": "impaired"}, FOE, 4),
        ({}, {"edge": "enhanced"}, FOE, 12),
        ({"items": [PISTOL]}, {}, CROWD, 4),
        ({"items": [PISTOL]}, {"edge": "enhanced"}, CROWD, 12),
        ({"items": [GRENADE]}, {"using": "Grenade"}, CROWD, 10),
        (CROWD, {}, {}, 12),
        (CROWD, {"edge": "impaired"}, {}, 4),
        (CROWD, {}, CROWD, 6),
    ],
)
def test_which_die_an_attacker_rolls(attacker, how, target, sides):
    party = Evening(A=attacker, B=target)
    assert party.step("needs_dice", "strike", **blow("A", "B", **how)) == {"sides": sides}


def test_ruling_the_die_that_gets_the_most_past_armor_counts():
    needle = {"attacks": [{"name": "needle", "dice": [4], "ignores_armor": True}]}
    party = Evening(A={"items": [PISTOL]}, B=needle, C={"hp": 9, "armor": 3})
    attackers = [{"who": "A"}, {"who": "B", "edge": "enhanced"}]
    assert party.do("strike", 5, 3, attackers=attackers, targets=["C"])["damage"] == [3]
    assert party.do("strike", 8, 3, attackers=attackers, targets=["C"])["damage"] == [5]
    assert party.members["C"]["hp"] == 1


def test_a_detachments_attack_is_a_blast_only_on_individuals_whatever_the_edge():
    party = Evening(Mob=CROWD, Ada={}, Bo={}, Rivals=CROWD)
    result = party.do("strike", 1, 2, **blow("Mob", "Ada", "Bo", edge="impaired"))
    assert result["damage"] == [1, 2]
    assert "Only a blast" in party.refusal("strike", **blow("Mob", "Ada", "Rivals"))


@pytest.mark.parametrize(
    ("target", "faces", "critical", "dead"),
    [({}, (5, 20), True, False), (FOE, (3, 4), True, True), (FOE, (3, 3), False, False),
     (FOE, (6,), False, True), (CROWD, (3, 4), True, False),
     ({**CROWD, "body": 1}, (4,), False, True)],
)  # fmt: skip
def test_what_comes_of_losing_body(target, faces, critical, dead):
    party = Evening(A={"items": [PISTOL]}, B=target)
    assert party.strike("A", "B", *faces)["critical"] == [critical]
    assert (party.members["B"]["critical"], party.members["B"]["dead"]) == (critical, dead)


@pytest.mark.parametrize("out", [{"dead": True}, {**CROWD, "critical": True}, {"fled": True}])
def test_those_out_of_the_fight_neither_strike_nor_are_struck(out):
    for pair in ("AB", "BA"):
        assert "out of the fight" in Evening(A={}, B=out).refusal("strike", **blow(*pair))


def test_a_strike_names_real_members_and_weapons_once_each():
    party = Evening(A={}, B={})
    for step in (blow("A", "a"), blow("A", "C"), blow("A", "B", using="Axe"), blow("A", "B", "B")):
        party.refusal("strike", **step)
    assert "B" in party.message


@pytest.mark.parametrize(
    "step",
    [{"do": "strike", **blow("A")}, {"do": "strike", "who": "A", **blow("A", "B")},
     {"do": "strike", "attackers": [], "targets": ["B"]}, {"do": "give", "item": "Rope"}],
)  # fmt: skip
def test_a_malformed_party_step_is_a_script_error(step):
    with pytest.raises(wherewithal.ScriptError):
        wherewithal.run({"game": "meteor", "members": {"A": {}, "B": {}}, "steps": [step]})


def _someone(chance):
    def flip(odds=0.3):
        return chance.random() < odds

    sides = chance.choice([(2, 3), (4,), (6,), (8,)])
    return Sheet(
        hp=chance.randint(0, 3),
        body=chance.choice([1, 2, 4, 6, 23]),
        armor=chance.randint(0, 2),
        items=[Item("Vest", armor=1)] * chance.choice([0, 1, 1, 10]),
        opponent=flip(0.5),
        detachment=flip(0.2),
        attacks=[Attack("Hit", sides, flip(), flip())],
    )


@pytest.mark.parametrize("seed", range(24))
def test_the_odds_are_those_of_playing_every_fall_of_the_dice(seed):
    chance = Random(seed)
    party = Party({name: _someone(chance) for name in "ABT"})
    edges = [None, None, "impaired", "enhanced"]
    attackers = [Attacker("A", edge=chance.choice(edges))]
    attackers += [Attacker("B", edge="impaired")] * (seed % 4 == 0)

    def play(dice):
        outcome = strike(party, attackers, ["T"], dice=dice)
        return *outcome.result["critical"], outcome.sheet.members["T"].dead

    falls = chances(play)
    slow = tuple(sum(p for fall, p in falls.items() if fall[n]) for n in range(2))
    assert strike_chances(party, attackers, ["T"])["T"] == slow


def test_the_odds_of_one_blow_worked_by_hand():
    # A d4 on 1 HP and 3 Body: a 2 leaves Body 2, a 3 leaves Body 1, and a 4 kills.
    party = Party({"A": Sheet(), "T": Sheet(hp=1, body=3)})
    expected = Fraction(18 + 19, 80), Fraction(1, 4)
    assert strike_chances(party, [Attacker("A")], ["T"]) == {"T": expected}


def test_ruling_morale_is_due_at_the_first_casualty_and_on_first_reaching_half():
    party = Evening(Ada=CANNON, **dict.fromkeys("VWXYZ", FOE), Bot={**FOE, "resolve": 0})
    due = [party.strike("Ada", target, 20)["morale"] for target in "VWXY"]
    assert due == [list("WXYZ"), [], list("YZ"), []]


def test_ruling_a_lone_opponent_saves_at_0_hp_and_the_last_one_does_not():
    party = Evening(Ada={}, X=FOE)
    assert [party.strike("Ada", "X", *f)["morale"] for f in ([1], [1], [1, 1])] == [[], ["X"], []]
    assert Evening(Ada={}, X=FOE, Y={**FOE, "dead": True}).strike("Ada", "X", 2)["morale"] == []


def test_characters_never_save_for_morale():
    assert Evening(Ada={}, Bo={}, X={**FOE, **CANNON}).strike("X", "Ada", 20)["morale"] == []


def test_those_who_fail_morale_flee_whatever_dealt_the_damage():
    party = Evening(X=FOE, Y=FOE, Z=FOE)
    party.do("damage", who="X", amount=9)
    assert party.campaign["morale"] == ["Y", "Z"]
    assert party.do("morale", 10, 11) == {"fled": ["Z"]}
    assert (party.members["Z"]["fled"], party.campaign["morale"]) == (True, [])


def test_each_total_has_its_reaction():
    found = [Evening(A={}).do("reaction", n // 2, n - n // 2)["reaction"] for n in range(2, 13)]
    assert found == ["hostile", *["wary"] * 3, *["curious"] * 3, *["kind"] * 3, "helpful"]


@pytest.mark.parametrize(
    ("command", "arguments"), [("next_round", {}), ("everyone", {"steps": [{"do": "end_round"}]})]
)
def test_a_new_round_gives_back_every_turn_and_counts_panic_down(command, arguments):
    party = Evening(Ada={"panic": {"response": "fight", "rounds": 2}}, Bo={}, X=FOE)
    assert party.do("start_fight", 10, 11) == {"lost_turn": ["Bo"]}
    party.strike("Ada", "X", 1)
    assert (party.campaign["round"], party.campaign["acted"]) == (1, ["Ada"])
    party.do(command, **arguments)
    assert [party.campaign[key] for key in ("round", "acted", "lost_turn")] == [2, [], []]
    assert party.members["Ada"]["panic"]["rounds"] == 1


def test_ending_a_fight_clears_fallen_opponents_and_stashes_what_the_dead_carried():
    dead = {**FOE, "dead": True, "money": 7, "items": [PISTOL]}
    fled = {**FOE, "fled": True, "items": [GRENADE]}
    party = Evening({"round": 3}, Ada={"dead": True}, X=dead, Y=fled, Z=FOE)
    assert party.do("end_fight") == {"cleared": ["X", "Y"]}
    assert list(party.members) == ["Ada", "Z"]
    assert [item["name"] for item in party.campaign["stash"]] == ["Pistol"]
    assert (party.campaign["money"], party.campaign["round"]) == (7, 0)


def test_the_dead_give_and_do_not_receive_and_only_gear_changes_hands():
    own = [{"name": "Vest", "armor": 1, "zone": "backpack"}, {"kind": "fatigue"}]
    own += [{"name": "Eye", "kind": "augmentation"}]
    party = Evening(Ada={"dead": True, "items": own}, Bo={"items": gear(1)})
    party.do("give", who="Ada", item="vest", to="bo")
    assert party.members["Bo"]["armor_effective"] == 1
    assert "dead" in party.refusal("give", who="Bo", item="Vest", to="Ada")
    for item in ("Fatigue", "Eye"):
        assert "cannot be given" in party.refusal("give", who="Ada", item=item)
    assert "in the stash" in party.refusal("give", item="Vest", to="Bo")
    party.refusal("give", who="Bo", item="Vest", to="Bo")


def test_money_and_loot_change_hands_whole_or_not_at_all():
    body = {"dead": True, "money": 9, "items": gear(2)}
    party = Evening(Ada={"money": 5, "items": gear(9)}, Bo={}, X=body)
    assert "Ada has no room" in party.refusal("loot", body="X", to="Ada")
    assert "alive" in party.refusal("loot", body="Ada")
    party.do("loot", body="X", to="Bo")
    party.do("give_money", who="Bo", amount=4)
    assert "short" in party.refusal("give_money", to="Ada", amount=5)
    assert [each["money"] for each in (*party.members.values(), party.campaign)] == [5, 5, 0, 4]
