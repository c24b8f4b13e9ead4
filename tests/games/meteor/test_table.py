"""A Meteor evening at the table and on a sheet, tap by tap."""

import pytest

from driver import name_of, text_of, with_characters
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.table_commands.seats import set_opponent
from wherewithal.games import meteor
from wherewithal.schema import load
from wherewithal.store.migrations import party_1
from wherewithal.ui.kit.taps import do

DRONE = "Drone: 2 HP, 1 Armor, 6 STR, 12 DEX, 8 WIL, cutters (d6+d6) or flamer (d8, blast)"
FLARES = {"name": "Flares", "uses": 3, "notes": "Damp"}
ADA = {"hp": 4, "money": 120, "items": [{"name": "Pistol", "damage": 6, "zone": "hands"}, FLARES]}


def sheet(**values):
    return with_characters("character=Ada", Ada=("meteor", values))


def warnings(tab):
    return {name_of(b): b.attributes["data-warning"] for b in tab.front.css("[data-warning]")}


def seat_of(tab, name):
    return next(seat for seat, each in tab.table.seated.items() if each.name == name)


def named(tab, name):
    return without_ids(tab.sheet_of(seat_of(tab, name)))


@pytest.fixture
def table():
    tab = with_characters("table", Ada=("meteor", ADA), Bo=("meteor", {}))
    page = f"{DRONE}\n- Hums.\n" * 4
    return tab.tap("Add someone", "Paste stat blocks", "Add to the table", typed={"text": page})


def test_a_page_of_blocks_shows_what_was_read_before_anything_is_added():
    tab = with_characters("table", Ada=("meteor", {})).tap("Add someone", "Paste stat blocks")
    tab.type({"text": f"{DRONE}\n- Hums.\n\nGhost\n300 HP, 9 WIL"})
    assert "1 opponent read, and 1 left out." in tab.shown
    assert "2 HP, 1 Armor, 6 Body, 8 Resolve, 12 Training, cutters (d6+d6)" in tab.shown
    assert "HP can be at most 99, not 300." in tab.shown
    tab.tap("Add to the table")
    assert tab.table.character(seat_of(tab, "Drone")).notes == "- Hums."
    tab.tap("Add someone", "Paste stat blocks").type({"text": "x" * 20_001})
    assert "at most 20,000" in tab.shown


def test_a_strike_is_three_taps_shows_its_odds_first_and_is_one_undo(table):
    table.tap("Physical dice", "Strike with Ada", "Target Drone 2")
    assert "Ada (Pistol d6) → Drone 2: 40% death" in table.part("strike")
    assert warnings(table)["Roll the strike"] == "May kill"
    table.tap("Roll the strike", 5, 15)
    assert "Drone 2 takes 4 and is dead." in table.part("dock")
    assert not table.root.css(".strike-bar")
    assert named(table.tap("Undo"), "Drone 2") == named(table, "Drone 1")
    assert table.table.party("meteor").campaign.morale == ()


def test_a_fight_is_never_offered_both_to_start_and_to_end(table):
    table.tap(do(meteor.damage, 99), who=seat_of(table, "Drone 2"))
    assert "End fight" in table.part("everyone")
    assert "Start a fight" not in table.part("everyone")
    assert "Round 1" in table.tap("Count rounds", "Start without Saves").part("everyone")


def test_copies_keep_their_numbers_when_one_dies_and_is_cleared(table):
    table.tap(do(meteor.damage, 99), who=seat_of(table, "Drone 2"))
    table.tap("They stand firm")
    # No fight was started, but one is on.
    assert "Start a fight" not in table.shown
    assert "Short rest" not in table.shown
    table.tap("End fight", "End the fight")
    assert "Short rest" in table.shown
    assert [each.name for each in table.table.campaign.opponents.values()] == [
        f"Drone {n}" for n in (1, 3, 4)
    ]
    assert table.tap("Take a short rest").log[0] == "Short rest"
    assert named(table.tap("Undo", "Undo"), "Drone 2").dead


def test_a_blast_gains_targets_and_any_other_attack_changes_its_one(table):
    table.tap("Physical dice", "Strike with Drone 1", "Target Ada", "Target Bo")
    assert "Ada" not in table.part("strike")
    table.tap("flamer", "Target Ada", "Own side too", "Target Drone 3", "Roll the strike", 1, 2, 2)
    assert [named(table, name).hp for name in ("Bo", "Ada", "Drone 3")] == [2, 2, 1]


def test_several_attackers_each_have_their_own_weapon_and_edge(table):
    table.tap("Strike with Ada", "Unarmed", "Join with Bo", "Enhanced", "Target Drone 1")
    assert "Ada (Unarmed d4) and Bo (Unarmed d12, enhanced) →" in table.part("strike")
    assert not table.tap("Cancel the strike").root.css(".strike-bar")


