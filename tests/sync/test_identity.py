"""Campaigns, seats and phones are told apart by id, so that none is taken for another."""

import json

from driver import ADD_ROPE, LOSE_HP, SAVE, Store, Tab
from paths import TESTS
from sync.scenario import Scene
from sync.tables import code_for, down, exchange, link_of, shown_link, table_of, unpacked, up, visit
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.table_commands import campaigns, seats
from wherewithal.games import meteor
from wherewithal.pages.campaign import addresses
from wherewithal.store.formats import new_campaign_id
from wherewithal.store.record import Record
from wherewithal.sync.ui import invitation, share
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import do


def titles(tab):
    return sorted(record.value.title for record in tab.repo.campaigns())


def named_campaign(name):
    return Tab("table").tap(do(campaigns.rename_campaign, name))


def test_another_gms_first_campaign_is_imported_beside_ours():
    mine = named_campaign("Mine").restore(named_campaign("Theirs").backup())
    assert titles(mine) == ["Mine", "Theirs"]


def test_first_campaigns_of_an_older_format_are_told_apart_too():
    stored = json.loads((TESTS / "samples/format-2/tablet.json").read_bytes())
    mine = Tab("", Store(stored))
    ours, before = mine.repo.get("party").value, len(titles(mine))
    theirs = {"id": "party", "value": {"name": "Theirs"}, "lineage": [["elsewhere", 3]]}
    backup = {"wherewithal": "backup", "format": 2, "records": [theirs]}
    for _ in range(2):
        mine.restore(backup, "replace")
        assert (mine.repo.get("party").value, len(titles(mine))) == (ours, before + 1)


def test_a_dead_character_who_leaves_the_table_stays_in_the_recap():
    scene = Scene("meteor", {"Ada": {"hp": 1, "body": 2}, "Bo": {}})
    scene.play({"do": "damage", "who": "Ada", "amount": 9})
    scene.table.tap(do(seats.unseat, scene.ids["Ada"]))
    assert "Ada" in scene.recap()
    assert "Dead" in scene.recap()


def second_campaign(tablet, *members):
    tablet.repo.save([Record(key := new_campaign_id(), Campaign(name="Second"))])
    second = Tab(addresses.fragment_of(key), tablet.store)
    return second.tap(*(do(seats.seat, who) for who in members))


def test_a_character_in_two_campaigns_keeps_their_logs_and_undo_apart():
    first = table_of(phone := Tab().create(hp=6))
    second = second_campaign(first, who := phone.record.id)
    second.tap(ADD_ROPE, who=who)
    first = first.reloaded().at(addresses.fragment_of(first.page.campaign)).tap(LOSE_HP, who=who)
    assert not any("Rope" in line for line in first.log)
    assert not any("HP" in line for line in second.reloaded().log)
    sheet = second.reloaded().tap("Undo").sheet_of(who)
    assert (sheet.hp, sheet.items) == (5, ())


def test_a_friends_copy_takes_neither_the_seat_nor_its_changes():
    tablet = table_of(phone := Tab().create(hp=6))
    friend = visit(phone.link(), Tab()).tap("Keep this character").tap(LOSE_HP, LOSE_HP)
    tablet.tap(LOSE_HP, who=phone.record.id)
    opened = visit(friend.tap(share.copy_link(with_notes=False)).host.copied[-1], tablet)
    assert "from another phone" in opened.shown
    assert tablet.reloaded().sheet_of(phone.record.id).hp == 5
    assert friend.tap(open_link(code_for(tablet))).own_sheet.hp == 4
    assert down(tablet, phone).own_sheet.hp == 5


def test_a_character_who_is_kept_first_and_seated_later_follows_their_phone():
    phone = Tab().create(hp=6)
    tablet = visit(phone.link(), Tab()).tap("Keep this character").at("table")
    tablet.tap(do(seats.seat, phone.record.id)).tap(LOSE_HP, who=phone.record.id)
    exchange(tablet, phone.tap(ADD_ROPE))
    assert phone.own_sheet.hp == 5
    assert [item.name for item in tablet.sheet_of(phone.record.id).items] == ["Rope"]


