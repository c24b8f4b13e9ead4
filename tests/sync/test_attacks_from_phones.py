"""An attack that is rolled on a phone waits at the table, and each device undoes its own part."""

import pytest

from driver import name_of
from sync.scenario import Scene
from sync.tables import flow, link
from wherewithal.ui.kit.screen import close


class Fight(Scene):
    def __init__(self, *, is_live):
        pistol = {"name": "Pistol", "damage": 8, "zone": "hands", "uses": 9}
        members = {
            "Ada": {"items": [pistol]},
            "Cas": {"items": [pistol]},
            "Taproot": {"opponent": True, "hp": 6, "body": 14},
            "Harvester": {"opponent": True, "hp": 9, "armor": 2},
        }
        self.is_live = False
        super().__init__("meteor", members, ["Ada", "Cas"], {"round": 1})
        if is_live:
            for phone in self.phones.values():
                link(self.table, phone)
        self.is_live = is_live

    def sync(self):
        if self.is_live:
            flow(self.table, *self.phones.values())
        else:
            super().sync()
            self.table.tap(close())

    def roll(self, who, face):
        assert self.play({"on": who, "do": "attack", "item": "Pistol", "dice": [face]})
        self.sync()

    def on_phone(self, who, *taps):
        self.phones[who].tap(*taps)
        self.sync()

    def hp(self, name):
        return self.table.sheet_of(self.ids[name]).hp

    @property
    def offered(self):
        names = map(name_of, self.table.buttons())
        return next((name.partition(":")[0] for name in names if name.startswith("Hit for")), None)


@pytest.fixture(params=["link", "live"])
def fight(request):
    return Fight(is_live=request.param == "live")


def test_of_two_phones_attacks_on_one_target_one_counts(fight):
    fight.roll("Ada", 5)
    fight.roll("Cas", 5)
    fight.table.tap("Hit for 5 by Ada: Taproot")
    assert "5 to beat" in fight.table.shown
    fight.table.tap("Hit for 5 by Cas: Taproot")
    assert (fight.hp("Taproot"), fight.offered) == (1, None)
    assert len(fight.table.table.campaign.state("meteor").acted) == 2


def test_an_attack_follows_the_players_undo_and_redo(fight):
    fight.roll("Ada", 3)
    fight.roll("Ada", 6)
    for tap, offered in [("Undo", 3), ("Undo", None), ("Redo", 3), ("Redo", 6)]:
        fight.on_phone("Ada", tap)
        assert fight.offered == (offered and f"Hit for {offered} by Ada")


@pytest.mark.parametrize(("taps", "offered"), [([], None), (["Redo"], "Hit for 6 by Ada")])
def test_an_attack_is_undone_before_it_is_sent(fight, taps, offered):
    fight.play({"on": "Ada", "do": "attack", "item": "Pistol", "dice": [6]})
    fight.on_phone("Ada", "Undo", *taps)
    assert fight.offered == offered


def test_an_attack_that_has_hit_is_never_offered_twice(fight):
    fight.roll("Ada", 4)
    fight.table.tap("Hit for 4 by Ada: Taproot")
    fight.sync()
    fight.on_phone("Ada", "Undo")
    assert "It has already hit Taproot" in fight.table.part("log")
    fight.on_phone("Ada", "Redo")
    assert (fight.hp("Taproot"), fight.offered) == (2, None)
    fight.on_phone("Ada", "Undo")
    fight.table.tap("Undo")
    assert (fight.hp("Taproot"), fight.offered) == (6, None)


def test_the_gms_undo_takes_back_their_own_hit_and_leaves_a_later_roll(fight):
    fight.roll("Ada", 4)
    fight.table.tap("Hit for 4 by Ada: Taproot")
    fight.roll("Cas", 7)
    fight.table.tap("Undo")
    assert (fight.hp("Taproot"), fight.offered) == (6, "Hit for 4 by Ada")
    fight.table.tap("Redo")
    assert (fight.hp("Taproot"), fight.offered) == (2, "Hit for 7 by Cas")


def test_a_roll_is_logged_once_and_is_the_tables_result(fight):
    before = len(fight.table.log)
    fight.roll("Ada", 4)
    assert len(fight.table.log) == before + 1
    assert "Attack for 4" in fight.table.part("dock")


def test_a_phone_is_told_its_roll_and_no_damage_that_armor_stopped(fight):
    fight.roll("Ada", 1)
    fight.table.tap("Hit for 1 by Ada: Harvester")
    fight.sync()
    ada = fight.phones["Ada"]
    assert ada.log[0] == "From the GM: Ada strikes Harvester with a roll of 1"
    assert "Pistol, d8. The roll is 1. Harvester fights on." in ada.part("log")


def test_an_attack_on_either_device_spends_a_use_on_both(fight):
    fight.on_phone("Ada", "Attack with Pistol")
    fight.table.tap("Strike with Cas", "Target Harvester", "Roll the strike")
    fight.sync()
    for name, phone in fight.phones.items():
        copies = (phone.own_sheet, fight.table.sheet_of(fight.ids[name]))
        assert [sheet.items[0].uses for sheet in copies] == [8, 8]
