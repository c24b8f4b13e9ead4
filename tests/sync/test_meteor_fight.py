"""What a player's phone hears of a fight at the table."""

from driver import Tab
from sync.scenario import Scene
from sync.tables import down, exchange, table_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import seats
from wherewithal.games import meteor
from wherewithal.games.meteor import party
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import do


def test_a_phone_is_told_of_a_lost_turn_and_of_what_its_strike_did():
    tablet = table_of(phone := Tab().create())
    mob = Character("Mob", {"meteor": {"hp": 1, "opponent": True, "detachment": True}})
    tablet.tap(do(seats.set_opponent, "foe", mob), "Physical dice")
    down(tablet.tap("Start a fight", "Roll the Saves", 20), phone)
    assert "the first turn is lost" in phone.part("log")
    exchange(tablet.tap("Strike with Ada", "Target Mob", "Roll the strike", 4, 20), phone)
    assert phone.log[0] == "From the GM: Ada strikes Mob with a roll of 4. Mob is routed"
    assert tablet.log[0] == "Ada strikes Mob"


def test_a_share_of_the_stash_adds_to_the_money_that_the_player_has_by_then():
    phones = Tab().create(money=10), Tab().create("Bo")
    tablet = table_of(*phones).tap(do(party.adjust_stash_money, 100), do(party.share_money))
    phones[0].tap(do(meteor.adjust_money, -3))
    exchange(tablet, *phones)
    assert [phone.own_sheet.money for phone in phones] == [57, 50]


def test_sharing_out_is_one_entry_and_stays_the_result_and_its_undo_leaves_nothing():
    phones = Tab().create(), Tab().create("Bo")
    tablet = table_of(*phones).tap(do(party.adjust_stash_money, 60))
    before = tablet.log
    exchange(tablet.tap(do(party.share_money)), *phones)
    assert tablet.log == ["30 in money each: from the stash to Ada and Bo", *before]
    assert "30 in money each" in tablet.tap(close()).part("dock")
    exchange(tablet.tap("Undo"), *phones)
    assert [line.entry.headline for line in tablet.page.log() if not line.entry.undone][:1] == [
        "Received 60"
    ]
    assert tablet.table.campaign.state("meteor").money == 60
    assert [phone.own_sheet.money for phone in phones] == [0, 0]


def fight():
    idol = {"name": "Idol", "notes": "It is cursed"}
    members = {
        "Ada": {"items": [{"name": "Pistol", "damage": 8}]},
        "Bo": {},
        "Raider": {"opponent": True, "dead": True, "items": [idol]},
        "Guard": {"opponent": True, "hp": 9},
    }
    return Scene("meteor", members, phones=["Ada", "Bo"])


def test_hidden_notes_follow_an_item_from_phone_to_phone_and_arrive_once_revealed():
    scene = fight()
    for step in (
        {"do": "loot", "body": "Raider", "to": "Ada"},
        {"do": "give", "item": "Idol", "who": "Ada", "to": "Bo"},
    ):
        assert scene.play(step)
        scene.sync()
    assert "cursed" not in "".join(scene.received.values())
    assert scene.play({"do": "reveal_notes", "item": "Idol", "who": "Bo"})
    scene.sync()
    assert scene.phones["Bo"].own_sheet.items[0].notes == "It is cursed"
