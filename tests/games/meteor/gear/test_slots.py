"""Meteor: ten slots, Fatigue and Augmentations."""

import pytest

from games.players import fatigue, gear, meteor

EYE = {"name": "Eye", "kind": "augmentation", "chargeable": True}


def test_ruling_things_go_to_the_backpack_then_the_body_then_the_hands():
    player = meteor()
    for number in range(10):
        player.do("add_item", name=f"Thing {number}")
    assert list(player.zones.values()) == ["backpack"] * 6 + ["body"] * 2 + ["hands"] * 2
    assert "0 slots of 10 free" in player.refusal("add_item", name="Straw")


@pytest.mark.parametrize(("zone", "slots"), [("hands", 2), ("body", 2), ("backpack", 6)])
def test_a_named_zone_takes_no_more_than_its_slots(zone, slots):
    player = meteor(items=gear(slots - 1, zone=zone))
    player.do("add_item", name="Last", zone=zone)
    assert zone in player.refusal("add_item", name="Straw", zone=zone)


def test_a_bulky_item_takes_two_slots_and_a_fatigue_or_an_augmentation_one():
    assert meteor(items=[*gear(1, bulky=True), *fatigue(1), EYE])["slots_used"] == 4


def test_ruling_a_bulky_item_needs_both_slots_in_one_zone():
    player = meteor(items=gear(5))
    player.do("add_item", name="Crate", bulky=True)
    assert player.zones["Crate"] == "body"


@pytest.mark.parametrize("small", [gear(1, "Small"), fatigue(1)])
def test_ruling_one_small_thing_moves_to_make_room_for_a_bulky_item(small):
    crates = gear(2, "Box", bulky=True, zone="backpack") + gear(1, bulky=True, zone="hands")
    player = meteor(items=[*crates, {**EYE, "zone": "body"}, {**small[0], "zone": "backpack"}])
    before = player.zones
    player.do("add_item", name="Crate", bulky=True)
    moved = {name: zone for name, zone in player.zones.items() if before.get(name) != zone}
    assert moved == {small[0].get("name", "Fatigue"): "body", "Crate": "backpack"}


def test_an_augmentation_is_never_moved_to_make_room():
    eyes = [{**EYE, "zone": "body"}, {**EYE, "zone": "hands"}]
    player = meteor(items=gear(6) + eyes)
    assert "Augmentations" in player.refusal("add_item", name="Crate", bulky=True)


def test_five_bulky_items_make_hp_0_with_the_reason_and_dropping_one_brings_it_back():
    player = meteor(hp=5, items=gear(4, bulky=True))
    player.do("add_item", name="Crate", bulky=True)
    assert player["hp_effective", "slots_used"] == (0, 10)
    assert "slots are full" in player.message
    player.do("drop_item", item="Crate")
    assert player["hp_effective"] == 5


def test_of_two_items_with_one_name_only_the_chosen_one_is_renamed_or_dropped():
    player = meteor(items=[{"name": "Flare"}, {"name": "Flare"}])
    first, second = (item["id"] for item in player["items"])
    player.do("edit_item", item=second, values={"name": "Red flare"})
    assert [item["name"] for item in player["items"]] == ["Flare", "Red flare"]
    player.do("drop_item", item=first)
    assert [(item["id"], item["name"]) for item in player["items"]] == [(second, "Red flare")]


def test_a_name_picks_the_first_match():
    player = meteor(items=[{"name": "Flare", "notes": "a"}, {"name": "Flare", "notes": "b"}])
    player.do("drop_item", item="Flare")
    assert [item["notes"] for item in player["items"]] == ["b"]


def test_an_ordinary_item_named_fatigue_outlasts_a_night_and_real_fatigue_does_not():
    player = meteor(items=[{"name": "Fatigue"}, *fatigue(1)])
    assert player["fatigue"] == 1
    player.do("rest", length="night")
    assert [(item["name"], item["kind"]) for item in player["items"]] == [("Fatigue", "item")]


def test_a_bulky_item_at_nine_slots_is_refused_with_the_reason():
    player = meteor(items=gear(9))
    assert "bulky" in player.refusal("add_item", name="Crate", bulky=True)


def test_making_an_item_bulky_by_hand_cannot_overfill_the_slots():
    player = meteor(items=gear(9))
    player.do("edit_item", item="Thing 2", values={"bulky": True})
    assert player["slots_used"] == 10
    assert "bulky" in player.refusal("edit_item", item="Thing 3", values={"bulky": True})


