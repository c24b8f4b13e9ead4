"""Backups, of the tablet and of a phone, while moves wait."""

import json

from driver import LOSE_HP, Tab
from sync.tables import code_for, down, exchange, link_of, table_of, unpacked, up, visit
from wherewithal.games import meat_space
from wherewithal.pages.backups.files import export
from wherewithal.store.transfer import links
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import do


def hurt(tablet, phone):
    return tablet.tap(LOSE_HP, who=phone.record.id)


def test_a_campaign_moves_to_a_new_tablet_with_its_waiting_moves():
    tablet = table_of(phone := Tab().create(hp=6))
    new = Tab().restore(hurt(tablet, phone).backup()).at("table")
    exchange(new, phone)
    assert phone.own_sheet.hp == new.sheet_of(phone.record.id).hp == 5


def test_new_moves_are_not_taken_for_those_made_after_the_backup():
    tablet = table_of(phone := Tab().create(hp=9))
    backup = hurt(tablet, phone).backup()
    exchange(hurt(down(tablet, phone) and tablet, phone), phone)
    new = Tab().restore(backup).at("table")
    exchange(hurt(new, phone), phone)
    assert phone.own_sheet.hp == new.sheet_of(phone.record.id).hp == 6


def test_undoing_an_import_sends_nothing():
    tablet = table_of(phone := Tab().create(hp=9))
    backup = tablet.backup()
    exchange(hurt(hurt(tablet, phone), phone), phone)
    tablet.restore(backup, "replace").at("table").tap("Undo", "Undo")
    assert (tablet.sheet_of(phone.record.id).hp, "Nothing to send" in tablet.shown) == (7, True)
    exchange(tablet, phone)
    assert phone.own_sheet.hp == 7
    exchange(hurt(tablet, phone), phone)
    assert phone.own_sheet.hp == tablet.sheet_of(phone.record.id).hp == 6


def test_a_character_exported_from_the_tablet_does_not_take_its_waiting_moves_again():
    tablet = table_of(phone := Tab().create(hp=6))
    file = hurt(tablet, phone).at(phone.fragment).tap(export()).host.files[-1]
    new = Tab().restore(file.encode()).at(phone.fragment)
    up(new, tablet.at("table")).tap("Accept this phone")
    assert down(tablet, new).own_sheet.hp == tablet.sheet_of(phone.record.id).hp == 5


def test_a_link_cannot_bring_a_seat_with_it():
    tablet = table_of(phone := Tab().create())
    data = json.loads(unpacked(link_of(phone)))
    data["value"]["sync"] = {"seats": tablet.record.value.sync, "table": "mine"}
    kept = visit(f"#share={links.pack(data)}", Tab()).tap("Keep this character")
    assert kept.record.character.sync.keys().isdisjoint(["seats", "table"])
    assert "on another phone" in kept.tap(open_link(code_for(tablet))).notice.text


def test_a_late_update_from_the_old_tablet_does_not_start_a_turn_again():
    tablet = table_of(phone := Tab().create(game="meat-space"))
    who = phone.record.id
    late = code_for(tablet.tap(do(meat_space.start_turn), who=who))
    new = Tab().restore(tablet.backup()).at("table")
    new.tap(do(meat_space.start_turn), do(meat_space.perform, "Move"), who=who)
    exchange(new, phone)
    assert len(phone.tap(open_link(late)).own_sheet.performed) == 1
