"""Several campaigns on one device: making, keeping and putting them away."""

import json
from itertools import count

import pytest

from driver import LOSE_HP, Store, Tab, text_of, with_characters
from wherewithal.engine.table_commands import seats
from wherewithal.engine.table_commands.characters import note
from wherewithal.pages.campaign import menu
from wherewithal.pages.home.deleted import delete, erase, restore
from wherewithal.store.formats import MAX_CAMPAIGNS
from wherewithal.ui.kit.taps import do

HURT = ("meteor", {"hp": 1, "hp_max": 4})
HOUR = 3_600_000


@pytest.fixture
def table():
    tab = with_characters("table", Ada=HURT, Bo=HURT, Cy=HURT)
    return tab.tap("Menu", "Name this campaign", "Save", typed={"name": "Cold Harbour"})


def make(tab, name):
    return tab.tap("Menu", "New campaign", "Create", typed={"name": name})


def title(tab):
    return text_of(tab.root.css_first("h1"))


def hp(tab):
    return [each.value.sheets["meteor"].hp for each in tab.page.records()[1:]]


def write_notes(tab, text):
    return tab.tap("Library", "Write notes", "Done", typed={"notes": text}).tap("Table")


def test_each_campaign_has_its_own_seats_opponents_notes_and_log(table):
    write_notes(table, "The mate lies.")
    table.tap("Add someone", "Add an opponent", "Save", typed={"values.name": "Drone"})
    make(table, "Salt Road")
    campaign = table.table.campaign
    assert (title(table), campaign.seats, campaign.notes) == ("Salt Road", (), "")
    assert table.log == ["The campaign begins"]
    assert "Nobody is seated yet" in table.shown
    table.go("table=party")
    assert [each.title for each in table.table.seated.values()] == ["Ada", "Bo", "Cy", "Drone"]
    assert "The mate lies." in table.tap("Library", "Edit The GM's notes").shown


def test_table_opens_the_campaign_last_used(table):
    make(table, "Salt Road")
    assert title(Tab("table", table.store)) == "Salt Road"
    table.go("table=party")
    assert title(Tab("table", table.store)) == "Cold Harbour"


def test_a_tab_stays_with_its_campaign_when_another_tab_opens_a_second(table):
    make(Tab("table", table.store), "Salt Road")
    assert hp(table.tap("Short rest")) == [4, 4, 4]
    assert title(table) == "Cold Harbour"


def test_looking_at_an_empty_table_adds_nothing_to_the_front_page():
    tab = Tab().create()
    before = tab.at("").shown
    assert tab.at("table").tap("Roster", "Library").at("").shown == before
    assert "Your campaigns" not in before


def test_the_front_page_leads_with_what_was_played_last(table):
    lead = table.at("").root.css_first(".front > a")
    assert text_of(lead).startswith("Carry on where you left off Cold Harbour Ada, Bo and Cy")
    assert (lead.attributes["href"], lead.attributes["data-skin"]) == ("#table=party", "meteor")
    table = Tab("", table.store, count(1_900_000_000_000).__next__)
    assert "Cold Harbour" in table.at("character=Ada").tap("Raise HP").at("").part("carry-on")
    assert "Zed" in table.create("Zed").at("").part("carry-on")


def test_a_renaming_can_be_undone(table):
    assert title(table.tap("Undo")) == "The GM's table"


def test_an_archived_campaign_steps_aside_and_comes_back(table):
    table.tap("Menu", "Archive")
    assert "Cold Harbour" in table.part("archived")
    assert "Carry on" not in table.shown
    assert Tab("table", table.store).table.campaign.seats == ()
    assert title(table.tap("Undo")) == "Cold Harbour"
    assert not table.table.campaign.archived


def test_a_deleted_campaign_leaves_its_characters_and_can_be_restored(table):
    table.tap("Menu", "Delete")
    assert table.names == ["Ada", "Bo", "Cy"]
    assert "Cold Harbour was deleted" in Tab("table=party", table.store).shown
    fresh = Tab("table", table.store).tap("Seat a character", "Bo")
    assert (fresh.record.id != "party", fresh.table.campaign.seats) == (True, ("Bo",))
    table.at("").tap("Erase for good: Cold Harbour", "Undo", "Restore Cold Harbour")
    assert table.at("table=party").table.campaign.seats == ("Ada", "Bo", "Cy")


