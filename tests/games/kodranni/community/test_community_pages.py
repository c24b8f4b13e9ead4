"""The community's page, opposed rolls and Myths, tapped with no browser."""

import pytest

from driver import Tab, name_of, text_of
from games.kodranni.community.communities import community, large
from wherewithal.engine.table_commands.characters import rename
from wherewithal.engine.table_commands.seats import free_seats, seat, unseat
from wherewithal.games import kodranni
from wherewithal.pages.home.deleted import delete
from wherewithal.ui.kit.taps import do

PAGE = "table&page=community"
BELL = {"title": "The bell", "weight": 3}
PAIR = {"Leif": {"echoes": [BELL]}, "Mara": {"echoes": [BELL, {"title": "Home"}]}}
WOLF = {"Wolf": {"opponent": {"dice": 2}}}


def record(tab):
    return tab.dispatcher.table(tab.page.campaign).party("kodranni").campaign


def offered(tab):
    return [name_of(button) for button in tab.buttons()]


def options(tab, name):
    return [text_of(option) for option in tab.front.css(f'[name="{name}"] option')]


def test_a_fortune_is_set_in_two_taps():
    tab = community(PAGE, PAIR).tap("Surplus", "Crisis")
    assert "Surplus Crisis" in tab.part("fortunes")
    assert record(tab.reloaded()).fortunes["surplus"] == 0
    assert record(tab.tap("Undo")).fortunes["surplus"] == 2


def test_a_person_is_moved_by_tap_then_tap_and_can_stand_on_two_axes():
    tab = community(PAGE, PAIR).tap("Leif, Not placed", "Move Leif: Trusted in Arms")
    tab.tap("Leif, Trusted in Arms", "Move Leif: Honoured in Coin")
    assert record(tab).ranks == {"Leif": {"Coin": "honoured"}}
    tab.tap("Leif, Honoured in Coin", "Also stay in Coin", "Move Leif: Outcast in Faith")
    tab.tap("Leif, Outcast in Faith", "Move Leif: Ruler")
    assert record(tab).ranks == {"Leif": {"Coin": "honoured", "Faith": "outcast"}}
    assert record(tab).ruler == "Leif"
    assert not [name for name in offered(tab) if name.startswith("Move")]


def test_an_outsider_enters_only_as_an_outcast():
    tab = community(PAGE, PAIR).tap("Add a person", "Add", typed={"person": "Odo", "axis": None})
    moves = [name for name in offered(tab.tap("Odo, Outsiders")) if name.startswith("Move")]
    assert moves == [f"Move Odo: Outcast in {axis}" for axis in record(tab).axes]


def test_a_renamed_character_keeps_their_places():
    tab = community(
        "character=Leif", PAIR, {"ranks": {"Leif": {"Arms": "trusted"}}, "ruler": "Leif"}
    )
    assert "Ruler, Trusted in Arms" in tab.tap(do(rename, "Leif", "Leif the Red")).part("belonging")
    assert record(tab).people == ["Leif the Red"]
    assert record(tab.tap("Undo")).people == ["Leif"]


def test_a_renamed_opponent_keeps_their_places():
    tab = community("table", PAIR, {"ranks": {"Wolf": {"Arms": "honoured"}}}, WOLF)
    tab.tap("Options for Wolf", "Edit", "Save", typed={"values.name": "Greycoat"})
    assert record(tab).ranks == {"Greycoat": {"Arms": "honoured"}}


def test_of_two_with_one_name_the_one_who_is_renamed_leaves_the_places_behind():
    tab = community("table", PAIR, {"ranks": {"Leif": {"Arms": "trusted"}}})
    tab.tap(do(rename, "Mara", "Leif"), do(rename, "Mara", "Leif the Younger"))
    assert record(tab).ranks == {"Leif": {"Arms": "trusted"}}


DEAD_LEIF = {"Leif": {"dead": True}, "Mara": {}}
RULING_LEIF = {"ranks": {"Leif": {"Arms": "honoured"}}, "ruler": "Leif"}


def test_taking_a_dead_persons_name_gives_none_of_their_places():
    tab = community(PAGE, DEAD_LEIF, RULING_LEIF).tap(do(rename, "Mara", "Leif"))
    assert {"Leif, dead, Honoured in Arms", "Leif (2), Not placed"} <= set(offered(tab))
    tab.tap("Leif (2), Not placed", "Move Leif (2): Trusted in Coin", do(rename, "Mara", "Sif"))
    assert record(tab).ranks == {"Leif": {"Arms": "honoured"}, "Sif": {"Coin": "trusted"}}
    assert record(tab).ruler == "Leif"


