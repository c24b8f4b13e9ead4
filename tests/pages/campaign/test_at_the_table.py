"""What the GM does without leaving the table, and how many taps each takes."""

import pytest

from driver import Tab, name_of, text_of, with_characters
from sync.tables import exchange, table_of
from wherewithal.engine.model.character import MAX_CONDITIONS, Character
from wherewithal.engine.table_commands.conditions import mark_condition
from wherewithal.engine.table_commands.roster import add_opponents
from wherewithal.games import TITLES, meteor
from wherewithal.games.meteor import party
from wherewithal.ui.kit.taps import do

POWER = "Critical Damage: drags the target into the vents."
STALKER = {"opponent": True, "hp": 4, "attacks": [{"name": "claws", "dice": [8]}]}


def bring(tab, copies=1):
    return tab.tap(do(add_opponents, (Character("Stalker", {"meteor": STALKER}, POWER),), copies))


@pytest.fixture
def table():
    gear = [{"name": "Flares", "uses": 3}, {"name": "Rations", "uses": 2}]
    ada = {"body": 12, "hp": 2, "items": gear}
    return with_characters("table", Ada=("meteor", ada), Bo=("meteor", {})).tap("Physical dice")


def in_taps(limit, tab, *names):
    """Each is a button that is on the screen, and none of them leaves the table."""
    assert len(names) <= limit
    assert not tab.is_in_dialog
    for name in names:
        assert isinstance(name, str)
        assert "table" in tab.tap(name).route
    return tab


def card(tab, seat):
    return text_of(tab.root.css_first(f"#seat-{seat}"))


def fight(tab):
    return tab.table.party("meteor").campaign


def test_one_characters_save_takes_two_taps(table):
    in_taps(2, table, "Options for Ada", "Body Save").tap(12)
    assert "Ada: Body Save passed" in table.part("dock")
    in_taps(2, table, "Options for Bo", "Stress Save d6").tap(20, 5)
    assert [table.sheet_of(who).resolve for who in ("Ada", "Bo")] == [10, 5]


def test_a_traps_ability_damage_and_its_treatment_take_three_taps_each(table):
    assert "Treat" not in text_of(table.tap("Options for Ada").front)
    in_taps(3, table.tap("Close"), "Options for Ada", "Ability damage", "Lose 7")
    assert (table.sheet_of("Ada").body, table.sheet_of("Ada").hp) == (5, 2)
    in_taps(3, table, "Options for Ada", "Treat", "Treat 3")
    assert [table.sheet_of(who).body for who in ("Ada", "Bo")] == [8, 10]


def test_using_someones_flare_takes_two_taps(table):
    in_taps(2, table, "Options for Ada", "Use Flares")
    assert [item.uses for item in table.sheet_of("Ada").items] == [2, 2]
    assert not table.is_in_dialog


def test_everyone_eats_in_two_taps_and_those_with_nothing_are_deprived(table):
    def eat():
        in_taps(2, table, "More for everyone", "Eat rations and pass a day")
        ada, bo = table.sheet_of("Ada"), table.sheet_of("Bo")
        return ada.items[1].uses, ada.deprived, bo.deprived, bo.fatigue

    assert [eat() for _ in range(3)] == [
        (1, False, True, 0),
        (0, False, True, 1),
        (0, True, True, 2),
    ]
    table.tap("Undo", "Undo", "Undo")
    assert (table.sheet_of("Ada").items[1].uses, table.sheet_of("Bo").deprived) == (2, False)


@pytest.mark.parametrize(
    ("item", "name", "left"),
    [
        ({"name": "Iron rations"}, "Iron rations", 0),
        ({"name": "3 rations"}, "rations", 2),
        ({"name": "RATIONS x5"}, "RATIONS", 4),
        ({"name": "Rations (4)"}, "Rations", 3),
        ({"name": "Ration pack", "notes": "3 days"}, "Ration pack", 2),
    ],
)
def test_rations_are_counted_however_they_were_written(item, name, left):
    sheet = meteor.Sheet(deprived=True, items=[{"name": "Operations manual", "uses": 2}, item])
    after = meteor.eat_and_pass_day(sheet).sheet
    assert [(each.name, each.uses) for each in after.items] == [
        ("Operations manual", 2),
        (name, left),
    ]
    assert not after.deprived


def test_a_monsters_power_is_one_tap_away(table):
    assert POWER in in_taps(1, bring(table), "Options for Stalker").shown


@pytest.mark.parametrize(("save", "is_shown"), [(20, True), (1, False)])
def test_a_monsters_power_appears_when_it_deals_critical_damage(table, save, is_shown):
    in_taps(3, bring(table), "Strike with Stalker", "Target Ada", "Roll the strike").tap(6, save)
    assert (POWER in table.part("dock")) == is_shown
    assert POWER not in table.tap("Copy for chat").host.copied[-1]


