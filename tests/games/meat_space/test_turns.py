"""Meat Space's Turns as a player meets them: on a lone sheet, at the tablet and on a phone."""

import pytest

from driver import Tab, name_of, with_characters
from sync.tables import down, flow, link, table_of
from wherewithal.games import meat_space
from wherewithal.ui.kit.taps import do


@pytest.fixture
def live():
    phones = [Tab().create(name, "meat-space", action_points=3) for name in ("Ada", "Bo")]
    tablet = table_of(*phones)
    for phone in phones:
        link(tablet, phone)
    flow(tablet, *phones)
    return tablet, *phones


def turn_buttons(tab):
    return [name_of(each) for each in tab.root.css(".exhaustion .row button:not([aria-disabled])")]


def test_every_phone_is_told_that_the_fight_starts_and_that_it_ends(live):
    tablet, *phones = live
    flow(tablet.tap("Start a fight"), *phones)
    assert all("From the GM: The fight starts" in each.part("dock") for each in phones)
    flow(phones[0].tap("Lower Action Points"), tablet, phones[1])
    flow(tablet.tap("End fight"), *phones)
    assert all("From the GM: The fight ends" in each.part("dock") for each in phones)
    assert phones[0].own_sheet.action_points == 3


def test_a_player_who_ends_their_turn_passes_it_on_for_the_whole_table(live):
    tablet, ada, bo = live
    flow(tablet.tap("Start a fight"), ada, bo)
    assert (turn_buttons(ada), turn_buttons(bo)) == (["End my Turn"], [])
    flow(bo.tap("Lower Action Points"), ada.tap("Move", "Lower Action Points"), tablet)
    flow(ada.tap("End my Turn"), tablet, bo)
    assert "Turn: Bo" in tablet.part("everyone")
    assert (turn_buttons(ada), turn_buttons(bo)) == ([], ["End my Turn"])
    assert (ada.own_sheet.performed, ada.own_sheet.action_points) == ((), 2)
    assert bo.own_sheet.action_points == 3
    flow(tablet.tap("Undo"), ada, bo)
    assert (turn_buttons(ada), ada.own_sheet.performed) == (["End my Turn"], ("Move",))


def test_a_turn_that_the_gm_has_just_passed_on_is_not_passed_again(live):
    tablet, ada, bo = live
    flow(tablet.tap("Start a fight"), ada, bo)
    flow(ada.tap("End my Turn"), tablet.tap("Next Turn"), bo)
    assert "Round 1. Turn: Bo" in tablet.part("everyone")


def test_a_phone_keeps_its_own_turns_while_the_table_takes_none(live):
    tablet, ada, bo = live
    flow(tablet.tap("Next Turn"), ada, bo)
    flow(tablet.tap("More for everyone", "Stop taking Turns"), ada, bo)
    assert turn_buttons(bo) == ["Start my Turn", "End Turn"]
    assert bo.log[0] == "From the GM: The table stops taking Turns"


def test_a_phone_that_plays_by_link_keeps_its_own_turns():
    phone = Tab().create("Ada", "meat-space")
    down(table_of(phone).tap("Start a fight"), phone)
    assert turn_buttons(phone) == ["Start my Turn", "End Turn"]


def test_a_sheet_on_the_tablet_passes_the_tables_turn():
    tab = with_characters("table", Ed=("meat-space", {}), Flo=("meat-space", {}))
    tab.tap("Start a fight").at("character=Ed").tap("End my Turn", "End Flo's Turn")
    assert "Round 2. Turn: Ed" in tab.at("table").part("everyone")


def test_no_log_explains_each_of_the_tables_turns():
    sheet = ("meat-space", {})
    tab = with_characters("table", Ed=sheet, Flo=sheet, Gil=sheet)
    tab.tap("Start a fight", "Next Turn", "Next Turn")
    assert "fresh" not in tab.part("log")
    assert "fresh" not in tab.at("character=Gil").part("log")


def test_the_end_of_a_turn_names_one_die():
    tired = {"exhaustion_die": 10, "exhausted_this_turn": True, "performed": ["Move"]}
    tab = Tab().create("Ed", "meat-space", **tired).tap("End Turn")
    assert "The next Exhaustion still rolls a d10." in tab.part("dock")
    assert "d12" not in tab.part("dock")
    assert "Next die d10 → d4" in tab.tap("Start my Turn").part("dock")


def test_a_connected_players_ability_offers_its_dice_and_the_table_sees_its_name(live):
    tablet, ada, bo = live
    ada.tap(do(meat_space.add_ability, "Jab", action_points=1, text="They lose d4 Strain."))
    flow(ada.tap("Physical dice", "Jab"), tablet, bo)
    assert "Roll d4" in ada.part("dock")
    flow(ada.tap("Roll d4", 3), tablet, bo)
    assert "Ada: Jab (d4): 3" in tablet.part("dock")
    flow(tablet.tap("Next Turn"), ada, bo)
    assert "Roll d4" not in ada.part("dock")