def test_a_namesake_has_no_reputation_of_the_others():
    tab = community("table", DEAD_LEIF, RULING_LEIF, WOLF).tap(do(rename, "Mara", "Leif"))
    tab.tap("Opposed roll").type({"kind": "social"}).type({"axis": "Arms"})
    assert "risk of Harm" in tab.shown
    assert "protection" not in tab.shown


def test_the_dead_stay_dead_after_leaving_the_table():
    tab = community(PAGE, DEAD_LEIF, RULING_LEIF).tap(do(unseat, "Leif")).reloaded()
    assert "Leif, dead, Honoured in Arms" in offered(tab)
    assert options(tab.at("table").tap("Opposed roll"), "first.seat") == [
        "Mara",
        "Someone with no sheet",
    ]


@pytest.mark.parametrize("is_recorded", [False, True], ids=["names only", "recorded alive"])
def test_the_dead_stay_dead_when_they_are_deleted_and_when_their_seat_is_freed(is_recorded):
    tab = community(PAGE, PAIR, RULING_LEIF)
    if is_recorded:
        tab.tap(do(rename, "Mara", "Hild"))
    tab.tap(do(kodranni.edit, {"dead": True}).by("Leif"), delete("Leif")).at(PAGE)
    assert "Leif, dead, Honoured in Arms" in offered(tab)
    tab = tab.tap(do(free_seats)).reloaded()
    assert tab.table.campaign.seats == ("Mara",)
    assert "Leif, dead, Honoured in Arms" in offered(tab)


def test_a_living_character_who_is_deleted_is_not_taken_for_dead():
    tab = community(PAGE, PAIR, RULING_LEIF).tap(delete("Leif")).at(PAGE)
    assert "Leif, Honoured in Arms" in offered(tab)


def test_a_character_who_comes_back_has_their_places_again():
    tab = community(PAGE, PAIR, RULING_LEIF).tap(do(unseat, "Leif"), do(seat, "Leif"))
    tab.tap(do(rename, "Leif", "Leif the Red"))
    assert record(tab).ruler == "Leif the Red"


def test_someone_with_no_sheet_keeps_their_id_and_can_be_given_a_seat():
    tab = community(PAGE, PAIR, {"ranks": {"Odo": {"Coin": "trusted"}}})
    (odo,) = record(tab.tap(do(rename, "Mara", "Hild"))).persons
    tab.tap("Odo, Trusted in Coin", "Options for Odo", "Rename", typed={"name": "Hild"})
    assert [(each.uid, each.name, each.member) for each in record(tab).persons] == [
        (odo.uid, "Hild", None)
    ]
    assert odo.uid
    tab.tap("Hild, Trusted in Coin", "Options for Hild", "This is the Hild at the table")
    assert record(tab.tap(do(rename, "Mara", "Mara"))).ranks == {"Mara": {"Coin": "trusted"}}


def test_a_myth_is_built_from_its_effects_and_changed_later():
    typed = {
        "values.title": "The flood", "values.quick_study": True, "skill.0": "Archery",
        "skill.1": "Sneak", "face.0": 4, "meaning.0": "Rain", "face.1": 4, "meaning.1": "Ice",
        "values.trait": "Wet",
    }  # fmt: skip
    tab = community(PAGE, PAIR).tap("Add a Myth", "Add", typed=typed)
    assert "Face 4 already has a meaning" in tab.shown
    tab.tap("Add", typed={"face.1": 5})
    assert record(tab).myths[0].effects == [
        "Quick study in Archery and Sneak",
        "Omen 4: Rain",
        "Omen 5: Ice",
        "Everyone has the Trait Wet",
    ]
    tab.tap("Edit the Myth", "Save", typed={"skill.0": None, "face.0": None, "values.trait": " "})
    assert record(tab).myths[0].effects == ["Quick study in Sneak", "Omen 5: Ice"]


def test_a_faded_myth_can_be_read_but_not_tagged():
    tab = large(PAGE)
    assert "has faded" in tab.tap("The 20th harvest").shown
    tags = [name for name in offered(tab.at("character=Mara")) if name.startswith("Myth:")]
    assert tags == ["Myth: Break the slavers", "Myth: The long winter", "Myth: The ford held"]


def test_a_roll_with_a_skill_a_tier_and_a_myth_is_four_taps_and_the_tag_is_for_one_roll():
    tab = large("character=Mara").tap("Physical dice")
    tab.tap("Scouting", "d6", "Myth: The long winter")
    assert "Scouting 2 = 5d8" in tab.part("pool")
    assert "Expect 2.5 Marks" in tab.part("pool")
    assert "Myth: “The long winter”" in tab.tap("Roll", 8, 8, 8, 1, 1, 2).part("dock")
    assert "Scouting 2 = 5d6" in tab.part("pool")
    assert "Myth: “The long winter”" in tab.tap("Opponent's Marks", "5 Marks").part("dock")
    assert tab.own_sheet.exertion == 3


