"""The benchmark's players can do what it asks of them."""

import pytest

from driver import Store, Tab, message_of
from tools.bench import books, players
from wherewithal.script import run
from wherewithal.store.transfer.backups import read_backup


def label_of(button):
    """As the benchmark finds a button."""
    return (button.attributes.get("aria-label") or (button.first_child or button).text()).strip()


@pytest.mark.parametrize("game", players.TAPS)
def test_a_round_of_taps_goes_on_and_on_and_opens_no_dialog(game):
    tab = Tab(f"demo={game}")
    for name in players.TAPS[game] * 8:
        button = next(each for each in tab.root.css("main button") if label_of(each) == name)
        if "aria-disabled" not in button.attributes:
            tab.handle(*message_of(button))
        assert not tab.is_in_dialog, name
    assert len(tab.log) >= 8


def test_a_table_has_its_seats_their_logs_and_the_buttons_that_are_tapped():
    tab = Tab("table", Store(players.table(3, 70)))
    assert (len(tab.page.records()), len(tab.log)) == (4, 210)
    assert len(tab.tap(*players.CARD_TAPS).log) == 212


def test_the_long_book_has_the_buttons_that_are_tapped():
    repo, ids = books.library(0)
    tab = Tab("table&page=book", Store(players.texts_of(repo), database=repo.database))
    assert tab.repo.library.get(ids["long"]).length == books.LONG
    assert tab.tap(*books.BOOK_TAPS).log[0].startswith("Room 1: ")


def test_the_backup_and_the_script_are_whole():
    assert [len(each.log) for each in read_backup(players.backup(4, 9).encode())] == [9] * 4
    assert [each["status"] for each in run(players.script(2))] == ["done"] * 2
