"""Running an adventure: a tap in a book knows what earlier taps rolled, gave and pinned."""

from pkgutil import get_data

import pytest

from books.test_playing import alone, at_table, opponents, rewritten, with_faces
from driver import name_of, text_of, with_characters
from wherewithal.engine.visibility import view
from wherewithal.games.meteor.saves.ui.in_books import saves_in

HARVEST = get_data("wherewithal.games.meteor", "adventure.md").decode()


def offered(tab, *starts):
    names = (name_of(each) for each in tab.root.css(".book button, .pins button"))
    return [name for name in names if name.startswith(starts)]


def stash(tab):
    return [item.name for item in tab.table.campaign.state("meteor").stash]


def test_the_count_that_was_rolled_in_the_text_is_brought_in():
    tab = with_faces(at_table(HARVEST, "2. Mess"), "Roll 1d4", 3)
    with_faces(tab, "Roll d4", 1)
    assert len(opponents(tab.tap("Bring in 3 Pruner"))) == 3
    assert "Bring in d4 Pruner" in offered(tab.tap("Contents", "6. Bridge"), "Bring")


def test_an_undone_roll_counts_nothing():
    tab = with_faces(at_table(HARVEST, "2. Mess"), "Roll 1d4", 3).tap("Undo")
    assert offered(tab, "Bring") == ["Bring in d4 Pruner"]


@pytest.mark.parametrize("text", ["- Rope\n- Torch (3 uses)\n- 3d6 gp", "It holds 3d6 gp."])
def test_money_that_was_rolled_in_the_text_is_given(text):
    tab = with_faces(at_table(f"# Loot\n\n{text}"), "Roll 3d6", 1, 2, 4)
    assert tab.tap("Give 7 in money", "Give to Ada").sheet_of("Ada").money == 57
    assert offered(tab, "Given") == ["Given: 7 in money"]


def test_a_stress_save_in_the_text_is_made_by_the_party_with_its_die():
    tab = at_table(HARVEST, "3. Orchard").tap("Stress Save (d6)")
    with_faces(tab, "Everyone", 20, 6, 1)
    assert [tab.sheet_of(name).resolve for name in ("Ada", "Bo")] == [4, 10]


def test_a_save_in_the_text_can_be_for_one():
    tab = with_faces(at_table("Make a DEX save or fall.").tap("DEX save"), "Bo", 20)
    assert "Training Save failed" in tab.log[0]
    assert next(tab.page.log()).entry.who == tab.table.campaign.members[1]


def test_the_ways_of_writing_a_save():
    text = "A d4 Stress Save, a stress save: d10, a WIL save. It will save a Stress Save (d12)."
    assert [text[start:end] for start, end, _ in saves_in(text)] == [
        "d4 Stress Save", "stress save: d10", "WIL save"
    ]  # fmt: skip


def test_given_loot_is_marked_and_left_out_of_the_rest():
    tab = at_table(HARVEST, "1. Dock").tap("Give Vac suit", "Give to The stash").reloaded()
    assert offered(tab, "Give") == ["Given: Vac suit", "Give Flares", "Give the rest"]
    assert stash(tab.tap("Give the rest", "Give to The stash")) == ["Vac suit", "Flares"]
    assert offered(tab, "Give") == ["Given: Vac suit", "Given: Flares"]
    assert offered(tab.tap("Undo", "Undo"), "Give") == ["Give Vac suit", "Give Flares", "Give all"]


def test_the_marks_outlast_a_fight_and_are_secret():
    tab = at_table(HARVEST, "1. Dock").tap("Give Vac suit", "Give to Ada")
    shared = tab.table.campaign.state("meteor")
    assert len(shared.after_fight().given) == 1
    assert shared.given[0] not in str(view(tab.table.campaign, "player"))