def test_a_myth_that_would_drain_the_dying_to_death_says_so():
    myths = {"myths": [{"title": "Winter", "forced_exertion": True}]}
    tab = community("character=Leif", {"Leif": {"dying": True, "exertion": 2}}, myths)
    assert not tab.root.css('.pool [data-warning="Kills"]')
    assert tab.tap("Myth: Winter").root.css('.pool [data-warning="Kills"]')


def test_a_myths_trait_is_everyones_only_while_it_is_active():
    tab = large("character=Mara")
    assert "Unbowed (Myth)" in tab.part("gear")
    assert "Unbowed" in tab.at("table").part("everyone")
    for title in "ABC":
        tab.at(PAGE).tap("Add a Myth", "Add", typed={"values.title": title})
    assert "Unbowed" not in tab.at("character=Mara").part("gear")


def test_a_sheet_outside_a_campaign_gains_nothing():
    shown = Tab("demo=kodranni").shown
    assert [word for word in ("Myth", "Community", "Legacy") if word in shown] == []


def test_a_pivotal_echo_is_resolved_in_one_move():
    tab = community(PAGE, PAIR).tap("The bell", "Resolve")
    assert "Decadence for Leif" in tab.shown
    typed = {"by": "Mara", "trait": "Deaf", "fortune": "standing", "shift": -1}
    tab.tap("Resolve", typed={**typed, "values.tide_steps": 2})
    assert (tab.sheet_of("Leif").echoes, tab.sheet_of("Mara").traits) == ((), ("Deaf",))
    assert (record(tab).fortunes["standing"], record(tab).myths[0].tide_steps) == (1, 2)
    tab.tap("Undo")
    assert (len(tab.sheet_of("Leif").echoes), record(tab).myths) == (1, ())


def test_an_echo_is_shared_from_a_members_own_sheet():
    tab = community("character=Leif", {**PAIR, "Ylva": {}, "Eirik": {}})
    [button] = tab.root.css(".belonging .carried")
    tab.tap(name_of(button), "Share", "Share", typed={"to.Eirik": False})
    assert [len(tab.sheet_of(name).echoes) for name in ("Ylva", "Eirik")] == [1, 0]


def test_the_dead_leave_a_legacy_and_are_taken_off_the_diagram_only_when_asked():
    members = {"Leif": {"dead": True, "echoes": [BELL]}, "Mara": {}, "Heir": {}}
    tab = community(PAGE, members, {"ranks": {"Leif": {"Arms": "honoured"}}})
    assert "Leif, dead, Honoured in Arms" in offered(tab.tap("Claim a Legacy", "Claim"))
    assert tab.sheet_of("Heir").echo("The bell").weight == 1
    assert record(tab.tap("Take off the Diagram")).people == []
    assert "Leif" in tab.part("the-dead")


def test_a_legacy_that_the_heir_already_carries_is_off_and_says_why():
    tab = community(PAGE, {"Gone": {"dead": True, "echoes": [BELL]}, **PAIR}).tap("Claim a Legacy")
    claim = tab.front.css_first('[type="submit"][aria-disabled]')
    assert claim.attributes["title"] == "Mara already carries “The bell”."


def test_the_dead_are_offered_no_opposed_roll():
    members = {**PAIR, "Gone": {"dead": True}}
    campaign = {"outsiders": ["Gone", "Odo"]}
    tab = community("table", members, campaign, {"Slain": {"opponent": {}, "dead": True}})
    assert not [name for name in offered(tab) if name.startswith("Roll 3d8")]
    who = options(tab.tap("Opposed roll"), "second.seat")
    assert who == ["Leif", "Mara", "Odo", "Someone with no sheet"]


def test_social_harm_is_weighed_by_reputation_and_applied_with_one_tap():
    tab = community("table", PAIR, {"ranks": {"Mara": {"Coin": "acknowledged"}}})
    tab.tap("Physical dice", "Opposed roll").type({"kind": "social", "axis": "Coin"})
    assert "Mara: 6% risk of Harm, 0.1 on average, with protection 2" in tab.shown
    tab.tap("Roll both", 8, 8, 2, 1, 1, 2, "Disgrace +1 for Mara")
    assert tab.sheet_of("Mara").harm["disgrace"] == 1
    assert "Disgrace +1 for Mara" not in offered(tab)


def test_an_opponent_takes_harm_on_a_named_track_which_can_cost_them_dice():
    tab = community("table", PAIR, opponents=WOLF).tap("Physical dice", "Opposed roll")
    tab.tap("Roll both", 8, 1, 2, 1, 1, 2, "Bleeding +1 for Wolf", "Other pool")
    assert "Pool 2 − Bleeding 1 = 1d8" in tab.type({"track": "bleeding"}).shown
    assert "Wolf: 1 Mark" in tab.tap("Roll", 8, 2).part("dock")


