"""What a player's phone hears of a fight at the table."""

from driver import Tab
from sync.tables import down, exchange, table_of
from wherewithal.engine import seating
from wherewithal.engine.character import Character
from wherewithal.games import meteor
from wherewithal.games.meteor import party
from wherewithal.kit.taps import do


def test_a_phone_is_told_of_a_lost_turn_and_of_what_its_strike_did():
    tablet = table_of(phone := Tab().create())
    mob = Character("Mob", {"meteor": {"hp": 1, "opponent": True, "detachment": True}})
    tablet.tap(do(seating.set_opponent, "foe", mob), "Physical dice")
    down(tablet.tap("Start a fight", "Roll the Saves", 20), phone)
    assert "the first turn is lost" in phone.part("log")
    exchange(tablet.tap("Strike with Ada", "Target Mob", "Roll the strike", 4, 20), phone)
    assert phone.log[0] == "From the GM: Ada strikes Mob for 4. Mob is routed"
    assert tablet.log[0] == "Ada strikes Mob"


def test_a_share_of_the_stash_adds_to_the_money_that_the_player_has_by_then():
    phones = Tab().create(money=10), Tab().create("Bo")
    tablet = table_of(*phones).tap(do(party.adjust_stash_money, 100), do(party.share_money))
    phones[0].tap(do(meteor.adjust_money, -3))
    exchange(tablet, *phones)
    assert [phone.own_sheet.money for phone in phones] == [57, 50]