def test_a_campaign_from_another_device_is_not_made_up():
    tab = Tab("table=0123456789")
    assert "That campaign cannot be opened here" in tab.shown
    assert tab.repo.campaigns() == []


@pytest.mark.parametrize(("copies", "left"), [(True, [1, 1, 1]), (False, [4, 4, 1])])
def test_a_duplicate_has_copies_of_the_characters_or_the_same_ones(table, copies, left):
    table.tap("Options for Cy", "Absent this evening")
    table.tap("Menu", "Duplicate").tap("Duplicate", typed={"characters": copies})
    assert title(table) == "Cold Harbour (copy)"
    assert hp(table.tap("Short rest")) == [4, 4, 1]
    assert hp(table.at("table=party")) == left


def test_one_campaign_is_backed_up_with_its_members_and_nobody_else(table):
    make(table.create("Zed").at("table"), "Salt Road").go("table=party")
    write_notes(table, "The mate lies.").tap("Menu", "Back up this campaign")
    data = table.host.files[-1].encode()
    assert [each["id"] for each in json.loads(data)["records"]] == ["party", "Ada", "Bo", "Cy"]
    other = Tab().pick_file(data).tap("Import").at("table")
    assert other.table.campaign == table.table.campaign
    assert other.log == table.log


def test_an_imported_campaign_that_has_diverged_can_be_kept_beside_ours(table):
    other = Tab().restore(table.backup()).at("table")
    other.tap("Add someone", "Add an opponent", "Save", typed={"values.name": "Drone"})
    other.tap("Raise HP", who="Ada")
    table.tap("Lower HP", who="Ada").tap("Options for Cy", "Leave the table")
    table.pick_file(other.backup()).tap("Import")
    assert hp(table.at("table=party")) == [0, 1]
    table.go(table.tap("Menu").front.css_first("a").attributes["href"][1:])
    assert (title(table), hp(table)) == ("Cold Harbour (copy)", [2, 1, 1])


def test_the_limit_on_campaigns_holds_for_making_and_importing(table):
    spare = make(Tab("table"), "One too many").backup()
    for number in range(MAX_CAMPAIGNS - 1):
        table.tap(menu.make(f"Campaign {number}"))
    assert "up to 50 campaigns" in table.tap(menu.make("One too many")).notice.text
    assert "up to 50 campaigns" in table.restore(spare).notice.text
    assert len(table.repo.campaigns()) == MAX_CAMPAIGNS


def test_a_group_action_passes_the_absent_by(table):
    table.tap("Options for Bo", "Absent this evening")
    assert hp(table.reloaded().tap("Short rest")) == [4, 1, 4]
    assert hp(table.tap("Back at the table", "Short rest")) == [4, 4, 4]


def test_an_absent_member_can_still_roll_on_their_own_sheet():
    table = with_characters("table", Cy=("kodranni", {}))
    table.tap("Options for Cy", "Absent this evening").go("character=Cy")
    assert "Mark" in table.tap("Roll").log[0]


def test_a_group_action_for_some_reaches_only_them_and_only_once(table):
    table.tap("More for everyone", "Choose who", "Ada", "Cy", "Done")
    assert "Only Ada and Cy" in table.part("everyone")
    assert hp(table.tap("Short rest")) == [4, 1, 4]
    assert table.log[0] == "Short rest for Ada and Cy"
    assert hp(table.tap("Short rest")) == [4, 4, 4]


def test_a_choice_of_members_outlasts_a_dialog_and_physical_dice(table):
    table.tap(
        "Physical dice",
        "More for everyone",
        "Choose who",
        "Bo",
        "Done",
        "Stress Save",
        "Stress Save d4",
        1,
    )
    assert table.log[0] == "Stress Save d4 for Bo"