@pytest.mark.parametrize("sides", [2, 4, 10, 20])
def test_an_opponent_with_any_usual_die_can_be_opposed(sides):
    tab = community("table", PAIR, opponents={"Wolf": {"opponent": {"tier": sides, "harm": 2}}})
    assert "Leif wins" in tab.tap("Opposed roll").shown
    assert f"3d{sides}" in tab.tap("Roll both").part("dock")
    assert f"3d{sides}" in tab.tap("Other pool", "Roll").part("dock")
    assert tab.tap("Lower Harm").sheet_of("Wolf").opponent.harm == 1


def test_the_harm_dialog_after_a_social_roll_counts_reputation():
    tab = community("table", PAIR, {"ranks": {"Mara": {"Coin": "honoured"}}})
    tab.tap("Physical dice", "Opposed roll").type({"kind": "social", "axis": "Coin"})
    tab.tap("Roll both", typed={"first.exertion": 1}).tap(8, 8, 8, 2, 1, 1, 2, "Harm for Mara…")
    assert "Social: 3 ÷ protection 3 suggests 1" in tab.shown
    assert "Physical: 3 ÷ protection 1 suggests 3" in tab.shown


def test_a_persons_last_roll_is_remembered_whoever_rolls_first():
    tab = community("table", PAIR, opponents=WOLF).tap("Opposed roll")
    tab.type({"first.skill": "Archery", "first.tier": 12, "second.pool": 5, "second.tier": 6})
    tab.tap("Roll both", "Opposed roll").type({"first.seat": "Wolf", "second.seat": "Leif"})
    assert "Pool 5 = 5d6" in tab.shown
    assert "Archery 0 = 2d12" in tab.shown


def test_a_lone_member_can_be_opposed_by_someone_with_no_sheet():
    tab = community("table", {"Leif": PAIR["Leif"]}).tap("Physical dice", "Opposed roll")
    tab.tap("Roll both", typed={"second.name": "A guard", "second.pool": 1, "second.tier": 12})
    assert "A guard wins by 1" in tab.tap(1, 1, 2, 12, 2).part("dock")


def test_an_enemy_who_rolls_first_and_wins_moves_the_tide_for_the_enemy():
    tab = community("table", PAIR, opponents=WOLF).tap("Start a Tide", "Start", "Physical dice")
    tab.tap("Opposed roll", "Roll both", 8, 1, 9, 1, 1, 9)
    assert record(tab).tide.marker == 7
    tab.tap("Opposed roll", "Roll both", typed={"first.seat": "Wolf", "second.seat": "Leif"})
    assert record(tab.tap(8, 8, 9, 1, 1, 9)).tide.marker == 5


def test_two_of_one_side_do_not_move_the_tide_unless_one_changes_sides():
    tab = community("table", PAIR).tap("Start a Tide", "Start", "Physical dice")
    assert record(tab.tap("Opposed roll", "Roll both", 8, 1, 9, 1, 1, 9)).tide.marker == 6
    tab.tap("Opposed roll", "Roll both", typed={"side": "b"}).tap(8, 1, 9, 1, 1, 9)
    assert (
        record(tab.reloaded().tap("Opposed roll", "Roll both", 8, 1, 9, 1, 1, 9)).tide.marker == 4
    )
    assert "With The enemy" in text_of(tab.root.css_first("#seat-Leif"))


def test_changing_who_rolls_does_not_keep_the_last_persons_exertion_or_tier():
    tab = community("table", {**PAIR, "Ylva": PAIR["Leif"]}).tap("Opposed roll")
    assert "Exertion 1 = 3d12" in tab.type({"first.exertion": 1, "first.tier": 12}).shown
    assert "d12" not in text_of(tab.type({"first.seat": "Mara"}).front.css_first(".hint"))
    assert tab.tap("Roll both").sheet_of("Mara").exertion == 6


def test_a_rout_set_by_hand_has_a_banner_and_a_line_in_the_log():
    tab = community("table", PAIR).tap("Start a Tide", "Start")
    tab.tap("Edit The Tide", "Save", typed={"values.marker": 0})
    assert "Rout: The party." in text_of(tab.root.css_first(".tide .banner.grave"))
    assert tab.log[0].endswith("a rout")


def test_a_scenes_omen_is_told_for_an_entered_roll():
    tab = community("table", PAIR, {"omens": [{"face": 4, "meaning": "Ice"}]})
    tab.tap("Start a Tide", "Start", "Enter a roll", "Move the Tide", typed={"omen": 4})
    assert "Omen 4 in this scene: Ice" in tab.part("dock")
