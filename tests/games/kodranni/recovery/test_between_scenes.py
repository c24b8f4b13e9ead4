"""Kodranni: the party's rest, tending the Dying, and time leaps."""

import pytest

import wherewithal
from games.players import kodranni
from wherewithal.games.kodranni import Sheet
from wherewithal.games.kodranni.recovery.leap import at_risk
from wherewithal.games.kodranni.recovery.rest import suggested_healing

SIX = {name: {"rating": 1} for name in ("Slash", "Bash", "Pierce", "Dodge", "Archery", "Scouting")}
HEALER = {"echoes": [{"title": "Oath"}], "skills": {"Healing": {"rating": 1}}}
DYING = {"dying": True, "harm": {"fever": 3}}


def play(members, campaign=None, **step):
    script = {"game": "kodranni", "members": members, "campaign": campaign or {}}
    [entry] = wherewithal.run({**script, "steps": [{"dice": [], **step}]})
    return entry


def tended(healer=HEALER, patient=DYING, **step):
    return play(
        {"Ase": healer, "Bo": patient}, **{"who": "Ase", "do": "tend", "patient": "bo"} | step
    )


@pytest.mark.parametrize(
    ("length", "omens", "lost"),
    [
        ("standard", (1, 5), 0),
        ("standard", (6, 10), 1),
        ("standard", (11, 15), 2),
        ("standard", (16, 20), 3),
        ("short", (1, 10), 0),
        ("short", (11, 20), 1),
    ],
)
def test_the_omen_says_how_many_skills_a_leap_costs(length, omens, lost):
    for omen in omens:
        result = kodranni(skills=SIX).do("time_leap", omen, *[1] * lost, length=length)
        assert result["lost"] == ["Archery", "Bash", "Dodge"][:lost]


def test_ruling_the_five_at_risk_have_the_least_share_of_their_threshold_with_ties_by_name():
    skills = {
        "Slash": {"rating": 1, "practice": 13},
        "Bash": {"rating": 2, "practice": 18},
        "alchemy of my own": {"rating": 1, "practice": 12, "foundation": "guile"},
        "Dodge": {"rating": 2, "practice": 17},
        "Pierce": {"rating": 1, "practice": 14},
        "Archery": {"rating": 1, "practice": 47},
    }
    assert at_risk(Sheet(skills=skills)) == [
        "Dodge",
        "alchemy of my own",
        "Bash",
        "Slash",
        "Pierce",
    ]


def test_ruling_skills_at_0_and_3_are_not_at_risk_and_the_omen_is_rolled_all_the_same():
    player = kodranni(skills={"Slash": {"rating": 3}, "Bash": {"practice": 1}})
    assert player.do("time_leap", 20, length="standard") == {"lost": []}
    player.step("needs_dice", "time_leap", length="standard")


def test_ruling_each_draw_has_a_side_for_each_skill_that_is_left():
    player = kodranni(skills=SIX)
    assert "d4" in player.refusal("time_leap", 11, 5, 5, length="standard")
    assert player.do("time_leap", 11, 5, 4, length="standard")["lost"] == ["Scouting", "Pierce"]


def test_ruling_a_lost_skill_drops_one_rating_and_its_practice_and_a_last_one_needs_no_die():
    player = kodranni(skills={"Slash": {"rating": 2, "practice": 30}})
    player.do("time_leap", 20, length="standard")
    assert "costs 3 Skills, and only 1 can be lost" in player.message
    assert (player["skills"]["Slash"]["rating"], player["skills"]["Slash"]["practice"]) == (1, 0)


@pytest.mark.parametrize(
    ("length", "is_tended", "lacking", "points"),
    [
        ("short", True, False, 1),
        ("short", False, False, 0),
        ("short", True, True, 0),
        ("short", False, True, 0),
        ("long", True, False, 2),
        ("long", False, False, 1),
        ("long", True, True, 1),
        ("long", False, True, 0),
    ],
)
def test_ruling_the_healing_that_a_rest_suggests(length, is_tended, lacking, points):
    assert suggested_healing(length, tended=is_tended, lacking=lacking) == points


