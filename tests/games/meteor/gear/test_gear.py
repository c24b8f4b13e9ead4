"""Armor, petty items, money and pasted lists of gear."""

import pytest

from rules.playing import fatigue, gear, meteor
from wherewithal.games.meteor import Item
from wherewithal.games.meteor.readers.gear import read

VEST = {"name": "Vest", "armor": 1}
TAGS = {"name": "Tags", "petty": True}
LIST = "Stun baton (d6), vac suit (1 Armor, bulky), flares (3 uses)"
ITEMS = (
    Item("Stun baton", damage=6),
    Item("vac suit", armor=1, bulky=True),
    Item("flares", uses=3),
)


@pytest.mark.parametrize(("zone", "armor"), [("hands", 2), ("body", 2), ("backpack", 1)])
def test_gear_gives_armor_only_while_worn_or_held(zone, armor):
    assert meteor(armor=1, items=[{**VEST, "zone": zone}])["armor_effective"] == armor


def test_ruling_an_augmentations_armor_counts_in_any_zone_and_the_total_stops_at_3():
    ada = meteor(armor=2)
    ada.do("install", name="Plating", armor=2, zone="backpack")
    assert ada["armor", "armor_effective"] == (2, 3)


def test_ruling_armor_tries_the_body_then_the_hands_then_the_backpack():
    ada = meteor()
    for number in range(5):
        ada.do("add_item", name=f"Plate {number}", armor=1)
    assert list(ada.zones.values()) == ["body", "body", "hands", "hands", "backpack"]
    assert "It gives no Armor there." in ada.message


@pytest.mark.parametrize(("other", "moved"), [("item", "Lamp"), ("augmentation", "Vest")])
def test_ruling_making_room_moves_armor_only_as_a_last_resort(other, moved):
    held = [{**VEST, "zone": "body"}, {"name": "Lamp", "zone": "hands", "kind": other}]
    ada = meteor(items=[*gear(6), *held])
    ada.do("add_item", name="Crate", bulky=True)
    assert f"To make room, {moved} is now" in ada.message


def test_a_petty_item_takes_no_slot_and_fits_any_zone():
    ada = meteor(items=gear(10))
    ada.do("add_item", **TAGS)
    assert (ada["slots_used"], ada.zones["Tags"]) == (10, "backpack")
    ada.do("move_item", item="Tags", zone="hands")
    assert "frees no slot" in ada.refusal("swap_items", item="Tags", other="Thing 1")


@pytest.mark.parametrize("trait", [{"bulky": True}, {"armor": 1}])
def test_ruling_a_petty_item_is_never_bulky_or_armor(trait):
    assert "never bulky" in meteor().refusal("add_item", **TAGS, **trait)


def test_ruling_petty_items_stop_at_30():
    assert "30 petty" in meteor(items=gear(30, petty=True)).refusal("add_item", **TAGS)


def test_ruling_a_petty_item_cannot_be_dropped_for_a_fatigue():
    ada = meteor(items=[TAGS, *gear(1), *fatigue(9)])
    assert ada.step("needs_choice", "add_fatigue")["options"] == ["Thing 1"]
    assert "frees no slot" in ada.refusal("add_fatigue", drop="Tags")
    assert meteor(items=[TAGS, *fatigue(10)]).do("add_fatigue") == {"fatigue_added": False}


def test_ruling_money_stays_within_its_range():
    ada = meteor(money=120)
    ada.do("adjust_money", amount=-35)
    assert ada.message == "Paid 35. Money 120 → 85."
    assert "1 short of 86" in ada.refusal("adjust_money", amount=-86)
    assert "9,999,999" in ada.refusal("adjust_money", amount=9_999_999)


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        f"\ufeff**Gear:** {LIST}.\r\n",
        "- Stun baton (1d6)\n- vac suit (+1 Armour, _bulky_)\n- flares (uses: 3)",
        "## Equipment\n1. Stun baton [D6 damage]\n2. vac suit (Armor 1) (Bulky)\n"
        "3. flares (3 charges)",
        "Stun baton (d6), vac\nsuit (1 Armor,\nbulky), and flares\n(3 uses)",
        "Stun baton (d6); vac suit (1 Armor; bulky) and ﬂares (3\u00a0uses)",
        "Stun baton (d6)\tvac suit (1 Armor, bulky)\tflares (3 uses)",
    ],
)
def test_a_list_of_gear_is_the_same_however_it_was_laid_out(text):
    assert read(text) == (ITEMS, 0)


def test_a_list_keeps_money_apart_and_what_it_does_not_know_as_notes():
    found = read("Knives (d6+d6, rusty), charm (petty), mine (d8, blast), 1,200 credits, 2 ropes")
    assert found.money == 1200
    assert found.items == (
        Item("Knives", damage=6, paired=True, notes="rusty"),
        Item("charm", petty=True),
        Item("mine", damage=8, blast=True),
        Item("2 ropes"),
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" , ", "no gear"),
        ("(d6)", "needs a name"),
        ("rope, suit (1 Armor, lamp", "does not close"),
        ("plate (4 Armor)", "“plate”: Armor must be from 0 to 3"),
        ("rope, " * 101, "At most 100 items"),
        ("rope, " * 11, "needs a slot"),
    ],
)
def test_a_list_is_added_whole_or_refused_with_the_reason(text, reason):
    assert reason in meteor().refusal("add_gear", text=text)
