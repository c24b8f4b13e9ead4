"""What becomes of typed text. `ui/test_every_button.py` tries Cancel in every dialog."""

import pytest

from driver import LOSE_HP, Tab
from wherewithal.engine.table_commands import campaigns
from wherewithal.pages.campaign.notes import edit_house_rules
from wherewithal.pages.home import deleted
from wherewithal.store.storage import TYPED
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import do

TEXT = "Hálf a thought <b> 🚀"


@pytest.fixture
def tabs():
    """Two tabs, each with a campaign's house rules open."""
    first = Tab("table").tap(do(campaigns.set_house_rules, {}, "Begun"))
    return first.tap(edit_house_rules()), first.reloaded().tap(edit_house_rules())


def saved(tab):
    return tab.record.value.house_text


def drafts(tab):
    """Every draft that new tabs are offered, each cancelling the one that it finds."""
    found = set()
    while (text := (tab := tab.reloaded().tap(edit_house_rules())).field("text")) != saved(tab):
        found.add(text)
        tab.tap("Cancel")
    return found


def test_what_was_saved_is_not_offered_again(tabs):
    tab, _ = tabs
    assert saved(tab.type({"text": TEXT}).enter()) == TEXT
    assert tab.store.keys(TYPED) == []


def test_of_two_tabs_that_changed_one_field_the_second_sees_both_and_can_keep_both(tabs):
    first, second = tabs
    second.type({"text": "Begun\nSecond"})
    first.type({"text": "Begun\nFirst"}).enter()
    assert saved(second.enter()) == "Begun\nFirst"
    assert "this has changed to: Begun First" in second.shown.replace("to:B", "to: B")
    assert second.field("text") == "Begun\nSecond"
    assert saved(second.tap("Keep both").enter()) == "Begun\nFirst\nSecond"


def test_two_tabs_that_close_while_typing_in_one_dialog_each_leave_their_text(tabs):
    for tab, text in zip(tabs, ("First", "Second"), strict=True):
        tab.type({"text": text})
    assert drafts(tabs[0]) == {"First", "Second"}


def test_saving_a_draft_leaves_what_another_tab_added_to_it(tabs):
    first, _ = tabs
    first.type({"text": "One."}).tap(close())
    second = first.reloaded().tap(edit_house_rules())
    assert second.field("text") == "One."
    second.type({"text": "One. Two."})
    assert saved(first.tap(edit_house_rules()).enter()) == "One."
    assert drafts(first) == {"One. Two."}


def test_cancel_in_one_tab_leaves_the_draft_of_another_that_is_open(tabs):
    first, _ = tabs
    first.type({"text": "Mine"})
    first.reloaded().tap(edit_house_rules(), "Cancel")
    first.dialogs.store_drafts_again()  # The browser tells it of the other tab's write.
    assert drafts(first) == {"Mine"}


def test_a_draft_survives_another_tab_deleting_and_restoring_the_character():
    first = Tab().create().tap("Menu", "Rename").type({"name": "Bo"})
    other = first.reloaded().tap(deleted.delete(who := first.record.id))
    assert "Ada was deleted" in first.shown
    other.tap(deleted.restore(who))
    assert first.reloaded().tap("Menu", "Rename").field("name") == "Bo"


def test_saving_writes_only_the_fields_that_changed():
    first = Tab().create(hp=6).tap("Menu", "Edit the sheet").type({"values.armor": 2})
    first.reloaded().tap(LOSE_HP)
    assert (first.enter().own_sheet.armor, first.own_sheet.hp) == (2, 5)


def test_a_refused_value_stays_in_its_field_with_the_reason():
    tab = Tab().create().tap("Menu", "Edit the sheet", "Save", typed={"values.armor": 7})
    assert (tab.field("values.armor"), tab.own_sheet.armor) == ("7", 0)
    assert "must be from 0 to 3" in tab.shown


def test_enter_makes_a_new_character_from_the_typed_values():
    tab = Tab().tap("New character: Meteor").type({"name": "Ada", "values.body": 17}).enter()
    assert (tab.names, tab.own_sheet.body) == (["Ada"], 17)
