"""Items as cards on a sheet: their pictures and dots, where they go, and giving them away."""

import json
import re
from importlib.resources import files

import pytest

from driver import Tab, with_characters
from sync.tables import exchange, table_of
from wherewithal.games import meteor
from wherewithal.games.meteor import Item, party
from wherewithal.games.meteor.gear.ui.pictures import picture_of
from wherewithal.ui.kit.taps import do

FLARES = {"name": "Flares", "uses": 3}


def zones(tab):
    return {item.name: item.zone for item in tab.own_sheet.items}


def dots(tab):
    return [bool(dot.attributes.get("class")) for dot in tab.root.css(".dots i")]


def pictures(tab):
    return [each.attributes["data-emblem"] for each in tab.root.css(".slot .picture")]


@pytest.mark.parametrize(
    ("item", "picture"),
    [
        (Item("Laser RIFLE"), "winchester-rifle"),
        (Item("Torches"), "torch"),
        (Item("Rope with hook"), "rope-coil"),
        (Item("Pistol (no ammo)"), "pistol-gun"),
        (Item("Combat rations"), "meal"),
        (Item("Galley cleaver", damage=6), "bowie-knife"),
        (Item("Thumper", damage=8), "ray-gun"),
        (Item("Reflexes", "augmentation"), "processor"),
        (Item("שמיכה"), "cardboard-box-closed"),
        (Item("Rope", picture="from-a-later-version"), "rope-coil"),
    ],
)
def test_a_picture_follows_from_the_name_or_else_from_the_kind(item, picture):
    assert picture_of(item) == picture


@pytest.mark.parametrize("book", ["starter.md", "adventure.md"])
def test_no_weapon_in_our_own_books_falls_back_to_the_ray_gun(book):
    text = files(meteor).joinpath(book).read_text("utf-8")
    names = set(re.findall(r"([A-Z][a-z -]+) \(d\d", text)) - {"Save"}
    assert len(names) > 3
    assert [name for name in names if picture_of(Item(name, damage=6)) == "ray-gun"] == []


def test_a_chosen_picture_is_kept_and_the_automatic_one_is_not_stored():
    tab = Tab().create(items=[FLARES])
    [usual] = pictures(tab)
    tab.tap("Flares", "Edit Flares", "Change the picture", "Save", typed={"picture": "grenade"})
    assert pictures(tab.reloaded()) == ["grenade"]
    tab.tap("Flares", "Edit Flares", "Change the picture", "Save", typed={"picture": usual})
    assert (pictures(tab), tab.own_sheet.items[0].picture) == ([usual], "")


def test_one_tap_empties_a_dot_and_an_edit_fills_it_again():
    tab = Tab().create(items=[FLARES]).tap("Use Flares")
    assert dots(tab) == [True, True, False]
    assert dots(tab.tap("Use Flares", "Use Flares").reloaded()) == [False] * 3
    assert tab.root.css_first("button.uses[aria-disabled]")
    tab.tap("Flares", "Edit Flares", "Save", typed={"values.uses": 4})
    assert dots(tab) == [True] * 4


def test_many_uses_are_a_number():
    tab = Tab().create(items=[{"name": "Rounds", "uses": 30}]).tap("Use Rounds")
    assert (dots(tab), tab.root.css_first(".uses").text()) == ([], "29 uses")


def test_a_new_weapon_goes_to_an_empty_hand_in_the_app_but_not_in_a_script():
    tab = Tab().create()
    tab.tap("Add item", "Add", typed={"name": "Rope"})
    tab.tap("Add item", "Add", typed={"name": "Knife", "damage": 6})
    tab.tap("Add item", "Add", typed={"name": "Rifle", "damage": 8, "bulky": True})
    tab.tap("Empty slot on the body", "Add", typed={"name": "Dart", "damage": 4})
    assert zones(tab) == {"Rope": "backpack", "Knife": "hands", "Rifle": "backpack", "Dart": "body"}
    assert meteor.add_item(meteor.Sheet(), "Knife", damage=6).sheet.items[0].zone == "backpack"
    assert meteor.add_gear(meteor.Sheet(), "Knife (d6)").sheet.items[0].zone == "backpack"


def test_pasted_weapons_fill_the_hands_on_the_players_phone_too():
    tablet = table_of(phone := Tab().create())
    text = "Rope, Knife (d6), Axe (d8), Club (d6)"
    exchange(tablet.tap(do(meteor.add_gear, text, wield=True), who=phone.record.id), phone)
    expected = {"Rope": "backpack", "Knife": "hands", "Axe": "hands", "Club": "backpack"}
    assert zones(phone) == expected


def test_a_dragged_petty_item_moves_without_displacing_what_it_lands_on():
    tab = Tab().create(items=[{"name": "Lamp", "zone": "hands"}, {"name": "Key", "petty": True}])
    drop = json.loads(tab.root.css_first(".hands .slot").attributes["data-drop"])
    drop["args"]["dragged"] = json.loads(tab.root.css_first(".petty").attributes["data-drag"])
    tab.handle(drop)
    assert zones(tab) == {"Lamp": "hands", "Key": "hands"}


def test_a_lone_sheet_has_nobody_to_give_to():
    assert "Give" not in Tab().create(items=[FLARES]).tap("Flares").part("slots")


def test_an_item_is_given_from_the_sheet_without_showing_the_gms_notes():
    idol = {"name": "Idol", "notes": "It is cursed", "notes_hidden": True}
    tab = with_characters("character=Ada", Ada=("meteor", {"items": [idol]}), Bo=("meteor", {}))
    assert "cursed" not in tab.tap("Idol", "Give").text
    tab.tap("Bo")
    assert (tab.own_sheet.items, tab.sheet_of("Bo").items[0].notes) == ((), "It is cursed")


@pytest.mark.parametrize("taker", ["Bo", "The stash"])
def test_a_gift_from_a_phone_arrives_once_through_the_table(taker):
    ada, bo = Tab().create(items=[FLARES, {**FLARES, "uses": 1}]), Tab().create("Bo")
    tablet = table_of(ada, bo)
    exchange(tablet, ada, bo)
    ada.tap("Flares", "Give", taker)
    assert [item.uses for item in ada.own_sheet.items] == [1]
    exchange(tablet, ada, bo)
    held = {"Bo": bo.own_sheet.items, "The stash": tablet.party(party.Party).campaign.stash}
    assert [(name, item.uses) for name in held for item in held[name]] == [(taker, 3)]


def test_rests_show_only_outside_a_fight_on_the_tablet_and_on_a_phone():
    tablet = table_of(phone := Tab().create())
    sheet = f"character={phone.record.id}"
    assert "Short rest" in phone.shown
    exchange(tablet.tap(do(party.start_fight)), phone)
    assert not phone.root.css(".rest")
    assert not tablet.at(sheet).root.css(".rest")
    exchange(tablet.at("table").tap(do(party.end_fight)), phone)
    assert phone.root.css(".rest")
    assert tablet.at(sheet).root.css(".rest")


def test_acting_is_offered_only_at_0_resolve():
    assert "Act despite Panic" not in Tab().create().shown
    assert Tab().create(resolve=0, resolve_max=9).tap("Act despite Panic").own_sheet.fatigue == 1
