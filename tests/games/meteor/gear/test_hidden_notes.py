"""Notes that the GM writes on an item, on the pages that show that item."""

from driver import with_characters

CURSE = "It is cursed"
GEAR = "table&page=gear"


def with_idol():
    tab = with_characters(GEAR, Ada=("meteor", {}))
    return tab.tap("Add item", "Add", typed={"name": "Idol", "notes": CURSE})


def test_the_sheet_shows_them_only_once_the_gm_reveals_them():
    tab = with_idol()
    assert "Hidden notes" in tab.shown
    assert CURSE not in tab.at("character=Ada").tap("Idol", "Edit Idol").root.html
    tab.tap("Save", typed={"values.name": "Old idol"})
    assert CURSE in tab.at(GEAR).tap("Old idol").shown
    assert CURSE in tab.tap("Reveal the notes").at("character=Ada").part("slots")


def test_the_gms_edit_is_not_told_in_the_characters_log():
    tab = with_idol().tap("Idol", "Edit", "Save", typed={"values.notes": "It bites"})
    assert tab.sheet_of("Ada").items[0].notes == "It bites"
    page = tab.at("character=Ada").root.html
    assert "Edited Idol" in page
    assert "It bites" not in page
    assert CURSE not in page


def test_notes_that_are_typed_on_the_sheet_are_the_players():
    tab = with_characters("table", Ada=("meteor", {})).at("character=Ada")
    tab.tap("Add item", "Add", typed={"name": "Map", "notes": "Torn"})
    assert "Torn" in tab.part("slots")
