"""Names, traits, backgrounds and Abilities, as pages lay them out. The examples are our own."""

from pkgutil import get_data

import pytest

from wherewithal.books import people
from wherewithal.books.reader import read_book
from wherewithal.books.sources import Sources
from wherewithal.engine.catalogue import TITLES, package_of
from wherewithal.games.meat_space.book_abilities import abilities
from wherewithal.games.meteor import Item, Sheet
from wherewithal.games.meteor.backgrounds import Background, backgrounds, with_background


def read(text):
    return read_book(text, TITLES)


def shipped(game, name="starter.md"):
    return read(get_data(package_of(game), name).decode())


ONE_TO_A_PAGE = """# Lamplighter

> You kept the dark off the road.

## Names

Abel, Brid, Old Corm

## Starting Gear

- 3d6 Gold Pieces
- Oil (3 uses)
- Hooked pole (d6, _bulky_)

## What did you see? Roll 1d6:

- Silver knife (d6)
- Glass eye (petty)
"""


def test_a_background_on_a_page_of_its_own_keeps_its_names_to_itself():
    book = read(ONE_TO_A_PAGE)
    (found,) = backgrounds(book)
    assert (found.name, found.skills, found.money_dice) == ("Lamplighter", ("Lamplighter",), "3d6")
    assert [item.name for item in found.items] == ["Oil", "Hooked pole"]
    assert found.names == ("Abel", "Brid", "Old Corm")
    assert list(people.given_names(book)) == []


@pytest.mark.parametrize(
    "text",
    [
        "## Backgrounds (d6)\n### 1. Smith\n**Skills:** Iron, Fire\n\n"
        "- Hammer (d8)\n- Apron (1 Armor)",
        "## Careers\n### Smith\nSkill: Iron; Fire.\n\nGear: Hammer (d8), Apron (1 Armor)",
        "## Backgrounds\n| d6 | Background | Skills | Item A | Item B |\n|-|-|-|-|-|\n"
        "| 1 | Smith | Iron, Fire | Hammer (d8) | Apron (1 Armor) |",
    ],
)
def test_backgrounds_in_sections_and_in_tables(text):
    kit = (Item("Hammer", damage=8), Item("Apron", armor=1))
    assert list(backgrounds(read(text))) == [Background("Smith", ("Iron", "Fire"), kit)]


def test_a_rooms_loot_and_a_chapter_of_rules_are_no_backgrounds():
    assert list(backgrounds(shipped("meteor", "adventure.md"))) == []
    rules = "# Character creation\n## Starting gear\n- Rations (3 uses)\n- Knife (d6)"
    assert list(backgrounds(read(rules))) == []
    rules = "# Rules\n### Luck\n#### Starting gear\n- Rations (3 uses)\n- Knife (d6)"
    assert list(backgrounds(read(rules))) == []


@pytest.mark.parametrize(
    ("text", "given", "family"),
    [
        ("## Names\nRoll, or choose one.\n\nAl, Bo, and Cy.", ["Al", "Bo", "Cy"], []),
        (
            "## Names\n**First names:** Al, Bo\n\n**Surnames:** Oak, Elm",
            ["Al", "Bo"],
            ["Oak", "Elm"],
        ),
        (
            "## Female Names (d4)\n|||||\n|-|-|-|-|\n|1|Al|3|Cy|\n|2|Bo|4|Di|",
            ["Al", "Bo", "Cy", "Di"],
            [],
        ),
        (
            "## Names\n|d2|Name|Surname|\n|-|-|-|\n|1|Al|Oak|\n|2|Bo|Elm|",
            ["Al", "Bo"],
            ["Oak", "Elm"],
        ),
        ("## Surnames\n|d2|Name|\n|-|-|\n|1|Oak|\n|2|Elm|", [], ["Oak", "Elm"]),
        (
            "## Name & Trade\n|Male Names||\n|-|-|\n|1|Al|\n|2|Bo|\n\n"
            "|Surnames||\n|-|-|\n|1|Oak|\n|2|Elm|\n\n|Trade||\n|-|-|\n|1|Cook|\n|2|Spy|",
            ["Al", "Bo"],
            ["Oak", "Elm"],
        ),
        ("## Names\n1. Al\n2. Bo", ["Al", "Bo"], []),
        ("## Ship names\nPatience, Thrift, Folly", [], []),
    ],
)
def test_lists_of_names(text, given, family):
    book = read(text)
    assert sorted(people.given_names(book)) == given
    assert list(people.family_names(book)) == family