@pytest.mark.parametrize("game", TITLES)
def test_anyone_is_marked_with_a_condition_in_two_taps_and_typing(game):
    tab = with_characters("table", Ada=(game, {}), Bo=(game, {}))
    # The second tap puts the cursor in the field.
    in_taps(1, tab, "Options for Ada").type({"condition": " On <fire> "}).enter()
    assert "On <fire>" in card(tab.reloaded(), "Ada")
    in_taps(2, tab, "Options for Bo", "Mark On <fire>")
    assert tab.table.character("Bo").conditions == ("On <fire>",)
    assert "On <fire>" not in card(tab.tap("Undo"), "Bo")
    assert "On <fire>" not in card(tab.tap("Options for Ada", "Remove On <fire>"), "Ada")
    tab.tap("Undo").at("character=Ada").tap("Remove On <fire>")
    assert tab.record.value.conditions == ()


def test_a_blank_repeated_or_surplus_condition_changes_nothing(table):
    table.tap("Options for Ada", "Mark", typed={"condition": "Blind"})
    assert (
        "already marked" in table.tap("Options for Ada", "Mark", typed={"condition": "blind"}).shown
    )
    assert table.tap("Mark", typed={"condition": " "}).is_in_dialog
    table.tap("Close", *(do(mark_condition, "Ada", f"Curse {n}") for n in range(MAX_CONDITIONS)))
    assert "Remove one first" in table.part("dock")
    assert table.table.character("Ada").conditions[:2] == ("Blind", "Curse 0")


def test_an_opponents_condition_stays_out_of_the_roster(table):
    bring(table).tap("Options for Stalker", "Mark", typed={"condition": "Netted"})
    assert "Netted" in card(table, "foe-1")
    table.tap("Options for Stalker", "Keep in the roster")
    assert [each.conditions for each in table.table.campaign.roster.values()] == [()]


def test_conditions_and_meals_reach_the_phone_and_come_back():
    phone = Tab().create("Ada", items=[{"name": "Rations", "uses": 2}])
    tablet, who = table_of(phone), phone.record.id

    def synced():
        exchange(tablet, phone)
        assert tablet.table.character(who).conditions == phone.record.value.conditions
        return phone.record.value.conditions

    tablet.tap("Options for Ada", "Mark", typed={"condition": "Blind"})
    assert synced() == ("Blind",)
    tablet.tap("Options for Ada", "Mark", typed={"condition": "Deaf"})
    assert synced() == ("Blind", "Deaf")
    tablet.tap("Undo")
    assert synced() == ("Blind",)
    phone.tap("Remove Blind")
    assert synced() == ()
    tablet.tap("More for everyone", "Eat rations and pass a day")
    synced()
    assert phone.own_sheet.items[0].uses == 1


def test_an_ally_fights_beside_the_party_and_is_left_out_of_morale(table):
    bring(table, 4).tap("Options for Stalker 1", "Join the party's side")
    assert "Stalker 1" in table.part("friends")
    table.tap("Strike with Ada", "Join with Stalker 1", "Target Stalker 2", "Cancel the strike")
    table.tap(do(meteor.damage, 99), who="foe-2")
    assert fight(table).morale == ("foe-3", "foe-4")
    # With the ally counted, two of four would now be down, and that is half.
    table.tap("They stand firm").tap(do(meteor.damage, 99), who="foe-1")
    assert fight(table).morale == ()
    table.tap("Undo", do(party.end_fight, clear_all=True))
    assert list(table.table.campaign.opponents) == ["foe-1"]
    assert "Stalker 1" in table.tap("Options for Stalker 1", "Turn against").part("foes")


def test_editing_a_lone_opponent_to_0_hp_makes_morale_due(table):
    bring(table).tap("Options for Stalker", "Edit", "Save", typed={"values.points": 0})
    assert fight(table).morale == ("foe-1",)
    assert "Alone, and at 0 HP" in table.part("dock")
    assert (table.sheet_of("foe-1").hp, table.sheet_of("foe-1").hp_max) == (0, 4)
    assert fight(table.tap("Undo")).morale == ()


def test_rests_are_offered_outside_a_fight_and_next_round_inside_one(table):
    def offered():
        names = {name_of(each) for each in table.buttons()}
        names |= {name_of(each) for each in table.tap("More for everyone").buttons()}
        table.tap("Close")
        return names & {"Short rest", "Night's rest", "Pass a day", "Next round"}

    assert offered() == {"Short rest", "Night's rest", "Pass a day"}
    bring(table).tap("Start a fight", "Start without Saves")
    assert offered() == {"Next round"}
