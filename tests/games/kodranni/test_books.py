"""Opponents and Tides, as people write them in a book."""

from importlib.resources import files

import pytest

from driver import Tab
from wherewithal.books.reader import read_book
from wherewithal.books.report import as_json
from wherewithal.games import TITLES
from wherewithal.games.kodranni.tide import Tide

GAMES = files("wherewithal.games")
FORD = Tide(6, 8, 2, 1, 0, "The community", "The Hill Kin")


def opponents(text):
    return [
        (
            each.name,
            each.sheet.opponent.dice,
            each.sheet.opponent.tier,
            each.sheet.armour,
            each.notes,
        )
        for each in read_book(text, ["kodranni"]).creatures
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Hild: 5 dice, light armour", ("Hild", 5, 8, "light", "")),
        (
            "- **Hild** — five dice; heavy armor. Wants salt.",
            ("Hild", 5, 8, "heavy", "Wants salt."),
        ),
        ("Hild, who leads them: 5d8, no armour", ("Hild", 5, 8, "none", "Who leads them.")),
        ("Wolf (3 dice at Advantage)", ("Wolf", 3, 12, "none", "")),
        ("Wolf (3d6, unarmoured) hunts alone", ("Wolf", 3, 6, "none", "Hunts alone.")),
        ("Old Orm: light armour, pool of 4", ("Old Orm", 4, 8, "light", "")),
        ("Hild rolls 5 dice and wears light armour.", ("Hild", 5, 8, "light", "")),
        ("## Bear\n\nPool: 6d12\nArmour: Heavy", ("Bear", 6, 12, "heavy", "")),
        ("# Foes\n\n**Bear**\n\n- Dice: 6\n- Armour: none", ("Bear", 6, 8, "none", "")),
        ("Name|Pool|Tier\n-|-|-\nBear|6|d12", ("Bear", 6, 12, "none", "")),
        (
            "Armor|Foe|Dice|Fears\n-|-|-|-\nheavy|Bear|6d6|Fire",
            ("Bear", 6, 6, "heavy", "Fears: Fire."),
        ),
    ],
)
def test_an_opponent_is_read(text, wanted):
    assert opponents(text) == [wanted]


@pytest.mark.parametrize(
    "text",
    [
        "# Rules\n\nRoll 2 dice, and keep the higher.",
        "# Rules\n\nIf you are hurt: one die fewer.",
        "# Rules\n\nTwo dice are rolled.",
        "# Cave\n\nThere is a pool of 3 feet.",
        "Spear: 2d6",
        "Bandit: 4 HP, 2d6 club, light armour",
        "Name|Dice\n-|-\nSpear|2d6",
        *(each.read_text() for game in ("meteor", "meat_space")
          for each in (GAMES / game).iterdir() if each.name.endswith(".md")),
    ],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_other_dice_are_no_opponent(text):
    book = read_book(text, ["kodranni"])
    assert (book.creatures, book.setups) == ((), ())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Tide (battle): Villagers 6 vs. Raiders 12", Tide(6, 12, 3, 0, 0, "Villagers", "Raiders")),
        (
            "# The Tide\n\n- Wolves: weight four, at a severe disadvantage\n- The party (weight 5)",
            Tide(5, 4, 1, 0, 2, "The party", "Wolves"),
        ),
        (
            "A Tide, as a skirmish.\n\nSide|Weight|Disadvantage\n-|-|-\nUs|3|Slight\nThem|9|None",
            Tide(3, 9, 2, 1, 0, "Us", "Them"),
        ),
        ("The Tide turns. The sack has a weight of 6.", None),
        ("One Echo has a weight of 2 and another a weight of 3.", None),
    ],
)
def test_a_tide_is_read(text, wanted):
    found = [each.value for each in read_book(text, ["kodranni"]).setups]
    assert found == ([wanted] if wanted else [])


def test_numbers_that_cannot_be_played_are_problems():
    text = "Giant: 30 dice\n\nWho|Dice|Armour\n-|-|-\nOrm|3|Mail\n\nTide: us 1, them 60"
    problems = read_book(text, ["kodranni"]).problems
    assert [each.line for each in problems] == [1, 5, 7]


def test_the_report_lists_the_starter_scene():
    report = as_json(read_book((GAMES / "kodranni/starter.md").read_text(), TITLES))
    assert [(each["name"], each["sheet"]["opponent"]["dice"]) for each in report["creatures"]] == [
        ("Hild Greyspear", 5),
        ("Brannoc", 4),
        ("The slingers in the alders", 3),
    ]
    assert [Tide(**each["values"]) for each in report["setups"]] == [FORD]
    assert report["problems"] == []


def test_the_starter_scene_needs_no_typing():
    tab = Tab("table").tap("Book", "Starter book for Kodranni")
    if "Start this Tide" not in tab.shown:
        tab.tap("Next")
    tab.tap("Start this Tide", "Bring in Hild Greyspear")
    [hild] = tab.table.campaign.opponents.values()
    assert (hild.sheet("kodranni").armour, hild.sheet("kodranni").donned) == ("light", True)
    assert tab.table.campaign.state("kodranni").tide == FORD
    assert "A Tide is running" in tab.tap("Start this Tide").shown


def test_a_number_before_a_name_is_how_many_come():
    [found] = read_book("Three wolves: 3 dice, no armour", ["kodranni"]).creatures
    assert (found.name, found.number, found.sheet.opponent.dice) == ("Wolf", "3", 3)
