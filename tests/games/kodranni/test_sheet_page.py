"""Kodranni's sheet and card: what is typed is kept, and what the page knows, it says."""

import pytest

from driver import Tab, name_of, text_of, with_characters
from wherewithal.games.kodranni.wounds import ui as wounds_ui

LAST_BREATH = {"dying": True, "harm": {"fever": 3}, "exertion": 1, "echoes": [{"title": "Oath"}]}


def sheet(**values):
    return with_characters("character=Ase", Ase=("kodranni", values))


def table(**values):
    return with_characters("table", Ase=("kodranni", values), Bo=("kodranni", {}))


def warned(screen):
    found = screen.front.css("button[data-warning]")
    return {name_of(each): each.attributes["data-warning"] for each in found}


@pytest.mark.parametrize(("opener", "submit"), [("Rest", "Rest"), ("Pass a day", "Rest, then")])
def test_a_typed_award_outlasts_a_change_of_the_rests_other_options(opener, submit):
    screen = sheet(exertion=0).tap(opener).type({"award": 5, "length": "long", "meal": True})
    assert screen.type({"lacking": True}).field("award") == "5"
    assert screen.tap(submit).own_sheet.exertion == 5


def test_an_award_that_was_not_typed_follows_the_suggestion():
    assert sheet().tap("Rest").type({"length": "long", "meal": True}).field("award") == "3"


def test_a_second_draft_leaves_the_first_alone():
    screen = Tab().tap("New character: Kodranni", "Make one", typed={"name": "Ylva"})
    first = screen.tap("Raise Guile").record.id
    screen.at("").tap("New character: Kodranni", "Make one", typed={"name": "Orm"})
    assert screen.names == ["Orm", "Ylva"]
    assert screen.record.value.drafts["kodranni"].rating("guile") == 1
    assert screen.at(f"make={first}").record.value.drafts["kodranni"].rating("guile") == 2


@pytest.mark.parametrize("typed", ["archery", " KITE  flying", "slash"])
def test_a_skill_of_ones_own_cannot_take_another_skills_name(typed):
    skills = {"Archery": {"rating": 2, "practice": 9}, "Kite flying": {"foundation": "guile"}}
    screen = sheet(skills=skills)
    before = screen.own_sheet
    screen.tap("Edit Skills", "A Skill of your own", "Save", typed={"name": typed})
    assert "is already a Skill" in screen.shown
    assert screen.own_sheet == before
    assert "Juggling" in screen.tap("Save", typed={"name": "Juggling"}).own_sheet.skills


def test_a_second_meaning_for_an_omen_face_does_not_replace_the_first():
    screen = table().tap("Add a scene Omen", "Save", typed={"face": 4, "meaning": "Ice"})
    screen.tap("Add a scene Omen", "Save", typed={"face": 4, "meaning": "Wolves"})
    assert "already means “Ice”" in screen.shown
    shown = screen.tap("Save", typed={"face": 5}).part("omens")
    assert "4 Ice" in shown
    assert "5 Wolves" in shown


def test_the_skill_picker_never_takes_a_skill_away():
    screen = Tab("make").tap("Add a Skill", "Archery", "Close", "Raise Archery", "Add a Skill")
    assert "Archery" not in map(name_of, screen.buttons())
    assert screen.record.value.drafts["kodranni"].skills == {"Archery": 2}


def test_each_tap_that_would_spend_the_last_exertion_of_the_dying_is_marked():
    assert warned(sheet(**LAST_BREATH)) == {
        "Roll with Exertion": "Kills",
        "Lower Exertion": "Kills",
    }
    with_two = sheet(**LAST_BREATH | {"exertion": 2})
    assert warned(with_two) == {}
    assert warned(with_two.tap("Echo: Oath")) == {"Roll with 2 Exertion": "Kills"}
    assert warned(sheet(exertion=1)) == {}


def test_each_tap_at_the_table_that_would_kill_is_marked():
    assert warned(table(**LAST_BREATH)) == {"Lower Exertion": "Kills"}
    assert warned(table(**LAST_BREATH).tap("Options for Ase")) == {"They die": "Kills"}
    assert warned(table(**LAST_BREATH).tap("Roll", who="Ase")) == {"Roll with Exertion": "Kills"}
    assert warned(table(**LAST_BREATH).tap("Opposed roll")) == {"Roll both": "Kills"}
    drains = table(**LAST_BREATH | {"exertion": 2}).tap("Award Exertion")
    assert warned(drains) == {"−2": "Kills", "−3": "Kills"}


