"""What results say: the real change, its cause, and nothing that does not apply."""

import pytest

from games.players import fatigue, gear, kodranni, meat_space, meteor
from wherewithal.dice import Faces
from wherewithal.games.kodranni import Echo, Sheet, roll


@pytest.mark.parametrize(
    ("player", "command", "arguments", "message"),
    [
        (meteor(training=4), "lose", {"ability": "training", "amount": 3},
         "Lost 3 Training. Training 4 → 1."),
        (meteor(items=gear(10)), "adjust", {"track": "hp", "amount": -1},
         "HP −1 by hand. HP 3 → 2. HP still counts as 0 while all ten slots are full."),
        (meteor(), "act", {"kind": "fight"}, "Fight. No Fatigue: Resolve is above 0."),
        (meteor(items=gear(2)), "drop_item", {"item": 1}, "Dropped Thing 1."),
        (meteor(items=gear(10)), "drop_item", {"item": 1},
         "Dropped Thing 1. A slot is free again: HP is 3."),
        (kodranni(), "drain", {"amount": 2}, "Drained 2 Exertion. Exertion 6 → 4."),
        (kodranni(), "heal", {"track": "fog", "points": 1}, "There is no Harm on Fog to heal."),
        (meat_space(strain=0, conditions=["downed"]), "adjust_strain", {"amount": 0},
         "Strain +0. Strain stays at 0."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_message_tells_what_happened(player, command, arguments, message):
    player.do(command, **arguments)
    assert player.message == message


def test_a_missing_kodranni_die_is_asked_for_by_its_place_in_the_pool():
    player = kodranni()
    player.step("needs_dice", "roll", 5, foundation="guile")
    assert player.message == "Roll a d8 for the pool, die 2 of 2."


def test_a_kodranni_roll_sets_apart_its_marks_its_exertion_die_and_its_omen():
    outcome = roll(Sheet(echoes=(Echo("Oath"),)), "guile", exertion=1, dice=Faces(5, 4, 8, 20))
    assert [die.role for die in outcome.events[0].dice] == ["mark", "", "mark exertion", "omen"]


@pytest.mark.parametrize(
    ("player", "values", "told"),
    [
        (meteor(), {"house_full_slots_drain_hp": True},
         "House rule on: full slots empty HP until a rest."),
        (meteor(), {"panic": {"response": "flight", "rounds": 2}}, "Panic: Flight for 2 rounds."),
        (meteor(panic={"response": "fight", "rounds": 1}), {"panic": None}, "The Panic is over."),
        (meteor(), {"critical": True}, "Critical Damage: no → yes."),
        (meteor(skills=["Salvage", "Law"]), {"skills": ["Law", "Zero-g"]},
         "Skills: added Zero-g; removed Salvage."),
        (meteor(body=0, body_max=9), {"body": 4},
         "Body: 0 → 4. The character stays dead: more Body does not change that until Dead is "
         "switched off."),
        (meteor(body=0, body_max=9), {"body": 4, "dead": False}, "Body: 0 → 4. Dead: yes → no."),
        (kodranni(), {"food_days": 2}, "Days of food: none → 2."),
        (kodranni(), {"echoes": [{"title": "Oath", "weight": 2}]}, "Echoes: changed Oath."),
        (kodranni(), {"opponent": {}}, "An opponent with a usual pool of 3d8, and 0 Harm."),
        (meat_space(), {"house_d20": True}, "House rule on: the Exhaustion die stops at a d20."),
        (meat_space(quick_points=1), {"quick_points_max": 2},
         "Quick Action Points maximum: 1 → 2."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_an_edit_is_logged_in_a_players_words(player, values, told):
    player.do("edit", values=values)
    assert player.message == f"Edited by hand. {told}"


def test_a_rest_that_frees_a_slot_under_the_house_rule_tells_only_of_the_hp_regained():
    player = meteor(hp=4, house_full_slots_drain_hp=True, items=gear(9) + fatigue(1))
    player.do("rest", length="night")
    assert player.message == "Night's rest. 1 Fatigue cleared. A slot is free again. HP 0 → 4."


@pytest.mark.parametrize(("length", "deprived"), [("week", False), ("night", True)])
@pytest.mark.parametrize("critical", [True, False])
def test_a_rest_says_when_it_leaves_critical_damage(length, deprived, critical):
    player = meteor(critical=critical, deprived=deprived)
    player.do("rest", length=length)
    assert ("Critical Damage remains" in player.message) is critical


def test_the_save_after_damage_names_the_reduced_body():
    player = meteor()
    player.do("damage", 7, amount=5)
    assert (
        "Body 10 → 8. A Save against the reduced Body: 7 is at or under Body 8." in player.message
    )


@pytest.mark.parametrize("strain", [0, 1])
def test_an_ability_performed_at_0_strain_says_so(strain):
    player = meat_space(strain=strain)
    player.do("perform", ability="Move")
    assert ("Strain is at 0" in player.message) is (strain == 0)


@pytest.mark.parametrize(
    ("rating", "practice", "due"), [(0, 23, False), (0, 24, True), (3, 99, False)]
)
def test_a_skill_set_with_enough_practice_says_when_it_will_rise(rating, practice, due):
    player = kodranni()
    player.do("set_skill", name="Archery", rating=rating, practice=practice)
    assert ("rises on its next roll that earns Practice" in player.message) is due
