"""Storage that does not last: a frame's, and Safari's."""

import json

import pytest

from driver import LOSE_HP, SAVE, Tab, with_characters
from wherewithal.engine.table_commands import campaigns, characters
from wherewithal.pages.safe_storage import transfer
from wherewithal.pages.sheet import address
from wherewithal.store.transfer import links
from wherewithal.ui.kit.taps import do

SITE = "https://example.org/wherewithal/"


def address_of(tab):
    return f"{tab.fragment}&share={address.code_to_carry(tab)}"


@pytest.fixture
def ada():
    return Tab().create(hp=6).write("A secret").tap(LOSE_HP)


def test_an_address_brings_a_character_back_after_storage_is_erased(ada):
    back = Tab(address_of(ada))
    assert back.store.texts == {}
    assert (back.tap("Keep this character").own_sheet.hp, back.fragment) == (5, ada.fragment)


def test_an_address_has_no_notes(ada):
    assert links.read_link(address.code_to_carry(ada)).value.notes == ""


def test_a_played_sample_is_carried_and_one_only_looked_at_is_not():
    tab = Tab("demo=meteor")
    assert address.code_to_carry(tab) == ""
    assert Tab(address_of(tab.tap(LOSE_HP))).tap("Keep this character").own_sheet.hp == 3


def test_an_old_address_never_replaces_what_is_stored(ada):
    old = address_of(ada)
    before = dict(ada.tap(LOSE_HP).store.texts)
    again = Tab(old, ada.store)
    assert not address.offer_carried_copy(again)
    assert (again.own_sheet.hp, again.fragment, ada.store.texts) == (4, ada.fragment, before)


def test_an_old_address_does_not_bring_back_a_deleted_character(ada):
    old = address_of(ada)
    assert "Ada was deleted" in Tab(old, ada.tap("Menu", "Delete").store).shown


def test_a_newer_address_is_offered_to_a_friend_and_changes_nothing_unasked(ada):
    friend = Tab(address_of(ada)).tap("Keep this character")
    friend.go(address_of(ada.tap(LOSE_HP)))
    assert address.offer_carried_copy(friend)
    assert friend.own_sheet.hp == 5
    assert friend.tap("Look", "Update mine").own_sheet.hp == 4


def test_an_address_that_was_cut_short_still_opens_a_stored_character(ada):
    again = Tab(address_of(ada)[:-20], ada.store)
    assert (address.offer_carried_copy(again), again.own_sheet.hp) == (False, 5)


def test_an_address_can_be_pasted_as_a_link(ada):
    assert "Keep this character" in Tab().tap(transfer.pasted(f"{SITE}#{address_of(ada)}")).shown


def test_ending_the_evening_gives_the_backup_and_the_recap():
    gm = with_characters("table", Ada=("meteor", {}))
    gm.tap(do(campaigns.write_gm_notes, "A secret"), do(characters.note, "The ship is lost"))
    gm.tap("Menu", "End the evening")
    assert "Your backup is saved" in gm.shown
    backup, recap = gm.tap("Save the recap").host.files
    assert Tab().restore(backup.encode()).at("table").record.value.notes == "A secret"
    assert ("The ship is lost" in recap, "A secret" in recap) == (True, False)
    assert gm.shown.startswith("End the evening")


def way_out(tab):
    return tab.front.css_first('a[target="_blank"]').attributes["href"].removeprefix(f"{SITE}#")


@pytest.mark.parametrize(
    ("taps", "there"), [(["New character: Meteor"], "New Meteor character"), (["Import"], "Import")]
)
def test_in_a_frame_making_continues_in_its_own_tab(taps, there):
    framed = Tab(is_framed=True).tap(*taps)
    assert not framed.front.css("input")
    assert Tab(way_out(framed)).shown.startswith(there)


def test_in_a_frame_no_page_makes_or_keeps_anything(ada):
    for fragment in ("make", "table", ada.link().partition("#")[2], address_of(ada)):
        framed = Tab(fragment, is_framed=True)
        assert "Continue in a new tab" in framed.shown
        assert way_out(framed) == fragment
        assert not framed.repo.ids()
    assert Tab(is_framed=True).pick_file(ada.backup()).shown.startswith("Continue in a new tab")


def test_a_sample_plays_in_a_frame_and_goes_along_to_its_own_tab():
    framed = Tab("demo=meteor", is_framed=True).tap(LOSE_HP, SAVE)
    log = framed.log
    [(fragment, text)] = framed.tap("Move to its own tab").host.tabs
    transfer.import_text(own := Tab(fragment), text)
    assert (own.own_sheet.hp, own.log, own.is_in_dialog) == (3, log, False)


def test_what_a_frame_already_holds_opens_there_and_moves_in_one_step():
    store = with_characters("table", Ada=("meteor", {})).store
    Tab("table", store).tap(do(campaigns.write_gm_notes, "Plot"))
    framed = Tab("table", store, is_framed=True)
    assert "Ada" in framed.shown
    [(fragment, text)] = framed.tap("Move to its own tab").host.tabs
    transfer.import_text(own := Tab(fragment), text)
    assert (own.record.value.notes, own.record.value.seats) == ("Plot", ("Ada",))
    assert "No backup made yet" in own.at("").shown


def test_moving_to_the_home_screen_is_one_copy_and_one_paste(ada):
    safari = Tab("", ada.store, is_ios_tab=True).tap("Move to the Home Screen", "Copy everything")
    app = Tab(is_home_screen_app=True)
    assert "Coming from Safari?" in app.shown
    app.tap(transfer.pasted(safari.host.copied[-1])).go(ada.fragment)
    assert (app.record.value, app.log) == (ada.record.value, ada.log)


def test_a_paste_asks_before_it_changes_a_character(ada):
    old = ada.backup().decode()
    assert "older than yours" in ada.tap(LOSE_HP, transfer.pasted(old)).shown
    assert json.loads(ada.record.stored)["value"]["sheets"]["meteor"]["hp"] == 4


def test_a_link_in_safari_offers_a_copy_for_the_home_screen_app_first(ada):
    link = ada.link()
    safari = Tab(link.partition("#")[2], is_ios_tab=True)
    assert safari.shown.index("Copy link") < safari.shown.index("Keep this character")
    assert safari.tap("Copy link").host.copied == [link]


def test_after_the_move_a_link_in_safari_does_nothing_until_asked(ada):
    safari = Tab(is_ios_tab=True).create("Bo").at("").tap("Move to the Home Screen", "Copy every")
    safari.go(ada.link().partition("#")[2])
    assert "Keep this character" not in safari.shown
    assert safari.tap("Open it here", "Keep this character").names == ["Ada", "Bo"]
