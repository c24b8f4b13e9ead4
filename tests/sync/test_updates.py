"""A GM and players who send each other updates by link."""

import subprocess
import sys
from pathlib import Path

import pytest

from driver import ADD_ROPE, LOSE_HP, SAVE, Tab
from store.full_characters import NAMES, store_full
from sync.tables import code_for, down, exchange, link_of, table_of, up, visit
from wherewithal.engine.lineage import MAX_RUNS
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import seats
from wherewithal.engine.table_commands.characters import choose_emblem
from wherewithal.games import kodranni, meteor
from wherewithal.games.kodranni.recovery import between_scenes
from wherewithal.games.meteor.fights import strikes
from wherewithal.sync.state import seat_at
from wherewithal.sync.ui import codes
from wherewithal.sync.ui.scanner import open_link, scan, scanned
from wherewithal.sync.ui.table import ask_to_roll, move_to_a_phone, take_over
from wherewithal.ui.kit.taps import do

FORMAT_1 = (Path(__file__).parent.parent / "samples/format-1/links.txt").read_text().split()


def ada(**values):
    return Tab().create(**{"hp": 6, **values})


def is_asked(phone):
    return bool(phone.root.css(".question"))


def waiting(tablet, phone):
    return [
        each.headline
        for each in seat_at(
            tablet.dispatcher.table(tablet.repo.campaigns()[0].id), phone.record.id
        ).moves
    ]


def test_the_gms_harm_and_the_players_exertion_both_stand():
    phone = Tab().create(game="kodranni", exertion=5)
    tablet, who = table_of(phone), phone.record.id
    tablet.tap(do(kodranni.harm, "bleeding", 3), who=who)
    assert "1 to send" in tablet.shown
    up(phone.tap(do(kodranni.drain, 2)), tablet)
    assert (tablet.sheet_of(who).dying, tablet.sheet_of(who).exertion) == (True, 3)

    phone.tap(open_link(code_for(tablet, phone)))
    assert "From the GM" in phone.shown
    assert phone.own_sheet == tablet.sheet_of(who)
    assert phone.log[0].startswith("From the GM: ")
    assert waiting(up(phone, tablet), phone) == []


def test_a_code_that_comes_twice_or_late_does_no_harm_even_after_a_reload():
    tablet = table_of(phone := ada())
    who, old_link = phone.record.id, link_of(phone)
    first = code_for(tablet.tap(LOSE_HP, who=who), phone)
    second = code_for(tablet.reloaded().tap(LOSE_HP, who=who), phone)
    for code in (second, first, second):
        phone = phone.reloaded().tap(open_link(code))
    assert (phone.own_sheet.hp, "Nothing new" in phone.shown) == (4, True)
    assert "an older update" in up(phone, tablet).tap(open_link(old_link)).shown
    assert tablet.at("table").sheet_of(who).hp == 4


def test_damage_meets_the_sheet_on_the_phone_and_asks_for_the_die_that_it_now_needs():
    tablet = table_of(phone := ada())
    tablet.tap(do(meteor.damage, 4), who=phone.record.id)
    down(tablet, phone.tap(do(meteor.adjust, "hp", -5)))
    assert (phone.own_sheet.hp, "Roll a d20" in phone.shown) == (1, True)
    phone = phone.reloaded()
    phone.settings.physical_dice = True
    phone.tap("Roll", 1)
    assert (phone.own_sheet.hp, phone.own_sheet.body) == (0, 7)
    assert up(phone, tablet).sheet_of(phone.record.id) == phone.own_sheet
    assert waiting(tablet, phone) == []
    assert tablet.log[0] == "Ended differently: Took 4 damage"


def test_a_strike_meets_the_hp_and_the_armor_that_the_player_has_by_then():
    tablet = table_of(phone := ada(hp=9))
    who, dice = phone.record.id, tablet.settings
    tablet.tap(do(seats.set_opponent, "foe", Character("Raider", {"meteor": {}})))
    dice.physical_dice = True
    tablet.tap(do(strikes.strike, ({"who": "foe"},), (who,)), 4)
    assert tablet.sheet_of(who).hp == 5
    down(tablet, phone.tap(do(meteor.adjust, "hp", -6), do(meteor.edit, {"armor": 2})))
    assert (phone.own_sheet.hp, is_asked(phone)) == (1, False)
    told = phone.page.last_result().entry.message
    assert told.startswith("From the GM: Raider strikes Ada")
    assert "On this sheet: 4 − Armor 2 leaves 2. HP 3 → 1." in told
    assert up(phone, tablet).sheet_of(who) == phone.own_sheet


def test_a_partys_rest_fills_a_pool_that_was_partly_filled_meanwhile():
    tablet = table_of(phone := Tab().create(game="kodranni", exertion=0))
    tablet.tap(do(between_scenes.rest_party, "long", meal=True))
    top = phone.own_sheet.exertion_max
    down(tablet, phone.tap(do(kodranni.restore, top - 1)))
    assert (phone.own_sheet.exertion, is_asked(phone)) == (top, False)


