"""What a Myth does to a roll, to a Tide and to the odds."""

import pytest

from games.exact_odds import chances, mean
from games.players import OATH, KodranniParty, kodranni
from wherewithal.games.kodranni import odds, party
from wherewithal.games.kodranni.party import Campaign, Myth, Party
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, read_plan
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.schema import load

TAGGED = {"who": "Leif", "foundation": "guile", "myth": " the FLOOD"}


def under(myth, **sheet):
    return KodranniParty({"myths": [{"title": "The flood", **myth}]}, Leif=sheet)


def test_a_myth_acts_only_on_a_tagged_roll_and_is_named_in_the_result():
    table = under({"free_exertion": True, "forced_exertion": True, "tier_step": 1})
    result = table.do("roll", 5, 5, 1, who="Leif", foundation="guile")
    assert (result["pool"], result["tier"], table["Leif"]["exertion"]) == (2, 8, 6)
    result = table.do("roll", 12, 5, 5, 1, **TAGGED)
    assert (result["pool"], result["tier"], table["Leif"]["exertion"]) == (3, 12, 5)
    assert "Myth: “The flood”, which makes d8 d12." in table.message


def test_a_free_die_is_beyond_the_limit_costs_nothing_and_earns_practice():
    table = under({"free_exertion": True})
    assert table.do("roll", 5, 5, 5, 1, skill="Sneak", **TAGGED)["practice"] == 1
    assert table["Leif"]["exertion"] == 6
    assert table.do("roll", *[5] * 5, 1, exertion=2, echo="Oath", **TAGGED)["pool"] == 5
    assert table["Leif"]["exertion"] == 4


def test_a_free_die_comes_before_the_penalties():
    table = under({"free_exertion": True}, exertion=0)
    assert table.do("roll", 5, 1, **TAGGED)["pool"] == 1


def test_a_free_die_is_not_the_spend_that_dying_demands():
    assert "While Dying" in under({"free_exertion": True}, dying=True).refusal("roll", **TAGGED)


@pytest.mark.parametrize(
    ("held", "spent", "dying", "left", "dead"),
    [
        (3, 1, False, 1, False),
        (1, 1, False, 0, False),
        (1, 0, False, 0, False),
        (2, 1, True, 0, True),
        (1, 1, True, 0, True),
        (3, 1, True, 1, False),
    ],
)
def test_forced_exertion_is_a_drain_after_the_roll(held, spent, dying, left, dead):
    table = under({"forced_exertion": True}, exertion=held, dying=dying)
    result = table.do("roll", *[5] * (2 + spent), 1, skill="Sneak", exertion=spent, **TAGGED)
    assert (table["Leif"]["exertion"], table["Leif"]["dead"]) == (left, dead)
    assert result["practice"] == spent


@pytest.mark.parametrize(
    ("step", "chosen", "rolled"), [(1, 6, 8), (1, 12, 12), (-1, 12, 8), (-1, 8, 6), (-1, 6, 6)]
)
def test_a_tier_step_stops_at_the_ends(step, chosen, rolled):
    table = under({"tier_step": step})
    assert table.step("needs_dice", "roll", tier=chosen, **TAGGED) == {"sides": rolled}


@pytest.mark.parametrize(
    ("myth", "skill", "earned"),
    [
        ({"practice": 3}, "Sneak", 5),
        ({"practice": -1}, "Sneak", 1),
        ({"practice": -5}, "Sneak", 0),
        ({"practice": 3, "skills": ["sneak"]}, "Sneak", 5),
        ({"practice": 3, "skills": ["Archery"]}, "Sneak", 2),
        ({"practice": 3}, None, 0),
    ],
)
def test_a_myth_adds_to_the_practice_of_its_skills_down_to_0(myth, skill, earned):
    table = under(myth, skills={"Sneak": {"practice": 4}})
    assert table.do("roll", 1, 1, 1, skill=skill, **TAGGED)["practice"] == earned
    assert table["Leif"]["skills"]["Sneak"]["practice"] == 4 + earned


