"""Live connections, with the network left out."""

from dataclasses import replace

import pytest

from driver import ADD_ROPE, LOSE_HP, SAVE, Tab
from sync.tables import channels, flow, link, link_of, shown_link, table_of, up, visit
from wherewithal.games import meteor
from wherewithal.sync.protocol import code_of, read_message
from wherewithal.sync.ui.connecting import connect, use_links
from wherewithal.sync.ui.scanner import open_link
from wherewithal.sync.ui.table import ask_to_roll, take_over
from wherewithal.ui.kit.taps import do


def linked(name="Ada"):
    return link(Tab("table"), Tab().create(name, hp=6))


def test_two_codes_seat_a_player_and_then_moves_pass_by_themselves():
    tablet, phone = linked()
    assert ("Live" in tablet.shown, "Live" in phone.shown) == (True, True)
    assert flow(tablet, phone.tap(SAVE)) == 2, "The roll, and its acknowledgement"
    assert tablet.page.last_result().entry.message == phone.page.last_result().entry.message
    flow(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    assert (phone.own_sheet.hp, "to send" in tablet.shown) == (5, False)
    flow(tablet.tap("Undo"), phone)
    assert phone.own_sheet.hp == tablet.sheet_of(phone.record.id).hp == 6


def test_what_changed_shows_on_both_devices_whichever_made_the_move():
    tablet, phone = linked()

    def chips():
        return [[each.text() for each in tab.root.css(".change")] for tab in (tablet, phone)]

    flow(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    assert chips() == [["HP 6 → 5"]] * 2
    flow(tablet, phone.tap(ADD_ROPE))
    assert chips() == [["Slots used 0 → 1"]] * 2


def test_a_ask_to_roll_a_save_shows_where_results_do():
    tablet, phone = linked()
    flow(tablet.tap(ask_to_roll("meteor", "Body Save")), phone)
    assert "The GM asks for: Body Save" in phone.part("docked")
    flow(tablet, phone.tap("Roll"))
    assert (tablet.log[0], "to send" in tablet.shown) == (phone.log[0], False)


def test_a_save_that_is_asked_for_holds_nothing_back_and_the_sheets_own_answers_it():
    tablet, phone = linked()
    flow(tablet.tap(ask_to_roll("meteor", "Body Save")), phone)
    flow(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    assert phone.own_sheet.hp == 5
    assert "The GM asks for" in phone.tap(do(meteor.save, "resolve")).part("docked")
    assert "The GM asks for" not in phone.tap(do(meteor.save, "body")).part("docked")


def test_a_save_that_is_skipped_is_no_longer_asked_for_and_logs_nothing():
    tablet, phone = linked()
    flow(tablet.tap(ask_to_roll("meteor", "Body Save")), phone)
    before = tablet.log
    flow(tablet, phone.tap("Skip"))
    assert ("The GM asks for" in phone.shown, tablet.log) == (False, before)


def test_a_reloaded_table_shows_who_was_connected_until_they_are_sent_a_link():
    tablet, phone = linked()
    flow(tablet, phone)
    again = tablet.reloaded()
    assert "Not connected" in again.shown
    assert "Reconnect: Ada" in again.tap("Reconnect").text
    assert "Not connected" not in again.tap("Close", "Copy update").shown


def test_what_the_table_has_answered_live_is_not_left_to_send():
    tablet, phone = linked()
    flow(tablet, phone.tap(LOSE_HP))
    assert "Nothing to send" in phone.tap(use_links()).shown


def test_the_gms_run_of_taps_is_one_result_on_the_phone():
    tablet, phone = linked()
    for _ in range(3):
        flow(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    assert "From the GM: HP −3HP 6 → 3" in phone.part("dock")
    flow(tablet, phone.tap(LOSE_HP))
    flow(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    assert "HP 2 → 1" in phone.part("dock")


def test_a_gift_passes_between_two_phones():
    tablet, ada = linked()
    _, bo = link(tablet, Tab().create("Bo"))
    flow(tablet, ada.tap(ADD_ROPE), bo)
    flow(tablet, ada.tap("The party", "Give to Bo", "Give"), bo)
    assert [[item.name for item in each.own_sheet.items] for each in (ada, bo)] == [[], ["Rope"]]
    assert [line for line in tablet.log if "to Bo" in line] == [
        "Arrived: Rope: from Ada to Bo",
        "On its way: Rope to Bo",
    ]


def test_what_a_player_takes_back_leaves_the_tables_log_too():
    tablet, phone = linked()
    for tap in ("Lower HP", "Lower HP", "Raise HP", "Undo", "Undo", "Redo"):
        flow(tablet, phone.tap(tap))
        told = [[e.message for e in t.repo.entries(phone.record.id)] for t in (tablet, phone)]
        assert [line for line in told[0] if "HP" in line] == [t for t in told[1] if "HP" in t]


def test_a_phone_shows_whose_turn_it_is_and_does_not_log_idle_turns():
    tablet, phone = link(Tab("table"), Tab().create("Ed", "meat-space"))
    tablet.tap("Add someone", "Add an opponent", "Save", typed={"values.name": "Thug", "copies": 3})
    flow(tablet.tap("Next Turn"), phone)
    assert "Your Turn" in phone.part("sync-bar")
    for _ in range(3):
        flow(tablet.tap("Next Turn"), phone)
    assert "Turn: the GM" in phone.part("sync-bar")
    assert phone.log == ["Made by hand"]
    channels(phone)[0].close()
    assert "Turn" not in phone.part("sync-bar")


def test_a_roll_that_the_table_has_moved_past_no_longer_offers_to_be_amended():
    tablet, phone = link(Tab("table"), Tab().create("Ed", "meat-space"))
    flow(tablet, phone.tap("Move", "Move"))
    assert "That caused Flight" in phone.part("dock")
    flow(tablet.tap("Next Turn"), phone)
    assert "That caused Flight" not in phone.part("dock")


def test_what_was_under_way_when_the_link_was_lost_arrives_once_after_relinking():
    tablet, phone = linked()
    tablet.tap(LOSE_HP, who=phone.record.id).connections.flush()
    channels(phone)[0].close()
    assert ("Not connected" in tablet.shown, "Not connected" in phone.shown) == (True, True)
    _, phone = link(tablet, phone.tap(LOSE_HP).reloaded())
    assert phone.own_sheet.hp == tablet.sheet_of(phone.record.id).hp == 4


def test_after_a_phones_reload_one_scan_links_it_again_and_again():
    tablet, phone = linked()
    for hp in (5, 4):
        channels(phone)[0].close()
        phone = phone.reloaded()
        assert "Not connected" in phone.shown
        answer = shown_link(phone.tap("Reconnect"))
        tablet.tap(LOSE_HP, who=phone.record.id).tap("Menu", "Players' phones", "Reconnect")
        flow(tablet.tap(open_link(answer), open_link(answer)), phone)
        tablet.tap("Done")
        assert phone.own_sheet.hp == hp


@pytest.mark.parametrize(
    "change", [Tab.reloaded, lambda t: t.tap(take_over(t.page.records()[1].id))]
)
def test_a_table_that_holds_no_offer_for_a_phone_makes_a_new_one(change):
    tablet, phone = linked()
    if (tablet := change(tablet)).connections:
        tablet.connections.flush()
    tablet.tap(open_link(shown_link((phone := phone.reloaded()).tap("Reconnect"))))
    assert ("earlier QR code" in tablet.shown, tablet.connections.players) == (True, {})
    phone.tap("Scan a QR code", open_link(shown_link(tablet)))
    flow(tablet.tap(open_link(shown_link(phone))), phone)
    assert "Ada is connected" in tablet.shown


def test_only_the_phone_that_a_move_is_for_is_told_at_once():
    tablet, ada = linked()
    _, bo = link(tablet, Tab().create("Bo", hp=6))
    flow(tablet, ada, bo)
    tablet.tap(LOSE_HP, who=bo.record.id).connections.flush(only_urgent=True)
    assert [len(channels(each)[0].inbox) for each in (ada, bo)] == [0, 1]
    channels(bo)[0].heard(channels(bo)[0].inbox.pop())
    bo.connections.flush(only_urgent=True)
    assert [channel.inbox for channel in channels(tablet)] == [[], []]
    bo.tap(SAVE).connections.flush(only_urgent=True)
    assert [len(channel.inbox) for channel in channels(tablet)] == [0, 1]
    flow(tablet, ada, bo)
    assert "Bo HP 5/6" in ada.tap("The party").shown


@pytest.mark.parametrize("text", ["", "2.AAAA", "another's"])
def test_a_phone_that_sends_anything_but_its_own_character_is_cut_off(text):
    tablet, phone = linked()
    _, other = link(tablet, Tab().create("Bo", hp=6))
    channels(phone)[0].send(link_of(other.tap(LOSE_HP)) if text == "another's" else text)
    flow(tablet, phone)
    assert (channels(phone)[0].state, tablet.sheet_of(other.record.id).hp) == ("lost", 6)


def test_a_device_that_the_gm_drops_is_cut_off():
    tablet, phone = linked()
    flow(tablet.tap(take_over(phone.record.id)), phone.tap(LOSE_HP))
    assert ("Not connected" in phone.shown, tablet.sheet_of(phone.record.id).hp) == (True, 6)


def test_a_diverged_copy_gets_nothing_until_the_gm_has_chosen():
    tablet = table_of(phone := Tab().create(hp=6))
    laptop = visit(link_of(phone), Tab()).tap("Keep this character", ADD_ROPE)
    up(phone.tap(LOSE_HP), tablet).tap(LOSE_HP, who=phone.record.id)
    link(tablet, laptop)
    assert (laptop.own_sheet.hp, "Another phone" in tablet.shown) == (6, True)
    flow(tablet.tap("Menu", "Players' phones", "Compare", "Accept this phone"), laptop)
    assert (laptop.own_sheet.hp, tablet.sheet_of(laptop.record.id)) == (5, laptop.own_sheet)


def test_an_invitation_that_is_opened_as_a_link_asks_who_plays_and_serves_one_phone():
    tablet, phones = Tab("table").tap(connect()), (Tab().create(), Tab().create("Bo"))
    first, second = (visit(shown_link(tablet), each).tap(each.names[0]) for each in phones)
    answers = shown_link(first), shown_link(second)
    flow(tablet.tap(open_link(answers[0])), first)
    assert "Ada is connected" in tablet.shown
    assert "earlier QR code" in tablet.tap(open_link(answers[1])).notice.text


def test_a_link_that_does_not_open_offers_codes():
    tablet = Tab("table").tap(connect())
    answer = read_message(shown_link(Tab().create().tap(open_link(shown_link(tablet)))))
    tablet.tap(open_link(code_of(replace(answer, answer="out of reach"))))
    assert all(words in tablet.shown for words in ("did not connect", "send them as links"))
