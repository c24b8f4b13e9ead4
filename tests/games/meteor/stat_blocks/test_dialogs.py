"""The paste dialogs: their previews, and waiting for the parser."""

from driver import FakeHost, Tab

GEAR = "- Rope\n- Plate (9 Armor)\n- 2d1 credits\n\nAll of it is damp."


def test_an_entry_that_cannot_be_read_is_pointed_out_and_the_rest_is_added():
    tab = Tab("demo=meteor").tap("More gear", "Paste gear").type({"text": GEAR})
    assert "Plate (9 Armor) “Plate”: Armor must be from 0 to 3" in tab.shown
    assert "All of it is damp. This is not read as an item." in tab.shown
    sheet = tab.tap("Add these").own_sheet
    assert (sheet.items[-1].name, sheet.money) == ("Rope", 2)


def test_nothing_is_read_or_lost_while_the_parser_loads(monkeypatch):
    with monkeypatch.context() as loading:
        loading.setattr(FakeHost, "has", lambda _host, library: library != "markdown")
        tab = Tab("demo=meteor").tap("More gear", "Paste gear").type({"text": GEAR})
        assert "Getting ready to read this" in tab.shown
        assert "rolled when it is added" not in tab.shown
    assert "rolled when it is added" in tab.reloaded().tap("More gear", "Paste gear").shown