def test_an_emblem_that_the_gm_chooses_reaches_its_player_and_the_others():
    tablet = table_of(phone := ada(), other := Tab().create("Bo"))
    tablet.tap(do(choose_emblem, phone.record.id, "wolf-head", "slate"))
    assert down(tablet, phone).record.character.colour == "slate"
    assert down(tablet, other).tap("The party").front.css('[data-colour="slate"]')


def test_the_table_learns_of_a_move_that_was_skipped():
    tablet = table_of(phone := ada(money=5))
    tablet.tap(do(meteor.adjust_money, -4), who=phone.record.id)
    down(tablet, phone.tap(do(meteor.adjust_money, -3))).tap("Leave it out")
    up(phone, tablet)
    assert "The player left it out" in tablet.page.last_result().entry.message
    assert tablet.sheet_of(phone.record.id).money == 2
    assert waiting(tablet, phone) == []


def test_an_undo_at_the_table_takes_back_what_the_move_really_did_on_the_phone():
    tablet = table_of(phone := ada())
    tablet.tap(do(meteor.damage, 4), who=phone.record.id)
    down(tablet, phone.tap(do(meteor.edit, {"armor": 3})))
    assert phone.own_sheet.hp == 5
    down(tablet.tap("Undo"), phone)
    assert phone.own_sheet.hp == 6
    assert down(tablet.tap("Redo"), phone).own_sheet.hp == 5


def test_an_item_that_is_picked_by_its_place_is_not_mistaken_for_another():
    tablet = table_of(phone := ada().tap(ADD_ROPE))
    tablet.tap(do(meteor.remove_item, 1), who=phone.record.id)
    down(tablet, phone.tap(do(meteor.remove_item, 1), do(meteor.add_item, "Lamp")))
    assert [(item.id, item.name) for item in phone.own_sheet.items] == [(1, "Lamp")]


def test_an_item_to_drop_in_case_of_need_is_chosen_again_where_the_need_arises():
    tablet = table_of(phone := ada().tap(ADD_ROPE))
    tablet.tap(do(meteor.add_fatigue, drop=1), who=phone.record.id)
    down(tablet, phone.tap(*[do(meteor.add_item, "Lamp")] * 9))
    assert (phone.own_sheet.items[0].name, is_asked(phone)) == ("Rope", True)


def test_a_link_that_is_simply_opened_offers_a_seat_and_later_ones_need_no_tap():
    phone, tablet = ada(), Tab()
    opened = visit(link_of(phone), tablet)
    assert tablet.store.texts == {}
    opened.tap("Seat at my table").tap(LOSE_HP, who=phone.record.id)
    assert "table" in visit(link_of(phone.tap(ADD_ROPE)), tablet).route
    sheet = opened.sheet_of(phone.record.id)
    assert (sheet.hp, len(sheet.items)) == (5, 1)

    first = visit(code_for(opened, phone), phone)
    assert phone.own_sheet.hp == 6
    first.tap("Join this game")
    visit(code_for(opened.tap(LOSE_HP, who=phone.record.id), phone), phone)
    assert phone.own_sheet.hp == 4


def test_one_code_serves_the_whole_party_and_nobody_else():
    phones = ada(), Tab().create("Bo", hp=6)
    tablet = table_of(*phones)
    code = code_for(tablet.tap(LOSE_HP, who=phones[1].record.id))
    assert [each.tap(open_link(code)).own_sheet.hp for each in phones] == [6, 5]
    assert "Bo HP 5/6" in phones[0].tap("Close", "The party").shown
    assert "on another phone" in ada().tap(open_link(code)).notice.text


def test_a_roll_on_the_phone_shows_at_the_table_once_and_so_does_its_undoing():
    tablet = table_of(phone := ada())
    up(phone.tap(SAVE), up(phone, tablet))
    up(phone, tablet)
    assert tablet.page.last_result().entry.message == phone.page.last_result().entry.message
    assert tablet.log.count(phone.log[0]) == 1
    assert next(up(phone.tap("Undo"), tablet).page.log()).entry.undone


def test_each_rolls_the_save_that_the_gm_asks_for():
    tablet = table_of(phone := ada())
    down(tablet.tap(ask_to_roll("meteor", "Body Save")), phone)
    assert "The GM asks for: Body Save" in phone.shown
    up(phone.tap("Roll"), tablet)
    assert (tablet.log[0], waiting(tablet, phone)) == (phone.log[0], [])
    assert "Body Save" in phone.log[0]


