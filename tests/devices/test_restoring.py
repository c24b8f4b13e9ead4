"""A tablet that is restored from a backup, however much was played after it was made."""

import json

import pytest

from devices.tables import down, exchange, link_of, table_of
from driver import ADD_ROPE, LOSE_HP, Tab
from wherewithal.games import meteor
from wherewithal.games.meteor.gear import stash
from wherewithal.kit.taps import do
from wherewithal.pages.front.files import export
from wherewithal.pages.sharing.taking import open_link
from wherewithal.store import links


def restored(backup):
    return Tab().restore(backup).at("table")


def ropes(*phones):
    return [sum(item.name == "Rope" for item in each.own_sheet.items) for each in phones]


def test_its_waiting_moves_and_gifts_arrive():
    ada, bo = Tab().create(hp=6).tap(ADD_ROPE), Tab().create("Bo")
    tablet = table_of(ada, bo).tap(LOSE_HP, who=ada.record.id)
    tablet = restored(
        tablet.tap(do(stash.give, "Rope", who=ada.record.id, to=bo.record.id)).backup()
    )
    assert "2 waiting" in tablet.shown
    exchange(tablet, ada, bo)
    assert (ada.own_sheet.hp, ropes(ada, bo), "waiting" in tablet.shown) == (5, [0, 1], False)


def test_new_moves_are_not_taken_for_those_made_after_the_backup():
    tablet = table_of(phone := Tab().create(hp=60))
    backup = tablet.tap(LOSE_HP, who=phone.record.id).backup()
    for hp in range(58, 48, -1):
        tablet.tap(LOSE_HP, who=phone.record.id)
        exchange(tablet, phone, phone)
        assert phone.own_sheet.hp == tablet.sheet_of(phone.record.id).hp == hp
        tablet = restored(backup)


@pytest.mark.parametrize(("has_room", "held"), [(True, [0, 1]), (False, [1, 0])])
def test_a_gift_that_was_settled_after_the_backup_is_not_made_again(has_room, held):
    ada, bo = Tab().create().tap(ADD_ROPE), Tab().create("Bo")
    tablet = table_of(ada, bo)
    backup = tablet.tap(do(stash.give, "Rope", who=ada.record.id, to=bo.record.id)).backup()
    exchange(tablet, ada)
    if not has_room:
        down(tablet, bo.tap(*[do(meteor.add_item, "Lamp")] * 10)).tap("Skip")
        bo.tap(do(meteor.remove_item, "Lamp"))
    exchange(tablet, bo, ada, bo)
    assert ropes(ada, bo) == held
    exchange(tablet := restored(backup), ada, bo, ada, bo)
    assert (ropes(ada, bo), "waiting" in tablet.shown) == (held, False)


def test_a_character_who_is_exported_alone_leaves_the_seat_behind():
    tablet = table_of(phone := Tab().create())
    file = tablet.at(f"character={phone.record.id}").tap(export()).host.files[-1]
    assert "ties" not in json.loads(file)["records"][0]


def test_a_link_cannot_bring_a_seat_with_it():
    tablet = table_of(phone := Tab().create())
    seat = next(each["ties"] for each in json.loads(tablet.backup())["records"] if "ties" in each)
    data = {**links.unpack_link(link_of(phone))[0], "ties": seat}
    other = Tab().tap(open_link(links.pack(data)), "Keep this character")
    assert "seat" not in other.record.ties