def test_a_party_rests_on_the_days_supplies_and_passes_over_the_dead_and_opponents():
    members = {
        "Ase": {"exertion": 0, "harm": {"fog": 1, "shock": 3}, "food_days": 1},
        "Bo": {"exertion": 0, "dying": True, "harm": {"fog": 2, "fever": 3}, "water_days": 0},
        "Cai": {"exertion": 0, "dead": True},
        "Wolf": {"exertion": 0, "opponent": {}},
    }
    entry = play(members, do="rest_party", length="long", tended=True, day=True)
    assert entry["result"] == {"restored": {"Ase": 2, "Bo": 1}, "healed": {"Ase": 2, "Bo": 1}}
    ase, bo = entry["members"]["Ase"], entry["members"]["Bo"]
    assert (ase["harm"]["shock"], ase["food_days"], ase["water_days"]) == (1, 0, None)
    assert (bo["harm"]["fog"], bo["harm"]["fever"], bo["dying"]) == (1, 3, True)


def test_the_storytellers_numbers_replace_the_suggestions_for_those_named():
    hurt = {"exertion": 0, "harm": {"fog": 1, "shock": 2}, "food_days": 5, "water_days": 5}
    own = {"award": 4, "track": "fog", "healing": 1, "food": 3}
    entry = play({"Ase": hurt, "Bo": hurt}, do="rest_party", length="short", rests={"ase": own})
    ase, bo = entry["members"].values()
    assert (ase["exertion"], ase["food_days"], ase["water_days"]) == (4, 2, 5)
    assert (ase["harm"]["fog"], ase["harm"]["shock"], bo["exertion"]) == (0, 2, 0)


@pytest.mark.parametrize(
    ("bo", "reason"), [(DYING, "Bo: Fever cannot heal while Dying"), ({"dead": True}, "dead")]
)
def test_a_rest_that_one_member_cannot_take_changes_nobody(bo, reason):
    rests = {"Ase": {}, "Bo": {"track": "fever", "healing": 1}}
    entry = play({"Ase": {"exertion": 0}, "Bo": bo}, do="rest_party", length="long", rests=rests)
    assert (entry["status"], entry["members"]["Ase"]["exertion"]) == ("refused", 0)
    assert reason in entry["message"]


def test_one_mark_stabilises_and_leaves_the_track_full_with_a_trait():
    entry = tended(exertion=1, trait="Weak chest", dice=[1, 1, 1, 5, 7])
    ase, bo = entry["members"].values()
    assert (bo["dying"], bo["harm"]["fever"], bo["traits"]) == (False, 3, ["Weak chest"])
    assert (ase["exertion"], ase["skills"]["Healing"]["practice"]) == (5, 2)
    assert (entry["result"]["stabilised"], entry["result"]["consequence"]) == (True, "positive")


def test_ruling_with_no_mark_the_patient_stays_dying():
    entry = tended(trait="Weak chest", dice=[4, 4, 4, 1])
    assert (entry["members"]["Bo"]["dying"], entry["members"]["Bo"]["traits"]) == (True, [])
    assert entry["result"]["stabilised"] is False


def test_a_trait_that_the_patient_has_is_not_added_again():
    entry = tended(patient={**DYING, "traits": ["Limp"]}, trait="limp", dice=[5, 5, 5, 1])
    assert entry["members"]["Bo"]["traits"] == ["Limp"]


def test_tending_can_be_tagged_with_a_myth():
    myths = [{"title": "The well", "free_exertion": True, "tier_step": 1}]
    result = tended(campaign={"myths": myths}, myth="the well", dice=[1, 1, 1, 12, 1])["result"]
    assert (result["pool"], result["tier"], result["stabilised"]) == (4, 12, True)


def test_a_dying_healers_last_roll_still_counts():
    entry = tended({**HEALER, **DYING, "exertion": 1}, exertion=1, dice=[8, 1, 1, 1, 1])
    assert (entry["members"]["Ase"]["dead"], entry["members"]["Bo"]["dying"]) == (True, False)


@pytest.mark.parametrize(
    "change",
    [
        {"patient": {}},
        {"patient": {**DYING, "dead": True}},
        {"healer": {"dead": True}},
        {"who": "Bo"},
    ],
)
def test_only_a_living_companion_tends_and_only_the_dying(change):
    assert tended(**change)["status"] == "refused"
