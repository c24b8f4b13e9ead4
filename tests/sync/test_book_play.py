"""What the GM plays from a book reaches the phones, and nothing secret does."""

from driver import Tab
from sync.tables import code_for, exchange, table_of, unpacked
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.table_commands import book_play
from wherewithal.games.meteor import party
from wherewithal.games.meteor.gear.slots import Item
from wherewithal.ui.kit.taps import do


def test_a_purchase_reaches_the_phone_without_its_hidden_notes():
    ada = Tab().create(money=50)
    tablet, ring = table_of(ada), Item("Ring", notes="It is cursed", notes_hidden=True)
    tablet.tap(do(party.hand_out, (ring,), to=ada.record.id, price=20))
    assert "cursed" not in unpacked(code_for(tablet, ada))
    exchange(tablet, ada)
    assert (ada.own_sheet.money, [item.name for item in ada.own_sheet.items]) == (30, ["Ring"])


def test_a_phone_shows_the_passage_and_only_the_clocks_that_are_shown():
    ada = Tab().create()
    tablet = table_of(ada).tap(
        do(book_play.show_passage, "Frost covers every crate."),
        do(book_play.show_clock, "a", Clock("Reactor", 4, 1, place="Mutiny")),
        do(book_play.tick_clock, "b", Clock("Mutiny", 6), 2),
    )
    assert "Mutiny" not in unpacked(code_for(tablet, ada))
    exchange(tablet, ada)
    assert "Frost covers every crate." in ada.part("docked")
    assert 'aria-label="Reactor: 1 of 4"' in ada.text
    exchange(tablet.tap(do(book_play.hide_passage)), ada)
    assert "Frost" not in ada.shown


def test_a_passage_that_was_put_away_stays_away_until_another_is_shown():
    tablet = table_of(ada := Tab().create()).tap(do(book_play.show_passage, "Frost."))
    exchange(tablet, ada)
    exchange(tablet, ada.tap("Put the passage away"))
    assert "Frost." not in ada.shown
    assert "Frost." in ada.tap("The party").shown
    exchange(tablet.tap(do(book_play.show_passage, "Thaw.")), ada.tap("Close"))
    assert "Thaw." in ada.part("docked")
