"""Sheets, the tray and the making of a character, tapped with no browser."""

import re

import pytest

from driver import Tab, name_of, text_of, with_characters


@pytest.mark.parametrize(
    ("game", "typed", "field", "value"),
    [
        ("meteor", {"values.body_max": 5}, "body", 5),
        ("meteor", {"values.hp_max": 1}, "hp", 1),
        ("meat-space", {"values.strain_max": 4}, "strain", 4),
        (
            "kodranni",
            {"values.foundations.resolve": 0, "values.foundations.charisma": 1},
            "exertion",
            3,
        ),
    ],
)
def test_lowering_a_maximum_takes_the_current_value_with_it(game, typed, field, value):
    screen = Tab(f"demo={game}").tap("Menu", "Edit the sheet", "Save", typed=typed)
    assert getattr(screen.own_sheet, field) == value


@pytest.mark.parametrize("game", ["meteor", "kodranni", "meat-space"])
def test_the_odds_switch_takes_every_chance_off_the_sheet(game):
    screen = Tab(f"demo={game}")
    if game == "meat-space":
        # The chance of being Downed is left out while it is nil.
        screen.tap(*["Lower Strain"] * 8)
    assert "%" in screen.part(f"sheet-{game}")
    assert "%" not in screen.tap("Odds").reloaded().part(f"sheet-{game}")


def test_advancement_shows_each_abilitys_chance_to_rise():
    shown = Tab("demo=meteor").tap("More actions", "Advance").shown
    assert "Body 40%, Resolve 55%, Training 35%" in shown


def test_a_pool_shows_win_tie_and_loss_against_another_and_the_expected_practice():
    screen = Tab("demo=kodranni").tap("Healing", "Against…", "2 dice")
    assert "0.4 Practice. Win 50%, tie 31%, lose 19%." in screen.part("option-0")


def test_an_empty_pool_keeps_its_exertion_button_and_says_why_it_is_off():
    screen = Tab("demo=kodranni").tap(*["Lower Exertion"] * 4)
    assert "the pool holds 0" in screen.part("option-1")
    assert "Roll with Exertion" not in [name_of(button) for button in screen.buttons()]


@pytest.mark.parametrize("game", ["meteor", "kodranni", "meat-space"])
def test_help_marks_rulings_as_such(game):
    screen = Tab(f"demo={game}")
    first = next(
        name_of(button) for button in screen.buttons() if name_of(button).startswith("Help")
    )
    assert "A ruling is our reading" in screen.tap(first).shown
    assert "Ruling" in map(text_of, screen.front.css(".flag"))


def test_a_recent_roll_keeps_its_place_when_it_is_rolled_again():
    screen = Tab().tap("Dice tray", "Roll d4", "Roll d6", "Roll d8", "d4")
    assert screen.part("recent") == "d8d6d4"


def test_a_recent_roll_whose_label_looks_like_notation_rolls_the_same_again():
    screen = Tab().tap("Dice tray", "Roll", typed={"text": "d1 # +1 sword"})
    assert screen.tap("d1 # +1 sword").part("thrown").startswith("1+1 sword d1")


def test_a_refusal_in_the_tray_gives_its_advice_once():
    screen = Tab().tap("Dice tray", "Roll", typed={"text": "2d"})
    assert screen.shown.count("how many sides") == 1


def test_a_draft_keeps_its_name_and_is_offered_on_the_front_page():
    screen = Tab().tap("New character: Kodranni", "Make one", typed={"name": "Ylva"})
    screen = screen.reloaded().tap("Roll the Birth Omen", "Roll the Guiding Hand")
    assert "Unfinished character" in Tab("", screen.store).shown
    screen.tap("Declare an Echo", "Declare", typed={"title": "Home"}).tap("Finish")
    assert screen.page.subject().value.name == "Ylva"
    assert "Unfinished character" not in Tab("", screen.store).shown


def test_a_draft_cannot_be_finished_early_or_go_over_budget():
    screen = Tab("make")
    assert "First roll the Birth Omen" in screen.tap("Finish").part("dock")
    screen.tap("Raise Strength", "Raise Strength", "Raise Guile", "Raise Resolve")
    assert "1 Foundation point over budget" in screen.part("dock")


def test_an_error_in_a_rule_shows_a_message_and_changes_nothing(monkeypatch, capsys):
    screen = Tab("demo=meteor").tap("Lower HP")
    screen.is_strict = False
    stored, sheet = dict(screen.store.texts), screen.own_sheet
    monkeypatch.setattr("wherewithal.games.meteor.saves.rolls.passes", None)
    assert "Something went wrong" in screen.tap("Stress Save d6").part("dock")
    assert "TypeError" in capsys.readouterr().err
    assert screen.own_sheet == sheet
    assert stored.items() <= screen.store.texts.items()


def test_a_number_above_a_fields_usual_range_does_not_block_its_form():
    screen = with_characters("character=Ed", Ed=("meat-space", {"action_points": 150}))
    boxes = screen.tap("Edit Strain").front.css("input")
    box = next(each for each in boxes if each.attributes["name"] == "values.action_points_max")
    assert (box.attributes["value"], box.attributes["max"]) == ("150", "150")


def test_the_opponents_marks_can_still_be_added_after_a_mis_tap_is_undone():
    screen = Tab("demo=kodranni").tap("Roll", "Lower Exertion", "Undo", "Show the last result")
    assert "against 3" in screen.tap("Opponent's Marks", "3 Marks").part("dock")
    assert screen.own_sheet.exertion == 4


def test_a_single_die_from_the_tray_is_explained_in_words():
    screen = Tab("demo=meteor").tap("Dice tray", "Roll d20", "Close")
    assert re.search(r"d20: (\d+).*The die shows \1\.", screen.part("dock"))


def test_the_opponents_marks_can_be_rolled_in_the_tray_and_then_added():
    screen = Tab("demo=kodranni").tap("Healing", "Roll with Exertion")
    screen.tap("Dice tray", "Roll d8", "Roll d8", "Close")
    assert "Before that: " in screen.part("dock")
    screen = screen.reloaded().tap("Opponent's Marks", "9 Marks")
    assert "against 9" in screen.part("dock")
    assert "Before that: " not in screen.part("dock")
    times = [line.entry.place for line in screen.page.log()]
    assert times == sorted(set(times), reverse=True)
    assert len(times) == 3


def test_undo_takes_back_a_fact_that_was_added_and_then_the_roll_itself():
    screen = Tab("demo=meat-space")
    start = screen.own_sheet
    rolled = screen.tap("Take cover").own_sheet
    screen.tap("Dice tray", "Roll d20", "Close", "That caused Flight")
    fled = screen.own_sheet
    assert "flight" in fled.conditions
    seen = [screen.tap(move).own_sheet for move in ("Undo", "Undo", "Redo", "Redo")]
    assert seen == [rolled, start, rolled, fled]


def test_a_change_by_hand_ends_the_offer_to_add_to_a_roll():
    screen = Tab("demo=kodranni").tap("Roll", "Lower Exertion", "Dice tray", "Roll d8", "Close")
    assert "Opponent's Marks" not in screen.part("dock")
