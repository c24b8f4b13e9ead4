"""Notes save as they are typed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driver import LOSE_HP, Store, Tab, place_of
from paths import TESTS
from wherewithal.pages.home import deleted
from wherewithal.store.storage import TYPED
from wherewithal.text.edits import merged

FORMAT_2 = TESTS / "samples" / "format-2"


def notes(tab):
    return tab.reloaded().record.value.notes


def keys(tab):
    """Gives a function that sends the box's text, with no drawing that the tab did not ask for."""
    place = place_of(tab.front.css_first("textarea"))

    def send(text):
        if is_redrawn := tab.handle({"typed": "notes", "raw": text}, place):
            tab.render()
        return is_redrawn

    return send


def type_out(tab, text, start=""):
    send = keys(tab)
    for end in range(1, len(text) + 1):
        send(start + text[:end])
    return tab


@pytest.fixture(params=["character", "campaign"])
def tab(request):
    if request.param == "character":
        return Tab().create(hp=6).tap("Edit Notes")
    return Tab("table").tap("Library", "Write notes")


def test_each_key_is_on_the_sheet_and_in_a_backup_at_once(tab):
    send, text = keys(tab), " The mate\nlies. \n"
    for end in range(1, len(text) + 1):
        assert not send(text[:end])
        assert notes(tab) == text[:end]
    assert b"The mate" in tab.reloaded().backup()
    assert tab.store.keys(TYPED) == []


def test_a_sitting_is_one_entry_and_one_step_even_if_the_tab_is_closed(tab):
    before = len(tab.log)
    again = type_out(tab, "The mate lies.").reloaded()
    assert len(again.log) == before + 1
    assert notes(again.tap("Undo")) == ""
    assert notes(again.tap("Redo")) == "The mate lies."


def test_undo_takes_back_the_last_sitting_only():
    tab = type_out(Tab().create().tap("Edit Notes"), "One.").tap("Done", "Edit Notes")
    assert notes(type_out(tab, " Two.", "One.").tap("Done", "Undo")) == "One."


def test_undo_brings_back_notes_that_were_cleared_by_a_slip(tab):
    keys(type_out(tab, "A long story"))("")
    assert notes(tab.tap("Done", "Undo")) == "A long story"


def test_a_tab_that_has_not_heard_of_anothers_sentence_keeps_it():
    first = Tab().create(hp=6).tap("Edit Notes")
    send = keys(first)
    send("One.")
    type_out(first.reloaded().tap(LOSE_HP, "Edit Notes"), " Two.", "One.")
    assert send("Zero. One.")
    assert (notes(first), first.field("notes")) == ("Zero. One. Two.",) * 2
    assert first.own_sheet.hp == 5


def test_typing_survives_another_tab_deleting_and_restoring_the_character():
    first = Tab().create().tap("Edit Notes")
    who, send = first.record.id, keys(first)
    send("Before")
    other = first.reloaded().tap(deleted.delete(who))
    send("Before, during")
    other.tap(deleted.restore(who))
    assert notes(first) == "Before"
    assert notes(first.tap("Edit Notes", "Done")) == "Before, during"


def test_notes_that_are_too_long_say_so_and_are_kept_until_shortened(tab):
    send = keys(tab)
    send("Short")
    assert send("n" * 20_001)
    assert "20,000" in tab.tap("Done").shown
    assert (notes(tab), len(tab.field("notes"))) == ("Short", 20_001)
    keys(tab)("n" * 20_000)
    assert (notes(tab), tab.store.keys(TYPED)) == ("n" * 20_000, [])


def test_the_dialog_says_when_storage_refuses(tab):
    keys(tab)("a")
    tab.store.fill()
    assert keys(tab)("a" * 5_000)
    assert "Not saved" in tab.shown


def test_notes_that_an_earlier_release_left_in_their_dialog_reach_the_sheet():
    store = Store(json.loads((FORMAT_2 / "phone-1.json").read_bytes()))
    tab = Tab("character=0c3237d199", store).idle()
    assert "Half a thought" in notes(tab)
    assert notes(tab.reloaded().idle()).count("Half a thought") == 1


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a b c", "a b", "a! b c", "a! b"),
        ("Begun", "Begun\nOne", "Begun\nTwo", "Begun\nOne\nTwo"),
        ("", "Hello", "Hello there", "Hello there"),
        ("", "Left", "Right", "Left\nRight"),
    ],
)
def test_two_changes_are_merged(base, theirs, mine, both):
    assert merged(base, theirs, mine) == both


@given(st.text("ab \n", max_size=8), st.data())
def test_a_merge_drops_nothing_that_either_wrote(base, data):
    def edited(word):
        start = data.draw(st.integers(0, len(base)))
        return base[:start] + word + base[data.draw(st.integers(start, len(base))) :]

    both = merged(base, edited("THEIRS"), edited("MINE"))
    assert (both.count("THEIRS"), both.count("MINE")) == (1, 1)
