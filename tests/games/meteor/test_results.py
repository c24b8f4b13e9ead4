"""A result or a page says each fact once, and leaves none out."""

import pytest

from driver import Tab, with_characters
from wherewithal.games import meteor
from wherewithal.games.meteor import party
from wherewithal.games.meteor.gear.slots import Item
from wherewithal.ui.kit.game import for_everyone
from wherewithal.ui.kit.taps import do

TIRED = {"items": [{"kind": "fatigue"}, {"name": "Eye", "kind": "augmentation"}], "money": 20}


@pytest.mark.parametrize("is_at_table", [False, True])
@pytest.mark.parametrize(
    ("tap", "faces", "fact"),
    [
        (do(meteor.start_panic), (2, 1), "Panic: Fight"),
        (do(meteor.damage, 5), (20,), "Critical Damage"),
        (do(meteor.rest, "night"), (), "1 Fatigue cleared"),
    ],
)
def test_a_fact_is_in_a_chip_or_in_prose_and_not_in_both(tap, faces, fact, is_at_table):
    if is_at_table:
        tab, tap = with_characters("table", Ada=("meteor", TIRED)), for_everyone("All", tap)
    else:
        tab = Tab().create(**TIRED)
    assert tab.tap("Physical dice", tap, *faces).part("dock").count(fact) == 1
    if not is_at_table:
        # A group's announcement ends by naming everyone who reached a turning point.
        assert tab.announcement().count(fact) == 1


def test_a_purchase_names_its_buyer_once():
    tab = with_characters("table", Ada=("meteor", TIRED))
    tab.tap(do(party.hand_out, (Item("Baton"),), to="Ada", price=15))
    message = tab.page.last_result().entry.message
    assert message == "Ada buys Baton for 15. Money 20 → 5. Baton goes in the backpack."


def test_the_gear_page_accounts_for_every_slot():
    shown = with_characters("table&page=gear", Ada=("meteor", TIRED)).shown
    assert "2 of 10" in shown
    assert "Also in their slots: Eye and 1 Fatigue." in shown