def test_a_card_and_a_sheet_offer_the_same_weapon_wherever_it_is_carried():
    gear = "grenade (d10, blast, 1 use), knives (d6+d6), rope"
    tab = with_characters("table", Ada=("meteor", {})).tap(do(meteor.add_gear, gear), who="Ada")
    assert "In the backpack: grenade, knives and rope." in tab.part("dock")
    tab.tap("Add someone", "Paste stat blocks", "Add to the table", typed={"text": DRONE})
    assert "Ada (knives d6+d6)" in tab.tap("Strike with Ada").part("strike")
    tab.at("character=Ada").tap("Physical dice", "Attack", "Roll the attack", 2, 5)
    assert tab.log[0] == "Attack for 5"
    tab.tap(do(meteor.move_item, "grenade", "hands")).at("table")
    assert "Ada (grenade d10 blast)" in tab.tap("Strike with Ada").part("strike")


def test_a_dialog_from_a_card_says_whose_it_is(table):
    assert table.tap("Take damage", who="Bo").shown.startswith("Take damageBo")
    assert not table.tap("Close", "Options for Bo").front.css(".about")
    assert not table.at("character=Bo").tap("Take damage").front.css(".about")


def test_the_party_saves_together_and_the_log_tells_of_a_panic_that_ends_with_the_fight(table):
    table.tap("Physical dice", "Start a fight", "Start without Saves")
    table.tap("Ability Save", "Body Save", 10, 11)
    assert "Ada: Body Save passed. Bo: Body Save failed." in table.part("log")
    table.tap("Stress Save", "Stress Save d10", 1, 20, 10, 6, 3)
    assert "Bo: Stress Save failed. Panic: Freeze" in table.part("log")
    assert named(table.tap("End fight", "End the fight"), "Bo").panic
    table.tap("Undo", "End fight", "End the fight", typed={"ends_panic": True})
    assert not named(table, "Bo").panic


def test_the_stashs_money_is_shared_among_the_living_and_the_odd_rest_stays(table):
    table.tap("Gear", "Add to the stash", "Add these", typed={"text": "101 credits"})
    table.tap("Share out: 50 each")
    assert [named(table, name).money for name in ("Ada", "Bo", "Drone 1")] == [170, 50, 0]
    assert table.table.party("meteor").campaign.money == 1
    assert "Share out" not in table.shown


def test_an_aim_outlasts_neither_its_weapon_nor_its_target(table):
    table.tap("Strike with Ada", "Pistol", "Target Drone 1")
    table.reloaded().tap(do(meteor.damage, 99), who=seat_of(table, "Drone 1"))
    assert "Tap a target." in table.part("strike")
    table.reloaded().tap(do(meteor.drop_item, "Pistol"), who="Ada")
    assert not table.root.css(".strike-bar")


def test_rounds_show_who_is_to_act_and_morale_is_offered_when_due(table):
    table.tap("Physical dice", "Start a fight", "Roll the Saves", 3, 18)
    assert "Round 1 party" in table.part("everyone")
    assert "Turn lost" in text_of(table.root.css_first("#seat-Bo"))
    table.tap("Strike with Ada", "Target Drone 1", "Roll the strike", 6, 20)
    assert "Round 1 opponents" in table.part("everyone")
    table.tap("Roll morale", 1, 9, 8)
    assert [named(table, f"Drone {n}").fled for n in (2, 3, 4)] == [False, True, False]
    table.tap("Drone 2 has acted", "Drone 4 has acted")
    assert "all done" in table.part("everyone")
    assert "Round 3 party" in table.tap("Next round", "Next round").part("everyone")
    assert "rest" not in table.part("everyone")
    assert "attacks always hit" in table.tap("More for everyone", "Help", "Help: Fights").shown
    table.tap("Close")


def test_an_opponent_is_typed_with_a_whole_stat_block(table):
    typed = {"values.name": "Mob", "body": 14, "armor": 2, "detachment": True, "attacks": "2 hats"}
    table.tap("Add someone", "Add an opponent", "Save", typed=typed)
    assert "“2 hats” is not an attack" in table.shown
    mob = named(table.tap("Save", typed={"attacks": "clubs (d6+d6)"}), "Mob")
    assert (mob.body_max, mob.armor, mob.detachment) == (14, 2, True)
    assert mob.attacks == (meteor.Attack("clubs", (6, 6)),)
    assert named(table.tap("Options for Mob", "Edit", "Save"), "Mob") == mob


def test_an_opponent_that_was_one_number_strikes_and_is_struck(table):
    old = {"id": "rat", "name": "Rat", "game": "meteor", "dice": 2, "sides": 4, "points": 3}
    rat = load(Character, party_1.campaign({"opponents": [old]})["opponents"]["rat"])
    table.tap(do(set_opponent, "rat", rat), "Physical dice")
    table.tap("Strike with Rat", "Target Ada", "Roll the strike", 1, 3)
    table.tap("Strike with Ada", "Target Rat", "Roll the strike", 2)
    assert [named(table, name).hp for name in ("Ada", "Rat")] == [1, 1]


