"""Between scenes: the dialogs for resting, tending and time leaps."""

import pytest

from driver import name_of, text_of, with_characters
from wherewithal.engine.table_commands.campaigns import set_absent
from wherewithal.games.kodranni.party import Myth, add_myth
from wherewithal.pages.campaign.everyone import choose
from wherewithal.ui.kit.taps import do

ASE = {
    "exertion": 0,
    "harm": {"fog": 1, "shock": 2},
    "food_days": 3,
    "water_days": 1,
    "skills": {"Slash": {"rating": 2, "practice": 9}, "Bash": {"rating": 3}},
}
BO = {"exertion": 1, "dying": True, "harm": {"fever": 3}, "food_days": 0}
CAI = {"echoes": [{"title": "Oath"}], "skills": {"Healing": {"rating": 1}}}


@pytest.fixture
def table():
    sheets = {"Ase": ASE, "Bo": BO, "Cai": CAI, "Dag": {"dead": True}}
    return with_characters("table", **{name: ("kodranni", each) for name, each in sheets.items()})


def fields(screen, *names):
    return [int(screen.field(name)) for name in names]


def test_a_party_rest_suggests_each_members_numbers_and_keeps_those_typed_over(table):
    names = "Ase.award", "Ase.healing", "Ase.food", "Ase.water", "Bo.award", "Bo.food"
    assert fields(table.tap("More for everyone", "Party rest"), *names) == [1, 0, 0, 0, 0, 0]
    assert "Dag" not in table.shown
    table.type({"Bo.award": 3, "length": "long", "tended": True, "Ase.food": 2})
    assert fields(table, *names) == [2, 2, 2, 1, 3, 0]
    ase, bo = table.enter().sheet_of("Ase"), table.sheet_of("Bo")
    assert (ase.exertion, ase.harm["shock"], ase.food_days, ase.water_days) == (2, 0, 1, 0)
    assert (bo.exertion, bo.harm["fever"]) == (4, 3)
    table.tap("Undo")
    assert (table.sheet_of("Ase").exertion, table.sheet_of("Bo").exertion) == (0, 1)


def test_a_party_rest_is_for_those_who_were_chosen_and_names_the_absent(table):
    table.tap(do(set_absent, "Cai"), choose(("Bo",)), "More for everyone", "Party rest", "Rest")
    assert (table.sheet_of("Ase").exertion, table.sheet_of("Bo").exertion) == (0, 1)
    table.tap(choose(("Ase",)), "More for everyone", "Party rest", "Rest", typed={"meal": True})
    assert (table.sheet_of("Ase").exertion, table.sheet_of("Bo").exertion) == (2, 1)
    assert "Cai" in table.part("dock")
    assert "Absent" in table.part("dock")


def test_a_time_leap_and_an_award_are_for_those_who_were_chosen(table):
    table.tap(choose(("Ase",)), "Award Exertion")
    assert "Exertion for Ase" in table.shown
    assert not table.front.css('[data-warning="Kills"]')
    table.tap("Close", "More for everyone", "Time leap", "Roll the leap")
    assert "Ase" in table.part("dock")
    assert "Cai" not in table.part("dock")


@pytest.mark.parametrize(("opener", "name"), [("Rest", "award"), ("Party rest", "Ase.award")])
def test_an_award_that_is_raised_and_lowered_again_follows_the_suggestion(table, opener, name):
    table.tap("Options for Ase" if opener == "Rest" else "More for everyone", opener)
    table.type({name: 2}).type({name: 1}).type({"length": "long"})
    assert fields(table, name) == [2]
    assert fields(table.type({name: 1}).type({"meal": True}), name) == [1]


def test_the_dying_can_be_let_die_from_their_card(table):
    assert table.tap("Options for Bo", "They die").sheet_of("Bo").dead
    assert "Dies" in table.part("dock")
    assert "no → yes" not in table.part("dock")


def test_a_member_can_be_left_out_of_the_rest(table):
    table.tap("More for everyone", "Party rest", "Rest", typed={"meal": True, "Ase.rests": False})
    assert (table.sheet_of("Ase").exertion, table.sheet_of("Bo").exertion) == (0, 2)


@pytest.mark.parametrize(("opener", "field"), [("Party rest", "{}.rests"), ("Time leap", "{}")])
def test_with_everyone_left_out_enter_changes_nothing(table, opener, field):
    table.tap("More for everyone", opener)
    table.type({field.format(name): False for name in ("Ase", "Bo", "Cai")}).enter()
    assert table.log == []
    assert "Choose at least one" in table.shown


def test_a_lone_rest_offers_healing_only_to_the_hurt_and_gives_none_unasked(table):
    assert "Harm to heal" not in table.at("character=Cai").tap("Rest").shown
    assert table.at("character=Ase").tap("Rest", "Rest").own_sheet.harm["shock"] == 2
    table.tap("Rest", "Rest", typed={"length": "long", "track": "shock"})
    assert (table.own_sheet.harm["shock"], table.own_sheet.exertion) == (1, 3)
    assert (table.tap("Undo").own_sheet.harm["shock"], table.own_sheet.exertion) == (2, 1)


def test_tending_starts_from_the_best_healer_and_is_their_roll(table):
    shown = table.tap("Physical dice", "Tend").type({"exertion": 1, "tier": 6}).shown
    assert "Resolve 2 + Healing 1 + Exertion 1 = 4d6. One Mark is enough: 80%" in shown
    table.tap("Roll to stabilise", typed={"trait": "Limp"}).tap(1, 1, 1, 5, 2)
    assert table.log[0] == "Cai stabilises Bo"
    assert (table.sheet_of("Bo").traits, table.sheet_of("Cai").exertion) == (("Limp",), 5)
    assert "Tend" not in map(name_of, table.buttons())


def test_tending_that_would_kill_the_healer_is_marked():
    screen = with_characters("table", Bo=("kodranni", BO), Eir=("kodranni", BO | {"exertion": 2}))
    screen.tap(do(add_myth, Myth("The toll", forced_exertion=True))).tap("Tend", who="Bo")
    assert not screen.front.css("[data-warning]")
    assert screen.type({"myth": "The toll"}).front.css("[data-warning]")


def test_a_leap_for_everyone_shows_the_skills_at_risk_first_and_reaches_the_absent(table):
    table.tap(do(set_absent, "Cai"), "Physical dice", "More for everyone", "Time leap")
    assert list(map(text_of, table.front.css(".at-risk"))) == [
        "AseSlash 2 Practice 9/72",
        "BoNo Skill is at risk.",
        "Cai (absent)Healing 1 Practice 0/48",
    ]
    assert "none on 1–10, 1 on 11–20" in table.type({"length": "short", "Bo": False}).shown
    table.tap("Roll the leap", 11, 20)
    assert table.sheet_of("Ase").skills["Slash"].rating == 1
    assert table.sheet_of("Cai").skills["Healing"].rating == 0
    assert table.tap("Undo").sheet_of("Ase").skills["Slash"].rating == 2


def test_one_character_can_leap_alone(table):
    assert (
        "Slash 2 Practice 9/72" in table.at("character=Ase").tap("Physical dice", "Time leap").shown
    )
    assert table.tap("Roll the leap", 6).log[0] == "Time wears down Slash"
