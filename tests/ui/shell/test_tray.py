"""The dice tray with physical dice, and Fate dice."""

from driver import Tab
from wherewithal.store.log_text import chat_line


def roll_in_tray(notation):
    tab = Tab().create().tap("Physical dice", "Dice tray")
    return tab.tap("Roll", typed={"text": notation})


def test_with_physical_dice_it_asks_for_each_face_and_then_shows_the_total():
    tab = roll_in_tray("2d6+1")
    assert "Roll a d6" in tab.shown
    assert "Dice tray" in tab.tap(3, 5).shown
    assert tab.front.css_first(".total b").text() == "9"
    assert tab.log[0] == "2d6+1: 9"


def test_fate_dice_are_asked_for_and_logged_by_their_own_faces():
    tab = roll_in_tray("3dF")
    assert "Roll a Fate die" in tab.shown
    entry = tab.tap("−", "0", "−").page.last_result().entry
    assert "(dF: −, dF: 0, dF: −)" in chat_line("", entry)
    assert entry.headline.replace("−", "-") == "3dF: -2"
