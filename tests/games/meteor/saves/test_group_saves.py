"""Saves for the party follow whom the GM chose, and name whom they passed over."""

import pytest

from driver import with_characters
from wherewithal.engine.table_commands.campaigns import set_absent
from wherewithal.games.meteor.party import start_fight
from wherewithal.pages.campaign.everyone import choose
from wherewithal.ui.kit.taps import do


@pytest.fixture
def table():
    return with_characters("table", Ada=("meteor", {}), Bo=("meteor", {}), Cy=("meteor", {}))


@pytest.mark.parametrize("opener", ["Stress Save", "Ability Save"])
def test_the_dialog_and_its_odds_are_for_the_chosen(table, opener):
    table.tap(choose(("Ada", "Cy")), opener)
    assert "Save for Ada and Cy" in table.shown
    assert [each.text() for each in table.front.css("th[scope=row]")] == ["Ada", "Cy"]


@pytest.mark.parametrize("taps", [["Stress Save", "Stress Save d4"], [do(start_fight)]])
def test_the_absent_are_named_as_skipped(table, taps):
    table.tap(do(set_absent, "Bo"), *taps)
    assert "Skipped Bo. Absent." in table.part("dock")
