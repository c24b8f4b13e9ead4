"""Storing and editing books: nothing is lost to a failed write, a reload or a second tab."""

import random
from dataclasses import replace

import pytest

from driver import Store, Tab
from wherewithal.books.entry import MAX_BOOKS, MAX_CHARACTERS
from wherewithal.books.ui.editing import edit_section
from wherewithal.dice import RefusedError
from wherewithal.store.database import MemoryDatabase, Request
from wherewithal.ui.shell import notices

FILLER = "The corridor goes on. " * 1_500
BOOK = f"# Orbit\n\n## Dock\n\nCold.\n\n## Hall\n\n{FILLER}\n\n## Bridge\n\nDark.\n"


class SlowDatabase(MemoryDatabase):
    """Answers only when it is told to, in order, as IndexedDB does."""

    def __init__(self):
        super().__init__()
        self.waiting = []

    def _request(self, run):
        self.waiting.append((request := Request(), run))
        return request

    def answer(self, most=1_000):
        while self.waiting and most:
            request, run = self.waiting.pop(0)
            request.finish(run() if self.is_available else None)
            most -= 1


def text_in(store, book):
    library = Tab("", store).repo.library
    if library.text(book) is None:
        store.database.answer()
    return library.text(book)


def with_book(database=None):
    tab = Tab("books", Store(database=database))
    book = tab.repo.library.add("Orbit", BOOK).id
    if isinstance(database, SlowDatabase):
        database.answer()
    return tab, book


def test_a_text_is_in_the_database_and_not_in_local_storage():
    tab, book = with_book()
    assert (tab.store.used < 500, list(tab.store.database.texts.values())) == (True, [BOOK])
    assert text_in(tab.store, book) == BOOK


def test_a_keystroke_outlasts_a_reload_before_the_database_has_answered():
    tab, book = with_book(SlowDatabase())
    assert tab.tap(edit_section(book, 3, 6)).field("text") == "## Dock\n\nCold."
    typed = "## Dock\n\n" + "Warm. " * 300
    tab.type({"text": typed})
    tab.store.database.waiting.clear()
    assert text_in(tab.store, book) == BOOK.replace("## Dock\n\nCold.", typed)


def test_two_tabs_edit_different_sections_and_both_are_kept():
    first, book = with_book()
    second = first.reloaded().tap(edit_section(book, 11, 13))
    first.tap(edit_section(book, 3, 6)).type({"text": "## Dock\n\nVery\ncold."})
    second.type({"text": "## Bridge\n\nLit."})
    first.type({"text": "## Dock\n\nVery\ncold!"})
    assert text_in(first.store, book) == BOOK.replace("Cold.", "Very\ncold!").replace("Dark", "Lit")
    assert len(first.store.database.texts) == 1


def test_two_tabs_edit_the_same_words_and_both_are_kept():
    first, book = with_book()
    second = first.reloaded().tap(edit_section(book, 3, 6))
    first.tap(edit_section(book, 3, 6)).type({"text": "## Dock\n\nCold. Rats."})
    # The second tab has not been drawn since, so its box still holds the old text.
    second.handle(
        {"typed": "text", "raw": "## Dock\n\nCold. Ice."}, {"form": second.dialogs.opened.form}
    )
    assert text_in(first.store, book) == BOOK.replace("Cold.", "Cold. Rats. Ice.")


@pytest.mark.parametrize("seed", range(20))
def test_edits_at_any_pace_of_the_database_end_in_the_last_text(seed):
    rng, database = random.Random(seed), SlowDatabase()
    tab, book = with_book(database)
    text = BOOK
    for _ in range(30):
        start = rng.randrange(len(text))
        text = text[:start] + "é" * rng.choice([0, 1, 2_000]) + text[start + rng.randrange(50) :]
        tab.repo.library.save(book, text)
        database.answer(rng.randrange(3))
        assert tab.repo.library.text(book) == text
    database.answer()
    assert (text_in(tab.store, book), len(database.texts)) == (text, 1)


def test_a_refused_write_keeps_the_old_text_says_so_and_is_tried_again():
    tab, book = with_book()
    tab.store.database.is_available = False
    tab.repo.library.save(book, new := BOOK.upper())
    assert "would not store a book" in tab.shown
    assert new.replace("\n", "\\n") in tab.backup().decode()
    tab.store.database.is_available = True
    assert text_in(tab.store, book) == BOOK
    assert "would not store" not in tab.idle().shown
    assert text_in(tab.store, book) == new


def test_an_unstored_change_becomes_a_copy_if_another_tab_changes_the_book():
    tab, book = with_book()
    other = tab.reloaded().repo.library
    other.text(book)
    tab.store.database.is_available = False
    tab.repo.library.save(book, BOOK.upper())
    other.save(book, BOOK + "More.")
    library = tab.repo.library
    texts = {each.title: library.text(each.id) for each in library.all()}
    assert texts == {"Orbit": BOOK + "More.", "Orbit (from another tab)": BOOK.upper()}


def test_a_text_that_cannot_be_read_stops_a_backup_instead_of_being_left_out():
    tab, _ = with_book()
    tab.store.database.is_available = False
    tab = tab.reloaded().at("").tap("Back up everything")
    assert (tab.host.files, "“Orbit” cannot be read" in tab.shown) == ([], True)


def test_the_limits():
    tab, book = with_book()
    library = tab.repo.library
    tab.tap(edit_section(book, 3, 6)).type({"text": "x" * (MAX_CHARACTERS - 10)})
    assert ("at most 500,000 characters" in tab.shown, library.text(book)) == (True, BOOK)
    for number in range(MAX_BOOKS - 1):
        library.add(f"Book {number}", "")
    with pytest.raises(RefusedError, match="at most 50 books"):
        library.add("One more", "")


def test_a_sheet_uses_the_players_books_and_the_starter_until_it_is_replaced():
    library = Tab().repo.library
    library.add("Secret", "", "party.a")
    shared = library.add("Shared", "", "party.a")
    library.change(replace(shared, for_players=True))

    def titles(campaign):
        return [each.title for each in library.for_sheet("meteor", campaign)]

    assert titles("party.a") == ["Shared", "Starter book for Meteor"]
    library.change(replace(shared, for_players=True, replaces=("meteor",)))
    assert (titles("party.a"), titles("party.b")) == (["Shared"], ["Starter book for Meteor"])


def test_rename_delete_erase_and_their_undos():
    tab, book = with_book()
    tab.tap("More: Orbit", "Rename", "Save", typed={"title": "<b>Drift</b>"})
    assert tab.tap("More: <b>Drift</b>", "Delete").repo.library.all() == []
    assert [each.id for each in tab.tap("Undo").repo.library.all()] == [book]
    tab.tap("More: <b>Drift</b>", "Delete", "Erase for good")
    assert (tab.store.database.texts, tab.repo.library.entries()) == ({}, [])
    tab.tap("Undo", "Restore")
    assert text_in(tab.store, book) == BOOK


def test_updating_asks_first_until_an_unstored_book_is_in_a_backup():
    tab, book = with_book()
    tab.store.database.is_available = False
    tab.repo.library.save(book, BOOK.upper())
    assert "Orbit, and updating would lose it" in tab.tap(notices.update()).shown
    assert "Your backup holds" in tab.tap("Download a backup").shown


def test_an_entry_from_a_later_version_still_opens():
    tab, book = with_book()
    key = f"wherewithal:book:{book}"
    tab.store.texts[key] = tab.store.texts[key].replace('"title"', '"cover":"red","title"')
    assert text_in(tab.store, book) == BOOK