def test_things_with_one_name_are_marked_apart():
    chest = "The chest holds a knife (d6)."
    tab = at_table(f"# A\n\n{chest}\n\nThe guard carries a knife (d6).\n\n## B\n\n{chest}")
    tab.tap("Give Knife", "Give to Ada")
    assert offered(tab, "Give") == ["Given: Knife", "Give Knife", "Give Knife"]


def test_each_roll_on_a_table_is_a_new_find():
    tab = with_faces(at_table(HARVEST, "Searching a room"), "Roll d8", 5)
    tab.tap("Give A roll of hull tape", "Give to The stash")
    assert offered(tab, "Give") == ["Given: A roll of hull tape"]
    assert offered(with_faces(tab, "Roll d8", 5), "Give") == ["Give A roll of hull tape"]


def test_a_pinned_clock_rolls_the_tables_that_its_text_names():
    tab = at_table(HARVEST, "The fall").tap("Pin Orbit decays", "Table").reloaded()
    assert offered(tab, "Roll") == ["Roll Trouble", "Roll Searching a room"]
    assert with_faces(tab, "Roll Trouble", 1, 2).log[0] == "Trouble: 1"
    assert len(opponents(tab.tap("Bring in 2 Pruner"))) == 2


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Each time, roll on the table of omens.", ["Roll Omens (d2)"]),
        ("The omens are bad.", []),
        ("\n| d2 | Sign |\n|-|-|\n| 1 | Ash |\n| 2 | Ice |", ["Roll d2"]),
    ],
)
def test_which_tables_go_with_a_clock(text, tables):
    tab = at_table(f"# Rite\n\nChant [ ][ ]\n{text}\n\n# Omens (d2)\n\n1. Fog\n2. Rain")
    assert offered(tab.tap("Pin Chant", "Table"), "Roll") == tables


def test_a_pinned_clock_takes_its_new_name_at_once_and_outlives_its_book():
    tab = at_table("# Rite\n\nChant [ ][ ]").tap("Pin Chant")
    rewritten(tab, "# Altar\n\nHymn [ ][ ][ ]").tap("Table", "Hymn: box 3 of 3")
    tab.repo.library.stored.erase(tab.repo.library.all()[0].id)
    assert tab.tap("Hymn: box 1 of 3").log[0] == "Hymn: 1 of 3"


def test_the_log_names_a_shown_passage_by_its_first_words():
    tab = at_table(HARVEST, "1. Dock").tap("Show the players")
    assert [each.text for each in next(tab.page.log()).entry.events] == [
        "The lock opens on warm, wet air that…"
    ]


def test_brackets_and_stops_stay_with_their_dice():
    tab = alone("A knife (d6), and d4 rats (d8 bite).")
    tied = [each.text() for each in tab.root.css(".book-text .tied")]
    assert tied == ["(d6),", "(d8"]
    assert tab.root.css_first(".book-text p").text() == "A knife (d6), and d4 rats (d8 bite)."


@pytest.mark.parametrize(
    ("source", "shown", "address"),
    [
        ("![Map](https://a.test/m.png)", "Picture: Map Opens", "https://a.test/m.png"),
        ("![](https://a.test/m.png)", "Picture Opens", "https://a.test/m.png"),
        ("![M](https://a.test/m (1).png)", "Picture: M Opens", "https://a.test/m%20(1).png"),
        ("[![Map](m.png)](https://a.test/big)", "Picture: Map Opens", "https://a.test/big"),
        ("![Map (1)](/img/m (1).png)", "Picture: Map (1) The book has no web address", None),
    ],
)
def test_a_picture_is_a_link_if_it_can_be(source, shown, address):
    picture = alone(f"# Caves\n\n{source}").root.css_first(".book-text .picture-link")
    assert text_of(picture).startswith(shown)
    assert picture.attributes.get("href") == address


def test_the_library_lists_the_starter_book_of_the_game_that_is_played():
    tab = with_characters("table", Ada=("kodranni", {})).tap("Library")
    assert [text_of(each) for each in tab.root.css(".book-list b")] == [
        "The GM's notes", "Starter book for Kodranni"
    ]  # fmt: skip