def test_house_rules_reach_those_seated_and_those_who_come_later():
    table = with_characters("table", Ed=("meat-space", {})).tap("Library", "Set house rules")
    table.tap("Save", typed={"values.meat-space.house_d20": True, "text": "No rerolls."})
    assert "ladder goes on to d20. No rerolls." in table.part("house-rules").replace(".N", ". N")
    flo = table.create("Flo", "meat-space").record.id
    table.at("table").tap(do(seats.seat, flo))
    table.tap("Add someone", "Add an opponent", "Save", typed={"values.name": "Thug"})
    assert [table.sheet_of(seat).house_d20 for seat in table.table.seated] == [True] * 3


def test_a_sheet_that_has_left_the_house_rules_is_pointed_out():
    table = with_characters("table", Ed=("meat-space", {})).tap("Library", "Set house rules")
    table.tap("Save", typed={"values.meat-space.house_d20": True}).go("character=Ed")
    table.tap("Edit Strain", "Save", typed={"values.house_d20": False})
    assert "They differ for Ed." in table.at("table").shown
    assert table.tap("Apply the house rules").sheet_of("Ed").house_d20
    assert "They differ" not in table.shown


def test_private_notes_and_the_roster_reach_nothing_that_players_get(table):
    write_notes(table, "SECRET").tap("Roster", "Prepare an opponent")
    table.tap("Save", typed={"values.name": "SECRET", "notes": "SECRET"})
    table.tap("Table", "Short rest", "Menu", "Recap an evening").tap(table.buttons()[1].text())
    recap = "".join(table.tap("Save the recap", "Save every entry").host.files[-2:])
    assert "Short rest" in recap
    assert "SECRET" not in recap
    assert "notes" not in recap
    table.at("character=Ada").tap("Menu", "More…", "Export to a file")
    assert "SECRET" not in table.host.files[-1] + table.render()


def test_a_recap_holds_one_evening_even_past_midnight_and_typed_text_stays_text():
    now = [1_800_000_000_000]
    tab = Tab("table", Store(), lambda: now[0])
    for pause, line in [(0, "Last week"), (160, "Dusk"), (5, "Late"), (5, "Later"), (5, "Oops")]:
        now[0] += pause * HOUR
        tab.tap(do(note, line))
    tab.tap("Undo", "Menu", "Add a note")
    tab.tap("Add to the log", typed={"text": "# <b>*Ada*</b> [falls](x)."})
    tab.tap("Menu", "Recap an evening")
    assert [text_of(each.css_first("small")) for each in tab.buttons()[1:]] == [
        "4 entries",
        "1 entry",
    ]
    [(name, text)] = tab.tap(tab.buttons()[1].text(), "Save every entry").host.downloads
    assert name.endswith(".md")
    assert [line[8:] for line in text.splitlines() if line.startswith("- ")] == [
        "**Dusk.**",
        "**Late.**",
        "**Later.**",
        r"**\# \<b\>\*Ada\*\</b\> \[falls\](x).**",
    ]


def test_an_erased_character_gives_up_their_seat_in_every_campaign(table):
    make(table, "Salt Road").tap("Seat a character", "Ada")
    second = table.record.id
    table.tap(delete(second), delete("Ada"), erase("Ada"), restore(second))
    assert {each.id: each.value.seats for each in table.repo.campaigns()} == {
        "party": ("Bo", "Cy"),
        second: (),
    }


def test_the_seat_of_a_deleted_character_is_shown_and_can_be_freed(table):
    assert "1 empty seat." in table.tap(delete("Ada")).at("table").shown
    assert table.tap("Free the empty seats").table.campaign.seats == ("Bo", "Cy")


def test_a_campaign_of_one_game_wears_its_skin(table):
    assert table.root.css_first(".page").attributes["data-skin"] == "meteor"
    table.tap(
        "Add someone",
        "Add an opponent",
        "Save",
        typed={"values.name": "Wolf", "values.game": "kodranni"},
    )
    assert "data-skin" not in table.root.css_first(".page").attributes


def test_a_tap_reads_another_member_no_more_often_in_a_larger_party(monkeypatch):
    def reads(size):
        table = with_characters("table", **{f"C{n}": HURT for n in range(size)})
        read, keys = table.store.get, []
        monkeypatch.setattr(table.store, "get", lambda key: keys.append(key) or read(key))
        table.tap(LOSE_HP, who="C0")
        return len([key for key in keys if key.endswith(":C5")])

    assert 0 < reads(48) <= reads(6)
