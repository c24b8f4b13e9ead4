"""Rolls that a character keeps at hand."""

from driver import LOSE_HP, Tab, seated
from wherewithal.engine.model.character import MAX_ROLLS, Character


def with_rolls(*rolls):
    return seated("character=ada", {"ada": Character("Ada", {"meteor": {}}, rolls=rolls)})


def test_a_sheet_with_none_shows_nothing_of_them():
    tab = Tab("demo=meteor")
    assert not tab.root.css('[data-key="rolls"]')
    assert "Keep on the sheet" not in tab.tap("Dice tray").shown
    assert "Keep on the sheet" not in Tab("").tap("Dice tray").type({"text": "d6"}).shown


def test_a_roll_is_kept_from_the_tray_and_rolled_from_the_sheet():
    tab = Tab("demo=meteor").tap("Dice tray").type({"text": "3D1 + 2"})
    tab = tab.tap("Keep on the sheet…", "Save", typed={"name": "+1 cutter"}).reloaded()
    assert tab.record.character.rolls == ("3d1+2 # +1 cutter",)
    assert tab.tap("Roll +1 cutter 3d1+2").log[0] == "3d1+2 # +1 cutter: 5"


def test_rolling_one_leaves_redo_alone():
    tab = with_rolls("d4 Luck").tap(LOSE_HP, "Undo", "Roll Luck d4", "Redo")
    assert tab.own_sheet.hp == tab.own_sheet.hp_max - 1


def test_one_is_edited_in_its_place_and_removed_with_an_undo():
    tab = with_rolls("d4 Luck", "d6 Fists").tap("Edit Rolls", "Edit Luck")
    assert tab.tap("Save", typed={"notation": "d8"}).record.character.rolls == (
        "d8 Luck",
        "d6 Fists",
    )
    assert tab.tap("Edit Rolls", "Remove Luck", "Close").record.character.rolls == ("d6 Fists",)
    assert len(tab.tap("Undo").record.character.rolls) == 2


def test_bad_dice_a_twin_and_one_too_many_are_refused_with_the_text_kept():
    tab = with_rolls(*(f"d{n + 2}" for n in range(MAX_ROLLS))).tap("Edit Rolls", "Add a roll")
    for typed, refusal in [("2d6kh3", "keep"), ("D2", "already"), ("d99", "at most 30 rolls")]:
        assert refusal in tab.tap("Save", typed={"notation": typed}).notice.text.lower()
        assert tab.field("notation") == typed


def test_text_from_a_file_that_is_no_roll_is_shown_and_refused():
    assert with_rolls("<b>nonsense").tap("Roll <b>nonsense").notice.is_problem
