"""Gear and money that change hands between devices are never lost or doubled."""

import pytest

from driver import ADD_ROPE, Store, Tab
from sync.tables import code_for, down, exchange, link_of, table_of, up
from wherewithal.games import meteor
from wherewithal.games.meteor import party
from wherewithal.sync.ui.scanner import open_link
from wherewithal.sync.ui.table import take_over
from wherewithal.ui.kit.taps import do

FULL = [{"name": "Crate"}] * 10


def carried(holder):
    return [item.name for item in holder.own_sheet.items]


def stash(tablet):
    shared = tablet.table.campaign.state("meteor")
    return [item.name for item in shared.stash], shared.money


def pair(**bos):
    ada, bo = Tab().create(money=10).tap(ADD_ROPE), Tab().create("Bo", **bos)
    return table_of(ada, bo), ada, bo


def settle(tablet, *phones):
    for _ in range(3):
        exchange(tablet, *phones)


def test_a_players_own_gift_takes_one_update_each_way():
    tablet, ada, bo = pair()
    up(ada.tap("The party", "Give to Bo", "Give"), tablet)
    assert (carried(ada), carried(down(tablet, bo))) == ([], ["Rope"])


def test_the_log_says_that_a_gift_arrived_only_when_it_has():
    tablet, ada, bo = pair()
    exchange(tablet.tap(do(party.give, "Rope", "Ada", "Bo")), bo)
    assert (carried(ada), carried(bo)) == (["Rope"], [])
    exchange(tablet, ada)
    assert [line for line in tablet.log if "to Bo" in line] == ["On its way: Rope: from Ada to Bo"]
    exchange(tablet, bo)
    assert (carried(bo), tablet.log[0]) == (["Rope"], "Arrived: Rope: from Ada to Bo")


def test_what_the_giver_no_longer_has_is_not_given():
    tablet, ada, bo = pair()
    tablet.tap(do(party.give, "Rope", "Ada", "Bo"))
    settle(tablet, ada.tap(do(meteor.drop_item, "Rope")), bo)
    assert (carried(bo), "Not given: Rope: from Ada to Bo" in tablet.log) == ([], True)
    assert not [line for line in tablet.log if "Arrived" in line]


@pytest.mark.parametrize("makes_room", [True, False])
def test_a_gift_with_no_room_waits_for_room_or_goes_to_the_stash(makes_room):
    tablet, ada, bo = pair(items=FULL)
    exchange(up(ada.tap("The party", "Give to Bo", "Give"), tablet), bo)
    if makes_room:
        bo.tap(do(meteor.drop_item, "Crate"), "Apply it")
    else:
        bo.tap("Leave it with the party")
    settle(tablet, ada, bo)
    assert ("Rope" in carried(bo), stash(tablet)[0]) == (makes_room, [] if makes_room else ["Rope"])
    assert ("Arrived: Rope: from Ada to Bo" in tablet.log) == makes_room


def test_of_two_who_take_the_last_thing_from_the_stash_one_is_told():
    tablet, ada, bo = pair()
    exchange(tablet.tap(do(party.stash_gear, "Lamp")), ada, bo)
    for phone in (ada, bo):
        up(phone.tap("The party", "Take from the stash", "Take"), tablet)
    settle(tablet, ada, bo)
    assert (carried(ada), carried(bo), stash(tablet)) == (["Rope", "Lamp"], [], ([], 0))
    assert bo.log[0] == "From the GM: Not done: Lamp from the stash"


def test_taking_the_giver_over_delivers_the_gift_once():
    tablet, ada, bo = pair()
    code = code_for(tablet.tap(do(party.give, "Rope", "Ada", "Bo")), ada)
    settle(tablet.tap(take_over(ada.record.id)), bo)
    up(ada.tap(open_link(code)), tablet).tap("Accept this phone")
    settle(tablet, ada, bo)
    assert (carried(ada), carried(bo)) == ([], ["Rope"])