@pytest.mark.parametrize(
    "text",
    [
        "## Character Traits (d2)\n### Hair\n|**d2**|**Trait**|**d2**|**Trait**|\n|-|-|-|-|\n"
        "|**1**|Red|**2**|Grey|\n\n### Voice\n- Low\n- Dry",
        "## Traits\n|Hair||\n|-|-|\n|1|Red|\n|2|Grey|\n\n|Voice||\n|-|-|\n|1|Low|\n|2|Dry|",
        "## Traits\n|d2|Hair|Voice|\n|-|-|-|\n|1|Red|Low|\n|2|Grey|Dry|",
    ],
)
def test_a_character_takes_one_trait_from_each_list(text):
    sources = Sources(own=(read(text),))
    assert people.trait_lists(sources) == {"Hair": ["Red", "Grey"], "Voice": ["Low", "Dry"]}
    assert people.roll_traits(sources, ["Red", "Dry"]) == "Hair: Grey · Voice: Low"


def test_a_tables_own_names_get_none_of_our_family_names():
    sources = Sources((read("## Names\n- Al"),), (shipped("meteor"),))
    assert people.roll_name(sources) == "Al"
    assert people.roll_name(Sources()) == ""


@pytest.mark.parametrize(
    "text",
    [
        "## Abilities\n- **Lunge** (2 AP, 1 Quick): They lose\n  d6 Strain.",
        "## Abilities\nLunge: 2 Action Points and 1 Quick Action Point. They lose d6 Strain.",
        "## Abilities\n### Lunge (2 AP + 1 QAP)\nThey lose d6 Strain.",
        "## Abilities\n### Lunge\nCost: 2 AP, 1 Quick\n\nThey lose d6 Strain.",
        "## Abilities\n|Name|AP|Quick|Effect|\n|-|-|-|-|\n|Lunge|2|1|They lose d6 Strain.|",
        "## Abilities\n|Ability|Cost|Effect|\n|-|-|-|\n|Lunge|2 AP + 1 Quick|They lose d6 Strain.|",
    ],
)
def test_abilities_with_their_costs_and_text(text):
    (found,) = abilities(read(text))
    assert (found.name, found.action_points, found.quick_points) == ("Lunge", 2, 1)
    assert found.text == "They lose d6 Strain."


def test_a_kit_that_is_too_big_leaves_a_slot_free_and_keeps_its_weapon():
    kit = (*(Item(f"Rock {n}") for n in range(10)), Item("Maul", damage=10, bulky=True))
    sheet, left_behind = with_background(Sheet(), Background("Quarrier", (), kit))
    assert (sheet.slots_used, sheet.items[0].name, sheet.items[0].zone) == (9, "Maul", "hands")
    assert left_behind == ["Rock 7", "Rock 8", "Rock 9"]


def test_each_of_our_backgrounds_has_a_skill_and_a_weapon_in_hand():
    found = list(backgrounds(shipped("meteor")))
    assert len(found) == 12
    for background in found:
        sheet, left_behind = with_background(Sheet(), background)
        assert left_behind == []
        assert len(sheet.skills) == 1
        assert sheet.skills != (background.name,)
        assert any(item.damage and item.zone == "hands" for item in sheet.items)
        assert all(item.protects for item in sheet.items if item.armor)


def test_what_the_starter_books_hold():
    adventure = shipped("meteor", "adventure.md")
    assert (len(adventure.creatures), len(adventure.tables), adventure.problems) == (4, 2, ())
    assert len(list(abilities(shipped("meat-space")))) == 12
    for game in ("meteor", "kodranni", "meat-space"):
        book = shipped(game)
        assert book.problems == ()
        assert len(list(people.given_names(book))) >= 20
