"""The GM's table, tapped with no browser."""

import re

import pytest

from driver import text_of, with_characters
from wherewithal.ui.kit.game import show_opponent

HURT = {"hp": 1, "hp_max": 4, "training": 5, "training_max": 9}
TIRED = {"exertion": 1, "food_days": 2, "echoes": [{"title": "Home"}]}


@pytest.fixture
def table():
    return with_characters(
        "table",
        Ada=("meteor", {**HURT, "panic": {"response": "fight", "rounds": 2}}),
        Bo=("meteor", {**HURT, "deprived": True}),
        Cy=("kodranni", TIRED),
        Di=("kodranni", {**TIRED, "armour": "light", "donned": True}),
        Ed=("meat-space", {"performed": ["Move"], "exhaustion_die": 8}),
        Flo=("meat-space", {"performed": ["Move"], "exhaustion_die": 8}),
    )


def everything(table):
    return [record.value for record in table.page.records()]


def party(table):
    return table.record.value.state("kodranni")


@pytest.mark.parametrize(
    ("taps", "skipped"),
    [
        (["Short rest"], "Skipped Ed and Flo. No Meteor or Kodranni sheet."),
        (["More for everyone", "Night's rest"], "Skipped Ed and Flo. No Meteor or Kodranni sheet."),
        (["More for everyone", "Week's rest"], "Skipped Cy, Di, Ed and Flo. No Meteor sheet."),
        (["More for everyone", "Pass a day"], "Skipped Ed and Flo. No Meteor or Kodranni sheet."),
        (["More for everyone", "Count Panic down"], "Skipped Cy, Di, Ed and Flo. No Meteor sheet."),
        (["Award Exertion", "+2"], "Skipped Ada, Bo, Ed and Flo. No Kodranni sheet."),
        (["Next Turn"], "Skipped Ada, Bo, Cy and Di. No Meat Space sheet."),
        (
            ["Physical dice", "Stress Save", "Stress Save d4", 20, 3, 20, 1],
            "Skipped Cy, Di, Ed and Flo. No Meteor sheet.",
        ),
    ],
)
def test_a_group_action_names_the_skipped_last_and_is_one_undo(table, taps, skipped):
    before = everything(table)
    assert table.tap(*taps).part("dock").endswith(skipped)
    after = everything(table)
    assert after != before
    assert everything(table.reloaded().tap("Undo")) == before
    assert everything(table.tap("Redo")) == after


def test_those_skipped_for_another_reason_get_their_own_line(table):
    assert "Skipped Bo. A deprived week" in table.tap("More for everyone", "Week's rest").part(
        "dock"
    )


def test_members_with_the_same_result_share_a_line(table):
    assert "Cy and Di: Restored 2 Exertion." in table.tap("Award Exertion", "+2").part("dock")


def test_the_log_is_brief_about_a_group_action_and_the_whole_log_is_not(table):
    assert "Exertion 1 → 3" not in table.tap("Award Exertion", "+2").part("log")
    assert "Exertion 1 → 3" in table.tap("Whole log").shown


def test_a_group_stress_save_shows_each_members_odds_unless_odds_are_off(table):
    rows = [list(map(text_of, row.iter())) for row in table.tap("Stress Save").front.css("tr")]
    assert rows[1:] == [[name, "50%", "0%", "0%", "0%", "5%"] for name in ("Ada", "Bo")]
    assert "%" not in table.tap("Close", "Odds", "Stress Save").shown


def test_the_turn_order_is_shown_and_follows_the_seats(table):
    assert "Next: Ed › Flo" in table.part("everyone")
    table.tap("Options for Flo", "Move earlier", "Close", "Next Turn")
    assert "Turn: Flo. Next: Ed" in table.part("everyone")
    assert (table.sheet_of("Flo").exhaustion_die, table.sheet_of("Ed").exhaustion_die) == (4, 8)
    assert "Turn: Flo." in table.tap("Next Turn", "Next Turn").part("everyone")


def test_flight_can_be_added_to_an_ability_performed_from_a_card(table):
    table.tap("Perform…", "Move", who="Flo").tap("That caused Flight")
    assert (table.sheet_of("Flo").conditions, table.sheet_of("Ed").conditions) == (("flight",), ())


def test_an_opposed_roll_gives_the_margin_practice_for_both_and_the_harm(table):
    typed = {"first.skill": "Archery", "first.exertion": 1, "second.skill": "Pierce"}
    table.tap("Physical dice", "Opposed roll").tap("Roll both", typed=typed)
    said = table.tap(8, 8, 8, 2, 1, 1, 2).part("dock")
    assert "Cy wins by 3" in said
    assert "Suggested Harm for Di: 1 physical." in said
    assert table.sheet_of("Cy").skills["Archery"].practice == 3
    assert table.sheet_of("Di").skills["Pierce"].practice == 2
    assert table.tap("Harm for Di", "Bleeding +1").sheet_of("Di").harm["bleeding"] == 1