@pytest.mark.parametrize(
    ("skills", "held", "after"),
    [([], 13, (1, 1)), ([], 11, (0, 11)), ([], 40, (2, 4)), (["Archery"], 13, (0, 13))],
)
def test_quick_study_can_raise_a_skill_on_a_roll_that_earns_nothing(skills, held, after):
    table = under({"quick_study": True, "skills": skills}, skills={"Sneak": {"practice": held}})
    assert table.do("roll", 5, 5, 1, skill="Sneak", **TAGGED)["practice"] == 0
    skill = table["Leif"]["skills"]["Sneak"]
    assert (skill["rating"], skill["practice"]) == after


def test_ruling_a_myths_omen_comes_before_the_scenes_and_both_are_told():
    table = under({"omens": [{"face": 7, "meaning": "Rain"}]})
    table.do("set_omen", face=7, meaning="Wolves")
    result = table.do("roll", 1, 1, 7, **TAGGED)
    assert (result["omen_meaning"], result["consequence"]) == ("Rain", "positive")
    assert "Wolves" in table.message
    assert table.do("roll", 1, 1, 7, who="Leif", foundation="guile")["omen_meaning"] == "Wolves"
    assert table.do("roll", 1, 1, 8, **TAGGED)["omen_meaning"] is None


def test_only_the_three_newest_myths_are_active():
    table = under({})
    for title in "ABC":
        table.do("add_myth", myth={"title": title})
    assert "“The flood” fades." in table.message
    assert "has faded" in table.refusal("roll", **TAGGED)
    table.do("remove_myth", myth="b")
    assert "“The flood” is active again." in table.message
    assert table.do("roll", 5, 5, 1, **TAGGED)["marks"] == 2


def test_a_myth_can_be_changed_but_not_to_anothers_title():
    table = under({"practice": 2})
    table.do("add_myth", myth={"title": "The fire"})
    assert "already has" in table.refusal("add_myth", myth={"title": "the fire"})
    assert "already" in table.refusal("edit_myth", myth="The flood", values={"title": "The Fire"})
    table.do("edit_myth", myth="The flood", values={"trait": "Wet"})
    assert [(m["practice"], m["trait"]) for m in table.campaign["myths"]] == [(0, None), (2, "Wet")]


def test_a_lone_sheet_has_no_myths():
    assert "no campaign" in kodranni().refusal("roll", foundation="guile", myth="The flood")


@pytest.mark.parametrize(
    ("given", "weight"), [({}, 9), ({"community": False}, 6), ({"weight_a": 49}, 50)]
)
def test_ruling_active_myths_add_their_steps_to_the_communitys_weight(given, weight):
    myths = [{"title": str(n), "tide_steps": steps} for n, steps in enumerate([1, 0, 2, 9])]
    table = KodranniParty({"myths": myths})
    table.do("set_tide", values={"weight_a": 6, "weight_b": 2, **given})
    table.do("set_tide", values={"size": 2})
    tide = table.campaign["tide"]
    assert (tide["weight_a"], tide["marker"], tide["weight_b"]) == (weight, weight, 2)


EFFECTS = [
    {"free_exertion": True, "tier_step": -1},
    {"tier_step": 1, "practice": -1, "forced_exertion": True},
    {"practice": 2, "skills": ["Sneak"], "free_exertion": True},
    {"practice": 2, "skills": ["Archery"]},
]


@pytest.mark.parametrize("effects", EFFECTS)
@pytest.mark.parametrize("exertion", [0, 1])
def test_the_odds_with_a_myth_are_those_of_playing_the_roll(effects, exertion):
    sheet = load(Sheet, {**OATH, "foundations": {"guile": 1}})
    myth = load(Myth, {"title": "M", **effects})
    table = Party({"Leif": sheet}, Campaign(myths=(myth,)))
    plan = read_plan(sheet, Chosen("guile", "Sneak", 6, myth="M"), [myth])
    size, given = plan.pool(sheet, exertion).size, {"tier": 6, "exertion": exertion, "myth": "M"}

    def played(field):
        return lambda dice: party.roll(table, "Leif", "guile", "Sneak", dice=dice, **given).result[
            field
        ]

    assert odds.marks(size, plan.sides).chances == chances(played("marks"), ("the Omen",))
    assert odds.expected_practice(
        sheet, "Sneak", size, plan.sides, exerted=bool(exertion), myth=myth
    ) == mean(played("practice"), ("the Omen",))
