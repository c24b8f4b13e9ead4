"""A form that has buttons and no fields."""

import pytest

from driver import LOSE_HP, Tab
from wherewithal.ui.kit import name_dialogs
from wherewithal.ui.kit.panels import Dialog


@pytest.mark.parametrize("press", [lambda tab: tab.tap("Bleed"), Tab.enter], ids=["tap", "enter"])
def test_a_form_with_no_fields_is_submitted(monkeypatch, press):
    def without_fields(_screen, form):
        return Dialog("Sure?", form.actions(form.submit("Bleed", LOSE_HP)))

    monkeypatch.setattr(name_dialogs.rename_dialog, "_function", without_fields)
    tab = Tab().create(hp=6).tap(name_dialogs.rename_dialog())
    press(tab)
    assert (tab.own_sheet.hp, tab.is_in_dialog) == (5, False)