def test_an_opponent_takes_the_suggested_harm_on_a_track_or_on_none():
    table = with_characters("table", Cy=("kodranni", {}), Wolf=("kodranni", {"opponent": {}}))
    table.tap("Physical dice", "Opposed roll", "Roll both", 8, 2, 1, 1, 1, 2)
    assert table.tap("1 Harm for Wolf").sheet_of("Wolf").opponent.harm == 1
    table.tap("Opposed roll", "Roll both", 8, 2, 1, 1, 1, 2)
    assert table.tap("Bleeding +1 for Wolf").sheet_of("Wolf").harm["bleeding"] == 1


def test_an_opposed_roll_starts_from_the_last_one_but_spends_no_exertion_unasked(table):
    typed = {"first.seat": "Di", "second.seat": "Cy", "first.skill": "Archery", "first.tier": 12}
    table.tap("Award Exertion", "+2", "Opposed roll")
    table.tap("Roll both", typed={**typed, "first.exertion": 1})
    assert "Archery 0 = 2d12" in table.tap("Opposed roll").shown
    assert table.tap("Roll both").sheet_of("Di").exertion == 2


def test_no_die_is_asked_for_when_the_one_who_answers_cannot_roll():
    table = with_characters("table", Cy=("kodranni", TIRED), Di=("kodranni", {"dying": True}))
    table.tap("Physical dice", "Opposed roll").tap("Roll both", typed={"second.exertion": 0})
    assert "Di: While Dying, every roll needs Exertion spent." in table.shown


def test_a_quick_opponent_rolls_its_nameless_attack_from_its_sheet(table):
    table.tap("Add someone", "Add an opponent", "Save", typed={"values.name": "Drone"}).tap(
        "Physical dice"
    )
    [seat] = table.table.campaign.opponents
    assert "Drone: Attack for 5" in table.tap(show_opponent(seat), "Attack (d8)", 5).part("dock")


@pytest.mark.parametrize(
    ("steps", "typed", "marker"),
    [
        (0, {"values.weight_a": 2, "values.weight_b": 3}, 2),
        (0, {"values.weight_a": 9}, 9),
        (3, {"values.weight_b": 12}, 9),
        (3, {"values.weight_b": 2}, 6),
        (3, {"values.weight_b": 2, "values.marker": 1}, 1),
    ],
)
def test_changing_a_weight_takes_the_tides_marker_along(table, steps, typed, marker):
    table.tap("Start a Tide", "Start", *["A step for The party"] * steps)
    tide = party(table.tap("Edit The Tide", "Save", typed=typed)).tide
    assert (tide.marker, tide.routed) == (marker, None)


def test_a_scene_omen_is_told_on_a_seated_characters_own_roll(table):
    table.tap("Add a scene Omen", "Save", typed={"face": 4, "meaning": "The ice cracks"})
    table.go("character=Cy")
    said = table.tap("Physical dice", "Roll", 1, 1, 4).part("dock")
    assert "Omen 4 in this scene: The ice cracks" in said


def test_the_shared_log_exports_as_markdown_and_a_result_copies_as_one_line(table):
    table.tap("Lower HP", who="Ada").tap("Short rest", "Copy for chat", "Whole log", "Export as")
    [(name, text)], [line] = table.host.downloads, table.host.copied
    assert name.endswith(".md")
    assert text.index("**Ada: HP −1 by hand.**") < text.index("**Short rest.** Ada:")
    assert line.startswith("Short rest. Ada:")
    assert "\n" not in line


def test_members_whose_values_differ_do_not_share_a_line():
    food = {"Cy": 3, "Di": 5, "Ed": 5}
    table = with_characters("table", **{n: ("kodranni", {"food_days": d}) for n, d in food.items()})
    lines = [each.text() for each in table.tap("More for everyone", "Pass a day").root.css(".part")]
    assert len(lines) == 2
    assert re.search(r"Cy.*3\D+2", lines[0])
    assert re.search(r"Di and Ed.*5\D+4", lines[1])


def test_a_phone_keeps_the_main_buttons_of_several_games_and_has_the_rest_under_more():
    sheets = {"Ada": ("meteor", {}), "Bo": ("kodranni", {}), "Cy": ("meat-space", {})}
    table = with_characters("table", **sheets)

    def names(selector):
        return [each.text() for each in table.root.css(f"{selector} button")]

    kept = ".everyone span:not(.unless-narrow)"
    assert names(kept) == ["Next Turn", "Opposed roll", "Stress Save", "Ability Save"]
    table.tap("Start a Meat Space fight", "More for everyone")
    assert names(kept) == ["Next Turn", "End Meat Space fight"]
    assert names(".if-narrow") == names(".unless-narrow")
    assert "Opposed roll" in names(".if-narrow")