@pytest.mark.parametrize("taker", ["Bo", "The stash"])
def test_a_gift_keeps_its_uses_and_notes_and_one_undo_takes_it_back_from_both(table, taker):
    def held():
        stash = table.table.party("meteor").campaign.stash
        return [(i.name, i.uses, i.notes) for i in (*table.sheet_of("Bo").items, *stash)]

    table.tap("Gear", "Flares", taker)
    assert (held(), len(table.sheet_of("Ada").items)) == ([("Flares", 3, "Damp")], 1)
    table.tap("Undo")
    assert (held(), len(table.sheet_of("Ada").items)) == ([], 2)


def test_money_is_handed_over_and_spent_from_the_gear_page(table):
    table.tap("Gear", "Money 120", "Give to Bo", typed={"amount": 20})
    table.tap("Money 20", "Pay", typed={"amount": 5})
    assert [table.sheet_of(who).money for who in ("Ada", "Bo")] == [100, 15]


def test_paying_35_out_of_120_is_a_few_taps_and_is_logged():
    tab = sheet(money=120).tap("Money 120").type({"amount": 35})
    assert "Paying leaves 85." in tab.shown
    assert (tab.enter().own_sheet.money, tab.log[0]) == (85, "Paid 35")


def test_armor_falls_when_it_is_packed_or_dropped_and_the_sheet_says_where_the_rest_is_from():
    tab = sheet(armor=1, items=[{"name": "Vest", "armor": 1}, {"name": "Shield", "armor": 2}])
    assert "Armor 3 (own 1 + Vest 1 + Shield 2, at most 3)" in tab.part("abilities")
    tab.tap("Shield", "Move here: backpack")
    assert "Armor 2 (own 1 + Vest 1)" in tab.part("abilities")
    assert "Armor 2, not worn" in tab.part("slots")
    assert tab.tap("Vest", "Drop").part("abilities").endswith("Armor 1")
    assert "Armor 2 → 1" in tab.part("dock")


def test_pasted_gear_becomes_items_after_a_preview():
    tab = sheet().tap("More gear", "Paste gear")
    tab.type({"text": "Baton (d6), suit (1 Armor, bulky), 30 credits"})
    assert "suit 1 Armor · Bulky on the body" in tab.shown
    assert tab.own_sheet.items == ()
    after = tab.tap("Add these").own_sheet
    assert (after.slots_used, after.armor_effective, after.money) == (3, 1, 30)


def test_a_character_has_a_background():
    tab = sheet().tap("Edit Abilities", "Save", typed={"values.background": "Ice miner"})
    assert "Background: Ice miner" in tab.part("skills")


def test_one_tap_on_a_weapon_in_hand_attacks_and_the_button_beside_it_picks_it():
    tab = sheet(**ADA).tap("Physical dice", "Attack with Pistol", 5)
    assert tab.log[0] == "Attack for 5"
    assert len(tab.tap("Pistol d6", "Drop").own_sheet.items) == 1


def test_every_tap_that_kills_is_marked():
    assert warnings(sheet(body=1)) == {"Lower Body": "Kills"}
    tab = sheet(hp=3, body=7, armor=1).tap("Take damage")
    assert warnings(tab) == dict.fromkeys(["Take 11", "Take 12", "Take"], "Kills")
    assert "Take 10" in warnings(tab.type({"ignores_armor": True}))
    losing = sheet(body=12).tap("More actions", "Ability damage")
    assert set(warnings(losing)) == {"Lose 12", "Lose"}
    assert warnings(sheet().tap("Edit Abilities").type({"values.body": 0})) == {"Save": "Kills"}
    assert warnings(sheet(opponent=True).tap("Take damage"))["Take 4"] == "May kill"


def test_the_dead_are_offered_nothing_but_bookkeeping():
    tab = sheet(**ADA, dead=True, undefined_skills=1).tap("Pistol")
    taps = [b.attributes["data-do"] for b in tab.root.css(".meteor button:not([aria-disabled])")]
    assert taps
    assert [each for each in taps if '"play"' in each or "ui.dialogs" in each] == []


def test_a_picked_item_hides_no_full_slots_and_is_put_down_by_a_rest_or_a_reload():
    tab = sheet(items=[{"name": f"Crate {n}", "bulky": True} for n in range(5)])
    assert "Full, so HP is 0" in tab.tap("Crate 1", "Swap with").part("slots")
    assert "Add item" in tab.reloaded().part("slots")
    assert "Add item" in tab.tap("Night's rest").part("slots")


def test_the_sheet_explains_what_stays_as_it_was():
    assert "Critical Damage remains" in sheet(critical=True).tap("Week's rest").part("dock")
    raised = sheet(body=0, body_max=9).tap("Edit", "Save", typed={"values.body": 5})
    assert "stays dead" in raised.part("dock")
    assert "HP cannot advance past 12." in sheet(hp=12).tap("More actions", "Advance").shown
    hurt = sheet().tap("Physical dice", "Take damage", "Take 5", 2)
    assert "the reduced Body: 2 is at or under Body 8" in hurt.part("dock")
