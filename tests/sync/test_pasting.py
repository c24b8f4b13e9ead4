"""Playing by pasted links: what is left to send, and what a paste does to the screen."""

import pytest

from driver import LOSE_HP, SAVE, Tab
from sync.tables import code_for, down, flow, link, link_of, shown_link, table_of, up, visit
from wherewithal.engine.table_commands import seats
from wherewithal.games import meteor
from wherewithal.sync.ui.scanner import open_link
from wherewithal.sync.ui.table import move_to_a_phone
from wherewithal.ui.kit.taps import do


def player(name="Ada"):
    return Tab().create(name, hp=6, hp_max=6)


def as_link(code):
    return f"https://example.test/#share={code.rpartition('share=')[2]}"


@pytest.mark.parametrize("move", [LOSE_HP, SAVE], ids=["a loss", "a roll"])
def test_undoing_what_was_sent_is_a_change_to_send(move):
    tablet = table_of(phone := player())
    assert "Nothing to send" in phone.shown
    up(phone.tap(move), tablet)
    assert "Nothing to send" in phone.shown
    assert "Changes to send" in phone.tap("Undo").shown
    assert "Nothing to send" in phone.tap("Copy update").shown


def test_the_gm_is_told_what_a_players_undo_changed():
    tablet = table_of(phone := player())
    up(phone.tap(LOSE_HP), tablet)
    assert "Ada is up to date: HP 5 → 6." in up(phone.tap("Undo"), tablet).shown


def test_the_gms_own_changes_leave_a_phone_nothing_to_send():
    tablet = table_of(phone := player())
    assert "Nothing to send" in down(tablet.tap(LOSE_HP, who=phone.record.id), phone).shown


def test_the_gm_is_told_when_a_card_counts_changes_that_the_phone_lacks():
    tablet = table_of(phone := player())
    up(phone.tap(do(meteor.adjust, "hp", -2)), tablet.tap(LOSE_HP, who=phone.record.id))
    assert tablet.sheet_of(phone.record.id).hp == 3
    assert "HP 6 → 4" in tablet.part("dock")
    assert "Ada's card also counts 1 change" in tablet.part("dock")


def test_copying_an_update_leaves_the_result_in_view():
    table_of(phone := player())
    shown = phone.tap(SAVE, "Copy update").part("dock")
    assert ("Update copied" in shown, "Body Save" in shown) == (True, True)


def test_a_paste_leaves_the_gm_on_their_tab():
    tablet = table_of(phone := player())
    fragment = tablet.tap("Roster").fragment
    assert up(phone.tap(LOSE_HP), tablet).fragment == fragment
    assert tablet.sheet_of(phone.record.id).hp == 5


def test_a_stretch_of_chat_brings_in_every_players_latest_update():
    ada, bo = player(), player("Bo")
    tablet = table_of(ada, bo)
    earlier, later = link_of(ada.tap(LOSE_HP)), link_of(ada.tap(LOSE_HP))
    codes = [later, code_for(tablet), link_of(bo.tap(LOSE_HP)), earlier]
    tablet.tap(open_link("\n".join(f"Today at 20:15 {as_link(code)} ouch" for code in codes)))
    assert [tablet.sheet_of(each.record.id).hp for each in (ada, bo)] == [4, 5]
    assert "Opened the updates from Ada and Bo." in tablet.shown


def test_a_link_that_needs_a_decision_is_shown_after_the_others_are_taken():
    ada, bo = player(), player("Bo")
    tablet = table_of(ada, bo)
    friend = visit(as_link(ada.link()), Tab()).tap("Keep this character")
    chat = " ".join(map(as_link, [friend.link(), link_of(bo.tap(LOSE_HP))]))
    assert "from another phone" in tablet.tap(open_link(chat)).shown
    assert tablet.at("table").sheet_of(bo.record.id).hp == 5


def test_a_phone_finds_the_gms_latest_update_in_a_stretch_of_chat():
    tablet = table_of(ada := player())
    codes = [code_for(tablet.tap(LOSE_HP, who=ada.record.id)) for _ in range(2)]
    ada.tap(open_link(" ".join(map(as_link, [link_of(ada), *codes]))))
    assert ada.own_sheet.hp == 4


def handed_over():
    tablet = player().at("table")
    [who] = [each.id for each in tablet.repo.summaries()]
    tablet.tap(do(seats.seat, who), move_to_a_phone(who))
    return tablet, visit(shown_link(tablet), Tab()).tap("Play Ada", "Close"), who


def test_the_reply_to_a_handed_over_character_raises_no_alarm():
    tablet, phone, who = handed_over()
    up(phone.tap(LOSE_HP), tablet.tap("Close"))
    assert ("A player now has Ada" in tablet.shown, "another phone" in tablet.shown) == (
        True,
        False,
    )
    assert tablet.tap("Accept this phone").sheet_of(who).hp == 5


def test_a_handed_over_character_can_connect_without_a_reply():
    tablet, phone, who = handed_over()
    link(tablet.tap("Close"), phone)
    flow(tablet, phone.tap(LOSE_HP))
    assert tablet.sheet_of(who).hp == 5