def test_a_used_link_does_not_seat_a_removed_character_again():
    tablet = table_of(phone := Tab().create())
    link = link_of(phone)
    tablet.tap(do(seats.unseat, phone.record.id))
    assert "Nothing changes unless you seat them" in visit(link, tablet).shown
    assert tablet.reloaded().table.campaign.seats == ()


def test_entries_keep_their_real_times_on_the_other_device():
    tablet = table_of(phone := Tab().create())
    rolled = next(phone.tap(SAVE).page.log()).entry
    assert next(up(phone, tablet).page.log()).entry.at == rolled.at
    hurt = next(tablet.tap(LOSE_HP, who=phone.record.id).page.log()).entry
    assert next(down(tablet, phone).page.log()).entry.at == hurt.at


def test_undo_passes_a_later_move_that_did_not_touch_the_same_thing():
    scene = Scene("meteor", {"Ada": {"money": 9}, "Bo": {"items": [{"name": "Rope"}]}})
    assert scene.play({"do": "give_money", "who": "Ada", "amount": 5})
    assert scene.play({"do": "give", "who": "Bo", "item": "Rope"})
    ada = Tab(f"character={scene.ids['Ada']}", scene.table.store).tap("Undo")
    stash = scene.table.reloaded().table.campaign.state("meteor")
    assert (ada.own_sheet.money, stash.money, stash.stash[0].name) == (9, 0, "Rope")


def test_an_invited_player_rolls_a_whole_character_who_is_then_seated():
    tablet = named_campaign("Cold Orbit").tap(invitation.invite())
    phone = visit(shown_link(tablet), Tab()).tap("New Meteor character", "Roll")
    seated = visit(shown_link(phone), tablet).tap("Seat them").sheet_of(phone.record.id)
    assert all([seated.background, seated.skills, seated.trait, seated.items])
    assert seated == phone.own_sheet


def test_one_invitation_leads_to_a_seated_character_with_the_house_rules():
    tablet = named_campaign("Cold Orbit")
    tablet.tap(do(campaigns.set_house_rules, {}, "No PvP"), invitation.invite())
    phone = visit(shown_link(tablet), Tab().create(hp=6))
    assert "Join Cold Orbit" in phone.shown
    assert "No PvP" in phone.shown
    assert "Send this to your GM" in phone.tap("Ada").shown
    tablet = visit(shown_link(phone), tablet).tap("Seat them")
    tablet.tap(do(meteor.adjust, "hp", -2), who=phone.record.id)
    assert visit(code_for(tablet), phone).own_sheet.hp == 4


def test_house_rules_that_are_written_later_reach_the_phone_and_are_then_left_out():
    tablet = table_of(phone := Tab().create())
    exchange(tablet.tap(do(campaigns.set_house_rules, {}, "No PvP")), phone)
    assert "No PvP" not in unpacked(code_for(tablet))
    assert "No PvP" in down(tablet, phone).tap("The party").shown
    exchange(tablet.tap(do(campaigns.set_house_rules, {}, "")), phone.tap("Close"))
    assert "No PvP" not in phone.tap("The party").shown


def test_a_player_whose_pack_has_filled_picks_what_a_fatigue_displaces():
    tablet = table_of(phone := Tab().create(items=[{"name": f"Crate {n}"} for n in range(9)]))
    tablet.tap(do(meteor.add_fatigue), who=phone.record.id)
    down(tablet, phone.tap(ADD_ROPE)).tap("Choose", "Crate 3")
    names = [item.name for item in phone.own_sheet.items]
    assert ("Crate 3" in names, "Fatigue" in names, "Rope" in names) == (False, True, True)
