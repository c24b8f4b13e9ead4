"""What reads as one entry is undone and redone as one, and Undo offers only what will work."""

import pytest

from driver import Tab, with_characters
from sync.tables import exchange, flow, link, table_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.characters import rename
from wherewithal.engine.table_commands.seats import set_opponent
from wherewithal.games import meat_space
from wherewithal.games.meat_space.party import next_turn
from wherewithal.store.histories import SAVED_STEPS
from wherewithal.ui.kit.taps import do

BAILIFF = Character("The Bailiff", {"meat-space": {"strain": 16, "opponent": True}})


def entries(tab):
    return [(line.entry.headline, line.entry.undone) for line in tab.page.log()]


def lower(tab, times, who=None):
    return tab.tap(*["Lower Strain"] * times, who=who)


def phone_of_ada(**values):
    return Tab().create(game="meat-space", **{"strain": 30, **values})


def test_a_run_on_an_opponent_is_undone_whole_and_by_name_after_a_players_roll_arrives():
    phone = phone_of_ada()
    table = lower(table_of(phone).tap(do(set_opponent, "foe", BAILIFF)), 4, "foe")
    exchange(table, phone.tap("Move"))
    assert "Undone: The Bailiff: Strain −4." in table.tap("Undo").part("dock")
    assert table.sheet_of("foe").strain == 16
    assert entries(table)[:3] == [
        ("Move resolves", False),
        ("The Bailiff: Strain −4", True),
        ("Opponent: The Bailiff", False),
    ]
    assert "Redone: The Bailiff: Strain −4." in table.tap("Redo").part("dock")
    assert table.sheet_of("foe").strain == 12
    assert entries(table)[1] == ("The Bailiff: Strain −4", False)


def test_only_the_table_names_a_character():
    table = with_characters("table", Ada=("meat-space", {"strain": 9}))
    assert "Undone: Ada: Strain −2." in lower(table, 2).tap("Undo").part("dock")
    assert "Redone: Strain −2." in table.at("character=Ada").tap("Redo").part("dock")


def test_a_held_key_is_one_step_even_after_a_reload():
    tab = lower(phone_of_ada().tap("Move"), 2 * SAVED_STEPS).reloaded()
    assert tab.tap("Undo").own_sheet.strain == 30
    assert tab.reloaded().tap("Redo").own_sheet.strain == 10
    assert "Undone: Move resolves" in tab.tap("Undo", "Undo").part("dock")


def test_a_run_that_downs_someone_is_undone_with_what_it_caused():
    tab = lower(phone_of_ada(strain=3), 3)
    assert tab.own_sheet.is_downed
    assert (tab.tap("Undo").own_sheet.strain, tab.own_sheet.is_downed) == (3, False)


def test_a_run_that_fits_only_in_part_is_not_undone_at_all():
    phone = lower(phone_of_ada(), 4)
    table = table_of(phone)
    exchange(table.tap("Raise Strain"), phone)
    assert "“Strain −4” cannot be undone" in phone.tap("Undo").part("dock")
    assert phone.own_sheet.strain == 27


@pytest.mark.parametrize("is_sent_first", [False, True])
def test_the_undo_of_a_run_reaches_a_phone_by_link_as_one_entry(is_sent_first):
    phone = phone_of_ada()
    table, known = table_of(phone), len(phone.log)
    lower(table, 4)
    if is_sent_first:
        exchange(table, phone)
    exchange(table.tap("Undo"), lower(phone, 1))
    assert phone.own_sheet.strain == table.sheet_of(phone.record.id).strain == 29
    # A run that is undone before it leaves the table is never sent.
    assert len(phone.log) == known + (3 if is_sent_first else 1)
    exchange(table.tap("Redo"), phone)
    assert phone.own_sheet.strain == table.sheet_of(phone.record.id).strain == 25


def test_the_undo_of_a_run_strikes_out_each_tap_that_a_connected_phone_was_sent():
    phone = phone_of_ada()
    table, phone = link(table_of(phone), phone)
    for _ in range(3):
        flow(lower(table, 1), phone)
    flow(table.tap("Undo"), phone)
    assert phone.own_sheet.strain == table.sheet_of(phone.record.id).strain == 30
    assert entries(phone).count(("From the GM: Strain −1", True)) == 3
    flow(table.tap("Redo"), phone)
    assert phone.own_sheet.strain == table.sheet_of(phone.record.id).strain == 27


def test_a_players_undo_of_a_run_strikes_out_the_whole_entry_at_the_table():
    phone = phone_of_ada()
    table = table_of(phone)
    exchange(table, lower(phone, 3))
    exchange(table, phone.tap("Undo"))
    assert [each for each in entries(table) if "Strain" in each[0]] == [("Strain −3", True)]
    exchange(table, phone.tap("Redo"))
    assert [each for each in entries(table) if "Strain" in each[0]] == [("Strain −3", False)]


def after_three_turns(phone):
    table = table_of(phone)
    phone.attempt(do(meat_space.perform, "Move", action_points=1))
    phone.attempt(do(meat_space.perform, "Move", action_points=1), (2,))
    exchange(table, phone)
    exchange(table.tap(*[do(next_turn)] * 3), phone)
    return phone


def test_when_no_earlier_step_can_be_undone_none_is_offered():
    phone = after_three_turns(phone_of_ada(action_points=4))
    for _ in range(2):
        assert "“Exhaustion: Move resolves” cannot be undone" in phone.tap("Undo").part("dock")
        assert phone.notice.offer is None


def test_the_offer_passes_over_every_step_that_would_be_refused():
    phone = phone_of_ada(action_points=4)
    after_three_turns(phone.tap(do(rename, phone.record.id, "Eve")))
    phone.tap("Undo", "Undo an earlier one: Renamed to Eve")
    assert (phone.record.value.name, phone.own_sheet.strain) == ("Ada", 28)