def test_house_rule_full_slots_drain_hp_until_a_rest():
    player = meteor(hp=5, items=gear(9), house_full_slots_drain_hp=True)
    player.do("add_item", name="Straw")
    player.do("adjust", track="hp", amount=1)
    assert "HP stays at 0" in player.message
    player.do("drop_item", item="Straw")
    assert player["hp_effective"] == 0
    player.do("rest", length="moment")
    assert player["hp_effective"] == 5


def test_an_augmentation_goes_in_the_zone_that_was_asked_for():
    player = meteor()
    player.do("install", name="Claw", zone="hands")
    assert player.zones == {"Claw": "hands"}


def test_charging_an_augmentation_adds_a_fatigue():
    player = meteor(items=[EYE])
    assert player.do("charge", item="Eye") == {"fatigue_added": True}
    assert player["fatigue"] == 1


@pytest.mark.parametrize("item", [{**EYE, "chargeable": False}, {**EYE, "kind": "item"}])
def test_only_a_chargeable_augmentation_can_be_charged(item):
    assert "not a chargeable" in meteor(items=[item]).refusal("charge", item="Eye")


@pytest.mark.parametrize("name", ["Eye", "Fatigue"])
def test_ruling_fatigue_and_augmentations_cannot_be_dropped_but_the_gm_can_remove_them(name):
    player = meteor(items=[EYE, *fatigue(1)])
    assert "cannot be dropped" in player.refusal("drop_item", item=name)
    player.do("remove_item", item=name)
    assert name not in player.zones


def test_ruling_fatigue_can_be_moved_and_an_augmentation_cannot():
    player = meteor(items=[EYE, *fatigue(1)])
    player.do("move_item", item="Fatigue", zone="hands")
    player.refusal("move_item", item="Eye", zone="hands")
    player.refusal("swap_items", item="Fatigue", other="Eye")
    assert player.zones == {"Eye": "backpack", "Fatigue": "hands"}


def test_an_item_cannot_move_into_a_full_zone_but_can_swap():
    player = meteor(items=gear(10))
    player.refusal("move_item", item="Thing 1", zone="hands")
    player.do("swap_items", item="Thing 1", other="Thing 10")
    assert (player.zones["Thing 1"], player.zones["Thing 10"]) == ("hands", "backpack")


def test_a_bulky_item_swaps_with_two_small_ones():
    player = meteor(items=gear(1, "Crate", bulky=True) + gear(8))
    player.do("swap_items", item="Thing 8", other="Crate 1")
    assert [name for name, zone in player.zones.items() if zone == "hands"] == ["Crate 1"]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("add_fatigue", {}),
        ("pass_day", {}),
        ("charge", {"item": "Eye"}),
        ("act", {"kind": "other"}),
    ],
)
def test_ruling_fatigue_with_no_free_slot_makes_the_player_drop_an_item(command, arguments):
    player = meteor(resolve=0, deprived=True, items=[EYE, *fatigue(7), *gear(2)])
    asked = player.step("needs_choice", command, **arguments)
    assert asked["options"] == ["Thing 1", "Thing 2"]
    player.refusal(command, drop="Eye", **arguments)
    assert player.do(command, drop="Thing 2", **arguments) == {"fatigue_added": True}
    assert (player["fatigue"], list(player.zones)) == (8, ["Eye", "Fatigue", "Thing 1"])


def test_an_offered_name_can_be_dropped_even_when_real_fatigue_shares_it():
    player = meteor(items=[*fatigue(9), {"name": "Fatigue"}])
    assert player.step("needs_choice", "add_fatigue")["options"] == ["Fatigue"]
    player.do("add_fatigue", drop="Fatigue")
    assert player["fatigue"] == 10


def test_nothing_is_dropped_while_a_slot_is_free():
    player = meteor(items=gear(9))
    player.do("add_fatigue", drop="Thing 1")
    assert "Thing 1" in player.zones


def test_ruling_with_nothing_to_drop_fatigue_by_choice_is_refused():
    player = meteor(resolve=0, items=[EYE, *fatigue(9)])
    assert "nothing to drop" in player.refusal("charge", item="Eye")
    assert "nothing to drop" in player.refusal("act", kind="other")


@pytest.mark.parametrize("command", ["add_fatigue", "pass_day"])
def test_ruling_with_nothing_to_drop_forced_fatigue_is_left_to_the_gm(command):
    player = meteor(deprived=True, items=fatigue(10))
    assert player.do(command) == {"fatigue_added": False}
    assert "GM" in player.message


def test_an_item_with_uses_runs_out_and_stays():
    player = meteor(items=[{"name": "Flares", "uses": 1}])
    player.do("use_item", item="Flares")
    player.refusal("use_item", item="Flares")
    assert player["items"][0]["uses"] == 0


def test_an_item_that_is_not_carried_is_refused_by_name():
    assert "Ghost" in meteor().refusal("drop_item", item="Ghost")
