"""Typing in the log's search reads only the newest lines, and one tap searches the rest."""

import pytest

from driver import with_characters
from wherewithal.engine.log import Entry
from wherewithal.store import blocks
from wherewithal.ui.shell.sidebar.log import SEARCHED_AS_TYPED


def with_log(fragment, entries):
    tab = with_characters(fragment, Ada=("meteor", {}))
    history = tab.repo.history(tab.record.id)
    texts = ["An old needle", *["Hay"] * entries, "A new needle"]
    history.lines = [Entry(at, text, campaign="").line for at, text in enumerate(texts, 1)]
    blocks.pack(history)
    return tab.tap("Whole log")


def found(tab):
    return [each.text() for each in tab.front.css("li b")]


@pytest.mark.parametrize("fragment", ["table", "character=Ada"])
def test_older_entries_are_searched_on_request_and_not_again_at_the_next_key(fragment):
    tab = with_log(fragment, SEARCHED_AS_TYPED)
    assert found(tab.type({"search": "need"})) == ["A new needle."]
    assert found(tab.tap("Search older entries")) == ["A new needle.", "An old needle."]
    assert "Search older" not in tab.shown
    assert found(tab.type({"search": "needl"})) == ["A new needle."]
    assert "No recent entry has those words" in tab.type({"search": "old"}).shown


def test_a_short_log_is_searched_whole():
    tab = with_log("table", 100).type({"search": "needle"})
    assert found(tab) == ["A new needle.", "An old needle."]
    assert "Search older" not in tab.shown