def test_a_character_moves_to_another_device_with_no_move_counted_twice():
    tablet = table_of(phone := ada())
    code = code_for(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    phone.tap(open_link(code))
    laptop = visit(link_of(phone), Tab()).tap("Keep this character")
    up(laptop.tap(ADD_ROPE), tablet).tap("Accept this phone")
    exchange(tablet, laptop)
    assert (laptop.own_sheet.hp, waiting(tablet, laptop)) == (5, [])
    assert tablet.sheet_of(laptop.record.id) == laptop.own_sheet


def test_a_character_made_on_the_tablet_moves_to_a_phone_and_back():
    tablet = ada()
    who = tablet.record.id
    tablet.at("table").tap("Seat a character", "Ada", "Close", move_to_a_phone(who), "Copy link")
    phone = visit(tablet.host.copied[-1], Tab()).tap("Play Ada on this phone", "Close", ADD_ROPE)
    up(phone, tablet.tap("Close").tap(LOSE_HP, who=who)).tap("Accept this phone")
    exchange(tablet, phone)
    assert (phone.own_sheet.hp, tablet.sheet_of(who)) == (5, phone.own_sheet)
    tablet.tap(take_over(who)).tap(LOSE_HP, who=who)
    assert "to send" not in tablet.shown
    assert "from another phone" in up(phone.tap(LOSE_HP, LOSE_HP), tablet).shown


def test_a_backup_restored_on_a_new_phone_does_not_take_a_move_again():
    tablet = table_of(phone := ada())
    code = code_for(tablet.tap(LOSE_HP, who=phone.record.id), phone)
    restored = Tab().restore(phone.tap(open_link(code)).backup())
    up(restored.at(phone.fragment), tablet).tap("Accept this phone")
    assert down(tablet, restored).own_sheet.hp == 5


@pytest.mark.parametrize(
    ("choice", "hp", "names"), [("Accept this phone", 4, 1), ("Keep both", 6, 2)]
)
def test_diverged_copies_stand_side_by_side(choice, hp, names):
    tablet = table_of(phone := ada())
    laptop = visit(link_of(phone), Tab()).tap("Keep this character")
    up(phone.tap(ADD_ROPE), tablet)
    up(laptop.tap(do(meteor.adjust, "hp", -2)), tablet)
    rows = [[cell.text() for cell in row.css("th, td")] for row in tablet.root.css(".copies tr")]
    assert ["HP", "6", "4"] in rows
    assert ["Items", "Rope", "–"] in rows
    here, there = (each.text() for each in tablet.root.css(".lately > div"))
    assert ("Rope" in here, "Rope" in there) == (True, False)
    tablet.tap(choice).at("table")
    assert (tablet.sheet_of(phone.record.id).hp, len(tablet.names)) == (hp, names)


def test_a_link_that_has_no_log_still_says_what_changed():
    tablet = up(phone := ada(), Tab("table"))
    assert "HP 6 → 5" in up(phone.tap(LOSE_HP), tablet).page.last_result().entry.message


def test_a_phone_that_was_away_for_many_evenings_is_still_known():
    tablet = table_of(phone := ada(hp=60))
    for _ in range(MAX_RUNS + 1):
        phone = phone.reloaded().tap(LOSE_HP)
    assert up(phone, tablet).sheet_of(phone.record.id).hp == 59 - MAX_RUNS


def test_a_format_1_link_names_no_device_and_so_is_asked_about():
    tablet = Tab("table").tap(open_link(FORMAT_1[0]))
    who = tablet.page.records()[1].id
    tablet.tap(do(meteor.edit, {"armor": 3}), who=who).tap(open_link(FORMAT_1[0]))
    assert tablet.tap("Accept this phone").sheet_of(who).armor == 3


@pytest.mark.parametrize("game", NAMES)
def test_a_full_character_who_has_a_table_still_fits_one_message(game):
    table_of(phone := store_full(Tab(), game))
    assert len(link_of(phone)) <= 2_000


def test_a_long_link_is_read_from_its_parts_in_any_order():
    phone = store_full(Tab(), "kodranni")
    *parts, last = codes.parts_of(link_of(phone))
    tablet = Tab("table").tap(scan())
    for part in (last, last, *parts[:0:-1]):
        tablet.tap(scanned(part).staying())
    assert f"Read {len(parts)} of {len(parts) + 1} codes" in tablet.shown
    assert tablet.tap(scanned(parts[0]).staying()).sheet_of(phone.record.id) == phone.own_sheet


def test_a_scan_of_something_else_is_refused_and_the_scanner_stays_open():
    tablet = Tab("table").tap(scan(), scanned("WIFI:S:Cafe;;").staying())
    assert "not a Wherewithal share link" in tablet.shown
    assert tablet.front.css("qr-scanner")


def test_none_of_it_is_imported_for_a_lone_sheet_or_a_table_without_phones():
    code = """
import sys
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.host import Abilities
from wherewithal.store.storage import MemoryStorage
class Host:
    storage, address, abilities, has = MemoryStorage(), "", Abilities(), lambda *_: False
app = App(Host())
for fragment in ("", "demo=meteor", "table"):
    app.start(fragment)
    assert not app.render().count("could not be drawn")
sys.exit("wherewithal.sync.protocol" in sys.modules)
"""
    folder = Path(__file__).parents[2] / "pyapp"
    assert subprocess.run([sys.executable, "-c", code], cwd=folder, check=False).returncode == 0
