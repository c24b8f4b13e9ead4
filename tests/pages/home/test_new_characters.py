"""Making whole characters from books, on the front page and at the table."""

from driver import Tab, with_characters
from wherewithal.games import meteor
from wherewithal.pages.home.page import try_campaign
from wherewithal.ui.kit.taps import do

SMITHS = "## Backgrounds\n### Smith\nSkill: Iron\n\n- Hammer (d8)\n- Apron (1 Armor)\n- 7 credits"


def is_whole(character):
    sheet = character.sheets["meteor"]
    is_armed = any(item.damage and item.zone == "hands" for item in sheet.items)
    return all([is_armed, " " in character.name, sheet.background, sheet.skills, sheet.trait])


def item_names(tab):
    return [item.name for item in tab.own_sheet.items]


def test_two_taps_make_a_whole_character_who_is_saved():
    tab = Tab().tap("New character: Meteor", "Roll")
    assert "Roll or pick again" in tab.shown
    assert is_whole(tab.reloaded().record.character)
    assert tab.own_sheet.trait in tab.part("skills")
    assert "Roll or pick again" not in tab.tap("Body Save").shown


def test_real_dice_give_the_numbers_and_what_was_picked_is_kept():
    tab = Tab()
    tab.settings.physical_dice = True
    tab.tap("New character: Meteor", "Roll", typed={"name": "Kit", "background": "Deserter"})
    sheet = tab.tap(4, 4, 4, 2, 2, 2, 3, 3, 3, 5).own_sheet
    assert (sheet.body, sheet.resolve, sheet.training, sheet.hp) == (12, 6, 9, 5)
    assert (tab.names, sheet.skills, sheet.armor_effective) == (["Kit"], ("Small-unit tactics",), 1)


def test_typed_values_get_a_kit_only_if_a_background_is_picked():
    plain = Tab().tap("New character: Meteor", "Use these values")
    assert (plain.names, plain.own_sheet.items) == (["Unnamed"], ())
    typed = {"background": "Breaker", "values.body": 17}
    kitted = Tab().tap("New character: Meteor", "Use these values", typed=typed)
    assert (kitted.own_sheet.body, item_names(kitted)[0]) == (17, "Cutting torch")


def test_roll_waits_for_the_books_and_making_one_by_hand_does_not():
    tab = Tab()
    tab.host.has = lambda _library: False
    assert "still being read" in tab.tap("New character: Meteor").enter().notice.text
    assert tab.names == []
    assert tab.tap("Roll the numbers only").names == ["Unnamed"]


def test_another_background_swaps_only_the_kit_and_the_skill_and_can_be_undone():
    tab = Tab().tap("New character: Meteor", "Roll", typed={"background": "Breaker"})
    before = tab.tap(do(meteor.add_item, "Flares")).own_sheet
    tab.tap("Menu", "Roll or pick again", "Pick: Background", "Vat farmer")
    assert (tab.own_sheet.skills, tab.own_sheet.money) == (("Biology",), before.money)
    assert item_names(tab)[:2] == ["Flares", "Harvest hook"]
    assert "Cutting torch" not in item_names(tab)
    assert tab.tap("Close", "Undo").own_sheet == before


def test_each_part_can_be_rolled_again_without_leaving_the_dialog():
    tab = Tab().tap("New character: Meteor", "Roll", "Roll or pick again")
    before = tab.record.character
    tab.tap("Roll again: Name", "Roll again: Background", "Roll again: Trait")
    assert is_whole(tab.record.character)
    assert tab.record.character.name != before.name
    assert tab.own_sheet.background != before.sheets["meteor"].background
    assert tab.own_sheet.trait != before.sheets["meteor"].trait
    tab.tap("Pick: Trait", "Save", typed={"trait-0": "Apologises to machines"})
    assert tab.own_sheet.trait == "Apologises to machines"
    assert tab.log[:3] == ["Picked from the books", "Rolled again", "Rolled again"]
    assert tab.tap("Roll again: Numbers").log[0] == "Rolled a character"


def test_a_devices_own_backgrounds_replace_ours_and_our_names_still_serve():
    tab = Tab()
    tab.repo.library.add("Ours", SMITHS)
    tab.tap("New character: Meteor", "Roll")
    assert (tab.own_sheet.background, tab.own_sheet.money) == ("Smith", 7)
    assert is_whole(tab.record.character)


def test_a_sheet_suggests_gear_but_none_from_the_gms_books():
    tab = with_characters("table", Ada=("meteor", {}))
    tab.repo.library.add("Secret", "## Loot\n- Bolt of doom (d12)", tab.page.campaign)
    tab.at("character=Ada").tap("Add item").type({"name": "bol"})
    assert "doom" not in tab.shown
    (item,) = tab.tap("Bolt rifle").own_sheet.items
    assert (item.damage, item.bulky, item.zone) == (10, True, "hands")


def test_the_gm_seats_four_different_characters_in_three_taps():
    tab = Tab("table").tap("Seat a character", "Roll new characters", "Roll 4")
    party = list(tab.reloaded().table.seated.values())
    assert len(party) == 4
    assert all(map(is_whole, party))
    assert len({each.sheets["meteor"].background for each in party}) == 4
    assert tab.tap("Undo").table.seated == {}


def test_with_real_dice_nobody_is_made_until_the_last_die():
    tab = Tab("table")
    tab.settings.physical_dice = True
    tab.tap("Seat a character", "Roll new characters", "Roll 2", *[2] * 10, *[5] * 9)
    assert tab.names == []
    assert len(tab.tap(1).names) == 2
    sheets = [each.sheets["meteor"] for each in tab.table.seated.values()]
    assert [(each.body, each.hp) for each in sheets] == [(6, 2), (15, 1)]


def test_a_meat_space_character_has_abilities_whose_dice_roll():
    assert len(Tab().tap("New character: Meat Space", "Roll").own_sheet.abilities) == 6
    tab = Tab().tap("New character: Meat Space", "Create", typed={"ability-haymaker": True})
    assert [each.name for each in tab.own_sheet.abilities] == ["Move", "Combat", "Haymaker"]
    assert "Someone in reach loses d10 Strain" in tab.part("abilities")
    assert "d10" in tab.tap("Roll d10 for Haymaker").log[0]
    jab = tab.tap("Edit Abilities", "Add an Ability", "Jab").own_sheet.abilities[-1]
    assert (jab.name, jab.action_points, jab.text[:7]) == ("Jab", 1, "Someone")


def test_kodranni_suggests_a_name_for_the_weighing():
    tab = Tab().tap("New character: Kodranni", "Suggest a name")
    name = tab.field("name")
    assert len(name.split()) == 2
    assert tab.tap("Make one").record.character.name == name


def test_try_a_campaign_makes_one_campaign_however_often_it_is_tapped():
    tab = Tab().tap("Try a campaign")
    campaign = tab.page.campaign
    assert "The farm ship Patience" in tab.shown
    assert [is_whole(each) for each in tab.table.seated.values()] == [True] * 4
    (book,) = tab.repo.library.of_campaign(campaign)
    assert (book.title, book.for_players) == ("The Long Harvest", False)
    again = Tab("", tab.tap(try_campaign()).store).tap("Try a campaign")
    assert again.page.campaign == campaign
    assert (len(again.names), len(again.repo.campaigns())) == (4, 1)


def test_a_first_visit_can_import_and_is_not_asked_to_back_up():
    tab = Tab()
    assert "Back up" not in tab.shown
    assert "Backup file" in tab.tap("Import").shown
    assert "Back up everything" in Tab().create().at("").shown
