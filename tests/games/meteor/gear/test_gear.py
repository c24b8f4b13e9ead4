"""Armor, petty items, money and pasted lists of gear."""

import pytest

from games.players import fatigue, gear, meteor
from wherewithal.dice import Faces
from wherewithal.games.meteor import Item, Sheet, add_gear
from wherewithal.games.meteor.stat_blocks.gear import read_pasted as read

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
    assert (read(text).items, read(text).money) == (ITEMS, 0)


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


def test_money_that_is_dice_is_rolled_when_it_is_taken():
    after = add_gear(Sheet(), "- 3d6 credits\n- Rope", dice=Faces(1, 2, 4)).sheet
    assert (after.money, [item.name for item in after.items]) == (7, ["Rope"])


@pytest.mark.parametrize(
    "text",
    [
        "| Item | Price |\n|-|-|\n| Flak vest (1 Armor) | 400 |",
        "| Armor | |\n|-|-|\n| Flak vest (1 Armor) | 400 credits |\nPrices vary.",
        "| Flak vest (1 Armor) | 400 |",
        "Flak vest (1 Armor)\t400 credits",
        "Price,Item\n400,Flak vest (1 Armor)",
        "Name,Armor,Cost\nFlak vest,1,400\nTotal,,400",
        "## Shop\n- Flak vest (1 Armor) — 400 credits\n\nAsk about discounts.",
    ],
)
def test_a_price_belongs_to_its_item_and_pays_nobody(text):
    found = read(text)
    assert (found.items, found.money) == ((Item("Flak vest", armor=1, price=400),), 0)


def test_a_folded_price_list_has_two_items_in_a_row():
    found = read("|Tools||||\n|-|-|-|-|\n|Saw|5|Net|10|\n|Tar|2|||")
    assert {item.name: item.price for item in found.items} == {"Saw": 5, "Net": 10, "Tar": 2}


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("- Pike, gaff, etc. (d8)", Item("Pike, gaff, etc.", damage=8)),
        ("|Arms|\n|-|\n|Pike, gaff, etc. (d8)|", Item("Pike, gaff, etc.", damage=8)),
        ("Iron axe: d10, light, and old", Item("Iron axe", damage=10, notes="light, and old")),
        ("- Salt &#124; pepper", Item("Salt | pepper")),
        ("- Purse with 30 credits", Item("Purse with 30 credits")),
    ],
)
def test_a_bullet_or_a_cell_is_one_item(text, item):
    assert read(text).items == (item,)


def test_a_choice_of_two_items_does_not_mix_their_traits():
    found = read("- Pistol (d6) or scattergun (d8, blast, bulky)")
    assert (found.items, len(found.remarks)) == ((Item("Pistol", damage=6),), 1)
