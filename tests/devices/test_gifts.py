"""Gear and money that pass between two homes are never lost or doubled."""

from devices.tables import down, exchange, table_of, up
from driver import ADD_ROPE, Tab
from wherewithal.games import meteor
from wherewithal.games.meteor.gear.stash import give
from wherewithal.kit.taps import do
from wherewithal.pages.sharing.at_table import drop
from wherewithal.store.formats import FIRST_CAMPAIGN

FULL = [{"name": f"Crate {n}", "bulky": True} for n in range(5)]


def carried(sheet):
    return [item.name for item in sheet.items if not item.bulky]


def party(**bos):
    ada, bo = Tab().create(money=10).tap(ADD_ROPE), Tab().create("Bo", **bos)
    return table_of(ada, bo), ada, bo


def test_a_player_gives_from_their_own_phone():
    tablet, ada, bo = party()
    ada.tap("The party", "Give to Bo", "Ask the table")
    ada.tap("The party", "Give to Bo", "Ask the table", typed={"what": "Money to Bo", "amount": 4})
    assert "2 requests waiting" in ada.shown
    exchange(up(ada, tablet), ada, bo)
    assert (carried(ada.own_sheet), ada.own_sheet.money, "waiting" in ada.shown) == ([], 6, False)
    assert (carried(bo.own_sheet), bo.own_sheet.money) == (["Rope"], 4)


def test_namesakes_are_told_apart():
    phones = [Tab().create().tap(ADD_ROPE) for _ in range(3)]
    tablet = table_of(*phones)
    exchange(up(phones[0].tap("The party", "Give to Ada 3", "Ask the table"), tablet), *phones)
    assert [len(each.own_sheet.items) for each in phones] == [0, 1, 2]


def test_nobody_has_a_gift_until_the_givers_home_lets_go_of_it():
    tablet, ada, bo = party()
    tablet.tap(do(give, "Rope", ada.record.id, bo.record.id))
    assert tablet.log[0].startswith("On its way: ")
    assert carried(down(tablet, bo).own_sheet) == carried(tablet.sheet_of(bo.record.id)) == []
    down(tablet, ada.tap(do(meteor.drop_item, "Rope"))).tap("Skip")
    exchange(tablet, ada, bo)
    assert carried(bo.own_sheet) == carried(tablet.sheet_of(bo.record.id)) == []


def test_a_gift_with_no_room_waits_and_if_turned_down_comes_back():
    tablet, ada, bo = party()
    tablet.tap(do(give, "Rope", ada.record.id, bo.record.id))
    exchange(tablet, ada, bo.tap(do(meteor.edit, {"items": FULL})))
    assert ("no room" in bo.shown, "1 waiting" in tablet.shown) == (True, True)
    exchange(tablet, bo.tap("Skip"), ada)
    assert (carried(ada.own_sheet), carried(bo.own_sheet)) == (["Rope"], [])


def test_of_two_who_take_the_last_thing_from_the_stash_one_is_told():
    tablet, ada, bo = party()
    exchange(tablet.tap(do(give, "Rope", ada.record.id)), ada, bo, ada)
    for phone in (bo, ada):
        up(phone.tap("The party", "Take from the stash", "Ask the table"), tablet)
    exchange(tablet, ada, bo)
    assert (carried(ada.own_sheet), carried(bo.own_sheet)) == ([], ["Rope"])
    assert ada.log[0] == "From the table: Not done: Rope from the stash"


def test_dropping_the_givers_device_delivers_the_gift():
    tablet, ada, bo = party()
    tablet.tap(do(give, "Rope", ada.record.id, bo.record.id), drop(ada.record.id))
    assert carried(tablet.sheet_of(ada.record.id)) == []
    assert carried(down(tablet, bo).own_sheet) == ["Rope"]


def test_one_rising_by_as_much_as_another_falls_is_no_gift():
    ada, bo = Tab().create(hp=2, hp_max=6), Tab().create("Bo", hp=4, hp_max=6)
    tablet = table_of(ada, bo)
    step = {"do": "edit", "game": "meteor", "values": {"hp": 3}}
    tablet.ledger.play(tablet.ledger.move({"do": "everyone", "steps": [step]}, FIRST_CAMPAIGN))
    assert down(tablet, ada).own_sheet.hp == 3