def test_harm_that_would_fill_a_track_is_marked_and_then_explained():
    screen = sheet(harm={"fog": 2, "fever": 1}).tap("Harm and healing")
    assert warned(screen) == {"Raise Fog": "Dying"}
    assert set(warned(screen.type({"points": 2}))) == {"Raise Fog", "Fog +2", "Fever +2"}
    notice = screen.tap("Raise Fog").front.css_first(".pinned")
    assert "an empty pool is death" in text_of(notice)


def test_the_dead_are_offered_no_stabilising():
    dead = LAST_BREATH | {"exertion": 0, "dead": True}
    for screen in (sheet(**dead), sheet(**dead).tap("Harm and healing"), table(**dead)):
        assert "Stabilise" not in screen.shown
    assert "−2 dice" not in table(**dead).shown
    assert "Stabilise" in table(**LAST_BREATH).tap("Options for Ase").shown


def test_a_card_names_only_the_supply_that_has_run_out():
    shown = table(food_days=0, water_days=3).shown
    assert "No food" in shown
    assert "No food or water" not in shown


def test_practice_at_its_threshold_is_explained():
    screen = sheet(skills={"Scouting": {"practice": 24}, "Archery": {"practice": 23}})
    assert screen.part("skills").endswith("next roll that earns it Practice: Scouting.")
    assert "Ready to rise" not in sheet(skills={"Archery": {"practice": 23}}).shown


def test_finishing_a_draft_flags_echoes_over_capacity():
    screen = Tab("make").tap("Roll the Birth Omen", "Roll the Guiding Hand")
    for title in ("Oath", "Kin"):
        screen.tap("Declare an Echo", "Declare", typed={"title": title, "weight": 2})
    assert "Echoes weigh 4, over the capacity of 3" in screen.tap("Finish").part("dock")


def test_harm_can_be_edited_by_hand_and_sets_only_the_number():
    screen = sheet(harm={"fog": 1}).tap("Edit Foundations", "Save", typed={"values.harm.fever": 3})
    after = screen.own_sheet
    assert (after.harm["fever"], after.harm["fog"], after.dying) == (3, 1, False)


def test_only_a_track_that_has_harm_is_named_on_the_screen():
    tracks = sheet(harm={"fog": 1}).root.css(".foundation small:not(.only-on-paper)")
    assert [text_of(each) for each in tracks] == ["Fog"]


def test_a_skills_progress_says_that_it_is_practice():
    screen = sheet(skills={"Scouting": {"rating": 1, "practice": 31}})
    assert "Scouting 1 Practice 31/48" in screen.part("skills")


def test_odds_leave_out_what_cannot_happen():
    assert "Practice" not in sheet(skills={"Scouting": {"rating": 3}}).tap("Scouting").part("pool")
    shown = table(armour="heavy", donned=True).tap("Opposed roll").shown
    assert "Ase cannot be harmed, with protection 3 (heavy armour)" in shown
    assert " 0%" not in shown


def test_a_dying_card_has_what_the_moment_needs():
    def buttons(**values):
        return list(map(name_of, table(**values).root.css("#seat-Ase .row button")))

    assert buttons() == ["Roll", "Harm"]
    assert buttons(**LAST_BREATH) == ["Roll", "Harm", "Tend"]
    assert buttons(**LAST_BREATH | {"exertion": 0}) == ["Harm", "Tend"]


def test_an_echo_is_invoked_for_one_roll():
    tab = Tab().create(game="kodranni", echoes=[{"title": "Oath"}]).tap("Echo: Oath", "Roll")
    assert "invoking" in tab.page.last_result().entry.message
    assert "invoking" not in tab.tap("Roll").page.last_result().entry.message


def test_a_lead_in_reputation_lessens_the_suggested_harm():
    tab = Tab().create(game="kodranni").tap(wounds_ui.harm(4)).type({"lead": 1})
    assert {"Crushed +4", "Shock +2", "Disgrace +2"} <= set(map(name_of, tab.buttons()))
