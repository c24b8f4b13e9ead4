"""One search through the books, the house rules and the help on the rules."""

import pytest

from driver import Tab, text_of, with_characters
from wherewithal.books.sections import excerpt, passages

BOOK = "Opening\n\n# Orbit\n\nSee *airlock*.\n\nAirlock\n---\n\nThe mate’s <b>key</b>.\n"


def results(tab, words):
    return [text_of(each) for each in tab.type({"search": words}).front.css("summary")]


def test_a_text_is_cut_at_both_kinds_of_heading():
    assert [(each.title, each.line) for each in passages(BOOK)] == [
        ("", 1),
        ("Orbit", 3),
        ("Airlock", 7),
    ]


def test_a_long_section_is_quoted_around_the_word():
    quoted = excerpt("Dust. " * 200 + "A hatch. " + "Dust. " * 200, ["hatch"])
    assert (quoted[:6], "A hatch." in quoted, len(quoted)) == ("…Dust.", True, 502)


def test_the_table_finds_rooms_and_house_rules_with_headings_first():
    tab = with_characters("table", Ed=("meat-space", {}))
    book = tab.repo.library.add("Orbit", BOOK.replace("irlock", "irlokk"), tab.page.campaign)
    tab.tap("Library", "Set house rules", "Save", typed={"text": "An airlokk takes a Turn."})
    found = results(tab.tap("Menu", "Search"), "AIRLOKK")
    assert found == ["Airlokk Orbit", "House rules House rules", "Orbit Orbit"]
    assert results(tab, "mate's <b>key") == ["Airlokk Orbit"]
    assert f"book={book.id}&line=7" in tab.front.css_first("details a").attributes["href"]
    assert not tab.front.css("details p b")


@pytest.mark.parametrize(
    ("game", "words", "source"),
    [
        ("meteor", "panic", "Meteor rules"),
        ("kodranni", "myths", "Kodranni rules"),
        ("meat-space", "strain", "Meat Space rules"),
    ],
)
def test_a_lone_sheet_finds_its_own_games_help(game, words, source):
    found = results(Tab().create("Ada", game).tap("Menu", "Search the rules"), words)
    from_help = [each for each in found if each.endswith(" rules")]
    assert from_help
    assert all(each.endswith(source) for each in from_help)