@pytest.mark.parametrize("exchanges", [[], ["sent"], ["ada"], ["ada", "bo"]])
def test_undo_gives_a_gift_back_however_far_it_has_got(exchanges):
    tablet, ada, bo = pair()
    tablet.tap(do(party.give, "Rope", "Ada", "Bo"))
    for each in exchanges:
        down(tablet, ada) if each == "sent" else exchange(tablet, {"ada": ada, "bo": bo}[each])
    settle(tablet.tap("Undo"), ada, bo)
    assert (carried(ada), carried(bo), stash(tablet)) == (["Rope"], [], ([], 0))
    settle(tablet.tap("Redo"), ada, bo)
    assert (carried(ada), carried(bo)) == ([], ["Rope"])


def test_a_request_that_is_sent_again_from_a_restored_phone_pays_once():
    tablet, ada, _ = pair()
    exchange(tablet.tap(do(party.adjust_stash_money, 20)), ada)
    ada.tap("The party", "Take from the stash", "Take", typed={"amount": 5})
    backup = ada.backup()
    settle(up(ada, tablet), ada)
    settle(up(ada.restore(backup, "replace").at(f"character={ada.repo.ids()[0]}"), tablet), ada)
    assert (ada.own_sheet.money, stash(tablet)[1]) == (15, 15)


@pytest.mark.parametrize("on_a_new_tablet", [False, True])
def test_a_restored_table_learns_what_was_taken_from_the_stash_and_put_in(on_a_new_tablet):
    tablet, ada, bo = pair()
    backup = tablet.tap(do(party.stash_gear, "Lamp")).backup()
    settle(tablet.tap(do(party.give, "Lamp", None, "Bo"), do(party.give, "Rope", "Ada")), ada, bo)
    tablet = Tab().restore(backup) if on_a_new_tablet else tablet.restore(backup, "replace")
    assert stash(tablet.at("table")) == (["Lamp"], 0)
    settle(tablet, ada, bo)
    assert (carried(ada), carried(bo), stash(tablet)) == ([], ["Lamp"], (["Rope"], 0))


def test_a_restored_phone_gives_and_gets_again_what_it_has_forgotten():
    tablet, ada, bo = pair()
    backup, page = ada.backup(), ada.fragment
    tablet.tap(do(party.stash_gear, "Lamp"), do(party.give, "Lamp", None, "Ada"))
    settle(tablet, ada.tap("The party", "Give to Bo", "Give"), bo)
    assert carried(ada.restore(backup, "replace").at(page)) == ["Rope"]
    settle(tablet, ada, bo)
    assert (carried(ada), carried(bo), stash(tablet)) == (["Lamp"], ["Rope"], ([], 0))


class ClosedError(BaseException):
    pass


class Closing(Store):
    """The tab closes at the given write."""

    writes_left = 10**9

    def set(self, key, text):
        self.writes_left -= 1
        if self.writes_left < 0:
            raise ClosedError
        super().set(key, text)


@pytest.mark.parametrize("writes", range(10))
def test_a_tab_that_closes_between_writes_neither_loses_nor_doubles_a_gift(writes):
    tablet, ada, bo = pair()
    link, store = link_of(ada.tap("The party", "Give to Bo", "Give")), Closing(tablet.store.texts)
    closing = Tab("table", store)
    store.writes_left = writes
    with pytest.raises(ClosedError):
        closing.tap(*[open_link(link), do(party.adjust_stash_money, 0)] * 5)
    settle(tablet := Tab("table", Store(store.texts)), ada, bo)
    assert (carried(ada), carried(bo), stash(tablet)) == ([], ["Rope"], ([], 0))


@pytest.mark.parametrize("updates", range(5))
@pytest.mark.parametrize("is_for_the_stash", [False, True])
def test_an_undone_gift_goes_back_where_it_was_however_far_it_had_got(is_for_the_stash, updates):
    ada, bo = Tab().create(items=[{"name": "Rope", "zone": "hands"}]), Tab().create("Bo")
    tablet = table_of(ada, bo)
    tablet.tap(do(party.give, "Rope", ada.record.id, None if is_for_the_stash else bo.record.id))
    way = [(down, tablet, ada), (up, ada, tablet), (down, tablet, bo), (up, bo, tablet)]
    for send, sender, receiver in way[:updates]:
        send(sender, receiver)
    settle(tablet.tap("Undo"), ada, bo)
    assert [(item.name, item.zone) for item in ada.own_sheet.items] == [("Rope", "hands")]
    assert (carried(bo), stash(tablet)) == ([], ([], 0))
